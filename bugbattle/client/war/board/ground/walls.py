"""The walls of a solid that face the viewer, as SVG in the plane."""

import functools
import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.theme import INK, SHADOW, WHITE, mix
from bugbattle.client.war.board.ground.patches import LINE, drawing, path, ring
from bugbattle.client.war.board.looks import LOOKS, Look, TableSurface
from bugbattle.client.war.board.relief import SKIRT, TABLE, Solid, facing, strip, swept
from bugbattle.engine.system.files import asset
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, frame_of, turned
from bugbattle.war.geometry.projection import Projection
from bugbattle.war.geometry.walk import LIP

DARK = "#171d1f"

_EDGE, _APRON = 24, 56  # millimeters down to the underside of a table's top, and of the board below it
_LEG = 46
_FADE_STEPS = 12
_FLAT_WALL = 36  # millimeters: on an outline of many corners, a shorter edge is taken for part of a curve
_FEW_CORNERS = 8
_MOTIF = 0.6  # how much of a round prop's width its picture takes
_CORNER = math.radians(35)

Run = list[Vertex]


class Wall(NamedTuple):
    body: str
    shown: BaseGeometry  # the part of `body` that nothing painted earlier hides


class Walls(NamedTuple):
    each: list[Wall]
    lines: str


@functools.lru_cache(maxsize=1024)
def walls_of(
    solid: Solid, fronts: tuple[Solid, ...], view: Projection, look: Look, table: TableSurface
) -> Walls:
    """`fronts` are painted before this solid, and may stand in front of it."""
    painter = _Painter(solid, view)
    rows = facing(solid.area, view.toward_viewer(1)) if solid.height > solid.bottom else ()
    runs = sorted(map(_straightened, rows), key=lambda run: min(y for _, y in run))
    walls, lines = [], ""
    for run in runs:
        inked = seen = painter.shown(run, (*fronts, solid) if len(runs) > 1 else fronts)
        if solid.obstacle.look != TABLE:
            body = painter.prop_walls(run, look)
        elif not (body := painter.lining(run)):
            body, inked = painter.table_walls(run, table), seen.intersection(painter.band(run, 0, -_EDGE))
        corners = shapely.MultiLineString(list(painter.corners(run))).intersection(inked)
        lines += path(inked, "") + "".join(_line(part) for part in shapely.get_parts(corners))
        walls.append(Wall(body, seen))
    ink = f'<g fill="none" stroke="{look.edge or INK}" stroke-width="{LINE}">{lines}</g>'
    if motif := painter.motif(runs, look):  # it may reach across a handle, from one wall to the next
        bodies, parts = zip(*walls, strict=True)
        walls = [Wall("".join(bodies) + motif, shapely.union_all(parts))]
    return Walls(walls, ink)


