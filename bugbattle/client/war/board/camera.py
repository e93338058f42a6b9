"""Which part of a map is on the screen. The map is in millimeters, and the screen in the kit's units."""

import pygame

from bugbattle.client.kit.box import Box, Point

CLOSEST = 5  # units to a millimeter


class Camera:
    def __init__(self, map_size: tuple[int, int], margin: float = 14) -> None:
        self.map_size = map_size
        self.margin = margin  # how much may show beyond the table's edge
        self.box = Box(0, 0, *map_size)
        self.scale = 1.0  # pixels to a unit
        self.zoom = 1.0  # units to a millimeter
        self.center: Point = (0, 0)  # the point of the map in the middle of the box
        # The pixel of the map's corner. It is an integer, so that pieces do not jitter during a pan.
        self.origin = 0, 0
        self.fit()

    def frame(self, box: Box, scale: float = 1) -> None:
        """Set the box that shows the map, before each frame. The zoom is kept relative to `widest`."""
        if (box, scale) != (self.box, self.scale):
            closeness = self.zoom / self.widest
            self.box, self.scale = box, scale
            self._set_zoom(closeness * self.widest)
            self.center_on(self.center)

    @property
    def widest(self) -> float:
        """The zoom at which the whole map just fits."""
        room = self.box.inset(self.margin)
        return max(1e-3, min(room.w / self.map_size[0], room.h / self.map_size[1]))

    @property
    def shows_all(self) -> bool:
        return self.zoom <= self.widest * 1.001

    @property
    def pixels_per_mm(self) -> float:
        return self.zoom * self.scale

    @property
    def viewport(self) -> pygame.Rect:
        """The box in pixels."""
        return pygame.Rect([round(side * self.scale) for side in self.box])

    @property
    def visible(self) -> Box:
        """The millimeters in view."""
        return Box(*self.to_map(self.box.at(0, 0)), self.box.w / self.zoom, self.box.h / self.zoom)

    def to_screen(self, point: Point) -> Point:
        x, y = self.origin
        return x / self.scale + point[0] * self.zoom, y / self.scale + point[1] * self.zoom

    def to_pixels(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.pixels_per_mm, y + point[1] * self.pixels_per_mm

    def to_map(self, point: Point) -> Point:
        x, y = self.origin
        return (point[0] - x / self.scale) / self.zoom, (point[1] - y / self.scale) / self.zoom

    def card(self, center: Point, size: Point) -> Box:
        """Where an upright card of the map is on the screen."""
        return Box.around(self.to_screen(center), size[0] * self.zoom, size[1] * self.zoom)

    def fit(self) -> None:
        self.zoom = self.widest
        self.center_on(self.center)

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom in or out, keeping what is under a point of the screen there."""
        middle, before = self.box.center, self.zoom
        x, y = about or middle
        self._set_zoom(before * factor)
        change = 1 / before - 1 / self.zoom
        self.center_on((self.center[0] + (x - middle[0]) * change, self.center[1] + (y - middle[1]) * change))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the table this far across the screen."""
        self.center_on((self.center[0] - dx / self.zoom, self.center[1] - dy / self.zoom))

    def center_on(self, point: Point) -> None:
        """Bring a point of the map as near to the middle as the table's edges allow."""
        room = self.box.inset(self.margin)
        x, y = (
            whole / 2 if 2 * half >= whole else max(half, min(at, whole - half))
            for at, whole, half in zip(
                point, self.map_size, (room.w / 2 / self.zoom, room.h / 2 / self.zoom), strict=True
            )
        )
        self.center, (left, top) = (x, y), self.box.center
        self.origin = round((left - x * self.zoom) * self.scale), round((top - y * self.zoom) * self.scale)

    def _set_zoom(self, zoom: float) -> None:
        self.zoom = max(self.widest, min(zoom, CLOSEST))
