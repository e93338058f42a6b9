"""The picture of one solid: its walls, its top, and the shadows that fall on that."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from msgspec.structs import replace
from PIL import ImageStat
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, SHADOW, mix
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.ground import surfaces
from bugbattle.client.war.board.ground.patches import LINE, drawing, path, render, ring
from bugbattle.client.war.board.ground.walls import DARK, Walls, walls_of
from bugbattle.client.war.board.looks import LOOKS, SURFACES, Look, look_of, plain_look, surface_name
from bugbattle.client.war.board.relief import TABLE, Relief, Solid, swept
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import frame_of
from bugbattle.war.geometry.projection import TILTED, Projection
from bugbattle.war.mapping.edits import BLANK
from bugbattle.war.mapping.stacking import GAP_THRESHOLD
from bugbattle.war.model.maps import Map, Obstacle

_SUN = (0.5, 0.22)  # how far a shadow reaches on the map, for each millimeter of height
_LONGEST_SHADOW = 400  # millimeters of height
_BLUR = 3.0  # millimeters
_DASH = 10
_MARGIN = 8  # around a picture, for its outline and for the blur of a shadow


class _Backdrop(NamedTuple):
    """What a solid's picture takes from its map. With no obstacles in it, an edit keeps the cache."""

    map: Map
    view: Projection


@functools.lru_cache(maxsize=8192)
def extent(solid: Solid, view: Projection, *, shadow: bool = False) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of a solid's picture in the plane, or of all that it can change."""
    left, top, right, bottom = solid.area.bounds if not solid.area.is_empty else (0, 0, 0, 0)
    lowest = min(solid.bottom, -GAP_THRESHOLD) if shadow else solid.bottom
    dx, dy = _sun(view, solid.height - lowest) if shadow else (0, 0)
    x, y = view.to_plane(left, bottom + dy)[0], view.to_plane(0, top, max(solid.height, 0))[1]
    far_x, far_y = view.to_plane(right + dx, top)[0], view.to_plane(0, bottom + dy, lowest)[1]
    return x - _MARGIN, y - _MARGIN, far_x + _MARGIN, far_y + _MARGIN


def in_pixels(bounds: tuple[float, float, float, float], scale: float) -> Rect:
    left, top, right, bottom = (side * scale for side in bounds)
    return Rect(math.floor(left), math.floor(top), right - left + 2, bottom - top + 2)


def paint(
    surface: Surface, at: tuple[int, int], relief: Relief, solid: Solid, scale: float, part: Rect
) -> Iterator[None]:
    """Put down some pixels of the plane, in short steps. Paint the solids lowest first."""
    view, height = relief.projection, solid.height
    corners = (part.topleft, part.topright, part.bottomright, part.bottomleft)
    seen = shapely.Polygon([view.to_map((x / scale, y / scale), height) for x, y in corners])
    dx, dy = _sun(view, relief.top - height)
    toward_sun = swept(seen.buffer(_MARGIN, quad_segs=1).intersection(solid.area.envelope), (-dx, -dy))
    casters = tuple(other for other in relief.near(toward_sun) if other.height > height)
    ahead = swept(solid.area.envelope, view.toward_viewer(height - solid.bottom))
    fronts = tuple(o for o in relief.near(ahead) if solid.bottom < o.height <= height and o is not solid)
    if solid.obstacle.look == TABLE:
        fronts = tuple(other for other in fronts if other.height < 0 and not other.is_void)
    is_hole = height < 0 and height <= solid.rest and not solid.is_void
    hidden = relief.hidden(solid.area, height) if is_hole else None
    backdrop = _Backdrop(replace(relief.map, obstacles=(), places=(), starts=()), view)
    # These only fill caches, which leaves less for the last step.
    if solid.obstacle.look == TABLE:
        yield from surfaces.prepare(relief.map, view, scale, part)
    if hidden is None and not solid.is_void:
        _walls(backdrop, solid, fronts)
        yield
    for caster in casters:
        _shadow(caster, height, view)
        yield
    surface.blit(_picture(backdrop, solid, fronts, casters, hidden, scale, (*part,)), at)
    yield


def portrait(obstacle: Obstacle, size: tuple[int, int]) -> Surface:
    """One obstacle by itself, as large as fits."""
    solid, _ = _alone(replace(obstacle, unstable=False), 0)
    left, top, right, bottom = bounds = extent(solid, TILTED)
    scale = min((size[0] - 2) / (right - left), (size[1] - 2) / (bottom - top))
    return _picture(_Backdrop(BLANK, TILTED), solid, (), (), None, scale, (*in_pixels(bounds, scale),))


