"""A map as solids seen from one side: what hides what, and what lies under the pointer."""

import functools
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.box import Box
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, tree_of
from bugbattle.war.geometry.projection import Projection
from bugbattle.war.mapping.stacking import GAP_THRESHOLD, supports
from bugbattle.war.model.maps import Map, Obstacle

# The look of the solid that stands for the bare table. It is longer than any that a file can give.
TABLE = "the bare table itself, which no obstacle can be"  # untranslated: an id
SKIRT = 300  # millimeters of the table's own walls that are drawn, fading into the dark


class Solid(NamedTuple):
    """A prism. The ground at any point is the highest solid there."""

    obstacle: Obstacle
    cuts: tuple[Obstacle, ...]  # later and lower ones, which are the ground where they overlap it
    rest: int  # the level that it stands on
    bottom: int  # how far down its walls reach
    table: tuple[int, int]

    @property
    def height(self) -> int:
        return self.obstacle.height

    @property
    def area(self) -> BaseGeometry:
        return _area(self.obstacle, self.cuts, self.table)

    @property
    def is_void(self) -> bool:
        """A gap has no floor to draw."""
        return self.obstacle.unstable and self.height <= -GAP_THRESHOLD


class Relief:
    def __init__(self, map_: Map, projection: Projection) -> None:
        self.map, self.projection = map_, projection
        self.solids = _solids(map_)  # lowest first, which is the order in which to paint them
        self._tree = shapely.STRtree([area_of(solid.obstacle) for solid in self.solids])
        self.top = max(solid.height for solid in self.solids)
        self.lowest = min(-SKIRT, self.solids[0].height)
        self.cover = functools.lru_cache(maxsize=512)(self._cover)

    @functools.cached_property
    def extents(self) -> NDArray[np.float64]:
        """For each solid: left, top, right and bottom on the map."""
        return np.clip(shapely.bounds(self._tree.geometries), 0, self.map.size * 2)

    @functools.cached_property
    def bounds(self) -> Box:
        """What a view of the whole map must show, in the plane: every top, and the table's edge."""
        view, (left, top, right, bottom) = self.projection, self.extents.T
        heights = np.array([-40 if solid.is_void else solid.height for solid in self.solids])
        x, y = (left - view.shear * bottom).min(), (view.depth * top - view.rise * heights).min()
        far_x, far_y = (right - view.shear * top).max(), view.to_plane(0, self.map.size[1], -40)[1]
        return Box(*map(float, (x, y, far_x - x, far_y - y)))

    def near(self, area: BaseGeometry) -> list[Solid]:
        """The solids that may meet an area, lowest first."""
        return [self.solids[index] for index in sorted(self._tree.query(area, "intersects").tolist())]

    def level_at(self, x: float, y: float) -> int:
        under = (s.height for s in self.near(shapely.Point(x, y)) if shapely.intersects_xy(s.area, x, y))
        return max(under, default=0)

    def spot_at(self, point: Vertex) -> Spot:
        """The top or the wall that shows at a point of the plane. Beside the table, the table's level."""
        z, solid = self.struck(point)
        x, y = self.projection.to_map(point, z)
        return Spot(x, y, round(z), _outward(solid.area, x, y) if solid and z < solid.height else None)

    def struck(self, point: Vertex) -> tuple[float, Solid | None]:
        """The solid that shows at a point of the plane, and the height at which it is seen there."""
        view = self.projection
        if not view.rise:
            under = [s for s in self.near(shapely.Point(point)) if shapely.intersects_xy(s.area, *point)]
            return (under[-1].height, under[-1]) if under else (0, None)
        sight = shapely.LineString([view.to_map(point, z) for z in (self.top + 1, self.lowest - 1)])
        nearest: tuple[float, Solid | None] = 0, None
        # A smoothed outline may bulge.
        near = [self.solids[index] for index in sorted(self._tree.query(sight, "dwithin", 1).tolist())]
        near = [solid for solid in near if not solid.is_void]
        cuts = shapely.intersection(sight, np.array([solid.area for solid in near], object))
        parts, owners = shapely.get_parts(cuts, return_index=True)
        for owner, (_, back, _, front) in zip(owners.tolist(), shapely.bounds(parts).tolist(), strict=True):
            if math.isnan(back):  # the part is empty
                continue
            low, high = ((view.depth * y - point[1]) / view.rise for y in (back, front))
            z = min(high, (solid := near[owner]).height)
            if z >= max(low, solid.bottom) - 1e-6 and (nearest[1] is None or z >= nearest[0]):
                nearest = z, solid
        return nearest

    def shown_top(self, solid: Solid) -> BaseGeometry:
        """What higher solids leave of a top, in the plane."""
        return self.projection.shape(
            solid.area.difference(self.hidden(solid.area, solid.height)), solid.height
        )

    def hidden(self, area: BaseGeometry, level: float) -> BaseGeometry:
        """What higher solids cover or hide of the map around an area, at one level."""
        view = self.projection
        ahead = swept(area.envelope, view.toward_viewer(max(0, self.top - level)))
        behind = []
        for solid in self.near(ahead):
            if solid.height > level:
                # A thing may span a hole, and then hides nothing right under itself.
                foot = level if solid.obstacle.look == TABLE else max(level, solid.bottom)
                base = translate(solid.area, *view.toward_viewer(level - foot))
                behind.append(swept(base, view.toward_viewer(foot - solid.height)))
        return shapely.union_all(behind)

    def draped(self, shape: BaseGeometry) -> list[BaseGeometry]:
        """The parts of a shape on the map that show, each on its top, in the plane."""
        tops = ((s, shape.intersection(s.area)) for s in self.near(shape) if not s.is_void)
        return [
            self.projection.shape(part.difference(self.hidden(part, solid.height)), solid.height)
            for solid, part in tops
            if not part.is_empty
        ]

    def _cover(self, x: float, y: float, level: float, size: tuple[int, int]) -> BaseGeometry | None:
        """The part of the plane in which solids stand in front of a card, and of whatever is on it."""
        view, (dx, dy) = self.projection, (side / 2 - 2 for side in size)
        if level >= self.top or not view.rise:
            return None
        ahead = swept(shapely.box(x - dx, y - dy, x + dx, y + dy), view.toward_viewer(self.top - level))
        wide, pictures = ahead.buffer(50, quad_segs=1).intersection(shapely.box(-1e6, y - dy, 1e6, 1e6)), []
        for solid in self.near(ahead):
            if solid.height > level + 10 and solid.area.intersects(ahead):
                top = view.shape(solid.area.intersection(wide), solid.height)
                pictures.append(swept(top, (0, view.rise * (solid.height - level))))
        return shapely.union_all(pictures) if pictures else None


