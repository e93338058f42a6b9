"""The bare table: a repeating swatch of wood, cloth or wallpaper, or a photo."""

from collections.abc import Iterator

import pygame
from PIL import Image
from pygame import Rect, Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.war.board.looks import surface_name
from bugbattle.client.war.board.patches import drawing, patches_of
from bugbattle.war.mapping import photos
from bugbattle.war.model.maps import Map


def photo_of(map_: Map) -> Image.Image | None:
    return photos.decode(map_.photo) if map_.photo else None


def to_surface(picture: Image.Image) -> Surface:
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")


def pictures(map_: Map, scale: float, wanted: Rect) -> Iterator[tuple[Surface, tuple[int, int]]]:
    """The patches that cover some pixels of the map, and where they go."""
    if photo := photo_of(map_):
        across, down = (pixels / (side * scale) for pixels, side in zip(photo.size, map_.size, strict=True))
        right, bottom = min(wanted.right * across, photo.width), min(wanted.bottom * down, photo.height)
        part = wanted.left * across, wanted.top * down, right, bottom
        yield to_surface(photo.resize(wanted.size, Image.Resampling.BILINEAR, part)), wanted.topleft
        return
    name = f"surfaces/{surface_name(map_.surface)}"
    # A whole number of pixels, so that the repeats meet without a seam.
    w, h = (max(8, round(side * scale)) for side in drawing(name).size)
    for y in range(wanted.top // h * h, wanted.bottom, h):
        for x in range(wanted.left // w * w, wanted.right, w):
            for patch in patches_of((w, h), wanted.move(-x, -y)):
                yield _patch(name, (w, h), patch), (x + patch[0], y + patch[1])


@cached_picture(megabytes=16)
def _patch(name: str, size: tuple[int, int], part: tuple[int, int, int, int]) -> Surface:
    body, (w, h) = drawing(name)
    transform = f"translate({-part[0]} {-part[1]}) scale({size[0] / w} {size[1] / h})"
    return art.shapes(f'<g transform="{transform}">{body}</g>', part[2:]).convert()
