"""The ground under a card of one size, queried through pymunk.

Every cell is grown by the card's rectangle (a Minkowski sum), so the card becomes a point, and a leg becomes
a segment query.

Exact ties are common on whole-number maps, and pymunk's rounding errors differ between machines. So nothing
is decided by a tie: the card is shrunk by `EPSILON`, so that ground which only meets its edge does not count,
and distances less than half of `EPSILON` apart are treated as equal.
"""

import functools
import math
from itertools import pairwise
from typing import NamedTuple

import pymunk

from bugbattle.war.geometry.cells import BARE, Cell, Footing, Vertex, cells
from bugbattle.war.model.maps import Map

EPSILON = 1e-5
# Unequal, or a diagonal through a corner would hit pymunk's two edges exactly at their ends, and miss both.
_SHRINK = (EPSILON, EPSILON * math.sqrt(2))
_EVERYTHING = pymunk.ShapeFilter()


class Stretch(NamedTuple):
    """A part of a leg with one footing, from `near` to `far` millimeters along it."""

    near: float
    far: float
    footing: Footing


class Terrain:
    def __init__(self, map_: Map, size: tuple[int, int]) -> None:
        self.map = map_
        self.size = size
        self._space = pymunk.Space()
        self._cells: dict[pymunk.Shape | None, Cell] = {}
        self.grown: list[Cell] = []
        self.footing = functools.lru_cache(maxsize=4096)(self._footing)  # moves end on the same few spots
        card = _corners(size[0] / 2 - _SHRINK[0], size[1] / 2 - _SHRINK[1])
        for cell in cells(map_):
            spread = [(x + dx, y + dy) for x, y in cell.corners for dx, dy in card]
            shape = pymunk.Poly(self._space.static_body, spread)  # Poly takes the hull
            self._space.add(shape)
            self._cells[shape] = cell
            self.grown.append(Cell([(x, y) for x, y in shape.get_vertices()], cell.footing))

    def cells_under(self, x: float, y: float) -> list[Cell]:
        return [self._cells[hit.shape] for hit in self._space.point_query((x, y), 0, _EVERYTHING)]

    def _footing(self, x: float, y: float) -> Footing:
        return max((cell.footing for cell in self.cells_under(x, y)), default=BARE)

    def stands(self, x: int, y: int) -> int | None:
        """The card's level here, if it can stand here."""
        level, unstable = self.footing(x, y)
        return None if unstable or not self.map.holds(x, y, self.size) else level

    def profile(self, start: Vertex, end: Vertex) -> list[Stretch]:
        """The footings along a leg, in order."""
        length = math.dist(start, end)
        if length < EPSILON:
            return [Stretch(0, length, self.footing(*start))]
        crossed = [
            (
                hit.alpha * length,
                _exit_fraction(hit.shape, start, end) * length,
                self._cells[hit.shape].footing,
            )
            for hit in self._space.segment_query(start, end, 0, _EVERYTHING)
        ]
        cuts = [0.0]
        for cut in sorted(cut for near, far, _ in crossed for cut in (near, far)):
            if cuts[-1] + EPSILON / 2 < cut < length - EPSILON / 2:
                cuts.append(cut)
        stretches: list[Stretch] = []
        for near, far in pairwise([*cuts, length]):
            middle = (near + far) / 2
            footing = max((under for a, b, under in crossed if a < middle < b), default=BARE)
            if stretches and stretches[-1].footing == footing:
                near = stretches.pop().near
            stretches.append(Stretch(near, far, footing))
        return stretches


@functools.lru_cache(maxsize=64)
def terrain_for(map_: Map, size: tuple[int, int]) -> Terrain:
    return Terrain(map_, size)


def distance_to_rectangle(start: Vertex, end: Vertex, center: Vertex, size: tuple[int, int]) -> float | None:
    """How far along a leg it first meets a rectangle, if it does."""
    start, end = ((x - center[0], y - center[1]) for x, y in (start, end))
    hit = _box(size).segment_query(start, end)
    return hit.alpha * math.dist(start, end) if hit else None


@functools.lru_cache(maxsize=256)
def _box(size: tuple[int, int]) -> pymunk.Poly:
    # Grown by less than the card is shrunk: on the very edge of a drop, the drop comes first.
    box = pymunk.Poly(None, _corners(size[0] / 2 + _SHRINK[0] / 4, size[1] / 2 + _SHRINK[1] / 4))
    box.update(pymunk.Transform.identity())
    return box


def _exit_fraction(shape: pymunk.Shape | None, start: Vertex, end: Vertex) -> float:
    """The fraction of a leg at which it leaves a shape, found by querying the leg in reverse."""
    back = shape.segment_query(end, start) if shape else None
    return 1 - back.alpha if back else 0


def _corners(dx: float, dy: float) -> list[Vertex]:
    return [(-dx, -dy), (dx, -dy), (dx, dy), (-dx, dy)]