class _Painter:
    def __init__(self, solid: Solid, view: Projection) -> None:
        self._solid, self._view = solid, view
        # Where its side picture ends. A thin thing, such as a carpet, hangs over the edge that it lies on.
        self._foot = solid.rest if solid.height - solid.rest > LIP else solid.bottom

    def band(self, run: Run, top: float, bottom: float) -> BaseGeometry:
        return strip([self._view.to_plane(x, y, top) for x, y in run], (0, self._view.rise * (top - bottom)))

    def shown(self, run: Run, fronts: tuple[Solid, ...]) -> BaseGeometry:
        solid, view = self._solid, self._view
        ahead, hidden = strip(run, view.toward_viewer(solid.height - solid.bottom)), []
        for other in fronts:
            # Shrinking drops the slivers that are left where the two share an edge.
            part = other.area.intersection(ahead).buffer(-0.01, join_style="mitre")
            lowest = solid.bottom if other.obstacle.look == TABLE else other.bottom
            hidden.append(swept(view.shape(part, other.height), (0, view.rise * (other.height - lowest))))
        whole = self.band(run, solid.height, solid.bottom)
        return whole.difference(shapely.union_all(hidden).buffer(0.05, join_style="mitre"))

    def corners(self, run: Run) -> Iterator[tuple[Vertex, Vertex]]:
        for a, b, c in zip(run, run[1:], run[2:], strict=False):
            if abs(_turn(a, b, c)) > _CORNER:
                yield self._view.to_plane(*b, self._solid.height), self._view.to_plane(*b, self._solid.bottom)

    def prop_walls(self, run: Run, look: Look) -> str:
        solid = self._solid
        body = self._fill(run, solid.height, solid.bottom, mix(look.sides[-1][1], SHADOW, 0.25))
        for end, color in reversed(look.sides):
            body += self._fill(run, solid.height, solid.height - end * (solid.height - self._foot), color)
        for right, left in self._flat_walls(run):
            body += self._picture(left, right, end=self._is_end(left, right))
        return body + self._shading(run, solid.bottom)

    def motif(self, runs: list[Run], look: Look) -> str:
        """A round prop has its side picture once, in the middle of its body as the viewer sees it."""
        obstacle, view = self._solid.obstacle, self._view
        if not runs or obstacle.look not in LOOKS or any(map(self._flat_walls, runs)):
            return ""
        frame = frame_of(obstacle)

        def on_handle(edge: tuple[Vertex, Vertex]) -> bool:
            return look.length < 1 and max(frame.locate(at)[0] for at in edge) > 2 * look.length - 0.97

        edges = [edge for run in runs for edge in pairwise(run)]
        body = sorted((view.to_plane(*at)[0], at[1]) for edge in edges if not on_handle(edge) for at in edge)
        if len(body) < 12:
            return ""
        across, forward = zip(*body, strict=True)
        middle, half = (across[0] + across[-1]) / 2, _MOTIF * (across[-1] - across[0]) / 2
        left, right = (
            view.to_map((x, view.depth * float(np.interp(x, across, forward))))
            for x in (middle - half, middle + half)
        )
        picture, (dx, dy) = self._picture(left, right, end=False), view.toward_viewer(1)
        (x, y), (tip_x, tip_y) = frame.center, frame.at(1, 0)
        if (tip_x - x) * dx + (tip_y - y) * dy > 0:  # the handle is in front of it
            for run in runs:
                for is_handle, row in groupby(pairwise(run), on_handle):
                    if is_handle:
                        picture += self.prop_walls(
                            list(dict.fromkeys(at for edge in row for at in edge)), look
                        )
        return picture

    def lining(self, run: Run) -> str:
        """A prop that is sunk into the table, such as a basin, gives the table's wall its own color."""
        middle = shapely.LineString(run).interpolate(0.5, normalized=True)
        for cut in reversed(self._solid.cuts):
            if cut.look in LOOKS and cut.height < -LIP and area_of(cut).boundary.distance(middle) < 1.5:
                return self._fill(run, 0, cut.height, LOOKS[cut.look].top) + self._shading(run, cut.height)
        return ""

    def table_walls(self, run: Run, table: TableSurface) -> str:
        body, step = "", (SKIRT - _EDGE) / _FADE_STEPS
        for count in range(1, _FADE_STEPS + 1):
            body += self._fill(run, 0, -_EDGE - count * step, DARK, 0.2)
        outlines = shapely.get_exterior_ring(shapely.get_parts(self._solid.area))
        outside = shapely.dwithin(outlines, shapely.Point(run[0]), 0.1).any()  # a hole has no legs
        for leg in _legs(run) if table.legs and outside else ():
            for count in range(_FADE_STEPS):
                top, color = -_EDGE - count * step, mix(table.edge, DARK, 0.3 + 0.6 * count / _FADE_STEPS)
                body += self._fill(leg, top, top - step, color, min(1, 2 - 2 * count / _FADE_STEPS))
        body += self._fill(run, 0, -_APRON, mix(table.edge, DARK, 0.45)) + self._fill(
            run, 0, -_EDGE, table.edge
        )
        return body + self._shading(run, -_APRON)

    def _fill(self, run: Run, top: float, bottom: float, color: str, opacity: float = 1) -> str:
        corners = [self._view.to_plane(*at, z) for row, z in ((run, top), (run[::-1], bottom)) for at in row]
        return f'<path d="{ring(corners)}" fill="{color}" opacity="{opacity:.2f}"/>'

    def _shading(self, run: Run, bottom: float) -> str:
        """The light comes from the left: a wall is the darker, the more it faces right."""
        body = ""
        for a, b in pairwise(run):
            shade = 0.08 + 0.3 * (b[1] - a[1]) / math.dist(a, b)
            body += self._fill([a, b], self._solid.height, bottom, SHADOW if shade > 0 else WHITE, abs(shade))
        return body

    def _flat_walls(self, run: Run) -> list[tuple[Vertex, Vertex]]:
        obstacle = self._solid.obstacle
        shortest = LIP if len(obstacle.outline) <= _FEW_CORNERS else _FLAT_WALL
        return [edge for edge in pairwise(run) if math.dist(*edge) >= shortest and obstacle.look in LOOKS]

    def _is_end(self, a: Vertex, b: Vertex) -> bool:
        """Whether a wall runs along the prop's shorter side."""
        frame = frame_of(self._solid.obstacle)
        along, across = turned((b[0] - a[0], b[1] - a[1]), -frame.angle)
        return frame.size[abs(across) > abs(along)] < 0.85 * max(frame.size)

    def _picture(self, left: Vertex, right: Vertex, *, end: bool) -> str:
        """The prop's side picture, stretched over a wall."""
        solid, view = self._solid, self._view
        if solid.height <= self._foot or not (name := _side_art(solid.obstacle.look, end=end)):
            return ""
        picture, (w, h) = drawing(name)
        (x, y), (far_x, far_y) = (view.to_plane(*at, solid.height) for at in (left, right))
        down = view.rise * (solid.height - self._foot) / h
        return f'<g transform="matrix({(far_x - x) / w} {(far_y - y) / w} 0 {down} {x} {y})">{picture}</g>'


def _straightened(run: Run) -> Run:
    """Without the points that a neighbor leaves along a straight wall."""
    return [(x, y) for x, y in shapely.LineString(run).simplify(0.01).coords]


@functools.lru_cache(maxsize=256)
def _side_art(look: str, *, end: bool) -> str | None:
    """A prop may have a picture for its long walls, and another for its short ones."""
    names = [f"{look}-end"] * end + [look]
    return next((f"sides/{name}" for name in names if asset("art", "sides", f"{name}.svg").exists()), None)


def _legs(run: Run) -> Iterator[Run]:
    """A stretch of wall near each end of each long edge."""
    for a, b in pairwise(run):
        if (length := math.dist(a, b)) > 6 * _LEG:
            for start in (14, length - 14 - _LEG):
                shares = start / length, (start + _LEG) / length
                yield [(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share) for share in shares]


def _turn(a: Vertex, b: Vertex, c: Vertex) -> float:
    return math.remainder(
        math.atan2(c[1] - b[1], c[0] - b[0]) - math.atan2(b[1] - a[1], b[0] - a[0]), math.tau
    )


def _line(part: BaseGeometry) -> str:
    return f'<path d="{ring(shapely.get_coordinates(part).tolist())}"/>' if part.length else ""
