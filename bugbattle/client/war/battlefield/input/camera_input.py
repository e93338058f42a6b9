"""Looking at the table: panning, zooming, following the action, and the free ruler."""

import math

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.war.battlefield.path import Point3, toward
from bugbattle.client.war.board import Camera
from bugbattle.war.model.maps import Map

_READABLE_ZOOM = 0.6  # units per millimeter
_NOTCH = 1.25  # the zoom factor of one notch of the wheel
_DRAG_DISTANCE = 6  # units: a press that moves further is a drag
_EDGE = 70  # units: what is nearer to the panels is nearly out of view
_PANS = {Input.PAN_LEFT: (1, 0), Input.PAN_RIGHT: (-1, 0), Input.PAN_UP: (0, 1), Input.PAN_DOWN: (0, -1)}
_ZOOMS = {Input.ZOOM_IN: 1, Input.ZOOM_OUT: -1}


class CameraInput:
    def __init__(self, map_: Map) -> None:
        self.camera = Camera(map_, margin=8, headroom=60)
        self.held = False  # the player has moved the view, so it does not follow the action
        self.measuring = False
        self.ruler: tuple[Point, Point] | None = None
        self.dragging = False
        self._pressed_at: Point | None = None
        self._destination: Point | None = None  # the point of the plane that the camera is moving to
        self._to_approach: Point | None = None
        self._cut_from: Point | None = None

    def frame(self, box: Box, scale: float, clear: Box) -> None:
        """Say where the table is shown, before each drawing."""
        self.camera.frame(box, scale, clear)
        if self._to_approach:
            self.approach(self._to_approach)
            self._to_approach = None

    def toggle_ruler(self) -> None:
        self.measuring, self.ruler = not self.measuring, None

    def fit(self) -> None:
        self.camera.fit()
        self.held = False

    def zoom(self, notches: float, about: Point | None = None) -> None:
        self.camera.zoom_by(_NOTCH**notches, about)

    def zoom_by_hand(self, notches: float, about: Point | None = None) -> None:
        self.zoom(notches, about)
        self._take_hold()

    def pinch(self, about: Point, moved: Point, spread: float) -> None:
        self._pressed_at, self.dragging = None, False
        self.camera.pan(*moved)
        self.camera.zoom_by(spread, about)
        self._take_hold()

    def look(self, drag: Point) -> None:
        self._take_hold()
        self.camera.pan(*drag)

    def approach(self, point: Point) -> None:
        """Center on a point, zooming in if the pieces are too small to read."""
        self.camera.zoom_by(max(1, _READABLE_ZOOM / self.camera.zoom))
        self.camera.center_on(point, self.camera.relief.level_at(*point))

    def approach_in_next_frame(self, point: Point) -> None:
        """A new screen has no layout yet, so the zoom cannot be chosen before it is drawn."""
        self._to_approach = point

    def follow(self, point: Point3) -> None:
        """Keep the action in view, unless the player has taken hold of the camera."""
        if not self.held and not self._cut_from:
            self._pan_to(point)

    def cut_to(self, point: Point3 | None) -> None:
        """Bring a close-up's subject into view at once, and end any drag."""
        camera, self._pressed_at, self.dragging, self._destination = self.camera, None, False, None
        if point and not self._well_in_view(point):
            self._cut_from = self._cut_from or camera.center
            camera.center_on(point[:2], point[2])

    def cut_back(self) -> None:
        """After a close-up, a held camera returns to where the player had put it."""
        if self._cut_from and self.held:
            self.camera.move_to(self._cut_from)
        self._cut_from = None

    def show(self, point: Point) -> None:
        """Bring a point that the player has asked for into view."""
        self._pan_to((*point, self.camera.relief.level_at(*point)))

    def show_both(self, one: Point, other: Point) -> None:
        """Center between them, if either is out of view."""
        relief = self.camera.relief
        ends = [(*point, relief.level_at(*point)) for point in (one, other)]
        if not (self.dragging or all(map(self._well_in_view, ends))):
            first, last = (relief.projection.to_plane(*end) for end in ends)
            self._destination = toward(first, last, 0.5)

    def zoom_to_fit(self, length: float) -> float:
        """The closest zoom at which both ends of a move this long can be well in view."""
        return max(1, min(self.camera.clear.inset(_EDGE)[2:])) / max(1, length)

    def update(self, seconds: float, instant: bool) -> bool:
        """Returns whether the view moved."""
        if self._destination is None or not seconds:
            return False
        before = self.camera.center
        self.camera.move_to(toward(before, self._destination, 1 if instant else 1 - math.exp(-7 * seconds)))
        if math.dist(before, self.camera.center) < 0.5:
            self._destination = None
        return True

    def handle(self, event: pygame.Event, pointer: Point) -> bool:
        """Returns whether the event was about the view. A plain click is not."""
        match event.type:
            case pygame.MOUSEWHEEL if self.camera.box.holds(pointer):
                self.zoom_by_hand(event.y, pointer)
            case pygame.MOUSEBUTTONDOWN if self.camera.box.holds(pointer):
                self._pressed_at, self.dragging = pointer, False
            case pygame.MOUSEMOTION if self._pressed_at and any(event.buttons):
                self._drag(self._pressed_at, pointer, ruler=self.measuring and bool(event.buttons[0]))
            case pygame.MOUSEBUTTONUP:
                clicked = self._pressed_at is not None and not self.dragging
                self._pressed_at, self.dragging = None, False
                return not clicked
            case pygame.KEYDOWN if pan := inputs.pick(event, _PANS):
                self._take_hold()
                self.camera.pan(*(60 * way for way in pan))
            case pygame.KEYDOWN if notches := inputs.pick(event, _ZOOMS):
                self.zoom_by_hand(notches)
            case _:
                return False
        return True

    def _drag(self, start: Point, pointer: Point, *, ruler: bool) -> None:
        self.dragging = self.dragging or math.dist(start, pointer) > _DRAG_DISTANCE
        if ruler:
            first, last = map(self.camera.spot_at, (start, pointer))
            self.ruler = (first.x, first.y), (last.x, last.y)
        elif self.dragging:
            self.camera.pan(pointer[0] - start[0], pointer[1] - start[1])
            self._pressed_at = pointer
            self._take_hold()

    def _well_in_view(self, point: Point3) -> bool:
        return self.camera.clear.inset(_EDGE).holds(self.camera.to_screen(point[:2], point[2]))

    def _take_hold(self) -> None:
        self.held, self._destination = True, None

    def _pan_to(self, point: Point3) -> None:
        """Smoothly, if it is out of view or nearly so."""
        camera = self.camera
        if not self._well_in_view(point) and not self.dragging:
            self._destination = camera.relief.projection.to_plane(*point)
