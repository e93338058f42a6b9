"""Pictures that take little ink: outlines on white. A color is a thin border, a symbol and a word."""

import pygame
from PIL import Image, ImageChops, ImageFilter
from pygame import Surface

from bugbattle.cards.deck import Card
from bugbattle.cards.wording import COLOR_NAMES
from bugbattle.client.cards import faces
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import PLUM, TINTS, WHITE, Tint, Weight
from bugbattle.engine.messages import msg

_WASH = 0.12  # of a filled area's ink that is kept
_LINE = 0.008  # of a picture's longer side: about the widest line that stays solid


def sketch(picture: Surface) -> Surface:
    """Keeps what is darker than its surroundings, and fades the rest. Any picture will do."""
    image = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    white = Image.new("RGBA", image.size, WHITE)
    flat = Image.alpha_composite(white, image)
    gray = flat.convert("L")
    darker = ImageChops.subtract(gray.filter(ImageFilter.BoxBlur(max(1, _LINE * max(image.size)))), gray)
    kept = darker.point(lambda level: max(round(255 * _WASH), min(255, (level - 6) * 9)))
    lines = Image.composite(flat, white, kept)
    lines.putalpha(image.getchannel("A").point(lambda level: 255 * bool(level)))
    return art.from_pillow(lines)


@cached_picture(megabytes=16)
def bug(name: str, size: int, tint: Tint) -> Surface:
    return sketch(art.picture(name, (size, size), tint))


@cached_picture(megabytes=24)
def face(card: Card, width: int) -> Surface:
    """The size and the layout are those of `faces.face`."""
    canvas, tint = _blank_card(width, TINTS[card.color].main), TINTS[card.color]
    canvas.stamp(bug(faces.picture_of(card), canvas.px(128), tint), (95, 131))
    digits = (44, 66, 92)[len(str(card.number or 0)) - 1]
    faces.draw_number(canvas, card, Box(14, 13, 162 if card.sum else digits, 50), 40 if card.sum else 48)
    faces.draw_power(canvas, card, (174, 38), 40)
    faces.draw_name(canvas, card, Box(15, 197, 160, 31), 23, "full")
    line = Box(0, 232, faces.WIDTH, 28).place(36 + canvas.measure(color_word(tint), 19, Weight.BLACK), 28)
    symbol, word = line.cut_left(28, gap=7)
    canvas.symbol(tint, symbol.center, 28)
    canvas.text(color_word(tint), word, 19, weight=Weight.BLACK)
    return canvas.surface


@cached_picture(megabytes=4)
def back(width: int) -> Surface:
    canvas = _blank_card(width, PLUM, line=1)
    canvas.stamp(bug("species/ladybug", canvas.px(66), TINTS["red"]), (95, 122))
    canvas.text(msg("Bug Battle"), Box(14, 166, 162, 26), 19, PLUM, Weight.BLACK, "center")
    return canvas.surface


def draw_color(canvas: Canvas, tint: Tint, box: Box) -> None:
    """The symbol, over the word."""
    word, symbol = box.inset(0, 4).cut_bottom(18)
    canvas.rounded(box, WHITE, 6)
    canvas.symbol(tint, symbol.center, symbol.h - 4)
    canvas.text(color_word(tint), word, 14, weight=Weight.BLACK, align="center")


def color_word(tint: Tint) -> str:
    return str(COLOR_NAMES[tint.name]).upper()


def _blank_card(width: int, border: str, line: float = 3) -> Canvas:
    canvas = Canvas.blank(faces.WIDTH, faces.HEIGHT, width / faces.WIDTH)
    canvas.rounded(canvas.box, WHITE, 16)
    canvas.rounded(canvas.box.inset(8), None, 11, border, line)
    return canvas
