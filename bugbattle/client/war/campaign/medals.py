"""Medals, as the campaign's picture, a mission's card and its result show them."""

from collections.abc import Collection, Sequence

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import EDGE, INK, PAPER, QUIET, SUN, SUN_LIP
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text

ROW = 48


def draw_medal(ui: Ui, center: Point, size: float, *, won: bool) -> None:
    ui.disc(center, size, SUN if won else PAPER, INK if won else QUIET, size / 14)
    ui.icon("star", center, size * 0.62, SUN_LIP if won else EDGE)


def draw_medal_row(ui: Ui, center: Point, size: float, count: int, won: Collection[int]) -> None:
    for medal in range(count):
        at = center[0] + (medal - (count - 1) / 2) * size * 1.02, center[1]
        draw_medal(ui, at, size, won=medal in won)


def draw_medal_list(ui: Ui, box: Box, tasks: Sequence[Text], won: Collection[int]) -> None:
    """A row for each medal, with what it asks for."""
    for medal, (task, row) in enumerate(zip(tasks, box.rows(len(tasks), height=ROW), strict=True)):
        mark, words = row.cut_left(32, gap=10)
        draw_medal(ui, mark.center, 32, won=medal in won)
        ui.paragraph(task, words, 16, INK if medal in won else QUIET, down=0.5)
