"""The bare table: a repeating swatch of wood, cloth or wallpaper, or a photo."""

from collections.abc import Iterator

import pygame
from PIL import Image
from pygame import Rect, Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.war.board.ground.patches import drawing, patches_of
from bugbattle.client.war.board.looks import surface_name
from bugbattle.war.geometry.projection import Projection
from bugbattle.war.mapping import photos
from bugbattle.war.model.maps import Map


def photo_of(map_: Map) -> Image.Image | None:
    return photos.decode(map_.photo) if map_.photo else None


def to_surface(picture: Image.Image) -> Surface:
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")


def texture(map_: Map, view: Projection, z: int, scale: float, wanted: Rect) -> Surface:
    """Some pixels of the plane, showing the map's surface as if it lay at a height."""
    if photo := photo_of(map_):
        across, down = (pixels / (side * scale) for pixels, side in zip(photo.size, map_.size, strict=True))
        left, top = view.to_map(wanted.topleft, z * scale)
        return _tilted(photo, view, (left, top), (across, down), wanted.size)
    return _swatches(f"surfaces/{surface_name(map_.surface)}", view, scale, (*wanted,))


def prepare(map_: Map, view: Projection, scale: float, wanted: Rect) -> Iterator[None]:
    """Gets `texture` ready, a step for each of its patches."""
    if not map_.photo:
        for _ in _patches(f"surfaces/{surface_name(map_.surface)}", scale, _from_above(view, wanted)):
            yield
        texture(map_, view, 0, scale, wanted)
        yield


@cached_picture(megabytes=40)
def _swatches(name: str, view: Projection, scale: float, part: tuple[int, int, int, int]) -> Surface:
    wanted = Rect(part)
    (left, top), area = view.to_map(wanted.topleft), _from_above(view, wanted)
    flat = Surface(area.size)
    flat.fblits(list(_patches(name, scale, area)))
    picture = Image.frombytes("RGB", area.size, pygame.image.tobytes(flat, "RGB"))
    return _tilted(picture, view, (left - area.x, top - area.y), (1, 1), wanted.size)


def _from_above(view: Projection, wanted: Rect) -> Rect:
    (left, top), (right, bottom) = view.to_map(wanted.topleft), view.to_map(wanted.bottomright)
    return Rect(left - 2, top - 2, right - left + 5, bottom - top + 5)


def _patches(name: str, scale: float, area: Rect) -> Iterator[tuple[Surface, tuple[int, int]]]:
    """Each with its place in the area."""
    # A whole number of pixels, so that the repeats meet without a seam.
    w, h = (max(8, round(side * scale)) for side in drawing(name).size)
    for y in range(area.top // h * h, area.bottom, h):
        for x in range(area.left // w * w, area.right, w):
            for patch in patches_of((w, h), area.move(-x, -y)):
                yield _patch(name, (w, h), patch), (x + patch[0] - area.x, y + patch[1] - area.y)


def _tilted(
    flat: Image.Image,
    view: Projection,
    corner: tuple[float, float],
    density: tuple[float, float],
    size: tuple[int, int],
) -> Surface:
    """`corner` is the flat picture's point at the top left, and `density` its pixels to one of ours."""
    (across, down), (slant, stretch) = density, view.to_map((0, 1))
    matrix = across, across * slant, across * corner[0], 0, down * stretch, down * corner[1]
    return to_surface(flat.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR))


@cached_picture(megabytes=16)
def _patch(name: str, size: tuple[int, int], part: tuple[int, int, int, int]) -> Surface:
    body, (w, h) = drawing(name)
    transform = f"translate({-part[0]} {-part[1]}) scale({size[0] / w} {size[1] / h})"
    return art.shapes(f'<g transform="{transform}">{body}</g>', part[2:]).convert()
