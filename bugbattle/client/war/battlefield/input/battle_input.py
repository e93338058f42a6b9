"""The player's side of a battle: what a click means, and which answers need no asking.

It sends actions through its host, and learns what is allowed from the rules' referee. Its states and their
transitions are in `states`.
"""

from collections import deque
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.controls import Controls
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.input import prompts, states
from bugbattle.client.war.battlefield.input.army_builder import ArmyBuilder
from bugbattle.client.war.battlefield.input.hints import Hints, hint_for
from bugbattle.client.war.battlefield.input.states import (
    Aiming,
    Answering,
    AskAboutBump,
    Begin,
    Deselect,
    HandingOver,
    Idle,
    InputState,
    Moving,
    Mustering,
    SendAction,
    SendUndo,
    Sharing,
    Shopping,
    StopUndoing,
    Trigger,
    Undoing,
)
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import Text, msg
from bugbattle.session.update_feed import Update
from bugbattle.war.analysis.preview import Target, standing_answer
from bugbattle.war.analysis.sides import rivals_of
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.contact import Card, guards
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Bug,
    EndTurn,
    Move,
    Pending,
    Produce,
    Site,
    View,
)
from bugbattle.war.planning.split import plain_share


class BattleHost(Protocol):
    """What BattleInput needs from the screen."""

    window: Window
    overlay: Overlay[Any]
    controls: Controls
    latest: Update[View]

    @property
    def people(self) -> tuple[int, ...]: ...

    @property
    def ready(self) -> bool: ...

    @property
    def pieces(self) -> PieceView: ...

    def act(self, seat: int, action: Action) -> bool: ...

    def undo(self) -> bool: ...

    def undo_refusal(self) -> Text | None: ...

    def request_hint(self, seat: int) -> Future[Action]: ...

    def look_at_home(self, seat: int) -> None: ...

    def look_at_hint(self, at: Point) -> None: ...


