"""The small labels that give obstacles' heights."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.dirty_rects import Blit
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, Weight, mix
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.ground.solids import extent, in_pixels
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
_ROOM = ((-30, 8), (30, 8), (0, 26))  # points of the plane that a label covers, from where it hangs
_LEAST_ROOM = 5  # millimeters from a label's middle to the edge of what it is on


class _Place(NamedTuple):
    x: float
    y: float
    hanging: bool = False  # the label's top is here, and not its middle


class HeightLabels:
    """Each label is placed when its obstacle first comes into view, which is idle work."""

    def __init__(self, relief: Relief) -> None:
        self._relief = relief
        self._spans = np.ptp(relief.extents.reshape(-1, 2, 2), axis=1).max(axis=1)
        self._order = np.argsort(-self._spans, kind="stable").tolist()  # a large obstacle's label wins
        self._places: dict[Solid, _Place | None] = {}
        self._drawn: tuple[object, list[Blit]] | None = None
        self._waiting: list[Solid] = []  # for a place
        self.unfinished = False  # a label was missing in the latest frame

    def take_over(self, before: "HeightLabels", touched: list[Solid]) -> None:
        """Keep the places that an edit leaves alone, since finding them all would slow each nudge down."""
        if any(solid.height < 0 for solid in touched):
            return
        view = self._relief.projection
        changes: list[BaseGeometry] = [shapely.box(*extent(solid, view)) for solid in touched]
        changes += [shapely.Point(at) for at in set(before._sites) ^ set(self._sites)]
        changed, reach = shapely.union_all(changes), 2 * _CLEARANCE[1] + _CLEARANCE[0] / 2
        for solid, place in before._places.items():
            if not shapely.dwithin(changed, shapely.box(*extent(solid, view)), reach):
                self._places[solid] = place

    def idle_work(self) -> Iterator[None]:
        while self._waiting:
            solid = self._waiting.pop(0)
            self._places[solid], self._drawn = self._find_place(solid), None
            yield

    def finish(self, camera: Camera) -> None:
        self._lay_out(camera)
        for _ in self.idle_work():
            pass

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if not (self._drawn and self._drawn[0] == camera.placement):
            self._drawn = camera.placement, self._lay_out(camera)
        self.unfinished = bool(self._waiting)
        canvas.blit_all(self._drawn[1])

    def _lay_out(self, camera: Camera) -> list[Blit]:
        (left, top), scale, view = camera.origin, camera.pixels_per_mm, camera.viewport
        blits, taken, self._waiting = list[Blit](), list[Rect](), []
        near = view.move(-left, -top)
        for index in self._order:
            if self._spans[index] * camera.zoom < _SMALLEST:
                break
            solid = self._relief.solids[index]
            if solid not in self._places:
                if near.colliderect(in_pixels(extent(solid, self._relief.projection), scale)):
                    self._waiting.append(solid)
            elif (at := self._places[solid]) and view.collidepoint(
                center := (left + at.x * scale, top + at.y * scale)
            ):
                size = camera.scale * (1 if camera.zoom > 0.7 else 0.88)
                picture = height_label(solid.height, solid.obstacle.unstable, size)
                rect = picture.get_rect(midtop=center) if at.hanging else picture.get_rect(center=center)
                if rect.collidelist(taken) < 0:
                    taken.append(rect)
                    blits.append((picture, rect.topleft))
        return blits

    @functools.cached_property
    def _sites(self) -> list[Vertex]:
        relief = self._relief
        points = (points_of(relief.map[part])[0] for part in relief.map.parts("places", "starts"))
        return [relief.projection.to_plane(*at, relief.level_at(*at)) for at in points]

    def _find_place(self, solid: Solid) -> _Place | None:
        """Below the solid's foot, or else on the solid itself. One that does not show gets none."""
        unremarkable = (
            abs(solid.height - solid.rest) <= LIP and solid.height >= 0 and not solid.obstacle.unstable
        )
        if solid.obstacle.look == TABLE or unremarkable or solid.area.is_empty:
            return None
        if solid.height < 0 and solid.height <= solid.rest:
            return self._within(self._opening(solid))
        return self._below(solid) or self._within(self._relief.shown_top(solid)) or self._on_wall(solid)

    def _front(self, solid: Solid) -> list[list[float]]:
        """Points of the map along its front wall, the best first."""
        run = max(facing(solid.area, (0, 1)), key=lambda run: max(y for _, y in run))
        points = shapely.line_interpolate_point(shapely.LineString(run), [0.5, 0.25, 0.75], normalized=True)
        return list(shapely.get_coordinates(points).tolist())

    def _below(self, solid: Solid) -> _Place | None:
        """There it covers nothing but the ground that the solid stands on."""
        relief = self._relief
        for x, y in self._front(solid):
            x, y = relief.projection.to_plane(x, y, solid.rest)
            covered = (relief.struck((x + dx, y + dy)) for dx, dy in _ROOM)
            if (
                not self._hides_site((x, y + 14))
                and relief.struck((x, y - 2))[1] is solid
                and all(z == solid.rest or z < 0 == solid.rest or each is solid for z, each in covered)
            ):
                return _Place(x, y + 1, hanging=True)
        return None

    def _on_wall(self, solid: Solid) -> _Place | None:
        relief = self._relief
        for x, y in self._front(solid):
            x, y = relief.projection.to_plane(x, y, solid.height)
            if all(relief.struck((x + dx, y + dy))[1] is solid for dx, dy in _ROOM):
                return _Place(x, y + 1, hanging=True)
        return None

    def _opening(self, hole: Solid) -> BaseGeometry:
        """What shows of a hole's mouth. A gap that only trims the table's corner has none."""
        relief = self._relief
        table = next(solid for solid in relief.solids if solid.obstacle.look == TABLE)
        mouth = hole.area.intersection(table.area.convex_hull).difference(relief.hidden(hole.area, 0))
        return relief.projection.shape(mouth, 0)

    def _within(self, area: BaseGeometry) -> _Place | None:
        dx, dy = _CLEARANCE
        near = [(x, y) for x, y in self._sites if shapely.dwithin(area, shapely.Point(x, y), dx + dy)]
        free = area.difference(
            shapely.union_all([shapely.box(x - dx, y - 2 * dy, x + dx, y + dy) for x, y in near])
        )
        free = free.buffer(-_LEAST_ROOM, quad_segs=1)
        if free.is_empty:
            return None
        # Of the places with room enough, the nearest to the middle of the whole.
        x, y = roomiest(free)
        room = free.boundary.distance(shapely.Point(x, y))
        roomy = free.buffer(-0.8 * room, quad_segs=1)
        if roomy.area:
            x, y = shapely.shortest_line(roomy, area.centroid).coords[0]
        return _Place(x, y)

    def _hides_site(self, at: Vertex) -> bool:
        return any(abs(at[0] - x) < _CLEARANCE[0] and abs(at[1] - y) < _CLEARANCE[1] for x, y in self._sites)


@cached_picture(megabytes=4)
def height_label(height: int, unstable: bool, scale: float) -> Surface:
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
