"""What a stop adds to the card table and to Swarm: it plays the other seats, and has the attempt judged."""

from collections.abc import Callable, Set
from typing import Protocol, TypeVar

from bugbattle.cards.learning.tutor import Tutor
from bugbattle.cards.model import Action, Draw, End, Miss, Play, Take
from bugbattle.cards.wording import instruction
from bugbattle.client.cards.table.buttons import draw_puzzles_undo
from bugbattle.client.cards.table.control_ids import UNDO, control_for
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.common.decor import Decor
from bugbattle.client.common.people.seating import Look
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.expedition.panel import draw_goal
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import CREAM, INK, SUN, TEAMS, TINTS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine.messages import Text, content, msg
from bugbattle.engine.saves import Player
from bugbattle.expedition import puzzles, rivals
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.regions import region_of
from bugbattle.expedition.rounds import CHILD, SPRINT_BOT
from bugbattle.session.session import Session
from bugbattle.session.table.seats import bot_name

S = TypeVar("S", bound=AnyMatchScreen)

_VERDICT_SECONDS = 2.2
_POINTS_AT_A_BUTTON, _POINTS_AT_A_CARD = 9, 30  # seconds of thinking after which the hand helps
_NO_WAY = msg("This chain cannot be finished. Take a card back.")


class Host(Protocol):
    """What a stop's table needs of the visit that opened it."""

    @property
    def look(self) -> Look: ...
    @property
    def decor(self) -> Decor: ...
    def record(self, stars: Set[int], seconds_a_decision: float | None) -> None: ...
    def go_on(self, screen: Screen, attempt: Attempt) -> None: ...


def screen_for(window: Window, attempt: Attempt, host: Host) -> Screen:
    match, kind, rival = attempt.round.match(), attempt.stop.kind, region_of(attempt.stop).rival
    players = [Player(host.look.stored_name, avatar=host.look.species)]
    if kind == "rival":
        players.append(Player(str(content(rival.name)), avatar=rival.species))
    bot = SPRINT_BOT if kind == "sprint" else None
    players += [Player(bot_name(seat), bot) for seat in range(len(players), match.rules.seats)]
    if attempt.stop.twist.partner:
        players[2] = Player(str(msg("Your partner")))
    session = Session.of_match(match, players)
    if kind == "sprint":
        return SwarmTable(window, session, SprintOverlay(attempt, host))
    return CardTable(window, session, (PuzzleOverlay if kind == "puzzles" else HandOverlay)(attempt, host))


class StopOverlay(Overlay[S]):
    counts = False
    coached = True

    def __init__(self, attempt: Attempt, host: Host) -> None:
        self.attempt, self._host, self.decor = attempt, host, host.decor
        self._since_verdict = 0.0
        self._seen: object = None  # the latest update that the attempt knows of

    @property
    def verdict(self) -> bool | None:
        return self.attempt.verdict

    @property
    def can_be_judged(self) -> bool:
        return self.screen.ready

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return (CHILD,)

    def looks(self, usual: list[Look]) -> list[Look]:
        """The child keeps their color, and so does a rival unless it is the same."""
        stop = self.attempt.stop
        wanted = [TINTS[region_of(stop).rival.color]] * (stop.kind == "rival")
        tints = dict.fromkeys([self._host.look.tint, *wanted, *TEAMS])
        return [look._replace(tint=tint) for look, tint in zip(usual, tints, strict=False)]

    def set_up(self, tutor: Tutor) -> None:
        tutor.coach.lights_harder_matches = True

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        screen, attempt = self.screen, self.attempt
        if screen.latest is not self._seen:
            self._seen = screen.latest
            attempt.saw(screen.latest.events)
        if self.verdict is not None:
            self._since_verdict += seconds * screen.on_top
            if self._since_verdict > _VERDICT_SECONDS:
                self._host.go_on(screen, attempt)
        elif self.can_be_judged and attempt.judge(screen.latest.views[CHILD]) is not None:
            if attempt.won is not None:
                self._host.record(attempt.stars, attempt.seconds_a_decision)
            self.announce()
            screen.redraw()
        elif screen.ready and screen.on_top:
            self.play_on()

    def play_on(self) -> None:
        """Called while the round is open and the screen is at rest."""

    def announce(self) -> None:
        """Called once there is a verdict."""


class SprintOverlay(StopOverlay[SwarmTable]):
    _helped_after: float | None = None  # the time of the throw after which a card was last pointed out

    @property
    def can_be_judged(self) -> bool:
        return self.screen.latest.result is not None

    def play_on(self) -> None:
        player = self.screen.alone
        if player and player.pointed_out and player.hand.last_play != self._helped_after:
            self._helped_after = player.hand.last_play
            self.attempt.helped()

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)
        if play := self.screen.pointed_out:
            point_at(ui, pile_id(play.pile) if self.screen.selected == play.slot else card_id(play.slot))


