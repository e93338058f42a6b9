"""The small labels that give obstacles' heights."""

import functools
from typing import NamedTuple

import numpy as np
import shapely
from pygame import Rect, Surface

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, Weight, mix
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.relief import TABLE, Relief, Solid, facing
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import roomiest
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.mapping.props import GAP
from bugbattle.war.mapping.stacking import GAP_THRESHOLD
from bugbattle.war.model.maps import points_of

_SMALLEST = 44  # units across, below which a label would hide its obstacle
_CLEARANCE = (75, 34)  # millimeters from a site, in the plane


class HeightLabels:
    """Each label is placed when it first comes into view."""

    def __init__(self, relief: Relief) -> None:
        self._relief = relief
        self._spans = np.ptp(relief.extents.reshape(-1, 2, 2), axis=1).max(axis=1)
        self._order = np.argsort(-self._spans, kind="stable").tolist()  # a large obstacle's label wins
        self._place = functools.cache(self._find_place)
        self._drawn: tuple[object, list[tuple[Surface, Rect]]] | None = None

    def draw(self, surface: Surface, camera: Camera) -> None:
        if not (self._drawn and self._drawn[0] == camera.placement):
            self._drawn = camera.placement, self._lay_out(camera)
        surface.blits(self._drawn[1], doreturn=False)

    def _lay_out(self, camera: Camera) -> list[tuple[Surface, Rect]]:
        (left, top), scale, view = camera.origin, camera.pixels_per_mm, camera.viewport
        pictures, taken = [], list[Rect]()
        for index in self._order:
            if self._spans[index] * camera.zoom < _SMALLEST:
                break
            solid = self._relief.solids[index]
            if (at := self._place(index)) and view.collidepoint(center := (left + at[0] * scale, top + at[1] * scale)):
                size = camera.scale * (1 if camera.zoom > 0.7 else 0.88)
                picture = _picture(solid.height, solid.obstacle.unstable, size)
                if (rect := picture.get_rect(center=center)).collidelist(taken) < 0:
                    taken.append(rect)
                    pictures.append(picture)
        return list(zip(pictures, taken, strict=True))

    @functools.cached_property
    def _sites(self) -> list[Vertex]:
        relief = self._relief
        points = (points_of(relief.map[part])[0] for part in relief.map.parts("places", "starts"))
        return [relief.projection.to_plane(*at, relief.level_at(*at)) for at in points]

    def _find_place(self, index: int) -> Vertex | None:
        """At the foot of the solid's own front wall, where its top shows, and clear of sites."""
        relief, solid = self._relief, self._relief.solids[index]
        unremarkable = abs(solid.height) <= LIP and not solid.obstacle.unstable
        if solid.obstacle.look == TABLE or unremarkable or solid.area.is_empty:
            return None
        if solid.height < 0:
            return relief.projection.to_plane(*roomiest(solid.area))
        view = relief.projection
        run = max(facing(solid.area, (0, 1)), key=lambda run: max(y for _, y in run))
        points = shapely.line_interpolate_point(shapely.LineString(run), [0.5, 0.2, 0.8], normalized=True)
        for x, y in shapely.get_coordinates(points).tolist():
            edge = view.to_plane(x, y - 2, solid.height)
            at = edge[0], edge[1] + max(13, view.rise * (solid.height - solid.rest))
            if not self._hides_site(at) and relief.spot_at(edge).level == solid.height:
                return at
        return None

    def _hides_site(self, at: Vertex) -> bool:
        return any(abs(at[0] - x) < _CLEARANCE[0] and abs(at[1] - y) < _CLEARANCE[1] for x, y in self._sites)


@cached_picture(megabytes=4)
def _picture(height: int, unstable: bool, scale: float) -> Surface:
    if height <= -GAP_THRESHOLD and unstable:
        words, icon, fill = GAP.title, "down", mix(INK, CREAM, 0.14)
    elif unstable:
        words = msg("{length} mm", length=height) if height else msg("Unstable")
        icon, fill = "wobble", mix(NOTICE, INK, 0.25)
    else:
        words = msg("{length} mm", length=abs(height))
        icon, fill = "up" if height > 0 else "down", mix(INK, CREAM, 0.08)
    size = 12.5
    canvas = Canvas.blank(Canvas.blank(1, 1, scale).measure(words, size, Weight.BLACK) + 31, 20, scale)
    canvas.rounded(canvas.box, fill, 10)
    canvas.icon(icon, (13, 10), 13, CREAM)
    canvas.text(words, canvas.box.cut_left(22)[1], size, CREAM, Weight.BLACK)
    canvas.surface.set_alpha(232)
    return canvas.surface
