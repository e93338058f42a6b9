"""The bare table: a repeating swatch of wood, cloth or wallpaper."""

from collections.abc import Iterator

from pygame import Rect, Surface

from bugbattle.client.board.looks import surface_name
from bugbattle.client.board.patches import drawing, patches_of
from bugbattle.client.kit import art
from bugbattle.client.kit.cache import cached_picture
from bugbattle.war.maps import Map


def pictures(map_: Map, scale: float, wanted: Rect) -> Iterator[tuple[Surface, tuple[int, int]]]:
    """The patches that cover some pixels of the map, and where they go."""
    name = f"surfaces/{surface_name(map_.surface)}"
    # A whole number of pixels, so that the repeats meet without a seam.
    w, h = (max(8, round(side * scale)) for side in drawing(name).size)
    for y in range(wanted.top // h * h, wanted.bottom, h):
        for x in range(wanted.left // w * w, wanted.right, w):
            for part in patches_of((w, h), wanted.move(-x, -y)):
                yield _patch(name, (w, h), part), (x + part[0], y + part[1])


@cached_picture(megabytes=16)
def _patch(name: str, size: tuple[int, int], part: tuple[int, int, int, int]) -> Surface:
    body, (w, h) = drawing(name)
    transform = f"translate({-part[0]} {-part[1]}) scale({size[0] / w} {size[1] / h})"
    return art.shapes(f'<g transform="{transform}">{body}</g>', part[2:]).convert()