def draw_alone(surface: Surface, camera: Camera, obstacle: Obstacle, rest: int) -> None:
    """One obstacle on a level, over whatever is there. Its picture is kept while it only moves."""
    view, scale, (solid, corner) = camera.relief.projection, camera.pixels_per_mm, _alone(obstacle, rest)
    x, y = (round(side * camera.scale) for side in camera.to_screen(corner, rest))
    part, seen = in_pixels(extent(solid, view), scale), camera.viewport.move(-x, -y)
    if part.colliderect(seen):
        part = part.clip(seen) if part.w * part.h > seen.w * seen.h else part
        surface.blit(_picture(_Backdrop(BLANK, view), solid, (), (), None, scale, (*part,)), part.move(x, y))


def _alone(obstacle: Obstacle, rest: int) -> tuple[Solid, Vertex]:
    """The obstacle moved into the corner of a bare table, and the point of the map that came to lie there."""
    xs, ys = zip(*obstacle.outline, strict=True)
    left, top = min(xs), min(ys)
    outline = tuple((x - left, y - top) for x, y in obstacle.outline)
    moved = replace(obstacle, outline=outline, height=max(obstacle.height - rest, 0))
    return Solid(moved, (), 0, 0, (max(xs) - left + 1, max(ys) - top + 1)), (left, top)


@cached_picture(megabytes=48)
def _picture(
    backdrop: _Backdrop,
    solid: Solid,
    fronts: tuple[Solid, ...],
    casters: tuple[Solid, ...],
    hidden: BaseGeometry | None,
    scale: float,
    part: tuple[int, int, int, int],
) -> Surface:
    (map_, view), rect, height = backdrop, Rect(part), solid.height
    result, look = Surface(rect.size, pygame.SRCALPHA), _look(map_, solid.obstacle)
    if solid.is_void:
        return result

    # Most tiles lie well inside the table's top, and need no wall, mask or outline.
    window = shapely.box(
        rect.left / scale - 4, rect.top / scale - 4, rect.right / scale + 4, rect.bottom / scale + 4
    )

    def masked(layer: Surface, area: BaseGeometry, where: Rect) -> None:
        layer.blit(render(path(area, 'fill="#ffffff"'), scale, where), special_flags=pygame.BLEND_RGBA_MULT)
        result.blit(layer, where.move(-rect.x, -rect.y))

    if hidden is not None:  # a hole shows nothing of what is behind the table
        result.blit(render(view.lying_at(0, path(solid.area, f'fill="{DARK}"')), scale, rect))
    else:
        walls = _walls(backdrop, solid, fronts)
        parts = [(wall, where) for wall in walls.each if (where := _part_of(rect, wall.shown, window, scale))]
        for wall, where in parts:
            masked(render(wall.body, scale, where), wall.shown, where)
        if parts:
            where = parts[0][1].unionall([where for _, where in parts])
            result.blit(render(walls.lines, scale, where), where.move(-rect.x, -rect.y))
    top = view.shape(solid.area if hidden is None else solid.area.difference(hidden), height)
    if not top.intersects(window):
        return result
    face = _face(backdrop, solid, look, scale, rect)
    if casters:
        shadows = "".join(_shadow(caster, height, view) for caster in casters)
        face.blit(_blurred(view.lying_at(height, shadows), scale, rect))
    if top.contains(window):
        return face
    masked(face, top, rect)
    marks = path(top, f'fill="none" stroke="{look.edge or INK}" stroke-width="{LINE}"')
    # A tall prop is known by its label; tape around a mug's rim would hide the mug.
    if solid.obstacle.unstable and not (solid.obstacle.look in LOOKS and height - solid.rest > 30):
        marks += _warning_tape(top)
    result.blit(render(marks, scale, rect))
    return result


def _walls(backdrop: _Backdrop, solid: Solid, fronts: tuple[Solid, ...]) -> Walls:
    map_, view = backdrop
    return walls_of(solid, fronts, view, _look(map_, solid.obstacle), SURFACES[surface_name(map_.surface)])


def _part_of(rect: Rect, area: BaseGeometry, window: BaseGeometry, scale: float) -> Rect:
    """The pixels that an area and its outline can touch. A drawing costs by the pixel, empty or not."""
    if (part := area.intersection(window)).is_empty:
        return Rect()
    return in_pixels(part.bounds, scale).inflate(2 * LINE * scale + 2, 2 * LINE * scale + 2).clip(rect)


def _sun(view: Projection, height: float) -> Vertex:
    """From above, long shadows would get in the way of measuring."""
    height = min(max(height, 0), _LONGEST_SHADOW) * (1 if view.rise else 0.35)
    return _SUN[0] * height, _SUN[1] * height