@functools.lru_cache(maxsize=8)
def relief_of(map_: Map, projection: Projection) -> Relief:
    return Relief(map_, projection)


def facing(area: BaseGeometry, way: Vertex) -> Iterator[list[Vertex]]:
    """Each unbroken row of edges whose outer side faces this way, as its corners."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(_polygons(area)))):
        runs: list[list[Vertex]] = []
        for a, b in pairwise(map(tuple, shapely.get_coordinates(ring).tolist())):
            if (b[1] - a[1]) * way[0] - (b[0] - a[0]) * way[1] > 1e-6:
                if runs and runs[-1][-1] == a:
                    runs[-1].append(b)
                else:
                    runs.append([a, b])
        if len(runs) > 1 and runs[-1][-1] == runs[0][0]:
            runs[0] = runs.pop()[:-1] + runs[0]
        yield from runs


def strip(run: list[Vertex], offset: Vertex) -> BaseGeometry:
    """What a row of edges passes over when it is moved by an offset that they all face."""
    return shapely.Polygon([*run, *((x + offset[0], y + offset[1]) for x, y in reversed(run))]).buffer(0)


def swept(area: BaseGeometry, offset: Vertex) -> BaseGeometry:
    """What an area passes over when it is moved."""
    if area.is_empty or not any(offset):
        return area
    if area.convex_hull.area - area.area <= 1e-3 * area.area:
        return shapely.GeometryCollection([area, translate(area, *offset)]).convex_hull
    return shapely.union_all([area, *(strip(run, offset) for run in facing(area, offset))])


def _polygons(area: BaseGeometry) -> BaseGeometry:
    """Clipping can leave lines and points beside the polygons."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])


def _outward(area: BaseGeometry, x: float, y: float) -> Vertex:
    """The direction in which the wall at this point faces."""
    edges = (pair for run in facing(area, (0.01, 1)) for pair in pairwise(run))
    sides = (pair for run in facing(area, (1, 0.01)) for pair in pairwise(run))
    a, b = min((*edges, *sides), key=lambda edge: shapely.LineString(edge).distance(shapely.Point(x, y)))
    return (b[1] - a[1]) / math.dist(a, b), (a[0] - b[0]) / math.dist(a, b)


def _solids(map_: Map) -> list[Solid]:
    obstacles, (width, depth) = map_.obstacles, map_.size
    cuts: list[list[Obstacle]] = [[] for _ in obstacles]
    beside = [0] * len(
        obstacles
    )  # the lowest ground at which its walls may end, apart from holes that it spans
    tree = tree_of(obstacles)
    for one, other in sorted(zip(*tree.query(tree.geometries, "intersects").tolist(), strict=True)):
        if (height := obstacles[other].height) < obstacles[one].height:
            cuts[one] += [obstacles[other]] * (other > one)
            if other > one or height >= 0 or obstacles[one].height < 0:
                beside[one] = min(beside[one], max(height, -SKIRT))
    holes = tuple(obstacle for obstacle in obstacles if obstacle.height < 0)
    table = Obstacle(((0, 0), (width, 0), (width, depth), (0, depth)), 0, look=TABLE)
    solids = [Solid(table, holes, -SKIRT, -SKIRT, map_.size)]
    for obstacle, cut, rest, bottom in zip(obstacles, cuts, supports(map_), beside, strict=True):
        lowest = min(bottom, rest, obstacle.height - 20 * (obstacle.height < 0))
        solids.append(Solid(obstacle, tuple(cut), min(rest, obstacle.height), lowest, map_.size))
    return sorted(solids, key=lambda solid: solid.height)


@functools.lru_cache(maxsize=4096)
def _area(obstacle: Obstacle, cuts: tuple[Obstacle, ...], table: tuple[int, int]) -> BaseGeometry:
    area = _smooth(obstacle).intersection(shapely.box(0, 0, *table))
    return _polygons(area.difference(shapely.union_all([_smooth(cut) for cut in cuts])) if cuts else area)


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
