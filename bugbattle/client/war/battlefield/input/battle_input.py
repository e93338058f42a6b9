"""The player's side of a battle: what is selected, what a click means, and which answers need no asking.

It sends actions through the screen, and learns what is allowed from the rules' referee.
"""

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from bugbattle.client.common.seating import counted
from bugbattle.client.kit.box import Point
from bugbattle.client.shell import dialogs
from bugbattle.client.shell.screen import Screen
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.input.army_builder import ArmyBuilder
from bugbattle.client.war.battlefield.input.hints import HintRequest, hint_for
from bugbattle.client.war.battlefield.input.prompts import LookAway, ShareDialog
from bugbattle.engine.messages import Text
from bugbattle.war.analysis.fight_forecast import best_shares, has_choice
from bugbattle.war.analysis.preview import standing_answer
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Action, Answer, Battle, Bug, EndTurn, Move, Produce, Share, Site
from bugbattle.war.rules.fights import fight_of

if TYPE_CHECKING:
    from bugbattle.client.war.battlefield.screen import Battlefield


class BattleInput:
    def __init__(self, screen: "Battlefield") -> None:
        self._screen, self._window, self.rules = screen, screen.window, screen.scene.rules
        self.aim: Aim | None = None
        self.base: int | None = None  # the one whose shop is open
        self.builder: ArmyBuilder | None = None
        self.asked = False  # the open bump waits for a person here
        self._queue: deque[tuple[int, Action]] = deque()
        self._attack_at: int | None = None  # the bump that the move was aimed at
        self._past_bases = -1  # the throw whose bases the player has moved on from
        self._sharing: tuple[int, Screen] | None = None
        self._undoing = False
        self._question: HintRequest | None = None

    @property
    def battle(self) -> Battle:
        return self._screen.scene.battle

    @property
    def seat(self) -> int | None:
        """The person at this screen for whom the battle waits."""
        return next((seat for seat in self._screen.latest.waiting_for if seat in self._screen.people), None)

    @property
    def in_turn(self) -> bool:
        """Whether a person here is free to use bases and bugs."""
        return self.refusal(EndTurn()) is None

    def refusal(self, action: Action) -> str | None:
        people = self._screen.people
        if not people:
            return "You are watching this battle."
        if not self._screen.ready or self._queue:
            return "Wait a moment." if self.battle.turn.seat in people else "It is not your turn."
        return self.rules.referee.refusal(self.battle, people[0] if self.seat is None else self.seat, action)

    def ready_bugs(self) -> list[Bug]:
        battle, seat = self.battle, self.battle.turn.seat
        army = battle.army(seat) if self.in_turn else []
        return [bug for bug in army if not self.rules.referee.bug_refusal(battle, seat, bug.id)]

    def unused_bases(self) -> list[int]:
        return [base for base in self.battle.bases(self.battle.turn.seat) if not self.refusal(Produce(base))]

    @property
    def at_bases(self) -> bool:
        """Whether the turn is still in its first phase."""
        battle, seat = self.battle, self.battle.turn.seat
        usable = any(
            not self.rules.referee.refusal(battle, seat, Produce(base)) for base in battle.bases(seat)
        )
        return usable and self._past_bases != battle.throws

    # What the player does

    def do(self, *actions: Action) -> None:
        """Send these one after another, each when the one before has been shown."""
        if reason := self.refusal(actions[0]):
            self._screen.refuse(reason)
        elif self.seat is not None:
            self._queue.extend((self.seat, action) for action in actions)
            self.aim, self.asked = None, False
            self.tick()

    def pick(self, card: Card, *, waypoint: bool = False) -> None:
        """A click on a bug or a site."""
        own = card.owner == self.battle.turn.seat
        if self.builder:
            self.point((card.x, card.y))
        elif self.aim and card == self.aim.bug:
            self.aim = None
        elif self.aim and not (own and isinstance(card, Bug)):
            self.point(card, waypoint=waypoint)
        elif reason := self.refusal(EndTurn()):
            self._screen.refuse(reason)
        elif isinstance(card, Bug):
            self._select(card)
        elif own and not card.is_artefact:
            self.base = self.battle.sites.index(card)
        else:
            self._select_guard(card)

    def point(self, target: Point | Card, *, waypoint: bool = False) -> None:
        """A click on the table, or on what the selected bug should go for."""
        if self.builder and self.builder.held is not None and isinstance(target, tuple):
            self.builder.put(self.builder.held, target)
        elif self.aim is None:
            self.base = None
        elif waypoint:
            if reason := self.aim.add_waypoint(target):
                self._screen.refuse(reason)
        else:
            preview = self.aim.preview(target)
            bug, stop = self.aim.bug, preview.stop
            if (
                preview.now.cut
                and not preview.now.move.bumps
                and (stop.x, stop.y, stop.level) == (bug.x, bug.y, bug.level)
            ):
                self._screen.refuse("The bug cannot get any nearer to that. Point somewhere else.")
            else:
                self.send_bug(preview.action, preview.attack)

    def send_bug(self, action: Action, attack_at: int | None = None) -> None:
        def send() -> None:
            self._attack_at, self.base = attack_at, None
            self._screen.controls.focus(None)  # or Enter would press whatever the bug was sent to
            self.do(action)

        def never_ask() -> None:
            self._window.settings.warn_of_bases = False
            self._window.save_settings()
            send()

        if not (self.at_bases and self._screen.warns):
            send()
            return
        unused = counted(len(self.unused_bases()), "base")
        text = f"You have {unused} that could still earn. Once a bug acts, none can until your next turn."
        answers = [
            dialogs.Answer("Go ahead", send),
            dialogs.Answer("Never ask", never_ask),
            dialogs.Answer("Use a base", self.open_shop),
        ]
        self._window.push(dialogs.MessageDialog(self._window, "Bases come first", text, answers))

    def open_shop(self) -> None:
        self.aim, self.base = None, next(iter(self.unused_bases()), None)

    def leave_bases(self) -> None:
        self._past_bases, self.base = self.battle.throws, None

    def end_turn(self) -> None:
        left = self.battle.turn.actions_left
        if not (self.ready_bugs() or self.unused_bases()):
            self.do(EndTurn())
            return
        answers = [dialogs.Answer("End turn", partial(self.do, EndTurn())), dialogs.Answer("Keep playing")]
        text = f"You have {counted(left, 'action')} left. Unused actions are lost."
        self._window.push(dialogs.MessageDialog(self._window, "End your turn?", text, answers))

    def cancel(self) -> bool:
        """Take back the last waypoint, or else the selection. Returns whether there was either."""
        if self.aim and self.aim.waypoints:
            self.aim.waypoints.pop()
        elif self.builder and self.builder.held is not None:
            self.builder.held = None
        elif self.aim or self.base is not None:
            self.aim = self.base = None
        else:
            return False
        return True

    def undo_refusal(self) -> Text | None:
        reason = self._screen.session.undo_refusal()
        return reason or (
            None if self.asked and self.seat == self.battle.turn.seat else self.refusal(EndTurn())
        )

    def undo(self) -> None:
        self.aim, self.asked, self._past_bases = None, False, -1
        self._undoing = self._screen.undo()

    def hint_refusal(self) -> str | None:
        return None if self.asked else self.refusal(EndTurn())

    def ask_for_hint(self) -> None:
        if self.seat is not None and not self._question:
            self._question = HintRequest(self.battle, self._screen.session.request_hint(self.seat))

    def _show_hint(self, action: Action) -> None:
        hint = hint_for(self.rules, self.battle, action)
        self.aim, self.base = None, hint.base
        if hint.bug and hint.target:
            self.aim = Aim(self.rules, self.battle, hint.bug)
            self.aim.advise(hint.target)
        if card := hint.bug if hint.base is None else self.battle.sites[hint.base]:
            self._screen.show_hinted((card.x, card.y))
        self._window.toast(f"Hint: {hint.words}")

    def stay(self) -> Move:
        assert self.aim
        return self.rules.measure(self.battle, self.aim.bug, ()).move

    # What goes by itself

    def tick(self) -> None:
        """Called whenever time passes."""
        battle, seat = self.battle, self.seat
        if self._sharing and self._sharing[0] not in self._screen.latest.waiting_for:
            self._sharing[1].close()
            self._sharing = None
        if self.builder and (self.builder.seat != seat or battle.races[self.builder.seat] is not None):
            self.builder = None
        if not self._screen.ready:
            self.asked = False
            return
        if self.aim and self.aim.battle is not battle:
            self.aim = None
        if self._question and self._question.answer.done():
            (asked_in, answer), self._question = self._question, None
            if asked_in is battle and not answer.exception():
                self._show_hint(answer.result())
        if self.base is not None and (
            seat != battle.turn.seat or self.base not in battle.bases(battle.turn.seat)
        ):
            self.base = None
        if self._undoing and battle.pending:  # a move and its answers are taken back as one
            self.undo()
        elif self._queue:
            if not self._screen.act(*self._queue.popleft()):
                self._queue.clear()
        elif seat is not None:
            self._undoing = False
            self._prompt(battle, seat)

    def _prompt(self, battle: Battle, seat: int) -> None:
        if battle.round == 0 and not self.builder:
            self.builder = ArmyBuilder(self.rules, battle, seat, self._screen.refuse)
            self._screen.look_at_home(seat)
        elif pending := battle.pending:
            moving, settings = seat == battle.turn.seat, self._window.settings
            order = settings.attack_order if moving else settings.intercept_order
            answer = (moving and pending.bump == self._attack_at) or standing_answer(
                self.rules, battle, seat, order
            )
            if answer is not None:
                self.do(Answer(answer))
            elif not self.asked:
                self.asked = True
                self._window.sounds.play("your-turn")
                self._screen.redraw()
        elif battle.sharing and not self._sharing:
            self._share(battle, seat)

    def _share(self, battle: Battle, seat: int) -> None:
        kinds, fight = self.rules.kinds, fight_of(battle)
        if not (self._window.settings.always_share or has_choice(kinds, fight, seat)):
            self.do(Share(best_shares(kinds, fight, seat)))
            return
        dialog: Screen = ShareDialog(self._window, self._screen.scene.narrator, battle, seat, self.do)
        self._window.push(dialog)
        self._sharing = seat, dialog
        if any(other != seat and other in self._screen.people for other in battle.sharing):
            self._window.push(LookAway(self._window, self._screen.name_of(seat)))

    def _select(self, bug: Bug) -> None:
        if reason := self.rules.referee.bug_refusal(self.battle, self.battle.turn.seat, bug.id):
            self._screen.refuse(reason)
        else:
            self.aim, self.base = Aim(self.rules, self.battle, bug), None

    def _select_guard(self, site: Site) -> None:
        guard = next((bug for bug in self.ready_bugs() if (bug.x, bug.y) == (site.x, site.y)), None)
        if guard:
            self._select(guard)
        else:
            self._screen.refuse("First pick one of your glowing bugs, then click where it should go.")