class HandOverlay(StopOverlay[CardTable]):
    has_panel = True
    undo_refusal: Text | None = msg("On the Expedition, a card that is played stays played.")

    _verdict_at = 0.5, 0.62  # of the window
    _pointing_at: str | None = None

    @property
    def can_be_judged(self) -> bool:
        return self.screen.ready or bool(self.screen.scene.hand_result)

    @property
    def verdict_words(self) -> Text:
        if self.attempt.round.jars and self.verdict:
            return msg("They are all free!")
        if not self.attempt.round.turns_left(self.screen.view):
            return msg("No turns are left.")
        return msg("Hooray!") if self.verdict else msg("Someone else was faster.")

    def narration(self, usual: Text) -> Text:
        return usual if self.verdict is None else self.verdict_words

    def play_on(self) -> None:
        table = self.screen
        if (seat := table.latest.waiting_for[0]) != CHILD:
            table.session.act(
                seat, rivals.move(table.rules, table.latest.views[seat], self.attempt.round.style)
            )
        elif not self._pointing_at and self._is_overdue:
            self.point_out_a_move()

    @property
    def _is_overdue(self) -> bool:
        """With no match in the hand, pointing gives nothing away, so it comes sooner and costs no star."""
        table = self.screen
        return table.tutor.thinking > (_POINTS_AT_A_CARD if table.view.playable else _POINTS_AT_A_BUTTON)

    def best_move(self) -> Action | None:
        return rivals.move(self.screen.rules, self.screen.view, self.attempt.round.careful)

    def give_hint(self, usual: Callback) -> None:
        self.screen.tutor.hints += bool(self.screen.view.playable)
        self.point_out_a_move()
        self.screen.controls.focus(self._pointing_at)

    def point_out_a_move(self) -> None:
        table, action = self.screen, self.best_move()
        if table.view.playable:
            self.attempt.helped()
        if isinstance(action, Play):
            table.tutor.coach.aided(table.rules.cards[action.card])
        self._pointing_at = control_for(action) if action else UNDO
        table.window.voice.guide(instruction(action, table.rules.cards, table.names) if action else _NO_WAY)
        if action is None:
            table.window.toast(_NO_WAY)
        table.redraw()

    def refusal(self, action: Action, usual: Text | None) -> Text | None:
        return usual if self.verdict is None else self.verdict_words

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        table, attempt, self._pointing_at = self.screen, self.attempt, None
        attempt.chose(action, table.view, table.rules, table.tutor.thinking)
        if isinstance(action, Play) and action.card in set(attempt.round.jars) - attempt.played:
            table.window.sounds.play("freed")
        return usual()

    def draw_panel(self, ui: Ui, room: Box) -> None:
        draw_goal(ui, room, self.attempt, self.screen.view, self.screen.rules.cards)

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)
        table, attempt = self.screen, self.attempt
        for index, name in enumerate(table.scene.hands[CHILD]):
            if (
                name in attempt.round.jars
                and name not in attempt.played
                and (pose := table.hand.poses.get(index))
            ):
                ui.art("expedition/cage", Box.around(pose.box.at(0.5, 0.48), pose.width * 0.8))
        if self.verdict is not None:
            ui.pill(self.verdict_words, ui.box.at(*self._verdict_at), 34, SUN if self.verdict else CREAM, INK)
        elif self._pointing_at:
            point_at(ui, self._pointing_at)


class PuzzleOverlay(HandOverlay):
    prompt = msg("Lay all your cards")
    solo = True
    undo_refusal = None

    _verdict_at = 0.5, 0.235  # above the pile, so that the chain which was tried stays in view
    _laid = 0

    @property
    def verdict_words(self) -> Text:
        if self.verdict:
            return msg("What a chain!")
        return msg("Stuck! Try another order.") if self.attempt.hearts else msg("No hearts are left.")

    def narration(self, usual: Text) -> Text:
        return "" if self.verdict is None else self.verdict_words

    def announce(self) -> None:
        self.screen.window.sounds.play("right" if self.verdict else "wrong")
        self.undo_refusal = self.hint_refusal = self.verdict_words

    def play_on(self) -> None:
        if (laid := self.screen.view.table.turn.played) < self._laid:
            self.attempt.took_back()
            self._pointing_at = None
        self._laid = laid
        super().play_on()

    def set_up(self, tutor: Tutor) -> None:
        """A puzzle that has been tried before proves nothing."""
        super().set_up(tutor)
        tutor.miss_cost = msg("A miss costs one heart. Then you can try again.")
        for name in self.screen.view.hand if self.attempt.is_repeat else ():
            tutor.coach.aided(self.screen.rules.cards[name])

    def best_move(self) -> Action | None:
        """None for a chain that cannot be finished."""
        view = self.screen.view
        way = puzzles.solution(self.screen.rules.matcher, view.table.top, view.hand)
        return Play(way[0]) if way else None

    def refusal(self, action: Action, usual: Text | None) -> Text | None:
        ends_turn = isinstance(action, Draw | End | Take)
        return msg("Lay all your cards in one chain.") if ends_turn else super().refusal(action, usual)

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        return super().act(action, (lambda: None) if isinstance(action, Miss) else usual)

    def draw_actions(self, ui: Ui, room: Box, usual: Callback) -> None:
        draw_puzzles_undo(ui, self.screen, room.rows(2, 10)[1])
