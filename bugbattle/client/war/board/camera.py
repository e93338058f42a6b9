"""Which part of a map is on the screen. The map is in millimeters, and the screen in the kit's units."""

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.war.board.relief import relief_of
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.contact import Card
from bugbattle.war.geometry.projection import FLAT, TILTED
from bugbattle.war.model.maps import Map
from bugbattle.war.model.state import Stop

CLOSEST = 5  # units to a millimeter


class Camera:
    def __init__(self, map_: Map, margin: float = 14, headroom: float = 0) -> None:
        self.relief = relief_of(map_, TILTED)
        self.margin = margin  # how much may show beyond the table's edge
        self._headroom = headroom  # millimeters above the highest top, for those who stand on it
        self.bounds = self._whole()  # in the plane: how far the camera can go
        self.box = self.clear = Box(0, 0, *map_.size)
        self.scale = 1.0  # pixels to a unit
        self.zoom = 1.0  # units to a millimeter
        self.center: Point = (0, 0)  # the point of the plane in the middle of `clear`
        # The pixel of the plane's origin. It is an integer, so that pieces do not jitter during a pan.
        self.origin = 0, 0
        self.fit()

    def frame(self, box: Box, scale: float = 1, clear: Box | None = None) -> None:
        """Set the box that shows the map, and the part of it that no panel covers, before each frame.

        The zoom is kept relative to `widest`.
        """
        if (box, scale, clear or box) != (self.box, self.scale, self.clear):
            closeness = self.zoom / self.widest
            self.box, self.scale, self.clear = box, scale, clear or box
            self._set_zoom(closeness * self.widest)
            self.move_to(self.center)

    def show(self, map_: Map) -> None:
        """Change to an edited map. The view stays still, unless the table has another size."""
        resized, self.relief = map_.size != self.relief.map.size, relief_of(map_, self.relief.projection)
        if resized:
            self.fit()

    @property
    def flat(self) -> bool:
        return self.relief.projection == FLAT

    def toggle_flat(self) -> None:
        middle, closeness = self.to_map(self.clear.center), self.zoom / self.widest
        self.relief = relief_of(self.relief.map, TILTED if self.flat else FLAT)
        self.bounds = self._whole()
        self._set_zoom(closeness * self.widest)
        self.center_on(middle)

    @property
    def widest(self) -> float:
        """The zoom at which the whole map just fits."""
        room = self.clear.inset(self.margin)
        return max(1e-3, min(room.w / self.bounds.w, room.h / self.bounds.h))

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
    def placement(self) -> object:
        """Changes whenever a point of the map comes to lie on another pixel."""
        return self.origin, self.pixels_per_mm, self.box, self.relief

    def to_screen(self, point: Point, z: float = 0) -> Point:
        (x, y), (across, down) = self.origin, self.relief.projection.to_plane(*point, z)
        return x / self.scale + across * self.zoom, y / self.scale + down * self.zoom

    def center_of(self, card: Card | Stop) -> Point:
        return self.to_screen((card.x, card.y), card.level)

    def on_ground(self, point: Point) -> Point:
        """Where the ground at a point of the map is on the screen."""
        return self.to_screen(point, self.relief.level_at(*point))

    def to_map(self, point: Point, z: float = 0) -> Point:
        """The point of the map that would show here, if it were at this height."""
        return self.relief.projection.to_map(self._to_plane(point), z)

    def spot_at(self, point: Point) -> Spot:
        """The top or the wall that does show here."""
        return self.relief.spot_at(self._to_plane(point))

    def fit(self) -> None:
        self.bounds = self._whole()
        self.zoom = self.widest
        self.move_to(self.center)

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom in or out, keeping what is under a point of the screen there."""
        middle, before = self.clear.center, self.zoom
        x, y = about or middle
        self.bounds = self._whole()
        self._set_zoom(before * factor)
        change = 1 / before - 1 / self.zoom
        self.move_to((self.center[0] + (x - middle[0]) * change, self.center[1] + (y - middle[1]) * change))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the table this far across the screen."""
        self.move_to((self.center[0] - dx / self.zoom, self.center[1] - dy / self.zoom))

    def center_on(self, point: Point, z: float = 0) -> None:
        self.move_to(self.relief.projection.to_plane(*point, z))

    def move_to(self, point: Point) -> None:
        """Bring a point of the plane as near to the middle as the table's edges allow."""
        room, bounds = self.clear.inset(self.margin), self.bounds
        x, y = (
            start + whole / 2 if 2 * half >= whole else max(start + half, min(at, start + whole - half))
            for at, start, whole, half in zip(
                point, bounds[:2], bounds[2:], (room.w / 2 / self.zoom, room.h / 2 / self.zoom), strict=True
            )
        )
        self.center, (left, top) = (x, y), self.clear.center
        self.origin = round((left - x * self.zoom) * self.scale), round((top - y * self.zoom) * self.scale)

    def _whole(self) -> Box:
        (x, y, w, h), above = self.relief.bounds, self._headroom * self.relief.projection.rise
        return Box(x, y - above, w, h + above)

    def _to_plane(self, point: Point) -> Point:
        x, y = self.origin
        return (point[0] - x / self.scale) / self.zoom, (point[1] - y / self.scale) / self.zoom

    def _set_zoom(self, zoom: float) -> None:
        self.zoom = max(self.widest, min(zoom, CLOSEST))
