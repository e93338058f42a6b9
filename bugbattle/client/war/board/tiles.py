"""A map's picture at one zoom, in square tiles that are painted a little at a time."""

import functools
import math
from collections.abc import Iterator

import pygame
import shapely
from pygame import Rect, Surface

from bugbattle.client.war.board import surfaces
from bugbattle.client.war.board.looks import SURFACES, surface_name
from bugbattle.client.war.board.patches import squares
from bugbattle.client.war.board.solids import Placed, place
from bugbattle.war.geometry.outlines import tree_of
from bugbattle.war.model.maps import Map

TILE = 256

Corner = tuple[int, int]


def solids_of(map_: Map) -> list[Placed]:
    """Each obstacle, standing on the last one before it that lies under its middle."""
    tree, grounds = tree_of(map_.obstacles), [0] * len(map_.obstacles)
    pairs = tree.query(shapely.point_on_surface(tree.geometries), "intersects")
    for over, under in sorted(zip(*pairs.tolist(), strict=True)):
        if under < over:
            # What spans a hole rests on the table at its ends.
            ground = map_.obstacles[under].height
            grounds[over] = ground if map_.obstacles[over].height < 0 else max(ground, 0)
    wall = SURFACES[surface_name(map_.surface)].edge
    on_photo = surfaces.photo_of(map_) is not None
    return [place(each, ground, wall, on_photo) for each, ground in zip(map_.obstacles, grounds, strict=True)]


class Tiles:
    def __init__(self, map_: Map, solids: list[Placed], scale: float) -> None:
        self.scale = scale  # pixels to a millimeter
        self.bounds = Rect(0, 0, *(max(1, round(side * scale)) for side in map_.size))
        self.painted: dict[Corner, Surface] = {}
        self.outdated: set[Corner] = set()  # painted, but the map has changed there since
        self._map, self._solids = map_, solids
        self._rects: list[Rect] | None = None
        self._painting: tuple[Corner, Iterator[None]] | None = None

    def change(self, map_: Map, solids: list[Placed], touched: list[Placed]) -> None:
        self._map, self._solids, self._rects, self._painting = map_, solids, None, None
        for solid in touched:
            self.outdated.update(self.painted.keys() & self.corners(solid.rect(self.scale)))

    def corners(self, area: Rect) -> list[Corner]:
        return list(squares(area.clip(self.bounds), TILE))

    def unpainted(self, area: Rect) -> list[Corner]:
        """The tiles of an area that have to be painted, from its middle outward."""
        corners = (each for each in self.corners(area) if each not in self.painted or each in self.outdated)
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

    def keep_only(self, area: Rect) -> None:
        for corner in self.painted.keys() - set(self.corners(area)):
            del self.painted[corner]
            self.outdated.discard(corner)

    def stretched(self, area: Rect, scale: float) -> Surface | None:
        """A stretched picture of an area at another zoom, or None if these tiles do not cover it.

        The next call overwrites it, since allocating a surface each time costs more than the stretching.
        """
        ratio = self.scale / scale
        left, top, right, bottom = (round(side * ratio) for side in (*area.topleft, *area.bottomright))
        source = Rect(left, top, max(1, right - left), max(1, bottom - top)).clamp(self.bounds)
        corners = self.corners(source)
        if any(corner not in self.painted for corner in corners):
            return None
        crop = Surface(source.size, 0, self.painted[corners[0]])
        crop.blits([(self.painted[x, y], (x - source.x, y - source.y)) for x, y in corners])
        return pygame.transform.scale(crop, area.size, self._scratch.subsurface((0, 0), area.size))

    @functools.cached_property
    def _scratch(self) -> Surface:
        return Surface((TILE, TILE)).convert()

    def _paint(self, corner: Corner) -> Iterator[None]:
        area = Rect(corner, (TILE, TILE)).clip(self.bounds)
        tile = Surface(area.size).convert()
        if self._rects is None:
            self._rects = [solid.rect(self.scale) for solid in self._solids]
        layers = [surfaces.pictures(self._map, self.scale, area)]
        layers += [self._solids[i].pictures(self.scale, area) for i in area.collidelistall(self._rects)]
        for layer in layers:
            for picture, (x, y) in layer:
                tile.blit(picture, (x - area.x, y - area.y))
                yield
        self.painted[corner], self._painting = tile, None
        self.outdated.discard(corner)
