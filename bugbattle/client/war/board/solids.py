"""The picture of one obstacle. Its top face lies exactly on the rules' outline; sides hang below that."""

import functools
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from pygame import Rect, Surface
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, SHADOW, mix
from bugbattle.client.war.board.looks import LOOKS, look_of
from bugbattle.client.war.board.patches import drawing, patches_of, path, render, ring
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, frame_of
from bugbattle.war.model.maps import Obstacle

GAP_THRESHOLD = 150  # millimeters; a hole at least this deep is drawn and named as a gap
DARK = "#241a17"

_LINE = 1.5  # millimeters
_DASH = 10
_CLEARANCE = 4  # from unstable ground to the tape around it


def side_depth(height: int) -> float:
    """How much of a side shows. It grows ever more slowly, so that a tall thing does not hide the table."""
    return min(26, 1.3 * math.pow(abs(height), 0.58))


class Solid(NamedTuple):
    """An obstacle as it is drawn, moved to the origin so that dragging it keeps its cached picture."""

    obstacle: Obstacle
    rise: int  # above the ground that it lies on; below zero, it is sunk into that
    wall: str  # the color of that ground where it is cut
    see_through: bool  # on a photo, which already shows the thing, only a tint is drawn

    @property
    def side_offset(self) -> Vertex:
        """From the top face to the foot, on the screen."""
        depth = side_depth(self.rise)
        return 0.28 * depth, depth

    @property
    def shadow_offset(self) -> Vertex:
        """From the top face to the end of the shadow."""
        length = min(34, 1.1 * max(0, self.rise) ** 0.66)
        return self.side_offset[0] + length, self.side_offset[1] + 0.55 * length

    @property
    def blur(self) -> float:
        return 1.2 + self.shadow_offset[0] / 5


class Placed(NamedTuple):
    solid: Solid
    corner: tuple[int, int]  # of the picture, in millimeters
    size: tuple[int, int]

    def rect(self, scale: float) -> Rect:
        (x, y), (w, h) = self.corner, self.size
        return Rect(round(x * scale), round(y * scale), math.ceil(w * scale) + 1, math.ceil(h * scale) + 1)

    def pictures(self, scale: float, wanted: Rect) -> Iterator[tuple[Surface, tuple[int, int]]]:
        """The patches that cover some pixels of the map, and where they go."""
        rect = self.rect(scale)
        for part in patches_of(rect.size, wanted.move(-rect.x, -rect.y)):
            yield _patch(self.solid, scale, part), (rect.x + part[0], rect.y + part[1])


