"""Picking the bug that stands for a player."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.seating import Look, draw_avatar
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, INK, SUN, SUN_LIP, Tint
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg
from bugbattle.session.table.seats import AVATARS


class AvatarDialog(Dialog):
    def __init__(self, window: Window, look: Look, choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._look, self._choose = look, choose

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, msg("Pick a bug for {name}", name=self._look.name), 860, 370)
        draw_bugs(
            ui, room, self._look.species, self._look.tint, lambda bug: self.close_and(self._choose, bug)
        )


def draw_bugs(
    ui: Ui, room: Box, chosen: str, tint: Tint, choose: Callable[[str], object], *, focus: bool = True
) -> None:
    for species, cell in zip(AVATARS, room.grid(7, 3, 10), strict=True):
        control = Control(species, cell, partial(choose, species), default=focus and species == chosen)
        face = ui.pad(control, *((SUN, SUN_LIP) if species == chosen else (CREAM, EDGE)))
        ui.art(art.species(species), face.inset(10), tint)


def draw_avatar_button(
    ui: Ui, window: Window, seat: int, look: Look, box: Box, choose: Callable[[str], object]
) -> None:
    """An avatar that opens the dialog."""
    control = Control(
        f"Bug of seat {seat + 1}",
        box,
        lambda: window.push(AvatarDialog(window, look, choose)),
        tip=Tip(msg("Pick a bug")),
    )
    if ui.add(control):
        ui.glow(box.inset(3), box.w, reach=4)
    draw_avatar(ui, look, box.center, box.w)
    corner = box.at(0.88, 0.16)
    ui.disc(corner, 20, CREAM, INK, 1.5)
    ui.icon("pencil", corner, 12)
    ui.focus_ring(control, box.w / 2)
