"""SVG art, rounded shapes and shadows, rendered at a size in pixels."""

import functools
import io
import math

import pygame
from PIL import Image, ImageFilter, ImageOps
from pygame import Surface

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, SHADOW, Tint
from bugbattle.engine.content import pictures
from bugbattle.engine.palette import tinted_art
from bugbattle.engine.system.files import asset

Size = tuple[int, int]

# Art is drawn in these three colors wherever it takes the light, main and dark shade of a tint.
_BORDER = 0.06  # of the longer side of a player's own picture


@functools.lru_cache(maxsize=256)
def species(name: str) -> str:
    """The art for a species or for a player's own picture. Without any, or if broken, the generic bug."""
    if pictures.is_embedded(name) and not pictures.picture_fault(name):
        return name
    stem = name.lower().replace(" ", "-")
    drawn = {path.stem for path in asset("art", "species").glob("*.svg")}
    return f"species/{stem if stem in drawn else 'generic'}"


@cached_picture(megabytes=32)
def picture(name: str, size: Size, tint: Tint | str | None = None) -> Surface:
    """assets/art/NAME.svg, as large as fits in `size`, in the shades of a tint or in one flat color."""
    if pictures.is_embedded(name):
        return fitted(_sticker(name, tint.main if isinstance(tint, Tint) else tint or CREAM), size)
    return rasterize(tinted_art(name, tint), size)


@cached_picture(megabytes=48)
def _sticker(embedded: str, color: str) -> Surface:
    """A player's own picture keeps its colors, so it shows its owner's or its card's as a broad border."""
    image = pictures.decode(embedded)
    assert image, "`species` lets no broken picture through"
    border = max(1, round(_BORDER * max(image.size)))
    image = ImageOps.expand(image, round(1.4 * border))
    # At a straight edge, this level of the blur lies one border's width out.
    spread = image.getchannel("A").filter(ImageFilter.GaussianBlur(border / 1.7))
    backing = Image.new("RGBA", image.size, color)
    backing.putalpha(spread.point(lambda level: max(0, min(255, (level - 8) * 48))))
    return from_pillow(Image.alpha_composite(backing, image))


@cached_picture(megabytes=8)
def stretched(name: str, size: Size) -> Surface:
    """A picture that fills `size`, whatever its own shape."""
    return pygame.transform.smoothscale(rasterize(tinted_art(name), (max(size),) * 2), size)


def rasterize(svg: str, size: Size) -> Surface:
    return pygame.image.load_sized_svg(
        io.BytesIO(svg.encode()), (max(size[0], 1), max(size[1], 1))
    ).convert_alpha()


def from_pillow(image: Image.Image) -> Surface:
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA").convert_alpha()


@cached_picture(megabytes=16)
def fitted(image: Surface, size: Size) -> Surface:
    """A picture that is already in pixels, as large as fits in `size`."""
    zoom = min(size[0] / image.width, size[1] / image.height)
    return pygame.transform.smoothscale(image, [max(1, round(side * zoom)) for side in image.size])


@cached_picture(megabytes=8)
def framed(image: Surface, radius: int, edge: str, line: float) -> Surface:
    """An opaque picture with round corners and an outline."""
    cut_out = rounded(image.size, radius, "#ffffff", None, 0, None, 0).copy()
    cut_out.blit(image, special_flags=pygame.BLEND_RGB_MULT)
    cut_out.blit(rounded(image.size, radius, None, edge, round(line, 1), None, 0))
    return cut_out


def shapes(body: str, size: Size) -> Surface:
    """SVG elements given in pixels, for smooth shapes that are computed and not drawn by hand."""
    return rasterize(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{body}</g></svg>',
        size,
    )


@cached_picture(megabytes=8)
def polygons(shapes: tuple[tuple[str, tuple[Point, ...]], ...], size: Size) -> Surface:
    """Each a color and its corners. Far quicker than SVG, so it suits shapes that move."""
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill((*pygame.Color(shapes[0][0])[:3], 0))  # smooth edges take on some of it
    for color, corners in shapes:
        pygame.draw.polygon(picture, color, corners)
        pygame.draw.aalines(picture, color, True, corners)
    return picture


