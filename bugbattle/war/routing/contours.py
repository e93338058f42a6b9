"""The route finder's graph: contour lines, where a card's footing changes, and points at which to turn.

Crossing a line costs the same wherever it is crossed, so a cheapest route bends only at the lines' corners.
These turning points, and a coarse grid, form a visibility graph. numpy counts the crossings of thousands of
legs at once. The costs are estimates: `geometry.measure` measures the route that is chosen.
"""

import functools
import math
import threading
from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from bugbattle.war.geometry.cells import Footing, Vertex
from bugbattle.war.geometry.terrain import EPSILON, Terrain
from bugbattle.war.routing.time_slice import may_pause

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]

MAX_LINK = 300  # the longest leg between two turning points
SPACING = 100  # between the extra turning points on open table and along ledges, where jumps take off
BATCH = 700  # points that are looked at in one step

_FEW_PAIRS = 4000  # with fewer (leg, edge) pairs than this, testing them all is quicker than sorting
_ANGLE_TOLERANCE = 1e-6  # radians, so that rounding never hides a crossing


class LegProfiles(NamedTuple):
    """The ground along several straight legs, with one array element for each leg."""

    length: Floats
    climb: Floats  # all changes of level, added up
    step: Floats  # the largest single change of level
    peak: Floats  # the highest level beside any change of level
    unstable: Flags  # unstable ground begins or ends on the way


