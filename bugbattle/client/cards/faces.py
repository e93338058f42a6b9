"""Cached pictures of cards. Their widths are in pixels."""

from collections.abc import Iterator
from typing import Literal

import pygame
from msgspec import UNSET
from msgspec.structs import replace
from pygame import Surface

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.quiz import recognizable
from bugbattle.cards.wording import COLOR_NAMES, species_label, written
from bugbattle.client.common.decor import DESIGNS
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.text.plain import is_plain
from bugbattle.client.kit.theme import CREAM, GLOW, INK, SHADOW, TINTS, Tint, Weight, mix
from bugbattle.engine.letters import boundaries
from bugbattle.engine.messages import msg_in

WIDTH, HEIGHT = 190, 276  # the units that a card is designed in
WIND_UP = 0.04  # seconds before another player's card flies, in which its face is rendered
ASPECT = HEIGHT / WIDTH
SHARP_WHEN_TURNED = 150  # pixels; turning a smaller card would smear its name

# How much of its name a card shows. A player who is learning the names gets the two letters that match.
Naming = Literal["full", "ends", "none"]
Light = Literal["plain", "dim", "glow"]

_MOST_DOTS = 10
_GOLD_LEAF = "#e9bd62"
_POWER_WORDS = {"hunter": msg_in("card face", "WILD"), "king": msg_in("card face", "KING")}


def picture_of(card: Card) -> str:
    """The name of the art for the card's bug."""
    return art.species(card.drawing)


def face(card: Card, width: int, naming: Naming = "full", *, dots: bool = False) -> Surface:
    """With `dots`, a small number is shown as dots to count, beside its numeral."""
    return _face(card, width, naming, dots)  # the cache would tell a default from the same value, given


def face_in_steps(
    card: Card, width: int, naming: Naming = "full", light: Light = "plain", *, dots: bool = False
) -> Iterator[object]:
    """Renders ahead what `face` and `lying` will be asked for, since all of it is too much for one frame."""
    yield _blank(card, width)
    yield _bug(card, width)
    yield (picture := face(card, width, naming, dots=dots))
    yield lying(picture, 0, light)


def _blank(card: Card, width: int) -> Surface:
    name = "card/face-foil" if card.color == "gold" else "card/face"
    return art.picture(name, (width, round(HEIGHT * (width / WIDTH))), TINTS[card.color])


def _bug(card: Card, width: int) -> Surface:
    return art.picture(picture_of(card), (round(142 * (width / WIDTH)),) * 2, TINTS[card.color])


@cached_picture(megabytes=24)
def _face(card: Card, width: int, naming: Naming, dots: bool) -> Surface:
    canvas, tint = Canvas.blank(WIDTH, HEIGHT, width / WIDTH), TINTS[card.color]
    canvas.stamp(_blank(card, width), canvas.box.center)
    if card.power == "hunter":
        canvas.art("card/web", Box.around((95, 132), 148))
    bug = _bug(card, width)
    canvas.stamp(art.silhouette(bug, max(1, canvas.px(2)), opacity=0.25), (97, 135))
    canvas.stamp(bug, (95, 131))

    if card.sum:  # the band has one width, since that would hint at the result
        band = Box(8, 8, 174, 52)
        canvas.rounded(band, INK, 11)
        draw_number(canvas, card, band.inset(4, 0), 38, GLOW)
    else:
        _draw_corner(canvas, card, dots=dots and (card.number or _MOST_DOTS + 1) <= _MOST_DOTS)
    draw_power(canvas, card, (178, 88 if card.sum else 36), 46)  # beside a sum, "+2" would join it
    draw_name(canvas, card, Box(10, 210, 170, 33), 24, naming)
    color = str(COLOR_NAMES[card.color]).upper()
    canvas.text(color, Box(10, 247, 170, 22), 17, tint.lettering, Weight.BLACK, "center", tint.symbol)
    return canvas.surface


def _draw_corner(canvas: Canvas, card: Card, *, dots: bool) -> None:
    digits = (56, 74, 100)[len(str(card.number or 0)) - 1]
    corner = Box(5, 5, 122 if dots else digits, 56)
    canvas.rounded(corner, CREAM, 14)
    for square in (corner.place(20, 20, 1, 0), corner.place(20, 20, 0, 1)):  # where it meets the border
        canvas.rounded(square, CREAM, 0)
    numeral, beside = corner.cut_left(corner.w - 72 * dots)
    draw_number(canvas, card, numeral.moved(2, 1), 40 if dots and digits > 56 else 48)
    for dot in beside.inset(3, 13).moved(-2, 1).grid(5, 2)[: (card.number or 0) * dots]:
        canvas.disc(dot.center, 11, INK)


