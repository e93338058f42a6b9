"""Fitting the words of buttons and captions into little room."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import INK, Weight
from bugbattle.engine.messages import Text


@recorded
def draw_label(
    canvas: Canvas, words: Text, box: Box, size: float, color: str = INK, icon: str | None = None
) -> None:
    """A button's words. Sooner than be cut short, they take two lines, or else the icon's room."""
    lead, small = size * 1.5 if icon else 0, size * 0.8
    if canvas.measure(words, small, Weight.BLACK) <= box.w - lead + 1 / canvas.scale:
        canvas.text(words, box, size, color, Weight.BLACK, "center", icon)
        return
    lines = canvas.lines(words, box.w - lead, small, Weight.BLACK)
    if len(lines) != 2 or " ".join(lines) != str(words) or box.h < small * 2.5:
        canvas.text(words, box, size, color, Weight.BLACK, "center")
        return
    widest = max(canvas.measure(line, small, Weight.BLACK) for line in lines)
    mark, rest = box.place(lead + widest, small * 2.1).cut_left(lead)
    if icon:
        canvas.icon(icon, (mark.x + size * 0.575, mark.center[1]), size * 1.15, color)
    for line, row in zip(lines, rest.rows(2), strict=True):
        canvas.text(line, row, small, color, Weight.BLACK, "center")


def draw_caption(canvas: Canvas, words: Text, box: Box) -> None:
    """The name under a picture. Long words shrink; several take two lines, and reach above the box."""
    if canvas.measure(words, 14) <= box.w:
        canvas.text(words, box, 16, align="center")
    elif " " not in str(words) and canvas.measure(words, 11) <= box.w + 6:
        canvas.text(words, box.inset(-3, 0), 13, align="center")
    else:
        canvas.paragraph(words, box.place(box.w, 33, down=1).moved(0, 4), 12, align="center", down=1)


def columns_for(canvas: Canvas, labels: Sequence[Text], box: Box, size: float, gap: float) -> list[Box]:
    """For a row of buttons with icons: equal columns if the labels fit, else a share by their widths."""
    equal = box.columns(len(labels), gap)
    needed = [canvas.measure(label, size, Weight.BLACK) + size * 1.5 + 16 for label in labels]
    if max(needed) * 0.95 <= equal[0].w:
        return equal
    cells = box.inset(-gap / 2, 0).shared_out([width + gap for width in needed])
    return [cell.inset(gap / 2, 0) for cell in cells]
