"""The backgrounds: a meadow behind the menus and a picnic blanket or another table under the cards."""

import itertools
import math

import pygame
from pygame import Surface

from bugbattle.client.common.decor import DESIGNS
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import Tint
from bugbattle.engine.palette import tinted_art

_DRAWN_SIZE = (1920, 1080)  # of the scenes' SVG files
_DAISIES = (
    (0.014, 0.27, 44), (0.011, 0.33, 28), (0.012, 0.58, 32), (0.02, 0.65, 46), (0.984, 0.3, 42),
    (0.988, 0.56, 36), (0.982, 0.62, 28), (0.27, 0.016, 34), (0.3, 0.012, 24),
)  # fmt: skip


def draw_meadow(canvas: Canvas) -> None:
    canvas.blit(_meadow(canvas.size))


@cached_picture(megabytes=1)  # room for one picture only
def _meadow(size: art.Size) -> Surface:
    """The scene covers the window, and loses its sides or its sky to do so."""
    zoom = max(size[0] / _DRAWN_SIZE[0], size[1] / _DRAWN_SIZE[1])
    left, top = (size[0] - zoom * _DRAWN_SIZE[0]) / 2, size[1] - zoom * _DRAWN_SIZE[1]
    return _scene("scene/meadow", size, f"translate({left} {top}) scale({zoom})").convert()


def picnic(size: art.Size, scale: float, design: str = "") -> Canvas:
    """A new picture of a bare card table, for the caller to draw more on and to cache."""
    canvas = Canvas(Surface(size), scale)
    if design in DESIGNS:
        canvas.blit(stretched_scene(f"tables/{design}", size))
        canvas.blit(_vignette(size))
        return canvas
    grass = art.picture("scene/grass", (canvas.px(200),) * 2).convert()
    for x in range(0, size[0], grass.width):
        for y in range(0, size[1], grass.height):
            canvas.blit(grass, (x, y))
    canvas.blit(stretched_scene("scene/blanket", size))
    canvas.blit(_vignette(size))
    for across, down, width in _DAISIES:
        draw_prop(canvas, "scene/daisy", canvas.box.at(across, down), width, height=3)
    return canvas


def table_props(design: str) -> tuple[str, str]:
    """The art of a table's mat, and of the prop in its top right corner."""
    if design in DESIGNS:
        return f"tables/{design}-mat", f"tables/{design}-prop"
    return "scene/mat", "scene/plate"


@cached_picture(megabytes=8)
def table_picture(design: str, size: art.Size) -> Surface:
    """A thumbnail of a table with its mat. Its corners are square."""
    canvas = picnic(size, size[1] / _DRAWN_SIZE[1], design)
    mat, prop = table_props(design)
    draw_prop(canvas, prop, canvas.box.at(0.83, 0.27), 300, height=16)
    draw_prop(canvas, mat, canvas.box.at(0.5, 0.54), 640, height=16)
    return canvas.surface


def draw_prop(
    canvas: Canvas, name: str, center: Point, width: float, height: float = 8, tint: Tint | None = None
) -> None:
    """Put a prop down with its shadow. That is not cached, so this is for pictures that are."""
    prop = art.picture(name, (canvas.px(width),) * 2, tint)
    canvas.stamp(art.silhouette(prop, canvas.px(height)), (center[0] + height / 2, center[1] + height))
    canvas.stamp(prop, center)


def stretched_scene(name: str, size: art.Size) -> Surface:
    return _scene(name, size, f"scale({size[0] / _DRAWN_SIZE[0]} {size[1] / _DRAWN_SIZE[1]})")


def _scene(name: str, size: art.Size, transform: str) -> Surface:
    svg = tinted_art(name)
    elements = svg[svg.index(">") + 1 : svg.rindex("</svg>")]
    return art.shapes(f'<g transform="{transform}">{elements}</g>', size)


def _vignette(size: art.Size) -> Surface:
    """Darker corners, which draw the eye to the middle."""
    shade = Surface((96, 54), pygame.SRCALPHA)
    for x, y in itertools.product(range(96), range(54)):
        out = pygame.math.clamp(math.hypot((x - 45) / 52, (y - 23) / 34) - 0.4, 0, 1)
        shade.set_at((x, y), (18, 24, 16, int(120 * out**1.5)))
    return pygame.transform.smoothscale(shade, size)