@cached_picture(megabytes=4)
def back(width: int, design: str = "") -> Surface:
    canvas = Canvas.blank(WIDTH, HEIGHT, width / WIDTH)
    if design in DESIGNS:
        canvas.art(f"card/back-{design}", canvas.box)
    else:
        canvas.art("card/back", canvas.box)
        canvas.art("species/ladybug", Box.around((95, 116), 66), TINTS["red"])
    # Translators: the first line of the game's title on the back of a card.
    canvas.text(msg_in("card back", "BUG"), Box(0, 194, WIDTH, 30), 28, CREAM, Weight.BLACK, "center")
    # Translators: the second line of the game's title on the back of a card.
    canvas.text(msg_in("card back", "BATTLE"), Box(0, 223, WIDTH, 24), 22, _GOLD_LEAF, Weight.BLACK, "center")
    return canvas.surface


@cached_picture(megabytes=12)
def tile(card: Card, w: int, h: int, scale: float, naming: Naming = "full") -> Surface:
    """A compact card of w x h units, for hands that are too big for a row of full cards."""
    canvas, tint = Canvas.blank(w, h, scale), TINTS[card.color]
    canvas.rounded(canvas.box, tint.main, 9, INK, 1.6)
    name, top = canvas.box.inset(3.5).cut_bottom(min(24, h * 0.36))
    canvas.rounded(canvas.box.inset(3.5), mix(tint.light, CREAM, 0.55), 6)
    canvas.rounded(name, CREAM, 6)
    side = min(26, top.h)
    canvas.art(
        picture_of(card),
        Box.around(top.at(0.5 if top.h > 40 else 0.44, 0.5 if top.h < 70 else 0.6), min(top.h, w * 0.6)),
        tint,
    )
    wide = 2.6 if card.sum else 1.5 if (card.number or 0) > 99 else 1
    number = top.place(min(side * (wide + 0.7 * card.has_gap) + 2, top.w), side, 0, 0)
    if card.sum:  # it lies over the picture
        canvas.rounded(number, INK, 6)
    draw_number(canvas, card, number, side * (0.66 if card.sum else 0.86), GLOW if card.sum else INK)
    stacked = top.h >= 2 * side - 8
    canvas.symbol(tint, top.place(22, 22, 1, 1 if stacked else 0.5).center, 19)
    draw_power(canvas, card, (top.right - (0 if stacked else 21), top.y + 11.5), 22, words=False)
    draw_name(canvas, card, name, name.h * 0.78, naming, emphasis=1)
    return canvas.surface


@cached_picture(megabytes=4)
def chip(card: Card, width: int) -> Surface:
    """The smallest picture of a card, as in another player's open hand: only its bug and color."""
    canvas, tint = Canvas.blank(40, 56, width / 40), TINTS[card.color]
    canvas.rounded(canvas.box, tint.main, 6, INK, 1.5)
    canvas.disc((20, 21), 34, CREAM)
    canvas.art(picture_of(card), Box.around((20, 21), 34), tint)
    canvas.icon(tint.symbol, (20, 46), 14, tint.lettering)
    return canvas.surface


@cached_picture(megabytes=4)
def numbered_chip(card: Card, width: int) -> Surface:
    """A chip with the card's number, for a chain whose sums can be followed."""
    canvas, tint = Canvas.blank(46, 66, width / 46), TINTS[card.color]
    canvas.rounded(canvas.box, tint.main, 6, CREAM, 1.6)
    canvas.disc((23, 44), 38, CREAM)
    canvas.art(picture_of(card), Box.around((23, 44), 36), tint)
    corner = Box(1.5, 1.5, 28, 23)
    canvas.rounded(corner, CREAM, 5)
    draw_number(canvas, replace(card, sum=UNSET), corner, 20 if (card.number or 0) < 100 else 14)
    canvas.icon(tint.symbol, (37, 13), 12, tint.lettering)
    return canvas.surface


def lying(picture: Surface, degrees: float = 0, light: Light = "plain") -> Surface:
    """A card's picture as it lies on the table: turned, and with a shadow or glow around it."""
    return _lying(picture, degrees, light)


@cached_picture(megabytes=40)
def _lying(picture: Surface, degrees: float, light: Light) -> Surface:
    card = art.turned(picture, degrees) if degrees else picture.copy()
    if light == "dim":
        card.fill((218, 215, 214), special_flags=pygame.BLEND_RGB_MULT)
    lit = _underlay(picture.size, degrees, glowing=light == "glow").copy()
    lit.blit(card, card.get_rect(center=lit.get_rect().center))
    return lit


