"""A menu from which one value, or several, are picked."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, INK, QUIET, SUN, SUN_LIP, TINTS, Tint, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, msg

_ONE_COLUMN = 6  # entries, at most
_CELL = 330, 62
_MOST_ROWS = 7


class Entry(NamedTuple):
    value: Any
    label: Text
    about: Text = ""
    species: str = ""  # shown as its picture
    tint: Tint | None = None
    refusal: Text | None = None


class Menu(Dialog):
    """Picks one value, and closes."""

    footer = 0

    def __init__(
        self,
        window: Window,
        title: Text,
        entries: Sequence[Entry],
        chosen: Sequence[Any],
        choose: Callable[[Any], object],
    ) -> None:
        super().__init__(window)
        self._title, self._entries, self._chosen, self._choose = title, entries, list(chosen), choose
        usable = [entry for entry in entries if not entry.refusal]
        self._first = min(usable, key=lambda entry: entry.value not in chosen, default=None)  # has the focus

    def draw(self, ui: Ui) -> None:
        columns = min(3, math.ceil(len(self._entries) / _ONE_COLUMN)) or 1
        rows = math.ceil(len(self._entries) / columns)
        width, height = max(460, columns * (_CELL[0] + 10)), min(rows, _MOST_ROWS) * (_CELL[1] + 8)
        footer, body = self.frame(ui, self._title, width, height + self.footer).cut_bottom(self.footer)
        for row, line in ui.listing("Entries", body, rows, _CELL[1], 8):
            for entry, cell in zip(self._entries[row * columns :], line.columns(columns, 10), strict=False):
                self._draw_entry(ui, cell, entry)
        self._draw_footer(ui, footer)

    def _draw_entry(self, ui: Ui, cell: Box, entry: Entry) -> None:
        control = Control(english(entry.label), cell, partial(self._pick, entry.value), entry.refusal)
        control.default = entry is self._first and not self.footer
        colors = (SUN, SUN_LIP) if entry.value in self._chosen else (CREAM, EDGE)
        face = ui.pad(control, *colors, radius=14).inset(12, 5)
        if entry.species or entry.tint:
            picture, face = face.cut_left(44, gap=8)
            if entry.species:
                ui.avatar(entry.species, entry.tint or TINTS["gold"], picture.center, 44)
            elif entry.tint:
                ui.symbol(entry.tint, picture.center, 32)
        label, about = face.cut_top(27) if entry.about else (face, face)
        ui.text(entry.label, label, 19, QUIET if entry.refusal else INK, Weight.BLACK)
        if entry.about:
            ui.text(entry.about, about, 15, QUIET, Weight.BOLD)

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        pass

    def _pick(self, value: Any) -> None:
        self.close_and(self._choose, value)


class MultipleMenu(Menu):
    """Picks a tuple of values. The change is made on closing."""

    footer = 70

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        ui.button(msg("Done"), box.place(240, 56, down=1), self.back, primary=True)

    def _pick(self, value: Any) -> None:
        if value in self._chosen:
            self._chosen.remove(value)
        else:
            self._chosen.append(value)

    def back(self) -> None:
        offered = [entry.value for entry in self._entries]
        self.close_and(self._choose, tuple(value for value in self._chosen if value in offered))
