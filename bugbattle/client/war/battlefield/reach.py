"""Shaded areas of the table: where a bug can get to, and where enemies can strike."""

import math
from collections.abc import Sequence
from itertools import pairwise

import contourpy
import numpy as np
import pygame
import shapely

from bugbattle.client.kit.theme import CREAM
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.relief import Relief
from bugbattle.war.analysis.steering import routes
from bugbattle.war.analysis.threats import DangerZone
from bugbattle.war.model.state import Battle, Bug
from bugbattle.war.routing.contours import Floats
from bugbattle.war.routing.routes import Area
from bugbattle.war.routing.time_slice import may_pause
from bugbattle.war.rules.rules import WarRules

_CELLS_A_REACH = 45
_DASH = 9  # units


class Shade:
    """An outlined area that can be drawn at any zoom."""

    def __init__(self, area: Area, fill: tuple[int, int, int, int], line: str) -> None:
        self._fill, self._line = fill, line
        xs, ys = (
            corner + area.cell * np.arange(n) for corner, n in zip(area.corner, area.left.shape, strict=True)
        )
        tracer = contourpy.contour_generator(xs, ys, area.left.T, fill_type="OuterOffset")
        outlines, offsets = tracer.filled(0, math.inf)[:2]
        rings = (
            np.split(np.asarray(points), np.asarray(starts)[1:-1])
            for points, starts in zip(outlines, offsets, strict=True)
        )
        polygons = [shapely.Polygon(outer, holes).buffer(0) for outer, *holes in rings]
        self.shape = shapely.union_all(polygons).simplify(area.cell / 8)  # on the map
        self._draped: tuple[Relief, list[tuple[Floats, bool]], list[Floats]] | None = None
        self._drawn: tuple[object, pygame.Surface, pygame.Rect] | None = None

    @classmethod
    def of_reach(cls, rules: WarRules, bug: Bug, line: str) -> "Shade":
        cell = max(2, rules.mobilities[bug.kind].reach / _CELLS_A_REACH)
        return cls(routes(rules, bug).area(cell), (255, 244, 200, 74), line)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        if not self._drape(camera.relief)[0]:
            return
        if not (self._drawn and self._drawn[0] == camera.placement):
            self._drawn = (camera.placement, *self._paint(camera))
        surface.blit(*self._drawn[1:])

    def _drape(self, relief: Relief) -> tuple[list[tuple[Floats, bool]], list[Floats]]:
        """In the plane: the rings to fill, each with whether it is a hole, and the pieces of the outline."""
        if not (self._draped and self._draped[0] is relief):
            polygons, lines = (
                shapely.get_parts(relief.draped(each)) for each in (self.shape, self.shape.boundary)
            )
            # Wider ones come first, so that an island in a hole is drawn after it.
            rings = [
                (shapely.get_coordinates(ring), number > 0)
                for polygon in sorted(polygons, key=lambda polygon: -polygon.envelope.area)
                for number, ring in enumerate(shapely.get_rings(polygon))
            ]
            self._draped = relief, rings, [shapely.get_coordinates(line) for line in lines if line.length]
        return self._draped[1:]

    def _paint(self, camera: Camera) -> tuple[pygame.Surface, pygame.Rect]:
        (rings, lines), scale = self._drape(camera.relief), camera.pixels_per_mm
        everything = np.concatenate([ring for ring, _ in rings]) * scale + camera.origin
        bounds = (
            pygame.Rect(*everything.min(axis=0), *np.ptp(everything, axis=0))
            .inflate(20, 20)
            .clip(camera.viewport)
        )
        layer, shift = (
            pygame.Surface(bounds.size, pygame.SRCALPHA),
            np.subtract(camera.origin, bounds.topleft),
        )
        for ring, hole in rings:
            pygame.draw.polygon(
                layer, (*self._fill[:3], 0) if hole else self._fill, (ring * scale + shift).tolist()
            )
        width = max(2, round(3.2 * camera.scale))
        near = layer.get_rect().inflate(6 * _DASH * camera.scale, 6 * _DASH * camera.scale)
        for line in lines:
            points = _evenly_spaced(line * scale + shift, _DASH * camera.scale).tolist()
            for index, (start, end) in enumerate(pairwise(points)):
                if near.collidepoint(start):
                    pygame.draw.aaline(layer, CREAM if index % 2 else self._line, start, end, width)
        return layer, bounds


class ThreatSearch:
    """Finds where these bugs can strike next turn."""

    def __init__(self, rules: WarRules, battle: Battle, bugs: Sequence[Bug]) -> None:
        self.bugs, self.sites = bugs, battle.sites
        self.shade: Shade | None = None
        self._danger = DangerZone(rules, battle)
        self._todo = list({(bug.owner, bug.kind, bug.x, bug.y, bug.level): bug for bug in bugs}.values())

    def run(self) -> Shade:
        """It may be interrupted after any bug, and called again."""
        while self._todo:
            self._danger.add(self._todo[-1])
            self._todo.pop()
            may_pause()
        self.shade = Shade(self._danger.area, (217, 60, 40, 70), "#b3261e")
        return self.shade


def _evenly_spaced(ring: Floats, spacing: float) -> Floats:
    along = np.concatenate([[0], np.hypot(*np.diff(ring, axis=0).T).cumsum()])
    marks = np.linspace(0, along[-1], 2 * max(1, round(along[-1] / spacing / 2)) + 1)
    return np.column_stack([np.interp(marks, along, ring[:, axis]) for axis in (0, 1)])