@cached_picture(megabytes=16)
def _underlay(size: art.Size, degrees: float, *, glowing: bool) -> Surface:
    blur = max(2, size[0] // 30)
    if glowing:
        soft = art.halo((size[0] + 2 * blur, size[1] + 2 * blur), 3 * blur, blur, GLOW, 1)
    else:
        soft = Surface((size[0] + 6 * blur, size[1] + 6 * blur), pygame.SRCALPHA)
        soft.blit(art.halo(size, 2 * blur, blur, SHADOW, 0.45), (blur + blur // 2, 2 * blur))
    return pygame.transform.rotate(soft, -degrees)


def draw_card(
    canvas: Canvas,
    card: Card,
    center: Point,
    width: float,
    degrees: float = 0,
    naming: Naming = "full",
    *,
    dots: bool = False,
) -> None:
    canvas.stamp(lying(face(card, canvas.px(width), naming, dots=dots), degrees), center)


def draw_number(canvas: Canvas, card: Card, box: Box, size: float, color: str = INK) -> None:
    if card.number is None and card.power not in _POWER_WORDS:  # it must not look like a wild card
        canvas.symbol(TINTS[card.color], box.center, size * 0.72)
    elif card.number is None:
        canvas.art(
            "card/king" if card.power == "king" else "card/any-color", Box.around(box.center, size * 0.9)
        )
    else:
        canvas.text(written(card), box, size, color, Weight.BLACK, "center")


def draw_power(canvas: Canvas, card: Card, right: Point, size: float, *, words: bool = True) -> None:
    """The power's badge, which ends at `right`."""
    if card.power in _POWER_WORDS:
        if words:
            word = _POWER_WORDS[card.power]
            half = max(34, canvas.measure(word, 16, Weight.BLACK) / 2 + 11)
            canvas.pill(word, (right[0] - half, right[1] - 6), 16)
    elif card.power:
        wide = card.power == "skip" and words
        badge = Box(right[0], right[1], 0, 0).place(size * (1.5 if wide else 1), size, 1)
        canvas.rounded(badge, INK, size, CREAM, size / 16)
        if card.power == "penalty":
            canvas.text(f"+{card.strength}", badge, size * 0.52, CREAM, Weight.BLACK, "center")
        elif wide:
            canvas.text(str(card.strength), badge, size * 0.52, CREAM, Weight.BLACK, "center", "skip")
        else:
            canvas.icon(card.power, badge.center, size * 0.64, CREAM)


def draw_name(
    canvas: Canvas, card: Card, box: Box, size: float, naming: Naming, emphasis: float = 1.22
) -> None:
    """The species, with the first and last letters, which can match, on a highlight."""
    naming = naming if recognizable(card) else "full"
    if naming == "none":
        canvas.text("?", box, size * emphasis, INK, Weight.BLACK, "center")
        return
    name = species_label(card)
    if not is_plain(name):
        _draw_whole_name(canvas, name, box, size, _highlight(TINTS[card.color]))
        return
    parts = [(name[0], True), (name[1:-1] if naming == "full" else " ? ", False), (name[-1], True)]

    def widths() -> list[float]:
        return [
            canvas.measure(part, size * emphasis, Weight.BLACK) + size * 0.16
            if marked
            else canvas.measure(part, size)
            for part, marked in parts
        ]

    while sum(widths()) > box.w - 1 and size > 4:
        size -= 0.5
    rest = box.place(sum(widths()), box.h)
    for (part, marked), width in zip(parts, widths(), strict=True):
        cell, rest = rest.cut_left(width)
        if marked:
            canvas.rounded(cell.inset(0.5, 1), _highlight(TINTS[card.color]), size / 4)
            canvas.text(part, cell, size * emphasis, INK, Weight.BLACK, "center")
        else:  # lowered onto the baseline of the bigger letters
            canvas.text(part, cell.inset(-1, 0).moved(0, size * (emphasis - 1) * 0.355), size, align="center")


def _draw_whole_name(canvas: Canvas, name: str, box: Box, size: float, highlight: str) -> None:
    """In one piece and one size, since its letters may join, or run from right to left."""
    while canvas.measure(name, size, Weight.BLACK) > box.w - 4 and size > 4:
        size -= 0.5
    line, stops = box.place(canvas.measure(name, size, Weight.BLACK), box.h), boundaries(name)
    for start, end in (stops[:2], stops[-2:]):
        for cell in canvas.stretches(name, start, end, line, size, Weight.BLACK):
            canvas.rounded(cell.inset(-0.5, 1), highlight, size / 5)
    canvas.text(name, box, size, INK, Weight.BLACK, "center")


def _highlight(tint: Tint) -> str:
    return (
        mix(tint.light, tint.main, 0.4) if tint.name in ("yellow", "gold") else mix(tint.light, CREAM, 0.35)
    )
