"""The dialog that turns a photo into a table: mark its corners, and say how large it really is."""

import math
from collections.abc import Callable
from functools import partial

import pygame
import shapely
from msgspec.structs import replace
from PIL import Image
from pygame import Surface

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import NOTICE, PAPER, SUN, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.ground.surfaces import to_surface
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.client.war.editor.pen import Pen
from bugbattle.engine.messages import Text, msg
from bugbattle.war.geometry.outlines import Frame
from bugbattle.war.mapping import photos
from bugbattle.war.mapping.edits import BLANK
from bugbattle.war.model.maps import MAX_SIDE, MIN_SIDE

_CORNER_IDS = ("Top left", "Top right", "Bottom right", "Bottom left")  # untranslated: never shown
_SIDES = (MIN_SIDE, MAX_SIDE)


class PhotoDialog(Dialog):
    def __init__(
        self, window: Window, picture: Image.Image, width: int, use: Callable[[str, tuple[int, int]], None]
    ) -> None:
        super().__init__(window)
        self._picture, self._use = picture, use
        self._form = Form(self)
        self._camera = Camera(replace(BLANK, size=picture.size), margin=18)  # a millimeter is a pixel
        self._camera.toggle_flat()
        self._corners = Frame.around([(0, 0), picture.size]).corners
        self._width = width
        self._depth: int | None = None  # until it is typed, it follows from the corners
        self._shown: Surface | None = None

    @property
    def _size(self) -> tuple[int, int]:
        a, b, c, d = self._corners
        shape = (math.dist(a, d) + math.dist(b, c)) / max(1, math.dist(a, b) + math.dist(d, c))
        return self._width, self._depth or max(MIN_SIDE, min(round(self._width * shape), MAX_SIDE))

    @property
    def _refusal(self) -> Text | None:
        table = shapely.Polygon(self._corners)
        convex = table.exterior.is_ccw and table.is_valid and len(table.convex_hull.boundary.coords) == 5
        return (
            None if convex else msg("The four corners must go round the table without crossing or caving in.")
        )

    def draw(self, ui: Ui) -> None:
        side, area = self.frame(ui, msg("Mark your table"), 1120, 620).cut_right(300, gap=20)
        self._draw_photo(ui, area)
        column, (width, depth) = Column(side), self._size
        column.heading(ui, msg("1. Its corners"))
        column.note(
            ui, msg("Drag the dots to the corners of the table. A photo taken at a slant is straightened.")
        )
        column.heading(ui, msg("2. Its real size"))
        self._form.number(
            ui, msg("Left to right"), column.row(), width, _SIDES, partial(setattr, self, "_width")
        )
        self._form.number(
            ui, msg("Top to bottom"), column.row(), depth, _SIDES, partial(setattr, self, "_depth")
        )
        column.note(ui, msg("For a photo taken at a slant, measure both."))
        column.heading(ui, msg("3. Trace it"))
        column.note(ui, msg("Next, draw over the things on the table, and give each its height."))
        column.note(
            ui, msg("The map keeps only the marked part, and nothing about where or when it was taken.")
        )
        ui.button(
            msg("Use the photo"),
            side.place(side.w, 56, down=1),
            self._finish,
            primary=True,
            refusal=self._refusal,
        )
        self._form.commit_if_left()

    def _draw_photo(self, ui: Ui, area: Box) -> None:
        camera = self._camera
        camera.frame(area, ui.scale)
        ui.rounded(area, PAPER, 16)
        size = ui.rect(Box(0, 0, *(side * camera.zoom for side in self._picture.size))).size
        if not self._shown or self._shown.size != size:
            self._shown = pygame.transform.smoothscale(to_surface(self._picture).convert(), size)
        ui.surface.blit(self._shown, camera.origin)
        pen = Pen(ui, camera)
        pen.line(self._corners, 0, NOTICE if self._refusal else SUN, closed=True, width=3)
        for index, (id_, corner) in enumerate(zip(_CORNER_IDS, self._corners, strict=True)):
            box = Box.around(camera.to_screen(corner), 40)
            active = ui.add(Control(id_, box, point=partial(self._move, index), focusable=False))
            pen.handle(corner, 0, 24, WHITE if active else SUN)

    def _move(self, index: int, at: Point) -> None:
        (x, y), (width, height) = self._camera.to_map(at), self._picture.size
        self._corners[index] = max(0, min(x, width)), max(0, min(y, height))

    def _finish(self) -> None:
        self.close()
        self._use(photos.encode(photos.straighten(self._picture, self._corners, self._size)), self._size)
