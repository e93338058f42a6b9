"""Measuring, fitting and rendering any string, in pixels."""

import functools
import math
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.text import direction, plain
from bugbattle.client.kit.text.plain import is_plain
from bugbattle.client.kit.theme import Weight
from bugbattle.engine.letters import JOINERS, boundaries

if TYPE_CHECKING:
    from bugbattle.client.kit.text.shaped import Line

# A rendered line is at least LINE sizes high, and its capitals are centered in its height.
LINE = 1.4
_BASELINE = LINE / 2 + 0.355
_SHAPELESS = ("Cc", "Cf", "Cs", "Co")  # Unicode's categories: controls, formats, surrogates and private use
_OBEYED = JOINERS | direction.MARKS


def printable(text: str, kept: frozenset[str] = JOINERS) -> str:
    """The text without control characters, lone surrogates and other things that have no shape."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    return "".join(char for char in spaced if unicodedata.category(char) not in _SHAPELESS or char in kept)


@functools.lru_cache(maxsize=8192)
def width(text: str, size: int, weight: Weight) -> int:
    if line := _shaped(text, weight):
        return math.ceil(line.width * size)
    text = printable(text)
    return plain.font(weight).get_rect(text, size=size).width if text else 0


def caret(text: str, index: int, size: int, weight: Weight) -> float:
    """How far from the line's left end a caret at this index stands."""
    if line := _shaped(text, weight):
        return line.caret(_drawn_index(text, index)) * size
    return width(text[:index], size, weight)


def stretches(text: str, start: int, end: int, size: int, weight: Weight) -> list[tuple[float, float]]:
    """The left and right edges of `text[start:end]`, which lies in pieces if it runs both ways."""
    if line := _shaped(text, weight):
        found = line.stretches(_drawn_index(text, start), _drawn_index(text, end))
        return [(left * size, right * size) for left, right in found]
    return [(width(text[:start], size, weight), width(text[:end], size, weight))] if start < end else []


@functools.lru_cache(maxsize=2048)
def shorten(text: str, size: int, weight: Weight, room: int) -> str:
    """The text, ending in an ellipsis if it is wider than `room`."""
    if width(text, size, weight) <= room:
        return text
    return text[: _fitting(text, size, weight, room - width("…", size, weight))].rstrip() + "…"


@functools.lru_cache(maxsize=512)
def wrap(text: str, size: int, weight: Weight, room: int) -> tuple[str, ...]:
    """Lines no wider than `room`, broken at newlines, at spaces, and inside a word only if need be."""
    lines = []
    for paragraph in (printable(part, _OBEYED) for part in text.split("\n")):
        rest, start = paragraph, 0
        while rest and (end := _fitting(rest, size, weight, room, fewest=1)) < len(rest):
            space = rest.rfind(" ", 1, end + 1)
            end = space if space > 0 else end
            lines.append(direction.line_of(paragraph, start, start + end))
            rest = rest[end:].lstrip()
            start = len(paragraph) - len(rest)
        lines.append(direction.line_of(paragraph, start, len(paragraph)))
    return tuple(lines)


@cached_picture(megabytes=24)
def render(text: str, size: int, weight: Weight, color: str) -> Surface:
    line = _shaped(text, weight)
    margin = size // 2 if line else 0  # many scripts stack their marks higher and deeper than Latin does
    w, h = width(text, size, weight) + size // 8 + 1, math.ceil(size * LINE) + 2 * margin
    picture, baseline = Surface((w, h), pygame.SRCALPHA), margin + round(size * _BASELINE)
    picture.fill((*pygame.Color(color)[:3], 0))
    if line:
        line.draw(picture, baseline, size, color)
    elif text := printable(text):
        plain.font(weight).render_to(picture, (0, baseline), text, color, size=size)
    return picture


@cached_picture(megabytes=12)
def outlined(text: str, size: int, color: str, outline: str) -> Surface:
    """Heavy lettering with a rim and a drop, for titles that stand on a picture."""
    rim = max(2, round(size / 13))
    face = render(text, size, Weight.BLACK, color)
    back = face.copy()  # recolored, since an emoji would keep its own colors if it were rendered again
    back.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    back.fill(outline, special_flags=pygame.BLEND_RGB_ADD)
    line = Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    for step in range(24):
        offset = pygame.Vector2(rim, 0).rotate(15 * step)
        line.blit(back, (round(rim + offset.x), round(rim + offset.y * (1.7 if offset.y > 0 else 1))))
    line.blit(face, (rim, rim))
    return line


def _fitting(text: str, size: int, weight: Weight, room: int, fewest: int = 0) -> int:
    """The index after as many of the first letters as fit in `room`."""
    if len(text) < room and width(text, size, weight) <= room:
        return len(text)
    stops: Sequence[int] = range(len(text) + 1) if is_plain(text) else boundaries(text)
    low, high = 0, min(len(stops) - 1, max(room, 0))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if width(text[: stops[middle]], size, weight) <= room else (low, middle - 1)
        )
    return stops[max(low, fewest)]


def _shaped(text: str, weight: Weight) -> "Line | None":
    """None for a line that needs no shaping."""
    if text.isascii() or is_plain(text := printable(text, _OBEYED)):
        return None
    from bugbattle.client.kit.text import shaped  # its libraries are slow to load

    return shaped.lay_out(text, weight)


def _drawn_index(text: str, index: int) -> int:
    return len(printable(text[:index], _OBEYED))
