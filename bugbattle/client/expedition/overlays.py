"""What a stop adds to the card table and to Swarm: it plays the other seats, and has the attempt judged."""

from collections.abc import Callable
from typing import TypeVar

from bugbattle.cards.model import Action, Draw, End, Miss, Play, Take
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.common.decor import Decor
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.common.seating import Look
from bugbattle.client.expedition.panel import draw_goal
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import CREAM, INK, SUN, TEAL, TEAMS, TINTS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.screen import SwarmTable, card_id, pile_id
from bugbattle.engine.messages import Text, content, english, msg
from bugbattle.engine.saves import Player
from bugbattle.expedition import puzzles, rivals
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.regions import region_of
from bugbattle.expedition.rounds import CHILD, SPRINT_BOT
from bugbattle.session.session import Session
from bugbattle.session.table.seats import bot_name

S = TypeVar("S", bound=AnyMatchScreen)
RoundOver = Callable[[Screen], None]

_VERDICT_SECONDS = 2.2
_POINTS_AT_A_BUTTON, _POINTS_AT_A_CARD = 9, 30  # seconds of thinking after which the hand helps
_TAKE_BACK = msg("Take back")


def screen_for(window: Window, attempt: Attempt, look: Look, decor: Decor, round_over: RoundOver) -> Screen:
    match, kind, rival = attempt.round.match(), attempt.stop.kind, region_of(attempt.stop).rival
    players = [Player(look.name, avatar=look.species)]
    if kind == "rival":
        players.append(Player(str(content(rival.name)), avatar=rival.species))
    bot = SPRINT_BOT if kind == "sprint" else None
    players += [Player(bot_name(seat), bot) for seat in range(len(players), match.rules.seats)]
    session, args = Session.of_match(match, players), (attempt, look, decor, round_over)
    if kind == "sprint":
        swarm = SwarmTable(window, session, SprintOverlay(*args))
        swarm.tutor.coach.lights_harder_matches = True
        return swarm
    table = CardTable(window, session, (PuzzleOverlay if kind == "puzzles" else HandOverlay)(*args))
    table.tutor.coach.lights_harder_matches = True
    if kind == "puzzles":
        table.scene.solo, table.hand.order = True, None
        table.tutor.miss_cost = msg("A miss costs one heart. Then you can try again.")
    return table


class StopOverlay(Overlay[S]):
    counts = False
    coached = True

    def __init__(self, attempt: Attempt, look: Look, decor: Decor, round_over: RoundOver) -> None:
        self.attempt, self._look, self.decor, self._round_over = attempt, look, decor, round_over
        self.verdict: bool | None = None  # on this round
        self._since_verdict = 0.0
        self._seen: object = None  # the latest update that the attempt knows of

    @property
    def can_be_judged(self) -> bool:
        return self.screen.ready

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return (CHILD,)

    def looks(self, usual: list[Look]) -> list[Look]:
        """The child keeps their color, and so does a rival unless it is the same."""
        stop = self.attempt.stop
        wanted = [TINTS[region_of(stop).rival.color]] * (stop.kind == "rival")
        tints = dict.fromkeys([self._look.tint, *wanted, *TEAMS])
        return [look._replace(tint=tint) for look, tint in zip(usual, tints, strict=False)]

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        screen = self.screen
        if screen.latest is not self._seen:
            self._seen = screen.latest
            self.attempt.saw(screen.latest.events)
        if not screen.on_top:
            return
        if self.verdict is not None:
            self._since_verdict += seconds
            if self._since_verdict > _VERDICT_SECONDS:
                self._round_over(screen)
        elif self.can_be_judged:
            self.verdict = self.attempt.judge(screen.latest.views[CHILD])
            if self.verdict is None:
                self.play_on()
            else:
                self.announce()
                screen.redraw()

    def play_on(self) -> None:
        """Called while the round is open and the screen is at rest."""

    def announce(self) -> None:
        """Called once there is a verdict."""


class SprintOverlay(StopOverlay[SwarmTable]):
    @property
    def can_be_judged(self) -> bool:
        return self.screen.latest.result is not None

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)
        if play := self.screen.pointed_out:
            point_at(ui, pile_id(play.pile) if self.screen.selected == play.slot else card_id(play.slot))


class HandOverlay(StopOverlay[CardTable]):
    has_panel = True
    undo_refusal: Text | None = msg("On the Expedition, a card that is played stays played.")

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
            action = table.turn.hinted(self.hint()) if table.view.playable else self.best_move()
            self._pointing_at = self._pointing_at or control_for(action)
            table.redraw()

    @property
    def _is_overdue(self) -> bool:
        """With no match in the hand, pointing gives nothing away, so it comes sooner and costs no star."""
        table = self.screen
        return table.tutor.thinking > (_POINTS_AT_A_CARD if table.view.playable else _POINTS_AT_A_BUTTON)

    def best_move(self) -> Action:
        return rivals.move(self.screen.rules, self.screen.view, self.attempt.round.careful)

    def hint(self) -> Action:
        self.attempt.helped()
        return self.best_move()

    def refusal(self, action: Action, usual: Text | None) -> Text | None:
        return usual if self.verdict is None else self.verdict_words

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        table, attempt, self._pointing_at = self.screen, self.attempt, None
        attempt.chose(action, table.view, table.rules)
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
                ui.disc(pose.box.at(0.78, 0.62), 52, TEAL, CREAM, 3)
                ui.art("expedition/cage", Box.around(pose.box.at(0.78, 0.62), 40))
        if self.verdict is not None:
            ui.pill(self.verdict_words, ui.box.at(0.5, 0.62), 34, SUN if self.verdict else CREAM, INK)
        elif self._pointing_at:
            point_at(ui, self._pointing_at)


class PuzzleOverlay(HandOverlay):
    prompt = msg("Lay all your cards")
    undo_refusal = None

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

    def best_move(self) -> Action:
        """A chain that cannot be finished has no best card, so the hand points at the way back."""
        view = self.screen.view
        if way := puzzles.solution(self.screen.rules.matcher, view.table.top, view.hand):
            return Play(way[0])
        self._pointing_at = english(_TAKE_BACK)
        self.screen.window.voice.guide(msg("This chain cannot be finished. Take a card back."))
        return End()

    def refusal(self, action: Action, usual: Text | None) -> Text | None:
        ends_turn = isinstance(action, Draw | End | Take)
        return msg("Lay all your cards in one chain.") if ends_turn else super().refusal(action, usual)

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        return super().act(action, (lambda: None) if isinstance(action, Miss) else usual)

    def draw_actions(self, ui: Ui, room: Box, usual: Callback) -> None:
        table = self.screen
        ui.button(
            _TAKE_BACK,
            room.rows(2, 10)[1],
            table.undo,
            icon="undo",
            refusal=table.undo_refusal(),
            repeats=True,
        )
