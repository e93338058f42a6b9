"""Lines and handles drawn over the board, light on dark so that they show on any surface."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import INK, SUN, WHITE
from bugbattle.client.war.board import Camera
from bugbattle.client.war.editor.pointing import level_of
from bugbattle.engine.messages import Text
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.mapping.shapes import corners_of
from bugbattle.war.model.maps import Map, Part

_SMOOTH_SEGMENTS = 160  # antialiasing is slow, so later segments in a frame are drawn without it


class Pen:
    """Draws in map coordinates, at a height."""

    def __init__(self, canvas: Canvas, camera: Camera) -> None:
        self.canvas, self.camera = canvas, camera
        self._segments = 0

    def outline(self, map_: Map, part: Part, color: str = SUN, width: float = 2) -> None:
        self.line(corners_of(map_[part]), level_of(map_, part), color, closed=True, width=width)

    def line(
        self, points: Sequence[Vertex], z: float, color: str = SUN, *, closed: bool = False, width: float = 2
    ) -> None:
        on_screen, scale = (
            (self.camera.to_screen(at, z) for at in (*points, *points[:closed])),
            self.camera.scale,
        )
        pixels = [(x * scale, y * scale) for x, y in on_screen]
        self._segments += len(pixels)
        surface, thickness = self.canvas.surface, max(1, self.canvas.px(width))
        if self._segments > _SMOOTH_SEGMENTS:
            pygame.draw.lines(surface, color, False, pixels, thickness)
            return
        for ink, across in ((INK, thickness + 2), (color, thickness)):
            for start, end in pairwise(pixels):
                if part := self.camera.viewport.inflate(20, 20).clipline(start, end):
                    pygame.draw.aaline(surface, ink, *part, across)

    def handle(
        self, point: Vertex, z: float, size: float = 13, fill: str = WHITE, *, square: bool = False
    ) -> None:
        center = self.camera.to_screen(point, z)
        if square:
            self.canvas.rounded(Box.around(center, size), fill, 3, INK, 2)
        else:
            self.canvas.disc(center, size, fill, INK, 2)

    def note(self, words: Text, point: Vertex, z: float) -> None:
        """Draw a measurement above a point, kept in view."""
        x, y = self.camera.to_screen(point, z)
        room = Box.around((x, y - 34), self.canvas.measure(words, 16) + 34, 34).kept_in(self.camera.box)
        self.canvas.pill(words, room.center, 16)
