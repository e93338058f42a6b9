"""Vector pictures too large to render whole, cut into patches that are each rendered when first seen."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit import art
from bugbattle.engine.palette import tinted_art
from bugbattle.war.geometry.cells import Vertex

PATCH = 192  # pixels; a smaller one is hardly quicker, since the whole drawing is parsed for each
LINE = 1.6  # millimeters across an outline


class Drawing(NamedTuple):
    """The elements of an SVG file, to be drawn under any transform."""

    body: str
    size: Vertex


@functools.lru_cache(maxsize=128)
def drawing(name: str) -> Drawing:
    parts = re.search(r'<svg[^>]*viewBox="0 0 (\S+) (\S+?)"[^>]*>(.*)</svg>', tinted_art(name), re.DOTALL)
    assert parts, f"{name} has no viewBox"
    return Drawing(parts[3], (float(parts[1]), float(parts[2])))


def squares(area: Rect, side: int) -> Iterator[tuple[int, int]]:
    """The corners of the squares of a grid that an area touches."""
    if area:
        for y in range(area.top // side * side, area.bottom, side):
            for x in range(area.left // side * side, area.right, side):
                yield x, y


def patches_of(size: tuple[int, int], wanted: Rect) -> Iterator[tuple[int, int, int, int]]:
    """The patches of a picture of this size that cover the wanted part."""
    for x, y in squares(wanted.clip((0, 0), size), PATCH):
        yield x, y, min(PATCH, size[0] - x), min(PATCH, size[1] - y)


def render(body: str, scale: float, part: Rect) -> Surface:
    """Some pixels of a drawing that is `scale` pixels to its unit."""
    return art.shapes(f'<g transform="translate({-part.x} {-part.y}) scale({scale})">{body}</g>', part.size)


def ring(points: Iterable[Sequence[float]]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def path(area: BaseGeometry, style: str) -> str:
    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(area)))
    data = "".join(ring(shapely.get_coordinates(each)[:-1].tolist()) for each in rings)
    return f'<path d="{data}" fill-rule="evenodd" {style}/>'
