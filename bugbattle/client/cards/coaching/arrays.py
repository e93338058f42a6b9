"""A sum as a picture: rows of bugs."""

from pygame import Surface

from bugbattle.cards.sums import Sum
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, QUIET, TINTS, Weight
from bugbattle.engine.messages import Text, msg, plural

_MOST_BUGS = 12 * 14
_IN_A_LINE = 10  # for adding and taking away
_LARGEST_BUG = 54
_TOTAL = 44  # the width of the running total beside each row


def rows_for(sum_: Sum) -> list[int]:
    """How many bugs are in each row. Empty if they would be too many to count."""
    left, operator, right, result = sum_
    total = max(left, result)
    width = right if operator in "×÷" or right > 1 else _IN_A_LINE
    if operator == "×" and right == 2:  # a double is two equal rows
        width = left
    if operator == "÷" and right == 2:
        width = result
    return [min(width, total - first) for first in range(0, total, width)] if total <= _MOST_BUGS else []


def caption(sum_: Sum) -> Text:
    rows = rows_for(sum_)
    if sum_.operator in "×÷" and rows:
        return plural(
            "{n} row of {each} makes {total}.",
            "{n} rows of {each} make {total}.",
            len(rows),
            each=rows[0],
            total=sum(rows),
        )
    if sum_.operator == "+":
        return msg(
            "{more} more than {number} is {result}.", more=sum_.right, number=sum_.left, result=sum_.result
        )
    if sum_.operator == "−":
        return msg(
            "{fewer} less than {number} is {result}.", fewer=sum_.right, number=sum_.left, result=sum_.result
        )
    return ""


def draw_array(canvas: Canvas, box: Box, sum_: Sum) -> None:
    if rows_for(sum_):
        canvas.stamp(_array(sum_, round(box.w), round(box.h), canvas.scale), box.center)


@cached_picture(megabytes=8)
def _array(sum_: Sum, w: int, h: int, scale: float) -> Surface:
    """The bugs that are added or taken away have another color."""
    canvas, rows = Canvas.blank(w, h, scale), rows_for(sum_)
    size = min(_LARGEST_BUG, (w - _TOTAL) / max(rows), h / len(rows))
    block, count = canvas.box.place(size * max(rows) + _TOTAL, size * len(rows)), 0
    staying = min(sum_.left, sum_.result) if sum_.operator in "+−" else sum(rows)
    for length, row in zip(rows, block.rows(len(rows)), strict=True):
        canvas.rounded(row.cut_left(size * length)[0].inset(0, 0.6), CREAM, size / 3)
        for column in range(length):
            tint = TINTS["red" if count < staying else "blue"]
            bug = art.picture("species/ladybug", (canvas.px(size * 0.92),) * 2, tint)
            canvas.stamp(bug, (row.x + (column + 0.5) * size, row.center[1]))
            count += 1
        canvas.text(str(count), row.cut_right(_TOTAL - 6)[0], min(20, size * 0.72), QUIET, Weight.BLACK)
    return canvas.surface
