"""Pictures of bugs: as cards from above, and with their numbers."""

import math

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, SUN, TEAL, Tint, Weight, mix
from bugbattle.client.war.board.figures import figure
from bugbattle.engine.messages import msg_in
from bugbattle.war.model.races import Kind
from bugbattle.war.wording.talents import talents_of

STEEL = "#dfe6ee"

_MARGIN = 9  # millimeters around a piece, for its badges and its shadow
_READABLE = 0.34  # pixels to a millimeter, below which badges are too small to read


STAT_LABELS = msg_in("bug card", "Move"), msg_in("bug card", "Attack"), msg_in("bug card", "Defence")


@cached_picture(megabytes=48)
def piece(kind: Kind, tint: Tint, pixels_per_mm: float) -> Surface:
    """A bug's card at its true size, in the middle of the picture."""
    shrink = _shrink(kind)
    size, pixels_per_mm = (kind.size[0] / shrink, kind.size[1] / shrink), pixels_per_mm * shrink
    canvas = Canvas.blank(size[0] + 2 * _MARGIN, size[1] + 2 * _MARGIN, pixels_per_mm)
    card = canvas.box.place(*size)
    body = Canvas.blank(card.w, card.h, pixels_per_mm)
    body.rounded(body.box, tint.main, 6, INK, 1.4)
    body.rounded(body.box.inset(3.6), mix(CREAM, tint.light, 0.12), 3.5)
    body.art(portrait(kind), Box.around(body.box.at(0.5, 0.42), min(card.w * 0.94, card.h * 0.8)), tint)
    canvas.stamp(art.silhouette(body.surface, max(1, canvas.px(2))), card.moved(1.5, 3).center)
    canvas.stamp(body.surface, card.center)
    if pixels_per_mm >= _READABLE:
        canvas.disc(card.at(0.06, 0.05), 16, tint.main, INK, 1.2)
        canvas.icon(tint.symbol, card.at(0.06, 0.05), 11, tint.lettering)
        for talent in talents_of(kind)[:1]:
            canvas.disc(card.at(0.94, 0.05), 16, INK, CREAM, 1)
            canvas.icon(talent.icon, card.at(0.94, 0.05), 11, CREAM)
        draw_attack(canvas, (card.center[0] - 11.5, card.bottom - 6), 25, kind.attack)
        draw_defence(canvas, (card.center[0] + 11.5, card.bottom - 6), 23, kind.defence)
    return canvas.surface


def _shrink(kind: Kind) -> float:
    """The factor that scales down a tiny homemade bug's whole design, so that its badges do not cover it."""
    return min(1, min(kind.size) / 36)


def draw_piece(canvas: Canvas, kind: Kind, tint: Tint, box: Box) -> None:
    """A piece that fills a box, for lists."""
    zoom = min(box.w / (kind.size[0] + 12 * _shrink(kind)), box.h / (kind.size[1] + 10 * _shrink(kind)))
    canvas.stamp(piece(kind, tint, zoom * canvas.scale), box.center)


def portrait(kind: Kind) -> str:
    return art.species(kind.drawn_as)


def draw_attack(canvas: Canvas, center: Point, size: float, number: int, fill: str = SUN) -> None:
    canvas.stamp(_badge(_BURST, fill, canvas.px(size)), center)
    _number(canvas, center, size * 0.6, number)


def draw_defence(canvas: Canvas, center: Point, size: float, number: int, fill: str = STEEL) -> None:
    canvas.stamp(_badge(_SHIELD, fill, canvas.px(size)), center)
    _number(canvas, center, size * 0.64, number)


def draw_stats(canvas: Canvas, kind: Kind, box: Box) -> None:
    """Move, attack and defence in a short row."""
    move, rest = box.cut_left(box.h * 1.9)
    attack, defence = rest.place(box.h * 2.3, box.h, 0).columns(2)
    canvas.text(str(kind.move), move, box.h * 0.66, icon="move", icon_color=TEAL, weight=Weight.BLACK)
    draw_attack(canvas, attack.center, box.h * 1.06, kind.attack)
    draw_defence(canvas, defence.center, box.h, kind.defence)


def draw_standing(canvas: Canvas, kind: Kind, tint: Tint, box: Box, opacity: float = 1) -> None:
    """A figure above its attack and defence."""
    numbers, room = box.cut_bottom(26)
    canvas.stamp(figure(kind.drawn_as, tint, canvas.px(min(room.w, room.h) * 1.1)), room.center, opacity)
    draw_attack(canvas, numbers.moved(-12, 0).center, 26, kind.attack)
    draw_defence(canvas, numbers.moved(12, 0).center, 24, kind.defence)


_BURST = "M" + "L".join(
    f"{50 + radius * math.sin(point * math.pi / 10):.1f} {50 - radius * math.cos(point * math.pi / 10):.1f}"
    for point, radius in enumerate((46, 36) * 10)
)
_SHIELD = "M50 4Q68 15 91 15C91 58 78 83 50 96C22 83 9 58 9 15Q32 15 50 4"


@cached_picture(megabytes=2)
def _badge(path: str, fill: str, size: int) -> Surface:
    size = max(size, 1)
    shape = (
        f'<path d="{path}Z" fill="{fill}" stroke="{INK}" stroke-width="6" transform="scale({size / 100})"/>'
    )
    return art.shapes(shape, (size, size))


def _number(canvas: Canvas, center: Point, size: float, number: int) -> None:
    canvas.text(str(number), Box.around(center, size * 1.3, size), size, weight=Weight.BLACK, align="center")