class BattleInput:
    def __init__(self, host: BattleHost, scene: BattleScene) -> None:
        self._host, self._window, self._scene, self.rules = host, host.window, scene, scene.rules
        self.state: InputState = Idle()
        self._outbox: deque[tuple[int, Action]] = deque()
        self._bases_left_at: int | None = None  # the throw in which the player went on to their bugs
        self._hints = Hints(host.window)
        self._inspected: int | None = None

    # The state

    @property
    def aim(self) -> Aim | None:
        return self.state.aim if isinstance(self.state, Aiming) else None

    @property
    def base(self) -> int | None:
        """The base whose shop is open."""
        return self.state.base if isinstance(self.state, Shopping | Undoing) else None

    @property
    def builder(self) -> ArmyBuilder | None:
        return self.state.builder if isinstance(self.state, Mustering) else None

    @property
    def handing_to(self) -> int | None:
        """The person who is to pick an army once their rivals look away."""
        return self.state.seat if isinstance(self.state, HandingOver) else None

    @property
    def answering(self) -> bool:
        return isinstance(self.state, Answering)

    @property
    def inspected(self) -> Bug | None:
        """The other player's bug that was clicked, to keep its card and its range on show."""
        return None if self._inspected is None else self.battle.find(self._inspected)

    def _trigger(self, trigger: Trigger) -> None:
        self._change_to(states.after(self.state, trigger))

    def _change_to(self, state: InputState) -> None:
        before, self.state = self.state, state
        if state != before:
            self._inspected = None
            self._window.redraw()
            if isinstance(before, Sharing):
                before.dialog.close()

    # What is allowed

    @property
    def battle(self) -> Battle:
        return self._scene.battle

    @property
    def seat(self) -> int | None:
        """The person at this screen for whom the battle waits."""
        return next(iter(self._waiting_here()), None)

    @property
    def in_turn(self) -> bool:
        """Whether a person here is free to use bases and bugs."""
        return self._own_refusal(EndTurn()) is None

    @property
    def at_bases(self) -> bool:
        """Whether the turn is still in its first phase."""
        battle, seat = self.battle, self.battle.turn.seat
        usable = any(
            not self.rules.referee.refusal(battle, seat, Produce(base)) for base in battle.bases(seat)
        )
        return usable and self._bases_left_at != battle.throws

    def refusal(self, action: Action) -> Text | None:
        return self._host.overlay.refusal(action, self._own_refusal(action))

    def _own_refusal(self, action: Action) -> Text | None:
        people = self._host.people
        if not people:
            return msg("You are watching this battle.")
        if not self._host.ready or self._outbox:
            soon = self.battle.turn.seat in people or self._waiting_here()
            return msg("Wait a moment.") if soon else msg("It is not your turn.")
        return self.rules.referee.refusal(self.battle, people[0] if self.seat is None else self.seat, action)

    def undo_refusal(self) -> Text | None:
        own_bump = self.answering and self.seat == self.battle.turn.seat
        return self._host.undo_refusal() or (None if own_bump else self._own_refusal(EndTurn()))

    def hint_refusal(self) -> Text | None:
        return self._host.overlay.hint_refusal or (None if self.answering else self._own_refusal(EndTurn()))

    def ready_bugs(self) -> list[Bug]:
        battle, seat = self.battle, self.battle.turn.seat
        army = battle.army(seat) if self.in_turn else []
        return [bug for bug in army if not self.rules.referee.bug_refusal(battle, seat, bug.id)]

    def unused_bases(self) -> list[int]:
        return [base for base in self.battle.bases(self.battle.turn.seat) if not self.refusal(Produce(base))]

    def _waiting_here(self) -> tuple[int, ...]:
        people = self._host.people
        return tuple(seat for seat in self._host.latest.waiting_for if seat in people)

    def _refuse(self, reason: Text) -> None:
        self._window.sounds.play("refuse")
        self._window.toast(reason)

    # What the player does

    def send(self, *actions: Action, attack_at: int | None = None) -> None:
        """Send these one after another, each when the one before has been shown."""
        if reason := self.refusal(actions[0]):
            self._refuse(reason)
        elif (seat := self.seat) is not None:
            self._outbox.extend((seat, action) for action in actions)
            self._inspected = None
            self._trigger(SendAction(actions[0], attack_at))
            self._send_next()

    def shop(self, *actions: Action) -> None:
        """A purchase waits while the one before it is shown, so that quick clicks all count."""
        seat = self.battle.turn.seat
        if self.seat == seat and (self._outbox or not self._host.ready):
            self._outbox.extend((seat, action) for action in actions)
        else:
            self.send(*actions)

    def pick(self, card: Card, *, waypoint: bool = False) -> None:
        """A click on a bug or a site."""
        own = card.owner == self.battle.turn.seat
        if self.builder:
            self.point(Spot(card.x, card.y, card.level))
        elif self.aim and card == self.aim.bug:
            self._trigger(Deselect())
        elif self.aim and not (own and isinstance(card, Bug)):
            self.point(card, waypoint=waypoint)
        elif other := self._others_bug(card):
            self._trigger(Deselect())
            self._inspected = None if other == self.inspected else other.id
        elif reason := self._own_refusal(EndTurn()):
            self._refuse(reason)
        elif isinstance(card, Bug):
            self._select(card)
        elif own and card.is_place:
            self._trigger(Begin(Shopping(self.battle.sites.index(card))))
        else:
            self._select_guard(card)

    def point(self, target: Target, *, waypoint: bool = False) -> None:
        """A click on the table, or on what the selected bug should go for."""
        self._inspected = None
        match self.state:
            case Mustering(builder) if builder.held is not None and isinstance(target, Spot):
                builder.put(builder.held, target)
            case Aiming(aim) if waypoint:
                if reason := aim.add_waypoint(target):
                    self._refuse(reason)
            case Aiming(aim):
                self._go_for(aim, target)
            case Shopping():
                self._trigger(Deselect())

    def send_bug(self, action: Action, attack_at: int | None = None) -> None:
        """Send a move or an attack, after a warning if it would leave bases unused."""

        def send() -> None:
            self._host.controls.focus(None)  # or Enter would press whatever the bug was sent to
            self.send(action, attack_at=attack_at)

        as_advised = isinstance(self._hints.advised, Move | Attack)
        if self.at_bases and self._window.settings.warn_of_bases and not as_advised:
            prompts.warn_of_unused_bases(self._window, len(self.unused_bases()), send, self._open_unused_base)
        else:
            send()

    def stay(self, bug: Bug) -> None:
        self.send_bug(self.rules.measure(self.battle, bug, ()).move)

    def earn(self, base: int) -> None:
        self._trigger(Begin(Shopping(base)))
        self.send(Produce(base))

    def muster(self, seat: int) -> None:
        self._trigger(Begin(Mustering(ArmyBuilder(self.rules, self.battle, seat, self._refuse))))
        self._host.look_at_home(seat)

    def leave_bases(self) -> None:
        self._bases_left_at = self.battle.throws
        if self.base is not None:
            self._trigger(Deselect())

    def end_turn(self) -> None:
        end = partial(self.send, EndTurn())
        if (self.ready_bugs() or self.unused_bases()) and self._hints.advised != EndTurn():
            prompts.warn_of_unused_actions(self._window, self.battle.turn.actions_left, end)
        else:
            end()

    def cancel(self) -> bool:
        """Take back the last waypoint, or else the selection. Returns whether there was either."""
        match self.state:
            case Aiming(aim) if aim.waypoints:
                aim.waypoints.pop()
            case Mustering(builder) if builder.held is not None:
                builder.held = None
            case Aiming() | Shopping():
                self._trigger(Deselect())
            case _ if self.inspected:
                self._inspected = None
            case _:
                return False
        return True

    def stop_inspecting(self) -> None:
        self._inspected = None

    def undo(self) -> None:
        self._bases_left_at = None
        self._trigger(SendUndo())
        if not self._host.undo():
            self._trigger(StopUndoing())

    def ask_for_hint(self) -> None:
        if self.seat is not None:
            self._hints.ask(self.battle, partial(self._host.request_hint, self.seat))

    def _others_bug(self, card: Card) -> Bug | None:
        """The bug that a click on this card means, if the player has no part in the card."""
        own = (self.battle.turn.seat,) if self.in_turn else self._host.people
        bugs = [card] if isinstance(card, Bug) else guards(self.battle, card)
        return bugs[0] if bugs and all(each.owner not in own for each in (card, *bugs)) else None

    def _select(self, bug: Bug) -> None:
        if reason := self.rules.referee.bug_refusal(self.battle, self.battle.turn.seat, bug.id):
            self._refuse(reason)
        else:
            self._trigger(Begin(Aiming(Aim(self.rules, self.battle, bug))))

    def _select_guard(self, site: Site) -> None:
        guard = next((bug for bug in self.ready_bugs() if (bug.x, bug.y) == (site.x, site.y)), None)
        if guard:
            self._select(guard)
        else:
            self._refuse(msg("First pick one of your glowing bugs, then click where it should go."))

    def _go_for(self, aim: Aim, target: Target) -> None:
        preview = aim.preview(target)
        if reason := aim.refusal(preview):
            self._refuse(reason)
        else:
            self.send_bug(preview.action, preview.attack)

    def _open_unused_base(self) -> None:
        bases = self.unused_bases()
        self._trigger(Begin(Shopping(bases[0])) if bases else Deselect())

    # What happens without a click

    def tick(self) -> None:
        """Called in every update."""
        battle, at_rest = self.battle, self._host.ready and not self._outbox
        self._change_to(states.revalidated(self.state, battle, self._waiting_here(), at_rest))
        advised = self._hints.collect(battle)
        if not at_rest:
            self._send_next()
        elif isinstance(self.state, Undoing):
            self.undo()
        elif (seat := self.seat) is not None:
            if advised is not None:
                self._show_hint(seat, advised)
            self._prompt(battle, seat)

    def _send_next(self) -> None:
        if self._outbox and self._host.ready and not self._host.act(*self._outbox.popleft()):
            self._outbox.clear()

    def _prompt(self, battle: Battle, seat: int) -> None:
        if battle.round == 0 and not self.builder:
            if rivals_of(battle, seat, self._host.people):
                self._trigger(Begin(HandingOver(seat)))
            else:
                self.muster(seat)
        elif battle.pending:
            self._prompt_for_answer(battle, battle.pending, seat)
        elif battle.sharing and not isinstance(self.state, Sharing):
            self._prompt_for_shares(battle, seat)

    def _prompt_for_answer(self, battle: Battle, pending: Pending, seat: int) -> None:
        moving, settings = seat == battle.turn.seat, self._window.settings
        order = settings.attack_order if moving else settings.intercept_order
        aimed_at = moving and self.state == Moving(attack_at=pending.bump)
        answer = aimed_at or standing_answer(self.rules, battle, seat, order)
        if answer is not None:
            self.send(Answer(answer))
        elif not self.answering:
            self._trigger(AskAboutBump())
            self._window.sounds.play("your-turn")

    def _prompt_for_shares(self, battle: Battle, seat: int) -> None:
        text, share = self._scene.text, plain_share(self.rules, battle, seat)
        if share and not self._window.settings.always_share:
            self.send(share)
            return
        dialog = prompts.ShareDialog(self._window, text, battle, seat, self._host.pieces, self.send)
        self._trigger(Begin(Sharing(seat, dialog)))
        self._window.push(dialog)
        if any(rival in battle.sharing for rival in rivals_of(battle, seat, self._host.people)):
            self._window.push(prompts.LookAway(self._window, text.name_of(seat)))

    def _show_hint(self, seat: int, action: Action) -> None:
        hint = hint_for(self._scene.text, self.battle, seat, action)
        if hint.bug and hint.target:
            aim = Aim(self.rules, self.battle, hint.bug)
            aim.set_hint(hint.target)
            self._trigger(Begin(Aiming(aim)))
            self._host.look_at_hint((aim.bug.x, aim.bug.y))
        elif hint.base is not None:
            self._trigger(Begin(Shopping(hint.base)))
            self._host.look_at_hint((self.battle.sites[hint.base].x, self.battle.sites[hint.base].y))
        else:
            self._trigger(Deselect())
        self._host.controls.point_out(hint.control)
        self._hints.say(hint)
