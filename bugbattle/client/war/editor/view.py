"""The board as the editor shows it: the scenery, the sites, and the marks for selection and errors."""

import functools
from collections.abc import Iterator

import numpy as np
import pygame
import shapely

from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, WHITE
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.board import Camera, Scenery
from bugbattle.client.war.board.relief import Relief, relief_of
from bugbattle.client.war.editor.carried import draw_carried
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.pen import Pen
from bugbattle.client.war.editor.pieces import draw_piece
from bugbattle.client.war.editor.pointing import level_of, pieces_from_the_back
from bugbattle.client.war.editor.reach_overlay import ReachOverlay
from bugbattle.war.mapping.fairness import ReachChart
from bugbattle.war.mapping.shapes import corners_of
from bugbattle.war.mapping.symmetry import transforms, twins
from bugbattle.war.model.maps import Map, Part

_MAX_TWINS_SHOWN = 12
_STAR_RAY = 110  # millimeters
_DOT_SPACING = 20  # units


class BoardView:
    def __init__(self, commands: EditCommands, budget: FrameBudget) -> None:
        self._commands = commands
        self._scenery = Scenery()
        self._zooming = Zooming(budget)
        self._overlay: ReachOverlay | None = None

    @property
    def opening(self) -> bool:
        return self._scenery.opening

    @property
    def unfinished(self) -> bool:
        return self._scenery.unfinished or self._zooming.rough

    def draw(self, pen: Pen, chart: ReachChart | None, parts_with_errors: list[Part]) -> bool:
        """Returns whether it should be drawn again soon."""
        canvas, camera, (map_, selection) = pen.canvas, pen.camera, self._commands.shown
        rough = self._scenery.draw(canvas, camera)
        if chart and map_ is self._commands.map:
            if (
                not self._overlay
                or self._overlay.chart is not chart
                or self._overlay.relief is not camera.relief
            ):
                self._overlay = ReachOverlay(chart, camera.relief)
            self._overlay.draw(canvas.surface, camera)
        _draw_guides(canvas, camera, self._commands.map)
        self._scenery.draw_labels(canvas, camera)
        if self._commands.preview:
            draw_carried(canvas, camera, self._commands.hidden.removed_from(map_))
        self._zooming.begin(max(0.06, camera.pixels_per_mm))
        for part in (*map_.parts("zones"), *pieces_from_the_back(map_)):
            if not self._commands.hidden.has(map_, part):
                draw_piece(pen, map_, part, self._zooming)
        for part in selection[:_MAX_TWINS_SHOWN]:
            for twin in twins(map_, part):
                pen.outline(map_, twin, WHITE, 1.5)
        for part in selection:
            pen.outline(map_, part, width=2.5)
        for part in parts_with_errors if map_ is self._commands.map else ():
            pen.outline(map_, part, NOTICE, 3)
            corner = max(corners_of(map_[part]), key=lambda corner: corner[0] - corner[1])
            badge = camera.to_screen(corner, level_of(map_, part))
            canvas.disc(badge, 24, NOTICE, INK, 2)
            canvas.icon("cross", badge, 14, WHITE)
        return rough or self.unfinished

    def idle_work(self) -> Iterator[None]:
        return self._scenery.idle_work()


def _draw_guides(canvas: Canvas, camera: Camera, map_: Map) -> None:
    left, top = camera.to_screen((0, 0))
    for line in _guides(relief_of(map_, camera.relief.projection)):
        dots = shapely.line_interpolate_point(line, np.arange(0, line.length, _DOT_SPACING / camera.zoom))
        for x, y in (shapely.get_coordinates(dots) * camera.zoom + (left, top)).tolist():
            if camera.box.holds((x, y)):
                canvas.disc((x, y), 6, CREAM, INK, 1)


@functools.lru_cache(maxsize=2)
def _guides(relief: Relief) -> list[shapely.LineString]:
    """In the plane: the mirror lines, or a star at the middle that everything turns about."""
    middle, moves = pygame.Vector2(relief.map.size) / 2, transforms(relief.map)
    ways = [transform.degrees / 2 + half for transform in moves if transform.flip for half in (0, 180)]
    reach = max(relief.map.size) if ways else _STAR_RAY
    if moves and not ways:
        ways = [0, *(transform.degrees for transform in moves)]
    rays = (
        shapely.LineString([(*middle,), (*middle + pygame.Vector2(0, -reach).rotate(way),)]) for way in ways
    )
    return [
        part
        for ray in rays
        for shown in relief.draped(ray)
        for part in shapely.get_parts(shown)
        if part.length
    ]
