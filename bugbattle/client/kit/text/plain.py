"""Lines in which each character is one glyph of Nunito. They are nearly all, and load nothing more."""

import functools
import unicodedata

import fontpkg_nunito
import pygame.freetype

from bugbattle.client.kit.theme import Weight

NUNITO = fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf"

_GLYPHS_KEPT = 4096  # of each weight. The default of 64 is less than one screen shows.


def is_plain(text: str) -> bool:
    return text.isascii() or all(map(_stands_alone, text))


@functools.cache
def font(weight: Weight) -> pygame.freetype.Font:
    pygame.freetype.init(_GLYPHS_KEPT)
    nunito = pygame.freetype.Font(NUNITO, font_index=weight << 16)
    nunito.origin = nunito.pad = nunito.kerning = True
    return nunito


@functools.lru_cache(maxsize=4096)
def _stands_alone(char: str) -> bool:
    return unicodedata.category(char)[0] not in "MC" and any(font(Weight.BOLD).get_metrics(char, size=16))