@functools.lru_cache(maxsize=4096)
def place(obstacle: Obstacle, ground: int, wall: str, on_photo: bool) -> Placed:
    solid = Solid(obstacle, obstacle.height - ground, wall, on_photo and obstacle.look not in LOOKS)
    margin = math.ceil(1.5 * solid.blur + _CLEARANCE + _LINE)
    xs, ys = zip(*obstacle.outline, strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    w, h = max(xs) + solid.shadow_offset[0] + margin - left, max(ys) + solid.shadow_offset[1] + margin - top
    moved = replace(obstacle, outline=tuple((x - left, y - top) for x, y in obstacle.outline))
    return Placed(solid._replace(obstacle=moved), (left, top), (math.ceil(w), math.ceil(h)))


def portrait(obstacle: Obstacle, size: tuple[int, int]) -> Surface:
    """One obstacle by itself, as large as fits."""
    placed = place(obstacle, 0, INK, False)
    scale = min(size[0] / placed.size[0], size[1] / placed.size[1])
    return _patch(placed.solid, scale, (0, 0, *placed.rect(scale).size))


class _Layers(NamedTuple):
    """SVG elements in millimeters, from the bottom up."""

    shadow: str
    sides: str
    face: str  # cut to the mask
    mask: str
    marks: str


@cached_picture(megabytes=48)
def _patch(solid: Solid, scale: float, part: tuple[int, int, int, int]) -> Surface:
    layers, rect = _layers(solid), Rect(part)
    picture = _shadow(layers.shadow, solid.blur, scale, rect)
    if layers.sides:
        picture.blit(render(layers.sides, scale, rect), (0, 0))
    if layers.face:
        face = render(layers.face, scale, rect)
        face.blit(render(layers.mask, scale, rect), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(face, (0, 0))
    picture.blit(render(layers.marks, scale, rect), (0, 0))
    return picture


def _shadow(body: str, blur: float, scale: float, part: Rect) -> Surface:
    """A shadow, blurred at low resolution for speed. Patches share one grid, so that no seams show."""
    if not body:
        return Surface(part.size, pygame.SRCALPHA)
    shrink = max(step for step in (1, 2, 4, 8, 16) if step == 1 or 2 * step <= blur * scale)
    radius = max(1, round(blur * scale / shrink))
    small = Rect(part.x // shrink, part.y // shrink, part.w // shrink + 2, part.h // shrink + 2)
    soft = render(body, scale / shrink, small.inflate(4 * radius, 4 * radius))
    soft.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    soft.fill((*pygame.Color(SHADOW)[:3], 0), special_flags=pygame.BLEND_RGBA_ADD)
    soft = pygame.transform.gaussian_blur(soft, radius).subsurface((2 * radius, 2 * radius), small.size)
    large = pygame.transform.smoothscale(soft, ((small.w - 1) * shrink, (small.h - 1) * shrink))
    return large.subsurface((0, 0), part.size)


@functools.lru_cache(maxsize=512)
def _layers(solid: Solid) -> _Layers:
    obstacle, area = solid.obstacle, _smooth(solid.obstacle)
    look, mask = look_of(obstacle), path(area, 'fill="#ffffff"')
    edge = path(area, f'fill="none" stroke="{look.edge or INK}" stroke-width="{_LINE}"')
    raised = solid.rise > 0 and not solid.see_through
    warned = obstacle.unstable and solid.rise > -GAP_THRESHOLD
    tape = _warning_tape(_swept(area, solid.side_offset) if raised else area) if warned else ""
    if solid.see_through:
        tint = path(area, f'fill="{INK if solid.rise < 0 else look.top}" opacity="0.3"')
        rim = path(area, f'fill="none" stroke="{CREAM}" stroke-width="{2.4 * _LINE}"')
        return _Layers("", tape, "", "", tint + rim + edge)
    if solid.rise < 0:
        return _Layers("", tape, _face(obstacle) if obstacle.look in LOOKS else "", mask, _hole(solid) + edge)
    if not raised:
        return _Layers("", tape, _face(obstacle), mask, edge)
    shadow = path(_swept(area, solid.shadow_offset), 'opacity="0.5"')
    return _Layers(shadow, tape + _sides(solid), _face(obstacle), mask, edge)


def _face(obstacle: Obstacle) -> str:
    look, area = look_of(obstacle), _smooth(obstacle)
    base = path(area.envelope.buffer(2), f'fill="{look.top}"')
    if obstacle.look not in LOOKS:
        bevel = f'fill="none" stroke="{mix(look.top, CREAM, 0.55)}" stroke-width="7"'
        inlay = f'fill="none" stroke="{mix(look.top, INK, 0.14)}" stroke-width="1"'
        return base + path(area, bevel) + path(area.buffer(-8), inlay)
    body, (w, h) = drawing(f"props/{obstacle.look}")
    (x, y), size, angle = frame_of(obstacle)
    across, down = max(size[0], 1), max(size[1], 1)
    stretch = f"translate({-across / 2} {-down / 2}) scale({across * look.length / w} {down / h})"
    return f'{base}<g transform="translate({x} {y}) rotate({angle}) {stretch}">{body}</g>'


def _sides(solid: Solid) -> str:
    area, (dx, dy) = _smooth(solid.obstacle), solid.side_offset
    walls = list(_facing(area, solid.side_offset))
    body = "".join(
        path(_swept(area, (dx * end, dy * end)), f'fill="{color}"')
        for end, color in reversed(look_of(solid.obstacle).sides)
    )
    for a, b in walls:
        # The light comes from the left: a wall is the darker, the more it faces right.
        shade = max(0, 0.1 + 0.24 * (b[1] - a[1]) / math.dist(a, b))
        body += f'<path d="{ring(_wall(a, b, solid.side_offset))}" fill="{SHADOW}" opacity="{shade:.2f}"/>'
    edge = f'fill="none" stroke="{look_of(solid.obstacle).edge or INK}" stroke-width="{_LINE}"'
    return body + path(_swept(area, solid.side_offset), edge)


def _hole(solid: Solid) -> str:
    """Looking in from the front, the far walls show, and the floor is darker the deeper it lies."""
    area, (dx, dy) = _smooth(solid.obstacle), solid.side_offset
    rims = list(_facing(area, (-dx, -dy)))

    def below_rim(share: float) -> BaseGeometry:
        walls = [shapely.Polygon(_wall(a, b, (dx * share, dy * share))) for a, b in rims]
        return shapely.union_all(walls).intersection(area).buffer(0)

    darkness = 0.22 + 0.78 * min(1, -solid.rise / GAP_THRESHOLD) ** 0.7
    wall = solid.wall
    if solid.obstacle.look in LOOKS:  # a prop with its own art keeps its wall and floor colors
        darkness, wall = darkness / 6, LOOKS[solid.obstacle.look].sides[0][1]
    body = path(area, f'fill="{DARK}" opacity="{darkness:.2f}"')
    body += path(below_rim(1), f'fill="{mix(wall, SHADOW, 0.2 + 0.55 * darkness)}"')
    body += path(below_rim(0.72), f'fill="{mix(wall, SHADOW, 0.15 + 0.25 * darkness)}"')
    return body + path(below_rim(0.45), f'fill="{wall}"')


def _warning_tape(area: BaseGeometry) -> str:
    """A ring of red and white tape. Its dashes are drawn one by one, as the SVG loader's own can streak."""
    around = area.buffer(_CLEARANCE, quad_segs=4)
    dashes = ""
    for edge in shapely.get_rings(shapely.get_parts(around)):
        count = max(4, min(400, round(edge.length / _DASH)))
        shares = (np.arange(count)[:, None] + (0, 0.25, 0.5)) / count
        points = shapely.get_coordinates(shapely.line_interpolate_point(edge, shares, normalized=True))
        dashes += "".join(ring(dash).rstrip("Z") for dash in points.reshape(-1, 3, 2).tolist())
    tape = path(around, f'fill="{NOTICE}" fill-opacity="0.16" stroke="{CREAM}" stroke-width="2.6"')
    return f'{tape}<path d="{dashes}" fill="none" stroke="{NOTICE}" stroke-width="2"/>'


@functools.lru_cache(maxsize=512)
def _smooth(obstacle: Obstacle) -> BaseGeometry:
    """The outline with rounding noise smoothed out of its curves. No point moves by a whole millimeter."""
    points = np.array(obstacle.outline, dtype=float)
    if len(points) < 12:
        return area_of(obstacle)

    def shifted(steps: int) -> NDArray[np.float64]:
        return np.roll(points, steps, axis=0)

    wobble = (4 * (shifted(1) + shifted(-1)) - shifted(2) - shifted(-2) - 6 * points) / 16
    points += wobble * (np.hypot(*wobble.T) < 0.7)[:, None]
    bulge = (points + shifted(-1) - shifted(1) - shifted(-2)) / 16
    middles = (points + shifted(-1)) / 2 + bulge * (np.hypot(*bulge.T) < 0.8)[:, None]
    smooth = shapely.Polygon(np.stack([points, middles], axis=1).reshape(-1, 2))
    return smooth if smooth.is_valid else area_of(obstacle)


def _facing(area: BaseGeometry, offset: Vertex) -> Iterator[tuple[Vertex, Vertex]]:
    """The edges whose outer side faces in the offset's direction."""
    for edge in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area))):
        corners = shapely.get_coordinates(edge).tolist()
        for a, b in pairwise(corners):
            if (b[1] - a[1]) * offset[0] - (b[0] - a[0]) * offset[1] > 1e-6:
                yield a, b


def _wall(a: Vertex, b: Vertex, offset: Vertex) -> list[Vertex]:
    return [a, b, (b[0] + offset[0], b[1] + offset[1]), (a[0] + offset[0], a[1] + offset[1])]


def _swept(area: BaseGeometry, offset: Vertex) -> BaseGeometry:
    if area.convex_hull.area - area.area < 0.01 * area.area:
        return shapely.GeometryCollection([area, translate(area, *offset)]).convex_hull
    return shapely.union_all(
        [area, *(shapely.Polygon(_wall(a, b, offset)) for a, b in _facing(area, offset))]
    )
