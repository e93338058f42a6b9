"""The plane geometry of obstacles' outlines, which may be unfinished and cross themselves."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.model.maps import SITE, Map, Obstacle, Point


class Frame(NamedTuple):
    """A rotated rectangle. Its own coordinates run from -1 to 1 each way."""

    center: Vertex
    size: Vertex
    angle: float = 0  # degrees, clockwise

    @classmethod
    def around(cls, points: Iterable[Vertex], angle: float = 0) -> "Frame":
        xs, ys = zip(*(turned(point, -angle) for point in points), strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return cls(turned(middle, angle), (max(xs) - min(xs), max(ys) - min(ys)), angle)

    @property
    def corners(self) -> list[Vertex]:
        return [self.at(-1, -1), self.at(1, -1), self.at(1, 1), self.at(-1, 1)]

    def at(self, across: float, down: float) -> Vertex:
        dx, dy = turned((across * self.size[0] / 2, down * self.size[1] / 2), self.angle)
        return self.center[0] + dx, self.center[1] + dy

    def locate(self, point: Vertex) -> Vertex:
        """The inverse of `at`."""
        dx, dy = turned((point[0] - self.center[0], point[1] - self.center[1]), -self.angle)
        return 2 * dx / (self.size[0] or 1), 2 * dy / (self.size[1] or 1)


def turned(point: Vertex, degrees: float, pivot: Vertex = (0, 0)) -> Vertex:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point[0] - pivot[0], point[1] - pivot[1]
    return pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos


def whole(point: Vertex) -> Point:
    return round(point[0]), round(point[1])


def frame_of(obstacle: Obstacle) -> Frame:
    return Frame.around(obstacle.outline, obstacle.angle)


@functools.lru_cache(maxsize=8192)
def area_of(obstacle: Obstacle) -> BaseGeometry:
    """What an outline encloses. It is valid and not empty, even if the outline is faulty."""
    polygon = shapely.Polygon(obstacle.outline)
    if polygon.is_valid:
        return polygon
    return shapely.make_valid(polygon).buffer(0.5, quad_segs=1)


def roomiest(area: BaseGeometry) -> Vertex:
    """The point of an area that is furthest from its edge."""
    polygons = [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon)]
    x, y = shapely.maximum_inscribed_circle(shapely.MultiPolygon(polygons), 1).coords[0]
    return x, y


def site_area(at: Vertex) -> shapely.Polygon:
    return shapely.box(at[0] - SITE[0] / 2, at[1] - SITE[1] / 2, at[0] + SITE[0] / 2, at[1] + SITE[1] / 2)


@functools.lru_cache(maxsize=8)
def tree_of(obstacles: tuple[Obstacle, ...]) -> shapely.STRtree:
    return shapely.STRtree([area_of(obstacle) for obstacle in obstacles])


def index_at(map_: Map, point: Vertex, within: float = 0) -> int | None:
    """Which obstacle is the ground at a point, or else lies within some distance of it."""
    tree, spot = tree_of(map_.obstacles), shapely.Point(point)
    hits = tree.query(spot, "intersects").tolist() or tree.query(spot, "dwithin", within).tolist()
    return max(map(int, hits), default=None)


def obstacle_at(map_: Map, point: Vertex) -> Obstacle | None:
    index = index_at(map_, point)
    return None if index is None else map_.obstacles[index]
