"""The colors and type of the game: warm storybook, brown ink on cream paper."""

import functools
from enum import IntEnum

import pygame

from bugbattle.engine.game import SEAT_COLORS
from bugbattle.engine.palette import CREAM as CREAM
from bugbattle.engine.palette import INK as INK
from bugbattle.engine.palette import TINTS as TINTS
from bugbattle.engine.palette import WHITE as WHITE
from bugbattle.engine.palette import Tint as Tint

PAPER = "#f3e2bd"
EDGE = "#d2b784"
QUIET = "#7a5f48"
SUN = "#ffc93c"
SUN_LIP = "#c98a14"
GLOW = "#ffe27a"
NOTICE = "#d9502f"
GOOD = "#3f9638"
FOCUS = "#1f6fe0"
TEAL = "#2b7c76"
PLUM = "#7b3a52"
SHADOW = "#24120a"

OUTLINE = 2.2
LIP = 4.5


class Weight(IntEnum):
    """The named instances of the Nunito variable font."""

    BOLD = 6
    EXTRA_BOLD = 7
    BLACK = 8


TEAMS = tuple(TINTS[name] for name in SEAT_COLORS)


@functools.lru_cache(maxsize=512)
def mix(first: str, second: str, share: float) -> str:
    """The color that lies `share` of the way from `first` to `second`."""
    color = pygame.Color(first).lerp(second, share)
    return f"#{color.r:02x}{color.g:02x}{color.b:02x}"
