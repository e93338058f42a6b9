"""Picking the bug that stands for a player."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, INK, SUN, SUN_LIP, Tint
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import content, msg
from bugbattle.session.table.seats import AVATARS


class AvatarDialog(Dialog):
    def __init__(self, window: Window, look: Look, choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._look, self._choose = look, choose

    def draw(self, ui: Ui) -> None:
        look = self._look
        bugs = self.window.profiles.value.peek(look.stored_name).avatar_choices
        _, rows = _grid_for(len(bugs))
        room = self.frame(ui, msg("Pick a bug for {name}", name=look.name), 860, 370 if rows == 3 else 500)
        draw_bugs(ui, room, look.species, look.tint, lambda bug: self.close_and(self._choose, bug), bugs=bugs)


def _grid_for(count: int) -> tuple[int, int]:
    """Columns and rows."""
    columns = 7 if count <= 28 else 8
    return columns, math.ceil(count / columns)


def draw_bugs(
    ui: Ui,
    room: Box,
    chosen: str,
    tint: Tint,
    choose: Callable[[str], object],
    *,
    bugs: Sequence[str] = AVATARS,
    focus: bool = True,
) -> None:
    for species, cell in zip(bugs, room.grid(*_grid_for(len(bugs)), 10), strict=False):
        control = Control(species, cell, partial(choose, species), default=focus and species == chosen)
        control.label = content(species)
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
        label=msg("Pick a bug"),
    )
    if ui.add(control):
        ui.glow(box.inset(3), box.w, reach=4)
    draw_avatar(ui, look, box.center, box.w)
    corner = box.at(0.88, 0.16)
    ui.disc(corner, 20, CREAM, INK, 1.5)
    ui.icon("pencil", corner, 12)
    ui.focus_ring(control, box.w / 2)