@functools.lru_cache(maxsize=1024)
def _look(map_: Map, obstacle: Obstacle) -> Look:
    """A traced obstacle's walls take their color from the photo."""
    if obstacle.look in LOOKS or not (photo := surfaces.photo_of(map_)):
        return look_of(obstacle)
    (x, y), _, _ = frame_of(obstacle)
    x, y = (
        min(max(at / side, 0.02), 0.98) * px
        for at, side, px in zip((x, y), map_.size, photo.size, strict=True)
    )
    red, green, blue = ImageStat.Stat(
        photo.crop((round(x) - 8, round(y) - 8, round(x) + 8, round(y) + 8))
    ).median
    return plain_look(f"#{red:02x}{green:02x}{blue:02x}")


def _face(backdrop: _Backdrop, solid: Solid, look: Look, scale: float, rect: Rect) -> Surface:
    """The top, before it is cut to its outline."""
    (map_, view), obstacle = backdrop, solid.obstacle
    bare = obstacle.look not in LOOKS and (obstacle.height < 0 or surfaces.photo_of(map_))
    if obstacle.look == TABLE or bare:
        face = surfaces.texture(map_, view, solid.height, scale, rect).convert_alpha()
    else:
        face = render(view.lying_at(solid.height, _top_art(obstacle, solid.area, look)), scale, rect)
    if bare and obstacle.height < 0:
        light = round(255 * (0.8 - 0.68 * min(1, -obstacle.height / 300) ** 0.7))
        face.fill((light, light, light), special_flags=pygame.BLEND_RGB_MULT)
    return face


def _top_art(obstacle: Obstacle, area: BaseGeometry, look: Look) -> str:
    base = path(area.envelope.buffer(3, quad_segs=1), f'fill="{look.top}"')
    if obstacle.look not in LOOKS:
        bevel = f'fill="none" stroke="{mix(look.top, CREAM, 0.55)}" stroke-width="7"'
        inlay = f'fill="none" stroke="{mix(look.top, INK, 0.14)}" stroke-width="1"'
        return base + path(area, bevel) + path(area.buffer(-8), inlay)
    body, (w, h) = drawing(f"props/{obstacle.look}")
    (x, y), size, angle = frame_of(obstacle)
    across, down = max(size[0], 1), max(size[1], 1)
    stretch = f"translate({-across / 2} {-down / 2}) scale({across * look.length / w} {down / h})"
    return f'{base}<g transform="translate({x} {y}) rotate({angle}) {stretch}">{body}</g>'


@functools.lru_cache(maxsize=4096)
def _shadow(caster: Solid, level: int, view: Projection) -> str:
    return path(swept(caster.area, _sun(view, caster.height - level)), "")


def _blurred(body: str, scale: float, part: Rect) -> Surface:
    """Shadows, blurred at low resolution for speed. All parts share one grid, so that no seams show."""
    shrink = max(step for step in (1, 2, 4, 8, 16) if step == 1 or 1.5 * step <= _BLUR * scale)
    radius = max(1, round(_BLUR * scale / shrink))
    small = Rect(part.x // shrink, part.y // shrink, part.w // shrink + 3, part.h // shrink + 3)
    soft = render(body, scale / shrink, small.inflate(4 * radius, 4 * radius))
    soft.fill((0, 0, 0, 100), special_flags=pygame.BLEND_RGBA_MULT)
    soft.fill((*pygame.Color(SHADOW)[:3], 0), special_flags=pygame.BLEND_RGBA_ADD)
    soft = pygame.transform.box_blur(soft, radius).subsurface((2 * radius, 2 * radius), small.size)
    large = pygame.transform.smoothscale(soft, ((small.w - 1) * shrink, (small.h - 1) * shrink))
    return large.subsurface((part.x % shrink, part.y % shrink), part.size)


def _warning_tape(top: BaseGeometry) -> str:
    """A ring of red and white tape. Its dashes are drawn one by one, as the SVG loader's own can streak."""
    around, dashes = top.buffer(2.5, quad_segs=4), ""
    for edge in shapely.get_rings(shapely.get_parts(around)):
        count = max(4, min(400, round(edge.length / _DASH)))
        shares = (np.arange(count)[:, None] + (0, 0.25, 0.5)) / count
        points = shapely.get_coordinates(shapely.line_interpolate_point(edge, shares, normalized=True))
        dashes += "".join(ring(dash).rstrip("Z") for dash in points.reshape(-1, 3, 2).tolist())
    tape = path(around, f'fill="none" stroke="{CREAM}" stroke-width="2.6"')
    return f'{tape}<path d="{dashes}" fill="none" stroke="{NOTICE}" stroke-width="2"/>'
