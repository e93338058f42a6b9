"""The table and all that lies on it, drawn quickly at any zoom.

Sharp tiles are painted as idle work between frames. Until a tile is ready, a placeholder is stretched from
the last sharp view, or else from the view of the whole map, which is always complete.
"""

import functools
import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher

import pygame
import shapely
from pygame import Rect, Surface

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import INK, SHADOW, TEAMS, mix
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.labels import draw_labels, labels_of
from bugbattle.client.war.board.looks import SURFACES, surface_name
from bugbattle.client.war.board.sites import site_picture
from bugbattle.client.war.board.solids import DARK, GAP_THRESHOLD
from bugbattle.client.war.board.tiles import TILE, Tiles, solids_of
from bugbattle.war.geometry.outlines import area_of, tree_of
from bugbattle.war.model.maps import SITE, Map, Point

_LIP = 7  # units of the table's front edge


class Scenery:
    def __init__(self, map_: Map) -> None:
        self.map = map_
        self._solids = solids_of(map_)
        self._labels = labels_of(map_)
        self._whole: Tiles | None = None
        self._last_sharp: Tiles | None = None
        self._current: Tiles | None = None
        self._wanted: list[tuple[Tiles, Rect]] = []  # what to paint next, the most urgent first

    def show(self, map_: Map) -> None:
        """Change to an edited map, keeping the tiles that the edit left alone."""
        if map_ == self.map:
            return
        before, old = self.map, self._solids
        self.map, self._solids, self._labels = map_, solids_of(map_), labels_of(map_)
        if (map_.size, map_.surface, map_.photo) != (before.size, before.surface, before.photo):
            self._whole = self._last_sharp = self._current = None
        touched = [
            solid
            for kind, a, b, c, d in SequenceMatcher(None, old, self._solids, autojunk=False).get_opcodes()
            if kind != "equal"
            for solid in old[a:b] + self._solids[c:d]
        ]
        for tiles in filter(None, {self._whole, self._last_sharp, self._current}):
            tiles.change(map_, self._solids, touched)

    def draw(self, surface: Surface, camera: Camera, *, labels: bool = True) -> bool:
        """Returns whether some of it is still rough: the caller should then run `idle_work` and redraw."""
        clip = surface.get_clip()
        surface.set_clip(camera.viewport.clip(clip))
        left, top = camera.origin
        view = camera.viewport.move(-left, -top)
        tiles = self._prepare(camera, view)
        for corner in tiles.corners(view):
            picture = tiles.painted.get(corner) or self._placeholder(tiles, corner)
            surface.blit(picture, (left + corner[0], top + corner[1]))
        self._draw_edge(surface, tiles.bounds.move(left, top), camera)
        if labels:
            self.draw_labels(surface, camera)
        surface.set_clip(clip)
        rough = bool(tiles.unpainted(view))
        if not rough:
            self._last_sharp = tiles
        return rough

    def idle_work(self) -> Iterator[None]:
        # Dropping a `yield from` would close the half-painted tile's generator. With a chain it can resume.
        return itertools.chain.from_iterable(
            tiles.work_on(corner) for tiles, area in self._wanted for corner in tiles.unpainted(area)
        )

    def draw_labels(self, surface: Surface, camera: Camera) -> None:
        """For a caller that has something to put between the table and its labels."""
        draw_labels(surface, camera, self._labels)

    def _prepare(self, camera: Camera, view: Rect) -> Tiles:
        scale, first = camera.pixels_per_mm, self._whole is None
        if self._whole is None:
            self._whole = self._current = Tiles(self.map, self._solids, camera.widest * camera.scale)
            self._whole.finish(self._whole.corners(self._whole.bounds))
        tiles = self._current
        if tiles is None or tiles.scale != scale:
            tiles = self._whole if self._whole.scale == scale else Tiles(self.map, self._solids, scale)
            self._current = tiles
            if not first:
                self._wanted = []
                return tiles  # while the zoom changes, whatever was painted would be thrown away
        # An edit shows at once, and so does the first frame.
        tiles.finish([corner for corner in tiles.unpainted(view) if first or corner in tiles.outdated])
        if tiles is not self._whole:
            tiles.keep_only(view.inflate(4 * TILE, 4 * TILE))
        self._wanted = [(tiles, view), (tiles, view.inflate(TILE, TILE)), (self._whole, self._whole.bounds)]
        return tiles

    def _placeholder(self, tiles: Tiles, corner: tuple[int, int]) -> Surface:
        """A stretched picture for an unpainted tile. The next call overwrites it."""
        area = Rect(corner, (TILE, TILE)).clip(tiles.bounds)
        # Shrinking a much closer view would mean putting many of its tiles together.
        near = self._last_sharp and self._last_sharp.scale < 1.5 * tiles.scale
        others = filter(None, (self._last_sharp if near else None, self._whole))
        return next(filter(None, (other.stretched(area, tiles.scale) for other in others)))

    def _draw_edge(self, surface: Surface, table: Rect, camera: Camera) -> None:
        line, lip = max(1, round(2 * camera.scale)), round(_LIP * camera.scale)
        color = SURFACES[surface_name(self.map.surface)].edge
        bands: list[tuple[str, float, float, int]] = [
            (color, table.left, table.w, lip),
            (mix(color, SHADOW, 0.4), table.left, table.w, line),
        ]
        scale = camera.pixels_per_mm
        bands += [(DARK, table.left + x * scale, w * scale, lip) for x, w in _openings(self.map)]
        for fill, left, width, height in bands:
            surface.fill(fill, Rect(left, table.bottom, width, height).clip(surface.get_clip()))
        whole = Rect(table.topleft, (table.w, table.h + lip)).inflate(2 * line, 2 * line)
        pygame.draw.rect(surface, INK, whole, line, border_radius=2 * line)


@functools.lru_cache(maxsize=4)
def _openings(map_: Map) -> list[tuple[float, float]]:
    """Where gaps cut through the table's front edge, and how wide."""
    front = shapely.LineString([(0, map_.size[1] - 1), (map_.size[0], map_.size[1] - 1)])
    crossed = (map_.obstacles[number] for number in tree_of(map_.obstacles).query(front))
    gaps = [area_of(obstacle) for obstacle in crossed if obstacle.height <= -GAP_THRESHOLD]
    cuts = shapely.get_parts(front.intersection(shapely.union_all(gaps)))
    return [(cut.bounds[0], cut.length) for cut in cuts if cut.length]


@cached_picture(megabytes=16)
def preview(map_: Map, size: tuple[int, int]) -> Surface:
    """The whole map with its starts and places, centered in a transparent picture of this many pixels."""
    picture = Surface(size, pygame.SRCALPHA)
    scale = min(1, max(size) / 600)
    camera = Camera(map_.size, margin=_LIP + 3)
    camera.frame(Box(0, 0, size[0] / scale, size[1] / scale), scale)
    Scenery(map_).draw(picture, camera, labels=False)
    side = max(6, round(SITE[0] * camera.pixels_per_mm))
    owners = {base: TEAMS[seat] for seat, start in enumerate(map_.starts) for base in start.bases}

    def stamp(site: Surface, at: Point) -> None:
        picture.blit(site, site.get_rect(center=camera.to_pixels(at)))

    for index, place in enumerate(map_.places):
        stamp(site_picture(place.tier, side, owners.get(index)), place.at)
    for start, team in zip(map_.starts, TEAMS, strict=False):
        stamp(site_picture(0, side * 4 // 3, team), start.artefact)  # enlarged to stand out
    return picture
