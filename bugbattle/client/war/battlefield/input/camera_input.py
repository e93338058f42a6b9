"""Looking at the table: panning, zooming, following the action, and the free ruler."""

import math

import pygame

from bugbattle.client.kit import inputs
from bugbattle.client.kit.box import Point
from bugbattle.client.kit.inputs import Input
from bugbattle.client.war.battlefield.scene import toward
from bugbattle.client.war.board import Camera

COMFORTABLE = 0.6  # units to a millimeter, at which pieces can be read

_NOTCH = 1.25
_SLOP = 6  # a press that strays further than this is a drag
_PANS = {Input.PAN_LEFT: (1, 0), Input.PAN_RIGHT: (-1, 0), Input.PAN_UP: (0, 1), Input.PAN_DOWN: (0, -1)}
_ZOOMS = {Input.ZOOM_IN: 1, Input.ZOOM_OUT: -1}


class CameraInput:
    def __init__(self, map_size: tuple[int, int]) -> None:
        self.camera = Camera(map_size)
        self.measuring = False
        self.ruler: tuple[Point, Point] | None = None
        self.dragging = False
        self._pressed: Point | None = None
        self._heading: Point | None = None

    def toggle_ruler(self) -> None:
        self.measuring, self.ruler = not self.measuring, None

    def zoom(self, notches: float, about: Point | None = None) -> None:
        self.camera.zoom_by(_NOTCH**notches, about)

    def approach(self, point: Point) -> None:
        """Start on a part of a table that is too large to read whole."""
        self.camera.zoom_by(max(1, COMFORTABLE / self.camera.zoom))
        self.camera.center_on(point)

    def follow(self, point: Point) -> None:
        """Glide to a point that is out of view or nearly so."""
        if not self.camera.box.inset(70).holds(self.camera.to_screen(point)) and not self.dragging:
            self._heading = point

    def update(self, seconds: float, instant: bool) -> bool:
        """Returns whether the view moved."""
        if self._heading is None or not seconds:
            return False
        before = self.camera.center
        self.camera.center_on(toward(before, self._heading, 1 if instant else 1 - math.exp(-7 * seconds)))
        if math.dist(before, self.camera.center) < 0.5:
            self._heading = None
        return True

    def handle(self, event: pygame.Event, pointer: Point) -> bool:
        """Returns whether the event was about the view. A plain click is not."""
        match event.type:
            case pygame.MOUSEWHEEL if self.camera.box.holds(pointer):
                self.zoom(event.y, pointer)
            case pygame.MOUSEBUTTONDOWN if self.camera.box.holds(pointer):
                self._pressed, self.dragging = pointer, False
            case pygame.MOUSEMOTION if self._pressed and any(event.buttons):
                self._drag(self._pressed, pointer, ruler=self.measuring and bool(event.buttons[0]))
            case pygame.MOUSEBUTTONUP:
                clicked = self._pressed is not None and not self.dragging
                self._pressed, self.dragging = None, False
                return not clicked
            case pygame.KEYDOWN if pan := inputs.pick(event, _PANS):
                self._heading = None
                self.camera.pan(*(60 * way for way in pan))
            case pygame.KEYDOWN if notches := inputs.pick(event, _ZOOMS):
                self.zoom(notches)
            case _:
                return False
        return True

    def _drag(self, start: Point, pointer: Point, *, ruler: bool) -> None:
        self.dragging = self.dragging or math.dist(start, pointer) > _SLOP
        if ruler:
            self.ruler = self.camera.to_map(start), self.camera.to_map(pointer)
        elif self.dragging:
            self.camera.pan(pointer[0] - start[0], pointer[1] - start[1])
            self._pressed, self._heading = pointer, None
