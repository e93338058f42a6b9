"""Which of the people at a shared screen has which gamepad, and the dialog in which they take them."""

from typing import Any, Protocol

import pygame

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.gamepads import Gamepad
from bugbattle.client.kit.theme import GOOD, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update


class Host(Protocol):
    """What PadSeats needs from a match's screen."""

    window: Window
    session: Session
    overlay: Overlay[Any]
    latest: Update[Any]

    @property
    def people(self) -> tuple[int, ...]: ...
    @property
    def on_top(self) -> bool: ...
    def look_of(self, seat: int) -> Look: ...
    def open_menu(self) -> None: ...


class PadSeats:
    """A pad remembers its player by name, so it keeps its seat in a rematch and after Continue."""

    def __init__(self, host: Host) -> None:
        self._host, self._window, self._pads = host, host.window, host.window.pads.all
        self._offered = False
        self._open_to_all = False

    def people(self) -> dict[int, Look]:
        return {seat: self._host.look_of(seat) for seat in self._host.people}

    @property
    def at_once(self) -> bool:
        return bool(self._host.session.game.real_time)

    @property
    def _being_played(self) -> bool:
        return not (self._host.latest.result or self._host.overlay.watching)

    def pad_of(self, seat: int) -> Gamepad | None:
        return self._pads.of(self._host.look_of(seat).stored_name)

    def seat_of(self, pad: Gamepad) -> int | None:
        return next((seat for seat, look in self.people().items() if look.stored_name == pad.player), None)

    @property
    def without_pad(self) -> list[int]:
        return [seat for seat in self._host.people if not self.pad_of(seat)]

    @property
    def spare_pads(self) -> int:
        return sum(self.seat_of(pad) is None for pad in self._pads)

    def sit(self, pad: Gamepad, seat: int) -> None:
        pad.player = self.people()[seat].stored_name

    def open_to_all(self) -> None:
        """A turn's dialogs belong to its player. The menu, and all that it leads to, is everyone's."""
        self._open_to_all = True

    def takes(self, event: pygame.Event) -> bool:
        """Opens the menu, and keeps a pad from playing in another's turn."""
        host = self._host
        if host.on_top and inputs.triggers(event, Input.START):
            self._window.pads.current = event.pad
            host.open_menu()
            return True
        if self._open_to_all or self.at_once or len(host.people) < 2 or not self._being_played:
            return False
        acting = next((seat for seat in host.latest.waiting_for if seat in host.people), None)
        # Any pad may play for a person who has none, so that one pad can be passed around.
        if acting is None or self.pad_of(acting) in (event.pad, None):
            return False
        if inputs.triggers(event, Input.CONFIRM):
            name = host.look_of(acting).name
            self._window.toast(msg("{name} is playing now, with another gamepad.", name=name))
        return True

    def unplugged(self, pad: Gamepad) -> None:
        host = self._host
        if not (host.session.link.offline and self._being_played):
            return
        if len(host.people) > 1 and (seat := self.seat_of(pad)) is not None:
            self._offer(msg("A gamepad was unplugged"), seat)
        elif pad is self._window.pads.current and host.on_top:
            host.open_menu()

    def update(self) -> None:
        """People who have yet to take their pads, as after Continue, are asked once."""
        if not self._host.on_top:
            return
        offered, self._offered, self._open_to_all = self._offered, True, False
        if offered or not self._being_played or len(self.without_pad) < 2:
            return
        if self.at_once or (self._window.pads.in_use and self.spare_pads > 1):
            self._offer(msg("Who has which gamepad?"), self.without_pad[0])

    def _offer(self, title: Text, seat: int) -> None:
        if not isinstance(self._window.top, TakePads):
            self.open_to_all()
            self._window.push(dialog := TakePads(self._window, self, title))
            dialog.controls.point_out(_row_id(seat))


class TakePads(Dialog):
    """It pauses an offline match, as any dialog does."""

    def __init__(self, window: Window, seats: PadSeats, title: Text) -> None:
        super().__init__(window)
        self._seats, self._title = seats, title

    def takes_pad(self, event: pygame.Event) -> bool:
        seats, focused = self._seats, self.controls.focused
        seat = next((seat for seat in seats.without_pad if focused and focused.id == _row_id(seat)), None)
        if seat is None or not inputs.triggers(event, Input.CONFIRM):
            return False
        if seats.seat_of(event.pad) is None:
            seats.sit(event.pad, seat)
            self.window.sounds.play("click")
            self.controls.focus(None)
            if len(seats.without_pad) <= (0 if seats.spare_pads else 1):
                self.close()
        return True

    def draw(self, ui: Ui) -> None:
        people, waiting = self._seats.people(), self._seats.without_pad
        note, body = self.frame(ui, self._title, 560, len(people) * 60 + 134, closable=False).cut_top(
            56, gap=6
        )
        button, body = body.cut_bottom(58, gap=14)
        words = (
            msg("Pick your name with your gamepad, and press A. One person can use the mouse and keyboard.")
            if self._seats.at_once
            else msg("Pick your name with your gamepad, and press A. Whoever has none can borrow one.")
        )
        ui.paragraph(words, note, 19, QUIET, align="center")
        for (seat, look), row in zip(people.items(), body.rows(len(people), 8), strict=True):
            wanted = seat in waiting
            control = Control(_row_id(seat), row, focusable=wanted, default=wanted, label=look.name)
            avatar, rest = ui.pad(control).inset(10, 0).cut_left(44, gap=10)
            state, name = rest.cut_right(190)
            draw_avatar(ui, look, avatar.center, 42)
            ui.text(look.name, name, 22, weight=Weight.BLACK)
            if wanted:
                ui.text(msg("No gamepad"), state, 18, QUIET, align="right")
            else:
                ui.text(msg_in("seat status", "Ready"), state, 18, GOOD, align="right", icon="gamepad")
        ui.button(
            msg("Back to the game"), button.place(300, button.h), self.close, icon="play", hotkey=Input.START
        )


def _row_id(seat: int) -> str:
    return f"Gamepad of seat {seat + 1}"  # untranslated: an id
