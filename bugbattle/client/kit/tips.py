"""Tooltips: ink bubbles that point at something."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.placing import clear_of
from bugbattle.client.kit.theme import CREAM, GOOD, INK, NOTICE, OUTLINE, SUN, WHITE, Weight
from bugbattle.engine.messages import Text

_WIDEST = 400
_PADDING = 14
_TAIL = 13
_TEXT, _TITLE = 18, 30


class Tip(NamedTuple):
    text: Text
    title: Text = ""
    verdict: bool | None = None  # puts a check or a cross before the title
    zoom: float = 1  # for readers who sit far away


SILENT = Tip("")  # shows nothing, and so keeps a control's refusal back until it is pressed


def draw_tip(canvas: Canvas, tip: Tip, target: Box, needed: Sequence[Box]) -> None:
    """Show the tip above its target, below, beside or nearby, clear of what is needed."""
    if not (tip.text or tip.title):
        return
    if tip.zoom != 1:
        target, *needed = (box.scaled(1 / tip.zoom) for box in (target, *needed))
        with canvas.magnified(tip.zoom):
            draw_tip(canvas, tip._replace(zoom=1), target, needed)
        return
    mark = 0 if tip.verdict is None else 42
    title_w = min(mark + canvas.measure(tip.title, _TITLE, Weight.BLACK), _WIDEST + 80) if tip.title else 0
    lines = canvas.lines(tip.text, max(_WIDEST, title_w), _TEXT) if tip.text else ()
    w = 2 + max([title_w, *(canvas.measure(line, _TEXT, Weight.BOLD) for line in lines)])
    title_h = 40 if tip.title else 0
    h = title_h + (canvas.height(tip.text, w, _TEXT) if lines else 0)

    bubble = Box.around(target.center, w + 2 * _PADDING + 4, h + 2 * _PADDING - 6)
    bubble = _place(bubble, target, needed, canvas.box.inset(8))
    gap = max(target.y - bubble.bottom, bubble.y - target.bottom)
    if 0 < gap < 3 * _TAIL and bubble.x < target.center[0] < bubble.right:
        draw_bubble(canvas, bubble, target.center[0], bubble.y < target.y, INK, CREAM)
    else:  # a tail would point at something else
        canvas.shadow(bubble)
        canvas.rounded(bubble, INK, 16, CREAM)

    heading, body = bubble.place(w, h).cut_top(title_h)
    if tip.title:
        badge, heading = heading.place(title_w, title_h).cut_left(mark)
        if tip.verdict is not None:
            canvas.disc(badge.at(0.4, 0.5), 32, GOOD if tip.verdict else NOTICE)
            canvas.icon("check" if tip.verdict else "cross", badge.at(0.4, 0.5), 22, WHITE)
        canvas.text(tip.title, heading, _TITLE, CREAM if tip.verdict is False else SUN, Weight.BLACK)
    if lines:
        canvas.paragraph(tip.text, body, _TEXT, CREAM, align="center")


def _place(bubble: Box, target: Box, needed: Sequence[Box], bounds: Box) -> Box:
    room = target.inset(-_TAIL - 2)
    above, below = bubble._replace(y=room.y - bubble.h), bubble._replace(y=room.bottom)
    fitting = [wish for wish in (above, below) if wish.kept_in(bounds).y == wish.y] or [below]
    beside = bubble._replace(x=room.x - bubble.w), bubble._replace(x=room.right)
    return clear_of([*needed, target], bounds, *fitting, *beside)


def draw_bubble(canvas: Canvas, box: Box, x: float, downward: bool, fill: str, edge: str) -> None:
    """A rounded box with a tail that points up or down, as near to `x` as it can."""
    canvas.shadow(box)
    canvas.rounded(box, fill, 16, edge)
    root = max(box.x + 30, min(x, box.right - 30)), box.bottom - OUTLINE if downward else box.y + OUTLINE
    canvas.stamp(_tail(canvas.px(_TAIL), round(OUTLINE * canvas.scale, 1), downward, fill, edge), root)


@cached_picture(megabytes=1)
def _tail(size: int, line: float, downward: bool, fill: str, edge: str) -> Surface:
    """A pointer whose root is at the picture's center, where it opens the bubble's outline."""
    half, way = size + 2, 1 if downward else -1
    sides = f"M2 {half + way * line / 2}L{half} {half + way * size}L{2 * half - 2} {half + way * line / 2}"
    body = f'<path d="{sides}v{-way * line * 2}H2Z" fill="{fill}"/>'
    body += f'<path d="{sides}" fill="none" stroke="{edge}" stroke-width="{line}"/>'
    return art.shapes(body, (2 * half, 2 * half))
