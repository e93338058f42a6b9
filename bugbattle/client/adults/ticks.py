"""A list of names, each of which is ticked or not."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import EDGE, GOOD, INK, PAPER, QUIET, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text
from bugbattle.session.table.seats import shown_as

_COLUMNS = 4


def draw_ticks(
    ui: Ui, room: Box, names: Sequence[str], ticked: set[str], refusals: Mapping[str, Text]
) -> None:
    """A click changes `ticked`."""
    for row, line in ui.listing("Names", room, math.ceil(len(names) / _COLUMNS), 38, 4):
        for name, cell in zip(names[row * _COLUMNS :], line.columns(_COLUMNS, 6), strict=False):
            change = partial(ticked.symmetric_difference_update, {name})
            control = Control(f"Tick {name}", cell, change, refusals.get(name))
            if ui.add(control):
                ui.rounded(cell, PAPER, 10)
            box, words = cell.inset(6).cut_left(26, gap=8)
            fill = GOOD if name in ticked else PAPER if control.refusal else WHITE
            ui.rounded(box, fill, 7, EDGE if control.refusal else INK, 1.8)
            if name in ticked:
                ui.icon("check", box.center, 17, WHITE)
            ui.text(shown_as(name), words, 18, QUIET if control.refusal else INK)
            ui.focus_ring(control, 10, cell.inset(4))
