"""Shaded areas of the table: where a bug can get to, and where enemies can strike."""

import math
from collections.abc import Sequence
from itertools import pairwise

import contourpy
import numpy as np
import pygame

from bugbattle.client.kit.theme import CREAM
from bugbattle.client.war.board import Camera
from bugbattle.war.analysis.steering import routes
from bugbattle.war.geometry.contact import GAP
from bugbattle.war.model.state import Bug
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
        # (ring, whether it is a hole). Wider ones come first, so that an island in a hole is drawn after it.
        rings = [
            (np.asarray(points)[start:end], start > 0)
            for points, starts in zip(outlines, offsets, strict=True)
            for start, end in pairwise(np.asarray(starts))
        ]
        self._rings = sorted(rings, key=lambda ring: -np.ptp(ring[0][:, 0]))
        self._drawn: tuple[object, pygame.Surface, pygame.Rect] | None = None

    @classmethod
    def of_reach(cls, rules: WarRules, bug: Bug, line: str) -> "Shade":
        cell = max(2, rules.mobilities[bug.kind].reach / _CELLS_A_REACH)
        return cls(routes(rules, bug).area(cell), (255, 244, 200, 74), line)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        view = (camera.origin, camera.pixels_per_mm, camera.box)
        if self._rings and not (self._drawn and self._drawn[0] == view):
            self._drawn = (view, *self._paint(camera))
        if self._drawn:
            surface.blit(*self._drawn[1:])

    def _paint(self, camera: Camera) -> tuple[pygame.Surface, pygame.Rect]:
        rings = [ring * camera.pixels_per_mm + camera.origin for ring, _ in self._rings]
        everything = np.concatenate(rings)
        bounds = (
            pygame.Rect(*everything.min(axis=0), *np.ptp(everything, axis=0))
            .inflate(20, 20)
            .clip(camera.viewport)
        )
        layer = pygame.Surface(bounds.size, pygame.SRCALPHA)
        for ring, (_, hole) in zip(rings, self._rings, strict=True):
            pygame.draw.polygon(
                layer, (*self._fill[:3], 0) if hole else self._fill, (ring - bounds.topleft).tolist()
            )
        width = max(2, round(3.2 * camera.scale))
        for ring in rings:
            points = _evenly_spaced(ring - bounds.topleft, _DASH * camera.scale).tolist()
            for index, (start, end) in enumerate(pairwise(points)):
                pygame.draw.aaline(layer, CREAM if index % 2 else self._line, start, end, width)
        return layer, bounds


class ThreatSearch:
    """Finds where these bugs can strike next turn."""

    def __init__(self, rules: WarRules, bugs: Sequence[Bug]) -> None:
        self.bugs = bugs
        self.shade: Shade | None = None
        self._rules = rules
        self._todo = list({(bug.kind, bug.x, bug.y, bug.level): bug for bug in bugs}.values())
        self._cell = max(6, max(rules.setup.map.size) // 300)
        self._left = np.full([side // self._cell + 2 for side in rules.setup.map.size], -float(self._cell))

    def run(self) -> Shade:
        """It may be interrupted after any bug, and called again."""
        while self._todo:
            self._add(self._todo[-1])
            self._todo.pop()
            may_pause()
        self.shade = Shade(Area(self._left, (0, 0), self._cell), (217, 60, 40, 70), "#b3261e")
        return self.shade

    def _add(self, bug: Bug) -> None:
        area = routes(self._rules, bug).area(self._cell)
        # A bug strikes whatever it touches: about a card's width beyond where it can get to.
        spread = [round((side + GAP) / self._cell) for side in bug.size]
        left = np.pad(area.left, [(cells, cells) for cells in spread], constant_values=-self._cell)
        for axis, cells in enumerate(spread):
            left = np.max([np.roll(left, shift, axis) for shift in range(-cells, cells + 1)], axis=0)
        x, y = (round(corner / self._cell) - cells for corner, cells in zip(area.corner, spread, strict=True))
        window = self._left[max(x, 0) : x + left.shape[0], max(y, 0) : y + left.shape[1]]
        np.maximum(window, left[max(-x, 0) :, max(-y, 0) :][: window.shape[0], : window.shape[1]], out=window)


def _evenly_spaced(ring: Floats, spacing: float) -> Floats:
    along = np.concatenate([[0], np.hypot(*np.diff(ring, axis=0).T).cumsum()])
    highlights = np.linspace(0, along[-1], 2 * max(2, round(along[-1] / spacing / 2)) + 1)
    return np.column_stack([np.interp(highlights, along, ring[:, axis]) for axis in (0, 1)])
