"""The colors and type of the game: warm storybook, brown ink on cream paper."""

from enum import IntEnum
from typing import NamedTuple

import pygame

from bugbattle.engine.game import SEAT_COLORS

INK = "#33231c"
CREAM = "#fff6e0"
WHITE = "#ffffff"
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


class Tint(NamedTuple):
    """A card or team color. Each has a symbol of its own, so that nobody has to go by hue."""

    name: str
    light: str
    main: str
    dark: str
    symbol: str
    lettering: str = WHITE  # what can be read on `main`


TINTS = {
    tint.name: tint
    for tint in (
        Tint("red", "#ff8f78", "#dc3b30", "#8f1d1d", "heart"),
        Tint("orange", "#ffbe73", "#f2841f", "#a84c0c", "triangle", INK),
        Tint("yellow", "#fff08f", "#fad02c", "#b98408", "star", INK),
        Tint("green", "#a9e07a", "#4ba23f", "#23632b", "leaf"),
        Tint("blue", "#93cdf7", "#3283d6", "#1b4a8f", "drop"),
        Tint("brown", "#c99a6b", "#8b5a34", "#55331b", "square"),
        Tint("black", "#8a8499", "#433e4f", "#221f2b", "moon"),
        Tint("gold", "#ffe9a3", "#dba52b", "#8c5f10", "crown", INK),
    )
}

TEAMS = tuple(TINTS[name] for name in SEAT_COLORS)


def mix(first: str, second: str, share: float) -> str:
    """The color that lies `share` of the way from `first` to `second`."""
    color = pygame.Color(first).lerp(second, share)
    return f"#{color.r:02x}{color.g:02x}{color.b:02x}"
