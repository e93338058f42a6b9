"""The ground of a map, cut into the convex cells that pymunk needs."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from bugbattle.war.model.maps import Map

Vertex = tuple[float, float]

SLIVER = 1e-7  # clipping can leave polygons thinner than this, which would act as invisible walls


class Footing(NamedTuple):
    """The ground under a card. A card over several kinds of ground rests on the greatest."""

    level: int
    unstable: bool


BARE = Footing(0, False)


class Cell(NamedTuple):
    corners: list[Vertex]
    footing: Footing


def cells(map_: Map) -> list[Cell]:
    """Convex pieces of the visible obstacles. Where a card overlaps none of them, it is on the bare table."""
    cutter = cutter_for(map_)
    for _ in cutter.steps():
        pass
    return [cell for index in range(len(map_.obstacles)) for cell in cutter.done[index]]


class Cutter:
    """Cuts a map an obstacle at a time. If two threads cut the same one, they get the same cells."""

    def __init__(self, map_: Map) -> None:
        self._map, self._table = map_, shapely.box(0, 0, *map_.size)
        self._outlines = [Polygon(obstacle.outline) for obstacle in map_.obstacles]
        self._tree = shapely.STRtree(self._outlines)
        self.done: dict[int, list[Cell]] = {}

    def steps(self) -> Iterator[None]:
        """Those that are left."""
        for index in range(len(self._outlines)):
            if index not in self.done:
                self.done[index] = [
                    Cell(corners, footing)
                    for area, footing in self._areas(index)
                    for corners in _convex_pieces(area)
                ]
                yield

    def _areas(self, index: int) -> Iterator[tuple[BaseGeometry, Footing]]:
        table, outlines = self._table, self._outlines
        obstacle, outline = self._map.obstacles[index], outlines[index]
        near = [int(other) for other in self._tree.query(outline.buffer(2).envelope)]
        later = shapely.union_all([outlines[other] for other in near if other > index])
        yield outline.difference(later).intersection(table), Footing(obstacle.height, obstacle.unstable)
        if obstacle.height < 0:
            # The bare table only matters where it holds a card up over a hole: its rim is enough.
            rim = outline.buffer(1, join_style="mitre", mitre_limit=2)
            yield rim.difference(shapely.union_all([outlines[i] for i in near])).intersection(table), BARE


cutter_for = functools.lru_cache(maxsize=16)(Cutter)


def _convex_pieces(area: BaseGeometry) -> Iterator[list[Vertex]]:
    for part in shapely.get_parts(area):
        if not isinstance(part, Polygon) or _is_sliver(part):
            continue
        if part.convex_hull.area - part.area < SLIVER:
            yield _ring(part)
        else:
            triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(part))
            yield from _merged([_ring(triangle) for triangle in triangles if not _is_sliver(triangle)])


def _is_sliver(polygon: Polygon) -> bool:
    return polygon.area <= SLIVER * polygon.length


def _ring(polygon: Polygon) -> list[Vertex]:
    """Counter-clockwise, and not closed."""
    ring = [(x, y) for x, y in polygon.exterior.coords[:-1]]
    return ring if polygon.exterior.is_ccw else ring[::-1]


def _merged(triangles: list[list[Vertex]]) -> list[list[Vertex]]:
    """Join neighbors while the result stays convex (Hertel-Mehlhorn): fewer cells make queries quicker."""
    pieces = dict(enumerate(triangles))
    owner = {edge: index for index, piece in pieces.items() for edge in _edges(piece)}
    for a, b in list(owner):
        if (a, b) not in owner or (b, a) not in owner:
            continue
        kept, taken = owner[a, b], owner[b, a]
        one, other = _starting_at(pieces[kept], b), _starting_at(pieces[taken], a)  # b ... a, and a ... b
        if _turns_left(one[-2], a, other[1]) and _turns_left(other[-2], b, one[1]):
            del owner[a, b], owner[b, a], pieces[taken]
            pieces[kept] = one + other[1:-1]
            owner.update(dict.fromkeys(_edges(pieces[kept]), kept))
    return list(pieces.values())


def _edges(ring: list[Vertex]) -> Iterator[tuple[Vertex, Vertex]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def _starting_at(ring: list[Vertex], first: Vertex) -> list[Vertex]:
    at = ring.index(first)
    return ring[at:] + ring[:at]


def _turns_left(a: Vertex, b: Vertex, c: Vertex) -> bool:
    return (b[0] - a[0]) * (c[1] - b[1]) >= (b[1] - a[1]) * (c[0] - b[0])
