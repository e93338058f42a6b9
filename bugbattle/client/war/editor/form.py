"""Rows of settings. A field commits when it loses focus, so that typing 150 does not apply 1 and then 15."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit import text_box
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.editing import Field
from bugbattle.client.kit.text import printable
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import Text, english, figure, msg

ROW = 38
TEXT = 17
MILLIMETERS = msg("mm")


def as_saved(typed: str, limit: int) -> str:
    """Typed text as the file reader would give it, so that it reads back unchanged."""
    return cut(unicodedata.normalize("NFC", printable(typed)), limit).strip()


class _Typing(NamedTuple):
    field_id: str
    text: str
    accept: Callable[[str], object]


class Column:
    """Hands out rows from the top down."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self.width, self.used = box.w, 0.0

    def row(self, height: float = ROW, gap: float = 6) -> Box:
        self.used += height + gap
        return Box(self._box.x, self._box.y + self.used - height - gap, self._box.w, height)

    def heading(self, ui: Ui, words: Text) -> None:
        ui.text(words, self.row(30, gap=2).inset(8, 0), 19, weight=Weight.BLACK)

    def note(self, ui: Ui, words: Text) -> None:
        ui.paragraph(words, self.row(ui.height(words, self._box.w - 16, 15) + 2).inset(8, 0), 15, QUIET)


class Form:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._controls = screen, screen.controls
        self._typing: _Typing | None = None
        self._long: set[str] = set()  # the ids of the fields for sentences

    def commit_if_left(self) -> None:
        """Accept what was typed, if the focus has moved on. A `draw` must call this after its fields."""
        focused = self._controls.focused
        if self._typing and not (focused and focused.id == self._typing.field_id):
            typing, self._typing = self._typing, None
            typing.accept(typing.text)
            self._screen.redraw()

    def finish(self) -> None:
        self._controls.focus(None)
        self._controls.by_keyboard = False
        self.commit_if_left()

    def cancel(self) -> bool:
        """Discard what was typed, unless it is sentences. Returns whether a field had the focus."""
        focused = self._controls.focused
        if self._typing and self._typing.field_id not in self._long:
            self._typing = None
        self.finish()
        return bool(focused and focused.field)

    def text(
        self,
        ui: Ui,
        label: Text,
        box: Box,
        value: str,
        accept: Callable[[str], object],
        limit: int,
        hint: Text = "",
    ) -> None:
        field_id = english(label)
        shown, change = self._shown(field_id, value), partial(self._type, field_id, accept)
        ui.field(label, box, shown, change, id=field_id, limit=limit, hint=hint or None, submit=self.finish)
        # A click selects all of a short value, since it is nearly always to be replaced.
        if limit < 10:
            ui.controls.all[field_id].point = lambda _: ui.controls.caret.select_all(shown)

    def sentences(
        self,
        ui: Ui,
        id_: str,
        column: Column,
        value: str,
        accept: Callable[[str], object],
        limit: int,
        hint: Text,
    ) -> None:
        """A field that grows with its text. `accept` gets that as it is saved."""
        shown = self._shown(id_, value)
        self._long.add(id_)
        change = partial(self._type, id_, lambda typed: accept(as_saved(typed, limit)))
        box = column.row(text_box.height_for(ui, shown, column.width - 12)).inset(6, 0)
        text_box.draw_text_box(ui, id_, box, Field(shown, change, limit), hint, self.finish)

    def _shown(self, field_id: str, value: str) -> str:
        return self._typing.text if self._typing and self._typing.field_id == field_id else value

    def _type(self, field_id: str, accept: Callable[[str], object], text: str) -> None:
        self._typing = _Typing(field_id, text, accept)

    def number(
        self,
        ui: Ui,
        label: Text,
        row: Box,
        value: float,
        limits: tuple[int, int],
        accept: Callable[[int], object],
        unit: Text = MILLIMETERS,
    ) -> None:
        units, rest = row.inset(8, 0).cut_right(max(40, ui.measure(unit, 14)), gap=6)
        field, caption = rest.cut_right(96, gap=8)
        ui.text(label, caption, TEXT)
        ui.text(unit, units, 15, QUIET)
        self.text(ui, label, field, str(round(value)), partial(self._read, label, limits, accept), 9)

    def _read(self, label: Text, limits: tuple[int, int], accept: Callable[[int], object], text: str) -> None:
        try:
            number = int(text.replace("−", "-").removesuffix("mm"))
        except ValueError:
            number = None
        if number is not None and limits[0] <= number <= limits[1]:
            accept(number)
        else:
            least, most = (figure(limit) for limit in limits)
            self._screen.window.toast(
                msg(
                    "{field} must be a whole number from {least} to {most}, not {typed}.",
                    field=label,
                    least=least,
                    most=most,
                    typed=repr(text),
                )
            )
