"""Small pictures that the Expedition's screens share: stars, rivals, bugs and gifts."""

from collections.abc import Set
from typing import Literal

import pygame
from pygame import Surface

from bugbattle.client.cards import faces
from bugbattle.client.common.backgrounds import table_picture
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import EDGE, INK, TINTS, Tint, Weight
from bugbattle.expedition.attempt import aims
from bugbattle.expedition.journey import STARS
from bugbattle.expedition.regions import Kind, Region, Stop

Mood = Literal["calm", "glad", "sad"]

ICONS: dict[Kind, str] = {
    "lessons": "learn",
    "hand": "cards",
    "party": "cup",
    "sprint": "bolt",
    "rescue": "unlock",
    "puzzles": "puzzle",
    "rival": "crown",
}
_TRUE_TO_LIFE = {  # untranslated: ids
    "red": ("ladybug", "ant", "centipede", "pill bug"),
    "yellow": ("bee", "wasp", "bumblebee", "firefly"),
    "green": ("grasshopper", "mantis", "caterpillar", "aphid", "shield bug", "katydid", "lacewing", "cicada"),
    "blue": ("butterfly", "dragonfly", "damselfly", "fly", "dung beetle", "stag beetle", "diving beetle"),
    "orange": ("snail", "scorpion", "termite", "weevil", "moth", "millipede"),
}


def tint_of(species: str) -> Tint:
    return TINTS[next((color for color, kinds in _TRUE_TO_LIFE.items() if species in kinds), "brown")]


def draw_star(canvas: Canvas, center: Point, size: float, *, earned: bool) -> None:
    if earned:
        canvas.art("scene/star", Box.around(center, size), TINTS["yellow"])
    else:
        canvas.icon("star", center, size * 1.06, INK)
        canvas.icon("star", center, size * 0.86, EDGE)


def draw_stars(canvas: Canvas, center: Point, size: float, earned: Set[int]) -> None:
    """In an arc, filled from the left."""
    for star in STARS:
        at = center[0] + (star - 1) * size * 0.92, center[1] + size * 0.14 * (star == 1)
        draw_star(canvas, at, size, earned=star < len(earned))


def draw_aims(canvas: Canvas, box: Box, stop: Stop, earned: Set[int]) -> None:
    for star, (aim, row) in enumerate(zip(aims(stop), box.rows(len(aims(stop))), strict=True)):
        picture, words = row.cut_left(44, gap=10)
        draw_star(canvas, picture.center, 38, earned=star in earned)
        canvas.paragraph(aim, words, 20, weight=Weight.EXTRA_BOLD, down=0.5)


def draw_rival(canvas: Canvas, region: Region, box: Box, mood: Mood = "calm") -> None:
    canvas.art(f"rivals/{region.id}-{mood}", box)


def draw_gift(canvas: Canvas, gift: str, box: Box, *, earned: bool = True) -> None:
    """One that is still to be earned is faded, and a bug is only a shadow."""
    kind, _, id_ = gift.partition(":")
    w, h = canvas.rect(box).size
    if kind == "species":
        picture = art.picture(art.species(id_), (min(w, h),) * 2, tint_of(id_))
    elif kind == "back":
        picture = faces.back(min(w, round(h / faces.ASPECT)), id_)
    else:
        w = min(w, h * 16 // 9)
        picture = art.framed(table_picture(id_, (w, w * 9 // 16)), canvas.px(14), INK, 2.2 * canvas.scale)
    if earned or kind != "species":
        canvas.stamp(picture, box.center, 1 if earned else 0.4)
    else:
        canvas.stamp(_shadow(picture), box.center)


@cached_picture(megabytes=8)
def _shadow(picture: Surface) -> Surface:
    shadow = picture.copy()
    shadow.fill("black", special_flags=pygame.BLEND_RGB_MULT)
    shadow.fill(EDGE, special_flags=pygame.BLEND_RGB_ADD)
    return shadow
