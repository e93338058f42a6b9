"""Shaded areas of the table: where a bug can get to, and where enemies can strike."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import contourpy
import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.canvas import Canvas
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
_MARGIN = 200  # units around the view that are painted too, for a pan to uncover


class _Layer(NamedTuple):
    scales: tuple[float, float]  # the camera's pixels to a millimeter and to a unit
    covers: pygame.Rect  # pixels of the plane, of which the picture has those that are shaded
    picture: pygame.Surface
    place: pygame.Rect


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
        self.lies_on: Relief | None = None
        self._draping: tuple[Relief, Iterator[None]] | None = None
        # In the plane: the rings to fill, each with whether it is a hole, and the pieces of the outline.
        self._rings: list[tuple[Floats, bool]] = []
        self._lines: list[Floats] = []
        self._layer: _Layer | None = None

    @classmethod
    def of_reach(cls, rules: WarRules, bug: Bug, line: str) -> "Shade":
        cell = max(2, rules.mobilities[bug.kind].reach / _CELLS_A_REACH)
        return cls(routes(rules, bug).area(cell), (255, 244, 200, 74), line)

    def lay_on(self, relief: Relief) -> "Shade":
        """It shows only on a relief that it lies on. This may be interrupted, and called again."""
        if not (self._draping and self._draping[0] is relief):
            self._draping, self.lies_on = (relief, self._drape(relief)), None
        for _ in self._draping[1]:
            may_pause()
        return self

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if self.lies_on is not camera.relief or not self._rings:
            return
        view = camera.viewport.move(-camera.origin[0], -camera.origin[1])
        layer, scales = self._layer, (camera.pixels_per_mm, camera.scale)
        same_zoom = layer and layer.scales == scales
        if not (layer and same_zoom and layer.covers.contains(view)):
            spare = 2 * _MARGIN * camera.scale if same_zoom else 0  # the next frame may zoom on
            covers = view.inflate(spare, spare)
            layer = self._layer = _Layer(scales, covers, *self._paint(camera, covers))
        canvas.blit(layer.picture, layer.place.move(camera.origin).topleft)

    def _drape(self, relief: Relief) -> Iterator[None]:
        tops, edges = list[BaseGeometry](), list[BaseGeometry]()
        for shape, parts in ((self.shape, tops), (self.shape.boundary, edges)):
            for part in relief.draped(shape):
                parts += shapely.get_parts(part).tolist()
                yield
        # Wider ones come first, so that an island in a hole is drawn after it.
        self._rings = [
            (shapely.get_coordinates(ring), number > 0)
            for polygon in sorted(tops, key=lambda polygon: -polygon.envelope.area)
            for number, ring in enumerate(shapely.get_rings(polygon))
        ]
        self._lines = [shapely.get_coordinates(line) for line in edges if line.length]
        self.lies_on, self._layer = relief, None

    def _paint(self, camera: Camera, within: pygame.Rect) -> tuple[pygame.Surface, pygame.Rect]:
        rings, lines, scale = self._rings, self._lines, camera.pixels_per_mm
        everything = np.concatenate([ring for ring, _ in rings]) * scale
        bounds = (
            pygame.Rect(*everything.min(axis=0), *np.ptp(everything, axis=0)).inflate(20, 20).clip(within)
        )
        layer, shift = pygame.Surface(bounds.size, pygame.SRCALPHA), np.negative(bounds.topleft)
        for ring, hole in rings:
            corners = np.floor(ring * scale) + shift  # pygame would round those left of the layer up
            pygame.draw.polygon(layer, (*self._fill[:3], 0) if hole else self._fill, corners.tolist())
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