@cached_picture(megabytes=40)
def rounded(
    size: Size, radius: int, fill: str | None, edge: str | None, line: float, lip: str | None, lip_height: int
) -> Surface:
    """A rounded box, with an outline `line` wide and a darker lip along the bottom."""
    radius = min(radius, size[0] // 2, size[1] // 2)
    corner = max(radius, math.ceil(line)) + lip_height + 1
    w, h = _sample(size, corner)
    inset = line / 2 if edge else 0
    outline = f'x="{inset}" y="{inset}" width="{w - 2 * inset}" rx="{max(radius - inset, 0)}"'
    body = f'<rect {outline} height="{h - 2 * inset}" fill="{lip or fill or "none"}"/>'
    if lip:
        body += f'<rect {outline} height="{h - 2 * inset - lip_height}" fill="{fill}"/>'
    if edge:
        body += f'<rect {outline} height="{h - line}" fill="none" stroke="{edge}" stroke-width="{line}"/>'
    return _stretch(shapes(body, (w, h)), size, corner)


@cached_picture(megabytes=40)
def halo(size: Size, radius: int, blur: int, color: str, opacity: float) -> Surface:
    """The shadow or glow of a rounded box. It reaches 2 * blur past the box on every side."""
    corner = min(radius, size[0] // 2, size[1] // 2) + 2 * blur
    box = rounded(_sample(size, corner), radius, color, None, 0, None, 0)
    soft = silhouette(box, blur, color, opacity)
    return _stretch(soft, (size[0] + 4 * blur, size[1] + 4 * blur), corner + 2 * blur)


def silhouette(shape: Surface, blur: int, color: str = SHADOW, opacity: float = 0.45) -> Surface:
    """The shadow or glow of any picture. It reaches 2 * blur past the picture on every side."""
    padded = Surface((shape.width + 4 * blur, shape.height + 4 * blur), pygame.SRCALPHA)
    padded.blit(shape, (2 * blur, 2 * blur))
    # A blur loses nothing by being worked out small.
    shrink = max(1, blur // 3)
    small = pygame.transform.smoothscale(padded, (padded.width // shrink, padded.height // shrink))
    alpha = Image.frombytes("RGBA", small.size, pygame.image.tobytes(small, "RGBA")).getchannel("A")
    alpha = alpha.filter(ImageFilter.GaussianBlur(0.9 * (blur // shrink)))  # far faster than pygame's
    soft = Image.new("RGBA", small.size, color)
    soft.putalpha(alpha.point(lambda level: round(level * opacity)))
    return pygame.transform.smoothscale(from_pillow(soft), padded.size)


def turned(image: Surface, degrees: float, zoom: float = 1) -> Surface:
    """The picture turned clockwise. A clear margin keeps its edges smooth."""
    padded = Surface((image.width + 4, image.height + 4), pygame.SRCALPHA)
    padded.blit(image, (2, 2))
    return pygame.transform.rotozoom(padded, -degrees, zoom)


def _sample(size: Size, corner: int) -> Size:
    """The smallest size that has all four corners and a pixel of each side."""
    return max(1, min(size[0], 2 * corner + 1)), max(1, min(size[1], 2 * corner + 1))


def _stretch(sample: Surface, size: Size, corner: int) -> Surface:
    """Grow a picture by repeating the row and the column between its corners."""
    size = max(size[0], sample.width), max(size[1], sample.height)
    grown = Surface(size, pygame.SRCALPHA, sample)
    for x, w, left, width in _slices(sample.width, size[0], corner):
        for y, h, top, height in _slices(sample.height, size[1], corner):
            part, place = sample.subsurface(x, y, w, h), grown.subsurface(left, top, width, height)
            pygame.transform.scale(part, place.size, place)
    return grown


def _slices(short: int, long: int, corner: int) -> list[tuple[int, int, int, int]]:
    """Where each part of a side starts and how long it is, in the sample and then in the grown picture."""
    if short == long:
        return [(0, short, 0, long)]
    return [
        (0, corner, 0, corner),
        (corner, 1, corner, long - 2 * corner),
        (corner + 1, corner, long - corner, corner),
    ]
