"""A sum as a picture: rows of bugs."""

from pygame import Surface

from bugbattle.cards.learning.rows import rows_for, staying
from bugbattle.cards.sums import Sum
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, QUIET, TINTS, Weight

_LARGEST_BUG = 54
_TOTAL = 44  # the width of the running total beside each row


def draw_array(canvas: Canvas, box: Box, sum_: Sum) -> None:
    if rows_for(sum_):
        canvas.stamp(_array(sum_, round(box.w), round(box.h), canvas.scale), box.center)


@cached_picture(megabytes=8)
def _array(sum_: Sum, w: int, h: int, scale: float) -> Surface:
    """The bugs that are added or taken away have another color."""
    canvas, rows = Canvas.blank(w, h, scale), rows_for(sum_)
    size = min(_LARGEST_BUG, (w - _TOTAL) / max(rows), h / len(rows))
    block, count = canvas.box.place(size * max(rows) + _TOTAL, size * len(rows)), 0
    for length, row in zip(rows, block.rows(len(rows)), strict=True):
        canvas.rounded(row.cut_left(size * length)[0].inset(0, 0.6), CREAM, size / 3)
        for column in range(length):
            tint = TINTS["red" if count < staying(sum_) else "blue"]
            bug = art.picture("species/ladybug", (canvas.px(size * 0.92),) * 2, tint)
            canvas.stamp(bug, (row.x + (column + 0.5) * size, row.center[1]))
            count += 1
        canvas.text(str(count), row.cut_right(_TOTAL - 6)[0], min(20, size * 0.72), QUIET, Weight.BLACK)
    return canvas.surface
