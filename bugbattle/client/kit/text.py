"""Measuring, fitting and rendering any string, in pixels.

Nunito draws what it can. Other scripts go to a system font through SDL_ttf, which shapes them.
"""

import functools
import itertools
import math
import unicodedata

import fontpkg_nunito
import pygame
import pygame.freetype
from pygame import Surface

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import Weight

# A rendered line is LINE sizes high, and its capitals are centered in that height.
LINE = 1.4
_BASELINE = LINE / 2 + 0.355
_GLYPHS_KEPT = 4096  # of each weight. The default of 64 is less than one screen shows.

_SYSTEM_FONTS = (
    "segoeui,microsoftyahei,yugothic,malgungothic,nirmalaui,leelawadeeui,segoeuisymbol,"  # Windows
    "arialunicodems,pingfangsc,hiraginosans,applesdgothicneo,"  # macOS
    "dejavusans,notosanscjksc,notosanscjkjp,droidsansfallback,wenquanyimicrohei,"  # Linux
    "notosansarabic,notosanshebrew,notosansdevanagari,notosansthai,freesans,unifont"
)


def printable(text: str) -> str:
    """The text without control characters, lone surrogates and other things that have no shape."""
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in unicodedata.normalize("NFC", text))
    return "".join(char for char in spaced if char.isprintable())


@functools.lru_cache(maxsize=8192)
def width(text: str, size: int, weight: Weight) -> int:
    return sum(_run_width(run, path, size, weight) for path, run in _runs(text))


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
    for paragraph in text.split("\n"):
        rest = printable(paragraph)
        while (end := max(1, _fitting(rest, size, weight, room))) < len(rest):
            space = rest.rfind(" ", 1, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


@cached_picture(megabytes=24)
def render(text: str, size: int, weight: Weight, color: str) -> Surface:
    line = Surface((width(text, size, weight) + size // 8 + 1, math.ceil(size * LINE)), pygame.SRCALPHA)
    line.fill((*pygame.Color(color)[:3], 0))
    x, baseline = 0, round(size * _BASELINE)
    for path, run in _runs(text):
        advance = _run_width(run, path, size, weight)
        if path is None:
            _nunito(weight).render_to(line, (x, baseline), run, color, size=size)
        elif advance:  # SDL_ttf refuses text of no width, such as a lone accent
            font = _shaper(path, size, run)
            line.blit(font.render(run, True, color), (x, baseline - font.get_ascent()))
        x += advance
    return line


@cached_picture(megabytes=12)
def outlined(text: str, size: int, color: str, outline: str) -> Surface:
    """Heavy lettering with a rim and a drop, for titles that stand on a picture."""
    rim = max(2, round(size / 13))
    face, back = render(text, size, Weight.BLACK, color), render(text, size, Weight.BLACK, outline)
    line = Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    for step in range(24):
        offset = pygame.Vector2(rim, 0).rotate(15 * step)
        line.blit(back, (round(rim + offset.x), round(rim + offset.y * (1.7 if offset.y > 0 else 1))))
    line.blit(face, (rim, rim))
    return line


def _fitting(text: str, size: int, weight: Weight, room: int) -> int:
    """How many of the first characters fit in `room`."""
    low, high = 0, min(len(text), max(room, 0))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], size, weight) <= room else (low, middle - 1)
    return low


def _runs(text: str) -> list[tuple[str | None, str]]:
    """The text in runs of one font: the path of a system font, or None for Nunito."""
    text = printable(text)
    if text.isascii():
        return [(None, text)] if text else []
    glyphs = itertools.groupby(map(_glyph, text), key=lambda glyph: glyph[0])
    return [(path, "".join(char for _, char in run)) for path, run in glyphs]


def _run_width(run: str, path: str | None, size: int, weight: Weight) -> int:
    if path is None:
        return _nunito(weight).get_rect(run, size=size).width
    return _shaper(path, size, run).size(run)[0]


@functools.lru_cache(maxsize=4096)
def _glyph(char: str) -> tuple[str | None, str]:
    if _has(_nunito(Weight.BOLD), char):
        return None, char
    return next(((font.path, char) for font in _system_fonts() if _has(font, char)), (None, "?"))


def _has(font: pygame.freetype.Font, char: str) -> bool:
    return any(font.get_metrics(char, size=16))


@functools.cache
def _nunito(weight: Weight) -> pygame.freetype.Font:
    pygame.freetype.init(_GLYPHS_KEPT)
    font = pygame.freetype.Font(fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf", font_index=weight << 16)
    font.origin = font.pad = font.kerning = True
    return font


@functools.cache
def _system_fonts() -> list[pygame.freetype.Font]:
    pygame.font.init()
    installed = set(pygame.font.get_fonts())
    paths = (
        pygame.font.match_font(name, bold=True) for name in _SYSTEM_FONTS.split(",") if name in installed
    )
    return [font for path in paths if path and (font := pygame.freetype.Font(path)).scalable]


def _shaper(path: str, size: int, run: str) -> pygame.font.Font:
    font = _sized(path, size)
    leftward = any(unicodedata.bidirectional(char) in ("R", "AL") for char in run)
    font.set_direction(pygame.DIRECTION_RTL if leftward else pygame.DIRECTION_LTR)
    return font


@functools.lru_cache(maxsize=32)
def _sized(path: str, size: int) -> pygame.font.Font:
    return pygame.font.Font(path, size)
