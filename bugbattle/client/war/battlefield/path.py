"""A route in three dimensions, for the tape, the trails and the moving bug."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import shapely
from shapely.ops import nearest_points

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.war.board.relief import Relief
from bugbattle.war.geometry.terrain import Stretch, Terrain
from bugbattle.war.geometry.walk import CLING_GAP, LIP
from bugbattle.war.model.state import Bug, Leg, Mode, Stop

Point3 = tuple[float, float, float]
Gait = Literal["crawl", "climb", "drop", "jump", "fly"]

_ROUNDING = 1.5  # millimeters by which a stop's distance along the route may be off
_ARC_POINTS = 20


class Stride(NamedTuple):
    gait: Gait
    points: tuple[Point3, ...]
    cost: float
    ground: tuple[Stretch, ...] = ()  # under a jump or a flight

    @property
    def rise(self) -> float:
        return self.points[-1][2] - self.points[0][2]

    @property
    def run(self) -> float:
        return math.dist(self.points[0][:2], self.points[-1][:2])

    def at(self, share: float) -> Point3:
        index, part = divmod(min(max(share, 0), 1 - 1e-9) * (len(self.points) - 1), 1)
        near, far = self.points[int(index)], self.points[int(index) + 1]
        x, y, z = (between(a, b, part) for a, b in zip(near, far, strict=True))
        return x, y, z


class Perch(NamedTuple):
    """The point of a wall that a bug holds on to, and the way that the wall faces."""

    at: Point
    facing: Point


def strides(
    terrain: Terrain, relief: Relief, bug: Bug, origin: Point, route: Sequence[Leg], since: float, stop: Stop
) -> list[Stride]:
    """From where `bug` is, which is `since` millimeters along its route, to `stop`."""
    result, level = list[Stride](), bug.level
    legs = list(stretches(origin, route, since, stop.along))
    for number, (start, end, mode) in enumerate(legs):
        ground = terrain.profile(start, end)
        levels = [stretch.footing.level for stretch in ground]
        if number == len(legs) - 1 and len(ground) > 1 and ground[-1].far - ground[-1].near < _ROUNDING:
            ground.pop()
        if number == 0 and len(ground) > 1 and _starts_at_wall(bug, ground):
            del ground[0]
        if mode in ("jump", "fly"):
            climbs_on = route[-1].mode != mode and stop.level not in levels
            landing = stop.level if number == len(legs) - 1 and not climbs_on else ground[-1].footing.level
            result.append(_arc(mode, (*start, level), (*end, landing), ground))
            level = landing
            continue
        length = math.dist(start, end)
        for near, far, (height, _) in ground:
            here, there = toward(start, end, near / length), toward(start, end, far / length)
            result += _vertical(here, level, height, falling=mode == "fall")
            result.append(Stride("crawl", ((*here, height), (*there, height)), far - near))
            level = height
    falling = any(leg.mode == "fall" or (leg.mode != "crawl" and not legs) for leg in route)
    result += _vertical((stop.x, stop.y), level, stop.level, falling=falling)
    return _against_walls(result, relief, bug, stop)


def perch(relief: Relief, x: float, y: float, level: float, size: tuple[int, int]) -> Perch | None:
    """The nearest wall that reaches above this level, for a card of this size."""
    center, reach = shapely.Point(x, y), math.hypot(*size) / 2 + CLING_GAP
    walls = (solid.area for solid in relief.near(center.buffer(reach, quad_segs=2)) if solid.height >= level)
    nearest = min((area for area in walls if not area.is_empty), key=center.distance, default=None)
    if nearest is None or not 0 < (distance := center.distance(nearest)) <= reach:
        return None
    at = nearest_points(nearest, center)[0]
    return Perch((at.x, at.y), ((x - at.x) / distance, (y - at.y) / distance))


def wall_beside(relief: Relief, x: float, y: float, foot: float) -> Perch | None:
    """For a point on a wall, which faces the side where the ground is at `foot`."""
    ways = [(math.cos(math.tau * step / 16), math.sin(math.tau * step / 16)) for step in range(16)]
    open_ways = [(dx, dy) for dx, dy in ways if relief.level_at(x + 5 * dx, y + 5 * dy) <= foot]
    dx, dy = (sum(way[axis] for way in open_ways) for axis in (0, 1))
    length = math.hypot(dx, dy)
    return Perch((x, y), (dx / length, dy / length)) if length > 0.5 else None


def stretches(
    origin: Point, route: Sequence[Leg], since: float, until: float
) -> Iterator[tuple[Point, Point, Mode]]:
    """The part of a route between two distances along it, leg by leg."""
    along = 0.0
    for (start, end), leg in zip(pairwise([origin, *((leg.x, leg.y) for leg in route)]), route, strict=True):
        length = math.dist(start, end)
        near, far = max(since - along, 0), min(until - along, length)
        if far > near + _ROUNDING:
            yield toward(start, end, near / length), toward(start, end, far / length), leg.mode
        along += length


def toward(start: Point, end: Point, share: float) -> Point:
    return between(start[0], end[0], share), between(start[1], end[1], share)


def _starts_at_wall(bug: Bug, ground: Sequence[Stretch]) -> bool:
    if bug.foot is None:
        return ground[0].far < _ROUNDING
    return ground[0].far <= CLING_GAP and ground[1].footing.level > bug.level


def _vertical(at: Point, start: float, end: float, *, falling: bool) -> list[Stride]:
    free = falling and end < start - LIP
    stride = Stride("drop" if free else "climb", ((*at, start), (*at, end)), 0 if free else abs(end - start))
    return [stride] if start != end else []


def _arc(gait: Gait, start: Point3, end: Point3, ground: Sequence[Stretch]) -> Stride:
    length, points = math.dist(start[:2], end[:2]), []
    peak = max(start[2], end[2], *(stretch.footing.level for stretch in ground))
    top = peak + (14 + length / 7 if gait == "jump" else min(60, 20 + length / 4))
    for step in range(_ARC_POINTS + 1):
        share = step / _ARC_POINTS
        base, near_end = start[2] if share < 0.5 else end[2], min(share, 1 - share)
        lift = 1 - (1 - 2 * near_end) ** 2 if gait == "jump" else ease(near_end * 4 + 0.15 * bool(near_end))
        level, slack = base + (top - base) * lift, length / _ARC_POINTS
        if near_end:  # it must clear what it passes over
            under = [s.footing.level for s in ground if s.near - slack <= share * length <= s.far + slack]
            level = max([level, *under])
        points.append((*toward(start[:2], end[:2], share), level))
    return Stride(gait, tuple(points), length, tuple(ground))


def _against_walls(path: list[Stride], relief: Relief, bug: Bug, stop: Stop) -> list[Stride]:
    """A card changes level when its edge meets a wall. Its center is then half a card away, in the air."""
    for index, stride in enumerate(path):
        if stride.gait not in ("climb", "drop"):
            continue
        (x, y, start), end, up = stride.points[0], stride.points[1][2], stride.rise > 0
        on_top = index + (1 if up else -1)
        at: Point | None = None
        if on_top in range(len(path)) and path[on_top].gait == "crawl":
            near, far = path[on_top].points if up else path[on_top].points[::-1]
            if at := _where_top_begins(relief, near, far, math.hypot(*bug.size) / 2):
                points = ((*at, near[2]), far)
                path[on_top] = path[on_top]._replace(points=points if up else points[::-1])
        elif wall := perch(relief, x, y, max(start, end), bug.size):
            at = wall.at
        if at:
            path[index] = stride._replace(points=((*at, start), (*at, end)))
    return _joined(path, bug, stop)


def _where_top_begins(relief: Relief, near: Point3, far: Point3, within: float) -> Point | None:
    line = shapely.LineString([near[:2], far[:2]])
    parts = [line.intersection(solid.area) for solid in relief.near(line) if solid.height == near[2]]
    points = map(tuple, shapely.get_coordinates(parts).tolist())
    first = min(points, key=lambda at: math.dist(at, near[:2]), default=None)
    return first if first and math.dist(first, near[:2]) <= within else None


def _joined(path: list[Stride], bug: Bug, stop: Stop) -> list[Stride]:
    """Fill the gaps that moving the climbs has left, and share the crawling's cost out by length again."""
    result, at = list[Stride](), None if bug.foot is not None else _where(bug)
    ending = [] if stop.foot is not None else [Stride("crawl", (_where(stop),) * 2, 0)]
    for stride in (*path, *ending):
        if at and math.dist(at[:2], stride.points[0][:2]) > 2 * _ROUNDING:
            result.append(Stride("crawl", (at, stride.points[0]), 0))
        if stride.points[0] != stride.points[-1]:
            result.append(stride)
        at = stride.points[-1]
    cost, length = (
        sum(s.cost for s in path if s.gait == "crawl"),
        sum(s.run for s in result if s.gait == "crawl"),
    )
    return [s._replace(cost=cost * s.run / length) if s.gait == "crawl" else s for s in result]


def _where(card: Bug | Stop) -> Point3:
    return card.x, card.y, card.level
