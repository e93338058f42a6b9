"""Following a route over the ground: what it costs, how far it gets, and where the bug could stop."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bugbattle.war.geometry.cells import Footing, Vertex
from bugbattle.war.geometry.terrain import Stretch, Terrain
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Bug, Leg, Mode

LIP = 5  # any bug passes a change of level up to this; more is a wall
CLING_GAP = 4  # a clinging bug's position is rounded, so its wall may be this far along the next leg
COST_TOLERANCE = 1e-3  # allows for rounding errors, so that a climb can use the whole reach

# Why a bug stops before the end of its route.
Cut = Literal["reach", "wall", "edge", "unstable", "fall", "cling"]


class Mobility(NamedTuple):
    """How one kind of bug can move, under one battle's options."""

    size: tuple[int, int]
    reach: int
    jump: bool
    fly: bool
    climb: bool
    sticky: bool

    @classmethod
    def of(cls, kind: Kind, step: int, sticky: bool) -> "Mobility":
        return cls(kind.size, kind.move * step, kind.jump, kind.fly, kind.climb, sticky and kind.climb)

    def can(self, mode: Mode) -> bool:
        return {"jump": self.jump, "fly": self.fly}.get(mode, True)

    def ceiling(self, mode: Mode) -> float:
        """How far above its start a jump or flight may go."""
        return self.reach if mode == "fly" else self.reach / 2


class Span(NamedTuple):
    """A straight part of the route, on all of which the bug could stop."""

    start: Vertex
    end: Vertex
    level: int
    foot: int | None
    along: float  # the distance along the route at the span's start
    cost: float  # the reach used up to the span's start
    grounded: bool  # the bug really passes here, neither in the air above nor on a wall

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def point(self, distance: float) -> Vertex:
        return _between(self.start, self.end, distance)


class Climb(NamedTuple):
    along: float
    change: int
    free: bool  # a fall costs no reach


class Walk:
    """Follows a route leg by leg. The results are in `spans`, `climbs` and `cut`."""

    def __init__(self, terrain: Terrain, mobility: Mobility, bug: Bug, route: Sequence[Leg]) -> None:
        self._terrain, self._mobility = terrain, mobility
        self._from: Vertex = (bug.x, bug.y)  # the current leg's ends
        self._to = self._from
        self._along = 0.0  # the distance along the route at which the current leg starts
        self._climbed = 0  # the reach spent on climbing so far
        self._level, self._foot, self._stable = bug.level, bug.foot, True
        self.spans: list[Span] = []
        self.climbs: list[Climb] = []
        self.cut: Cut | None = None  # why the bug stops before the route's end
        for leg in route:
            if cut := self._follow(leg):
                self.cut = cut if self._stable or cut in ("wall", "edge") else "unstable"
                return
        if not self._stable:
            self.cut = "unstable"

    def _follow(self, leg: Leg) -> Cut | None:
        self._to = (leg.x, leg.y)
        length = math.dist(self._from, self._to)
        room, left = self._distance_on_table(length), max(self._reach_left(0), 0)
        ground = self._terrain.profile(self._from, self._point(min(length, room, left)))
        cut = self._fly(leg, ground) if leg.mode in ("jump", "fly") else self._crawl(leg, ground)
        if not cut and min(room, left) < length - COST_TOLERANCE:
            cut = "edge" if room < left else "reach"
        self._from, self._along = self._to, self._along + length
        return cut

    def _fly(self, leg: Leg, ground: list[Stretch]) -> Cut | None:
        highest = self._level + self._mobility.ceiling(leg.mode)
        for near, far, footing in ground:
            if footing.level > highest:
                return "wall"
            self._arrive(footing)
            self._add_span(near, far, grounded=False)
        self._add_span(ground[-1].far, ground[-1].far, grounded=True)
        return None if self._stable else "unstable"

    def _crawl(self, leg: Leg, ground: list[Stretch]) -> Cut | None:
        if (
            self._foot is not None
            and ground[0].far <= CLING_GAP
            and ground[1:]
            and ground[1].footing.level > self._level
        ):
            ground = ground[1:]  # a clinging bug climbs on up its wall, without going down first
        for near, far, footing in ground:
            if cut := self._change_level(leg, near, footing):
                return cut
            left = max(self._reach_left(near), 0)
            self._add_span(near, min(far, near + left), grounded=True)
            if near + left < far - COST_TOLERANCE:
                return "reach"
        return None

    def _change_level(self, leg: Leg, at: float, footing: Footing) -> Cut | None:
        change = footing.level - self._level
        if leg.mode == "fall" and change < -LIP:
            self.climbs.append(Climb(self._along + at, change, free=True))
            self._arrive(footing)
            self._add_span(at, at, grounded=True)
            return "fall"
        is_wall = abs(change) > LIP or self._foot is not None
        if is_wall and not self._mobility.climb:
            return "wall"
        possible = int(self._reach_left(at) + COST_TOLERANCE)
        clings_here = leg.cling is not None and min(0, change) < leg.cling - self._level < max(0, change)
        wanted = abs(leg.cling - self._level) if clings_here and leg.cling is not None else abs(change)
        if is_wall and self._mobility.sticky and min(possible, wanted) < abs(change):
            self._cling(at, footing, int(math.copysign(min(possible, wanted), change)))
            return "cling" if wanted <= possible else "reach"
        if abs(change) > possible:
            return "reach"
        self._climb(at, change)
        self._arrive(footing)
        return None

    def _cling(self, at: float, beyond: Footing, change: int) -> None:
        if change < 0:
            self._foot, self._stable = beyond.level, not beyond.unstable
        elif change > 0 and self._foot is None:
            self._foot = self._level
        if change:
            self._climb(at, change)
            self._add_span(at, at, grounded=False)

    def _climb(self, at: float, change: int) -> None:
        if change:
            self.climbs.append(Climb(self._along + at, change, free=False))
            self._climbed += abs(change)
            self._level += change

    def _arrive(self, footing: Footing) -> None:
        self._level, self._foot, self._stable = footing.level, None, not footing.unstable

    def _add_span(self, near: float, far: float, *, grounded: bool) -> None:
        if self._stable:
            along, ends = self._along + near, (self._point(near), self._point(far))
            self.spans.append(Span(*ends, self._level, self._foot, along, along + self._climbed, grounded))

    def _reach_left(self, at: float) -> float:
        return self._mobility.reach - (self._along + at + self._climbed)

    def _point(self, distance: float) -> Vertex:
        return _between(self._from, self._to, distance)

    def _distance_on_table(self, length: float) -> float:
        """How far this leg goes before the card would leave the table."""
        room = length
        for here, there, side, whole in zip(
            self._from, self._to, self._mobility.size, self._terrain.map.size, strict=True
        ):
            edge = min(max(there, side / 2), whole - side / 2)
            if edge != there and here != there:
                room = min(room, max(0, length * (edge - here) / (there - here)))
        return room


def _between(start: Vertex, end: Vertex, distance: float) -> Vertex:
    length = math.dist(start, end)
    if distance >= length:
        return end
    share = distance / length
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
