"""A map's picture at one zoom, in square tiles that are painted a little at a time."""

import functools
import math
from collections.abc import Iterator

import pygame
from pygame import Rect, Surface

from bugbattle.client.war.board.ground import solids
from bugbattle.client.war.board.ground.patches import squares
from bugbattle.client.war.board.ground.sketch import draw_sketch
from bugbattle.client.war.board.relief import Relief, Solid

TILE = 256
FLOOR = "#1f4a4b"

_BOARDS = ("#1f4a4b", "#224f4f", "#1d4547", "#21504e")
_BOARD_WIDTH = 95  # millimeters

Corner = tuple[int, int]


class Tiles:
    """They cover the whole plane, since the floor shows around the table."""

    def __init__(self, relief: Relief, scale: float) -> None:
        self.relief = relief
        self.scale = scale  # pixels to a millimeter
        self.painted: dict[Corner, Surface] = {}
        self.outdated: set[Corner] = set()  # painted, but the map has changed there since
        self.sketched: set[Corner] = set()  # in plain colors only
        self.stand_ins: dict[Corner, Surface] = {}  # stretched from another zoom
        self._rects: list[Rect] | None = None
        self._painting: tuple[Corner, Iterator[None]] | None = None

    def change(self, relief: Relief, touched: list[Solid]) -> None:
        self.relief, self._rects, self._painting = relief, None, None
        self.stand_ins.clear()
        for solid in touched:
            reach = solids.in_pixels(solids.extent(solid, relief.projection, shadow=True), self.scale)
            self.outdated.update(corner for corner in self.painted if reach.colliderect(corner, (TILE, TILE)))

    def corners(self, area: Rect) -> list[Corner]:
        return list(squares(area, TILE))

    def unpainted(self, area: Rect) -> list[Corner]:
        """The tiles of an area that have to be painted, from its middle outward."""
        again = self.outdated | self.sketched
        corners = (each for each in self.corners(area) if each not in self.painted or each in again)
        middle = area.centerx - TILE / 2, area.centery - TILE / 2
        return sorted(corners, key=lambda corner: math.dist(corner, middle))

    def work_on(self, corner: Corner) -> Iterator[None]:
        """The steps that are left of painting a tile. They may be taken over several frames."""
        if not self._painting or self._painting[0] != corner:
            self._painting = corner, self._paint(corner)
        return self._painting[1]

    def finish(self, corners: list[Corner]) -> None:
        for corner in corners:
            for _ in self.work_on(corner):
                pass

    def sketch(self, area: Rect) -> None:
        corners = self.corners(area)
        whole = Rect(corners[0], (TILE, TILE)).union(corners[-1], (TILE, TILE))
        picture = Surface(whole.size).convert()
        picture.fill(FLOOR)
        draw_sketch(picture, whole, self.relief, self.scale)
        self.painted = {(x, y): picture.subsurface(x - whole.x, y - whole.y, TILE, TILE) for x, y in corners}
        self.sketched = set(corners)

    def keep_only(self, area: Rect) -> None:
        for corner in (self.painted.keys() | self.stand_ins.keys()) - set(self.corners(area)):
            self.painted.pop(corner, None)
            self.stand_ins.pop(corner, None)
            self.outdated.discard(corner)

    def stretched(self, area: Rect, scale: float, *, complete: bool) -> Surface | None:
        """A stretched picture of an area at another zoom. If it must be `complete` and is not, None.

        The next call overwrites it, since allocating a surface each time costs more than the stretching.
        """
        ratio = self.scale / scale
        left, top, right, bottom = (round(side * ratio) for side in (*area.topleft, *area.bottomright))
        source = Rect(left, top, max(1, right - left), max(1, bottom - top))
        corners = self.corners(source)
        painted = [corner for corner in corners if corner in self.painted]
        if complete and painted != corners:
            return None
        crop = Surface(source.size, 0, self._scratch)
        crop.fill(FLOOR, None if painted != corners else Rect())
        crop.blits([(self.painted[x, y], (x - source.x, y - source.y)) for x, y in painted])
        return pygame.transform.scale(crop, area.size, self._scratch)

    def paint_solids(self, surface: Surface, area: Rect) -> Iterator[None]:
        """Paint an area of the plane onto a surface of its size, in short steps."""
        relief = self.relief
        if self._rects is None:
            rects = []
            for solid in relief.solids:
                rects.append(solids.in_pixels(solids.extent(solid, relief.projection), self.scale))
                yield
            self._rects = rects
        for index in area.collidelistall(self._rects):
            part = area.clip(self._rects[index])
            at = part.x - area.x, part.y - area.y
            yield from solids.paint(surface, at, relief, relief.solids[index], self.scale, part)

    @functools.cached_property
    def _scratch(self) -> Surface:
        return Surface((TILE, TILE)).convert()

    def _paint(self, corner: Corner) -> Iterator[None]:
        area, tile = Rect(corner, (TILE, TILE)), Surface((TILE, TILE)).convert()
        self._paint_floor(tile, area)
        yield from self.paint_solids(tile, area)
        self.painted[corner], self._painting = tile, None
        self.outdated.discard(corner)
        self.sketched.discard(corner)
        self.stand_ins.pop(corner, None)

    def _paint_floor(self, tile: Surface, area: Rect) -> None:
        view, width = self.relief.projection, max(12, _BOARD_WIDTH * self.scale)
        above, below = view.to_map(area.topleft)[0], view.to_map(area.bottomleft)[0]
        for board in range(math.floor(above / width), math.ceil((below + TILE) / width)):
            x = board * width
            corners = (x - above, 0), (x - above + width, 0), (x - below + width, TILE), (x - below, TILE)
            pygame.draw.polygon(tile, _BOARDS[board % len(_BOARDS)], corners)
