"""Which font draws what: Nunito where it can, and otherwise one that is installed."""

import functools
from collections.abc import Iterator

import pygame
import regex
import uharfbuzz as hb

from bugbattle.client.kit.text.plain import NUNITO
from bugbattle.client.kit.theme import Weight

EM = 1024  # the units to an em in which every font measures

# The systems' own fonts for their menus, which suit Nunito best. Any other font is tried after them.
_PREFERRED = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),  # Windows
    *("arial", "geezapro", "pingfangsc", "hiraginosans", "applesdgothicneo", "kohinoor"),  # macOS
    *("notosansarabic", "notosanshebrew", "dejavusans", "notosans", "notosanscjksc"),  # Linux
)
_PLACEHOLDERS = "lastresort"  # a font of macOS that has a box for every character
_DRAWABLE = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}  # tables of outlines or pictures that HarfBuzz reads
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\p{Emoji_Modifier}]")


@functools.cache
def nunito(weight: Weight) -> hb.Font:
    font = _font(hb.Face(hb.Blob.from_file_path(NUNITO)))
    font.var_named_instance = weight - 1
    return font


def is_emoji(letter: str) -> bool:
    return bool(_EMOJI.match(letter))


def has(font: hb.Font, text: str) -> bool:
    return all(font.get_nominal_glyph(ord(char)) or _INVISIBLE.match(char) for char in text)


@functools.lru_cache(maxsize=4096)
def installed_with(text: str) -> hb.Font | None:
    """The best font that has all of the text. Only an emoji would rather have one in color."""
    able, emoji = (font for font in _installed() if has(font, text)), is_emoji(text)
    first = next(able, None)
    if first is None or _in_color(first) == emoji:
        return first
    return next((font for font in able if _in_color(font) == emoji), first)


def _in_color(font: hb.Font) -> bool:
    return bool(font.face.has_color_png or font.face.has_color_paint or font.face.has_color_layers)


def _installed() -> Iterator[hb.Font]:
    """Best first, and each opened only when those before it would not do."""
    return filter(None, map(_open, _paths()))


@functools.cache
def _paths() -> list[str]:
    names = sorted((name for name in pygame.font.get_fonts() if _PLACEHOLDERS not in name), key=_rank)
    return list(dict.fromkeys(filter(None, (pygame.font.match_font(name, bold=True) for name in names))))


def _rank(name: str) -> tuple[int, bool, bool, str]:
    place = _PREFERRED.index(name) if name in _PREFERRED else len(_PREFERRED)
    return place, not name.startswith("notosans"), "sans" not in name, name


@functools.cache
def _open(path: str) -> hb.Font | None:
    try:
        face = hb.Face(hb.Blob.from_file_path(path))
    except hb.HarfBuzzError:
        return None
    return _font(face) if _DRAWABLE.intersection(face.table_tags) else None


def _font(face: hb.Face) -> hb.Font:
    font = hb.Font(face)
    font.scale = EM, EM
    font.set_variations({"wght": 700})
    return font
