"""The walls of a solid that face the viewer, as SVG in the plane."""

import functools
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.theme import INK, SHADOW, WHITE, mix
from bugbattle.client.war.board.ground.patches import LINE, drawing, path, ring
from bugbattle.client.war.board.looks import LOOKS, Look, TableSurface
from bugbattle.client.war.board.projection import Projection
from bugbattle.client.war.board.relief import SKIRT, TABLE, Solid, facing, strip, swept
from bugbattle.engine.files import asset
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of

DARK = "#171d1f"

_EDGE, _APRON = 24, 56  # millimeters down to the underside of a table's top, and of the board below it
_LEG = 46
_FADE_STEPS = 12
_FLAT_WALL = 36  # millimeters: a shorter edge is taken for part of a curve
_CORNER = math.radians(35)

Run = list[Vertex]


class Walls(NamedTuple):
    body: str
    mask: str  # the part of `body` that no lower solid hides
    lines: str


@functools.lru_cache(maxsize=1024)
def walls_of(solid: Solid, fronts: tuple[Solid, ...], view: Projection, look: Look, table: TableSurface) -> Walls:
    """`fronts` are painted before this solid, and may stand in front of it."""
    painter = _Painter(solid, view)
    runs = list(facing(solid.area, view.toward_viewer(1))) if solid.height > solid.bottom else []
    body, lines, shown = "", "", []
    for run in sorted(runs, key=lambda run: min(y for _, y in run)):
        seen = painter.shown(run, (*fronts, solid) if len(runs) > 1 else fronts)
        if solid.obstacle.look == TABLE:
            body += painter.table_walls(run, table)
            inked = seen.intersection(painter.band(run, 0, -_EDGE))
        else:
            body += painter.prop_walls(run, look)
            inked = seen
        corners = shapely.MultiLineString(list(painter.corners(run))).intersection(inked)
        lines += path(inked, "") + "".join(_line(part) for part in shapely.get_parts(corners))
        shown.append(seen)
    ink = f'<g fill="none" stroke="{look.edge or INK}" stroke-width="{LINE}">{lines}</g>'
    return Walls(body, "".join(path(seen, 'fill="#ffffff"') for seen in shown), ink if lines else "")


class _Painter:
    def __init__(self, solid: Solid, view: Projection) -> None:
        self._solid, self._view = solid, view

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
        body = self._fill(run, solid.height, solid.bottom, mix(look.sides[-1][1], SHADOW, 0.55))
        for end, color in reversed(look.sides):
            body += self._fill(run, solid.height, solid.height - end * (solid.height - solid.rest), color)
        return body + self._pictures(run) + self._shading(run, solid.bottom)

    def table_walls(self, run: Run, table: TableSurface) -> str:
        body, step = "", (SKIRT - _EDGE) / _FADE_STEPS
        for count in range(1, _FADE_STEPS + 1):
            body += self._fill(run, 0, -_EDGE - count * step, DARK, 0.2)
        for leg in _legs(run) if table.legs else ():
            for count in range(_FADE_STEPS):
                top, color = -_EDGE - count * step, mix(table.edge, DARK, 0.3 + 0.6 * count / _FADE_STEPS)
                body += self._fill(leg, top, top - step, color, min(1, 2 - 2 * count / _FADE_STEPS))
        body += self._fill(run, 0, -_APRON, mix(table.edge, DARK, 0.45)) + self._fill(run, 0, -_EDGE, table.edge)
        for cut in self._solid.cuts:  # a prop that is sunk into the table, such as a basin, has its own walls
            if cut.look in LOOKS and area_of(cut).distance(shapely.Point(run[len(run) // 2])) < 1.5:
                body += self._fill(run, 0, cut.height, LOOKS[cut.look].sides[0][1])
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

    def _pictures(self, run: Run) -> str:
        """A prop's side picture, stretched over each flat wall. A curved wall has it once, in front."""
        solid, view = self._solid, self._view
        if solid.obstacle.look not in LOOKS or solid.height <= solid.rest:
            return ""
        walls = [(b, a) for a, b in pairwise(run) if math.dist(a, b) >= _FLAT_WALL]
        if not walls and len(run) > 6:
            (x, y), half = max(run, key=lambda at: at[1]), 0.3 * (max(run)[0] - min(run)[0])
            walls = [((x - half, y - half / 6), (x + half, y - half / 6))]
        longest, body = max((math.dist(*wall) for wall in walls), default=0), ""
        for left, right in walls:
            if name := _side_art(solid.obstacle.look, end=math.dist(left, right) < 0.85 * longest):
                picture, (w, h) = drawing(name)
                (x, y), (far_x, far_y) = (view.to_plane(*at, solid.height) for at in (left, right))
                down = view.rise * (solid.height - solid.rest) / h
                body += f'<g transform="matrix({(far_x - x) / w} {(far_y - y) / w} 0 {down} {x} {y})">{picture}</g>'
        return body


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
    return math.remainder(math.atan2(c[1] - b[1], c[0] - b[0]) - math.atan2(b[1] - a[1], b[0] - a[0]), math.tau)


def _line(part: BaseGeometry) -> str:
    return f'<path d="{ring(shapely.get_coordinates(part).tolist())}"/>' if part.length else ""