class Contours:
    """Get one from `contours_for`, which takes the steps that build it."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._links: dict[int, tuple[Indexes, LegProfiles]] = {}
        self._steps, self._lock = self._all_steps(terrain), threading.Lock()

    def build(self) -> Iterator[None]:
        """The steps that are left. Whoever needs the contours next, on any thread, goes on with them."""
        while True:
            with self._lock:
                try:
                    if next(self._steps, "done"):
                        return
                except BaseException:
                    self._steps = self._all_steps(self.terrain)  # or the next caller would take it for done
                    raise
            yield

    def _all_steps(self, terrain: Terrain) -> Iterator[None]:
        cells = [shapely.Polygon(cell.corners) for cell in terrain.grown]
        self._tree = shapely.STRtree(cells)
        self._ranks = np.array([2 * level + unstable for _, (level, unstable) in terrain.grown], float)
        groups: defaultdict[Footing, list[BaseGeometry]] = defaultdict(list)
        for polygon, cell in zip(cells, terrain.grown, strict=True):
            groups[cell.footing].append(polygon)
        areas = []
        for group in groups.values():
            yield
            areas.append(shapely.union_all(group, grid_size=EPSILON / 100))
        yield from self._trace(areas)
        # Where two areas meet there are corners too: between two books, or at the end of a bridge.
        pairs = list(zip(areas, groups, strict=True))
        joined = [shapely.union_all([area for area, under in pairs if under.level >= low]) for low in (0, 1)]
        yield from self._place_points(areas + joined)

    def footings(self, points: Floats) -> tuple[Floats, Flags]:
        """The level at each point, and whether it is unstable."""
        inside, cell = self._tree.query(shapely.points(points), predicate="within")
        rank = np.full(len(points), -np.inf)
        np.maximum.at(rank, inside, self._ranks[cell])
        rank[np.isinf(rank)] = 0
        return rank // 2, rank % 2 == 1

    def on_table(self, points: Floats) -> Flags:
        half = np.array(self.terrain.size) / 2
        inside = (points >= half) & (points <= np.array(self.terrain.map.size) - half)
        return np.asarray(inside.all(axis=1))

    def distances(self, point: Vertex) -> Floats:
        """The straight-line distance from a point to each turning point."""
        dx, dy = self._xs - point[0], self._ys - point[1]
        return np.asarray(np.sqrt(dx * dx + dy * dy))

    def near(self, point: Vertex, radius: float) -> Indexes:
        return np.flatnonzero(self.distances(point) <= radius)

    def around(self, point: Vertex) -> tuple[Indexes, LegProfiles]:
        """The turning points within `MAX_LINK` of a point, and the legs to them."""
        others = self.near(point, MAX_LINK)
        return others, self.profiles(point, self.points[others])

    def links(self, index: int) -> tuple[Indexes, LegProfiles]:
        """`around` for a turning point, cached."""
        if index not in self._links:
            others, (length, climb, step, peak, unstable) = self.around((self._xs[index], self._ys[index]))
            # float32 halves the memory of a crowded map's millions of links, and holds whole levels exactly.
            levels = np.array([climb, step, peak], np.float32)
            self._links[index] = others, LegProfiles(length, levels[0], levels[1], levels[2], unstable)
        return self._links[index]

    def profiles(self, start: Vertex, ends: Floats) -> LegProfiles:
        legs = ends - start
        low, high = legs.min(axis=0, initial=0) + start, legs.max(axis=0, initial=0) + start
        (left, top), (right, bottom) = self._low, self._high
        near = np.flatnonzero((right >= low[0]) & (bottom >= low[1]) & (left <= high[0]) & (top <= high[1]))
        leg, crossed = _crossings(legs, self._a[near] - start, self._b[near] - start)
        crossed = near[crossed]
        step, peak, unstable = np.zeros(len(legs)), np.full(len(legs), -np.inf), np.zeros(len(legs), bool)
        np.maximum.at(step, leg, self._rise[crossed])
        np.maximum.at(peak, leg, self._top[crossed])
        unstable[leg[self._unstable[crossed]]] = True
        climb = np.bincount(leg, self._rise[crossed], len(legs)).astype(float)
        return LegProfiles(np.hypot(*legs.T), climb, step, peak, unstable)

    def _many_footings(self, points: Floats) -> Generator[None, None, tuple[Floats, Flags]]:
        found = []
        for batch in np.array_split(points, len(points) // BATCH + 1):
            found.append(self.footings(batch))
            yield
        levels, unstable = map(np.concatenate, zip(*found, strict=True))
        return levels, unstable

    def _trace(self, areas: list[BaseGeometry]) -> Iterator[None]:
        """Cut the outlines where they cross, and keep the pieces with different footings either side."""
        outlines = shapely.union_all([area.boundary for area in areas], grid_size=EPSILON / 100)
        yield
        corners, line = shapely.get_coordinates(shapely.get_parts(outlines), return_index=True)
        joined = line[:-1] == line[1:]
        a, b = corners[:-1][joined], corners[1:][joined]
        normal = (b - a)[:, ::-1] * (1, -1) / np.hypot(*(b - a).T)[:, None]
        left, left_unstable = yield from self._many_footings((a + b) / 2 + normal * EPSILON / 4)
        right, right_unstable = yield from self._many_footings((a + b) / 2 - normal * EPSILON / 4)
        real = (left != right) | (left_unstable != right_unstable)
        self._a, self._b = a[real], b[real]
        self._low, self._high = np.minimum(a, b)[real].T.copy(), np.maximum(a, b)[real].T.copy()
        self._rise, self._top = abs(left - right)[real], np.maximum(left, right)[real]
        self._unstable = (left_unstable != right_unstable)[real]
        higher = np.sign(left - right)
        better = np.where(left_unstable == right_unstable, higher, np.where(left_unstable, -1, 1))
        self._ledge = (normal * better[:, None])[real]  # toward the stable side, or else the higher

    def _place_points(self, areas: list[BaseGeometry]) -> Iterator[None]:
        width, height = self.terrain.map.size
        spacing = max(SPACING, max(width, height) // 60)
        spots = [
            (x, y) for x in range(spacing // 2, width, spacing) for y in range(spacing // 2, height, spacing)
        ]
        for area in areas:
            yield
            spots += _beside_corners(area)
        for a, b, ledge in zip(self._a, self._b, self._ledge, strict=True):
            count = round(math.dist(a, b) / SPACING)
            spots += [tuple(np.round(a + (b - a) * (i + 0.5) / count + 1.5 * ledge)) for i in range(count)]
        yield
        points = np.unique(np.array(spots, float), axis=0)
        levels, unstable = yield from self._many_footings(points)
        usable = self.on_table(points) & ~unstable
        self.points, self.levels = points[usable], levels[usable]
        self._xs, self._ys = self.points.T.copy()


_begun = functools.lru_cache(maxsize=16)(Contours)


def building_contours(terrain: Terrain) -> Iterator[None]:
    """For getting them done ahead."""
    return _begun(terrain).build()


def contours_for(terrain: Terrain) -> Contours:
    contours = _begun(terrain)
    for _ in contours.build():
        may_pause()
    return contours


def _crossings(legs: Floats, a: Floats, b: Floats) -> tuple[Indexes, Indexes]:
    """The pairs of a leg from the origin and an edge from `a` to `b` that cross."""
    (ax, ay), (bx, by), (x, y) = a.T, b.T, legs.T
    side_start = ax * by - ay * bx

    def cross(leg: Indexes, edge: Indexes) -> Flags:
        side_a, side_b = ax[edge] * y[leg] - ay[edge] * x[leg], bx[edge] * y[leg] - by[edge] * x[leg]
        across, origin = (side_a > 0) != (side_b > 0), side_start[edge]
        return np.asarray(across & ((side_b - side_a + origin) * origin < 0))

    if len(legs) * len(a) < _FEW_PAIRS:
        leg, edge = np.nonzero(cross(np.arange(len(legs))[:, None], np.arange(len(a))))
        return leg, edge
    # An angular sweep: an edge can only cross legs that head between its ends, a slice of the sorted legs.
    headings = np.arctan2(y, x)
    order = headings.argsort()
    twice_round = np.concatenate([headings[order], headings[order] + math.tau])
    to_a, to_b = np.arctan2(ay, ax), np.arctan2(by, bx)
    begin = (np.where(side_start > 0, to_a, to_b) - _ANGLE_TOLERANCE + math.pi) % math.tau - math.pi
    span = math.pi - abs(math.pi - abs(to_a - to_b)) + 2 * _ANGLE_TOLERANCE
    first = twice_round.searchsorted(begin)
    counts = twice_round.searchsorted(begin + span) - first
    edge = np.arange(len(a)).repeat(counts)
    leg = np.tile(order, 2)[np.arange(len(edge)) + (first + counts - counts.cumsum()).repeat(counts)]
    found = cross(leg, edge)
    return leg[found], edge[found]


def _beside_corners(area: BaseGeometry) -> Iterator[tuple[int, int]]:
    """At each corner of an outline, the nearest whole point from which a route can go round it."""
    for ring in shapely.get_rings(shapely.get_parts(area.simplify(EPSILON / 10))):
        corners = [complex(x, y) for x, y in ring.coords[:-1]]
        for before, corner, after in zip(
            corners[-1:] + corners, corners, corners[1:] + corners[:1], strict=False
        ):
            back, on = ((other - corner) / abs(other - corner) for other in (before, after))
            if abs(back + on) > 1e-6:
                yield _clear_of(corner, back, on)


def _clear_of(corner: complex, back: complex, on: complex) -> tuple[int, int]:
    outward = -(back + on) / abs(back + on)
    for distance in range(8):
        spot = corner + outward * distance / 2
        spot = complex(round(spot.real), round(spot.imag))
        # Dividing by an edge's direction turns the edge onto the real axis.
        if all(((spot - corner) / edge).imag * (outward / edge).imag > 0 for edge in (back, on)):
            break
    return int(spot.real), int(spot.imag)
