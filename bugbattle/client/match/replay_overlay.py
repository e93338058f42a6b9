"""The overlay of a replay: the bar under a game's screen, which moves through the saved match."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import pygame

from bugbattle.client.common.people.seating import who_wins
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.theme import CREAM, INK, QUIET, SUN, SUN_LIP
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.session.replay import ONLY_WATCHING, Replay

SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}

_BAR = 68


S = TypeVar("S", bound=AnyMatchScreen)


class ReplayOverlay(Overlay[S]):
    counts = False
    watching = True
    extra_height = _BAR
    neutral_view = msg("Onlooker")  # the name of the view that is no seat's

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.speed = 1.0
        self._wanted: int | None = None  # a drag asks for many positions a frame, of which one is shown

    def refusal(self, action: Any, usual: Text | None) -> Text:
        return ONLY_WATCHING

    def look_from(self, seat: int | None) -> None:
        self.replay.viewpoint = seat
        self.seek(self.position)

    # Moving through the match

    @property
    def position(self) -> int:
        return self.replay.timeline.position if self._wanted is None else self._wanted

    def seek(self, position: int) -> None:
        self._wanted = self.replay.timeline.within(position)
        self.screen.redraw()

    def toggle(self) -> None:
        self.replay.playing = not self.replay.playing
        if self.replay.playing and self.position == self.replay.timeline.last:
            self.seek(0)

    def step(self, way: int) -> None:
        self.replay.playing = False
        if way < 0 or self._wanted is not None:
            self.seek(self.position + way)
        else:
            self.screen.skip_ahead()
            self.replay.step()

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        if self._wanted is not None:
            self.screen.skip_ahead()
            self.screen.clear_log()
            self.replay.seek(self._wanted)
            self._wanted = None
            self.screen.skip_ahead()
        was_playing = self.replay.playing
        if self.screen.controls.held != "Position":
            usual(seconds * self.speed)
        if was_playing != self.replay.playing:
            self.screen.redraw()

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        """Left and right step through the match here, so the shoulders move the focus."""
        own = Prompt.of(msg("Step"), Input.LEFT), Prompt.of(msg("Next button"), Input.PREVIOUS, Input.NEXT)
        return [*usual[:2], *own, *(each for each in usual[2:] if each.buttons != own[0].buttons)]

    def handle(self, event: pygame.Event) -> bool:
        commands = {
            Input.LEFT: partial(self.step, -1),
            Input.RIGHT: partial(self.step, 1),
            Input.FIRST: partial(self.seek, 0),
            Input.LAST: partial(self.seek, self.replay.timeline.last),
        }
        if event.type == pygame.KEYDOWN and (command := inputs.pick(event, commands)):
            command()
            return True
        return False

    def _play_on(self) -> None:
        try:
            session = self.replay.play_on()
        except UserError as error:
            self.screen.window.push(
                MessageDialog(self.screen.window, msg("The match cannot go on"), error.message)
            )
            return
        self.screen.window.go_home()
        self.screen.window.push(self.screen.window.routes.for_session(session))
        self.screen.window.toast(msg("You play on in a new match. The old one stays as it was."))

    # Drawing

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        bar, table = ui.box.cut_bottom(_BAR)
        with ui.shortened(table.h):
            usual(ui)
        ui.floating = False
        ui.surface.fill(INK, ui.rect(bar.inset(-1, 0)))
        ui.surface.fill(CREAM, ui.rect(bar.inset(-1, 0).moved(0, 2.5)))
        ui.area("Replay bar", bar)
        leave, row = bar.inset(14, 0).place(bar.w - 28, 48).moved(0, 1).cut_left(48, gap=22)
        transport, row = row.cut_left(3 * 48 + 12, gap=12)
        onward, row = row.cut_right(214, gap=12)
        view, row = row.cut_right(224, gap=10)
        speed, scrubber = row.cut_right(122, gap=12)
        ui.icon_button(msg("Leave the replay"), "exit", leave, self.screen.close)
        self._draw_transport(ui, transport)
        self._draw_scrubber(ui, scrubber)
        ui.choice(
            "", speed, self.speed, SPEEDS, partial(setattr, self, "speed"), id="Speed", tip=msg("Speed")
        )
        views: dict[int | None, Text] = {None: self.neutral_view}
        views |= {index: seat.shown_name for index, seat in enumerate(self.replay.seats)}
        ui.choice("", view, self.replay.viewpoint, views, self.look_from, id="View", tip=msg("Whose view"))
        over = msg("The match is over here. Go back a little first.") if self.screen.latest.result else None
        ui.button(msg("Play on from here"), onward, self._play_on, refusal=over, size=20)

    def _draw_transport(self, ui: Ui, box: Box) -> None:
        back, play, forward = box.columns(3, 6)
        timeline = self.replay.timeline
        at_start = msg("This is the start.") if self.position == timeline.first else None
        at_end = msg("This is the last move.") if self.position == timeline.last else None
        ui.icon_button(
            msg("Step back (Left)"), "step-back", back, partial(self.step, -1), refusal=at_start, repeats=True
        )
        icon = "pause" if self.replay.playing else "play"
        control = Control("Play or pause", play, self.toggle, hotkey=Input.PLAY_PAUSE, default=True)
        ui.icon(icon, ui.pad(control, SUN, SUN_LIP, radius=24).center, 25)
        ui.icon_button(
            msg("Step forward (Right)"),
            "step-forward",
            forward,
            partial(self.step, 1),
            refusal=at_end,
            repeats=True,
        )

    def _draw_scrubber(self, ui: Ui, box: Box) -> None:
        first, last = self.replay.timeline.first, self.replay.timeline.last
        words, lane = box.inset(12, 0).cut_top(20)
        track = lane.place(lane.w, 10)

        def point(at: Point) -> None:
            self.seek(first + round((at[0] - track.x) / track.w * (last - first)))

        ui.add(Control("Position", box, point=point, focusable=False))
        share = (self.position - first) / max(1, last - first)
        ui.meter(track, share, SUN_LIP)
        ui.disc(track.at(share, 0.5), 24, SUN, INK)
        counter, outcome = words.cut_left(170)
        ui.text(msg("Move {number} of {last}", number=self.position, last=last), counter, 17, QUIET)
        if result := self.screen.latest.result:
            who = who_wins(list(map(self.screen.name_of, result.winners)))
            ui.text(who, outcome, 17, align="right", icon="cup")
