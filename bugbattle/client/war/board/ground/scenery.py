"""The table and all that stands on it, drawn quickly at any zoom.

Sharp tiles are painted as idle work between frames. Until a tile is ready, a placeholder is stretched from
the last sharp view, or else from the view of the whole map, which begins as a sketch.
"""

import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher

import pygame
from pygame import Rect, Surface

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import TEAMS, Tint
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.ground.labels import HeightLabels
from bugbattle.client.war.board.ground.tiles import TILE, Tiles
from bugbattle.client.war.board.relief import TABLE, Relief
from bugbattle.client.war.board.sites import standing_site
from bugbattle.war.model.maps import Map, Point


class Scenery:
    """It draws the relief that the camera looks at, and keeps the tiles that an edit leaves alone."""

    def __init__(self) -> None:
        self._relief: Relief | None = None
        self._labels: HeightLabels | None = None
        self._whole: Tiles | None = None
        self._last_sharp: Tiles | None = None
        self._current: Tiles | None = None
        self._wanted: list[tuple[Tiles, Rect]] = []  # what to paint next, the most urgent first
        self.opening = True  # the first view is not complete yet, so the idle work deserves more time

    @property
    def unfinished(self) -> bool:
        """Whether the latest frame lacked more than sharpness."""
        return self.opening or bool(self._labels and self._labels.unfinished)

    def draw(self, canvas: Canvas, camera: Camera) -> bool:
        """Returns whether some of it is still rough: the caller should then run `idle_work` and redraw."""
        if camera.relief is not self._relief:
            self._show(camera)
        left, top = camera.origin
        view = camera.viewport.move(-left, -top)
        before, tiles = self._current, self._prepare(camera, view)
        for corner in tiles.corners(view):
            at = left + corner[0], top + corner[1]
            if picture := tiles.painted.get(corner) or tiles.stand_ins.get(corner):
                canvas.blit(picture, at)
                continue
            picture = self._placeholder(tiles, corner)
            canvas.surface.blit(picture, at)
            if tiles is before:  # the zoom has come to rest
                tiles.stand_ins[corner] = picture.copy()
        sketched = self._whole and self._whole.sketched & set(self._whole.corners(_all_of(self._whole)))
        rough = bool(tiles.unpainted(view) or sketched)
        self.opening &= rough
        if not rough:
            self._last_sharp = tiles
        return rough

    def idle_work(self) -> Iterator[None]:
        # Dropping a `yield from` would close the half-painted tile's generator. With a chain it can resume.
        painting = itertools.chain.from_iterable(
            tiles.work_on(corner) for tiles, area in self._wanted for corner in tiles.unpainted(area)
        )
        return itertools.chain(self._labels.idle_work() if self._labels else (), painting)

    def draw_labels(self, canvas: Canvas, camera: Camera) -> None:
        """Apart from `draw`, so that shades can lie between the table and its labels."""
        if self._labels:
            self._labels.draw(canvas, camera)

    def _show(self, camera: Camera) -> None:
        before, relief, labels = self._relief, camera.relief, self._labels
        self._relief, self._labels = relief, HeightLabels(relief)
        if before is None or labels is None or _ground_of(before) != _ground_of(relief):
            self._whole = self._last_sharp = self._current = None
            return
        # The table is left out: it changes only where a hole does.
        old, new = (
            [solid._replace(cuts=()) if solid.obstacle.look == TABLE else solid for solid in each.solids]
            for each in (before, relief)
        )
        touched = [
            solid
            for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
            if kind != "equal"
            for solid in old[a:b] + new[c:d]
        ]
        self._labels.take_over(labels, touched)
        self._labels.finish(camera)  # or they would flicker with each edit
        for tiles in filter(None, {self._whole, self._last_sharp, self._current}):
            tiles.change(relief, touched)

    def _prepare(self, camera: Camera, view: Rect) -> Tiles:
        scale = camera.pixels_per_mm
        if self._whole is None:
            self._whole = self._current = Tiles(camera.relief, camera.widest * camera.scale)
            self._whole.sketch(_all_of(self._whole))
            self.opening = True
        tiles = self._current
        if tiles is None or tiles.scale != scale:
            tiles = self._current = self._whole if self._whole.scale == scale else Tiles(camera.relief, scale)
            self._wanted = []
            return tiles  # while the zoom changes, whatever was painted would be thrown away
        # An edit shows at once.
        tiles.finish([corner for corner in tiles.unpainted(view) if corner in tiles.outdated])
        if tiles is not self._whole:
            tiles.keep_only(view.inflate(4 * TILE, 4 * TILE))
        self._wanted = [(tiles, view), (tiles, view.inflate(TILE, TILE)), (self._whole, _all_of(self._whole))]
        return tiles

    def _placeholder(self, tiles: Tiles, corner: tuple[int, int]) -> Surface:
        """A stretched picture for an unpainted tile. The next call overwrites it."""
        area = Rect(corner, (TILE, TILE))
        # Shrinking a much closer view would mean putting many of its tiles together.
        near = self._last_sharp and self._last_sharp.scale < 1.5 * tiles.scale
        others = filter(None, (self._last_sharp if near else None, self._whole))
        pictures = (other.stretched(area, tiles.scale, complete=other is not self._whole) for other in others)
        return next(filter(None, pictures))


def _ground_of(relief: Relief) -> object:
    return relief.projection, relief.map.size, relief.map.surface, relief.map.photo


def _all_of(tiles: Tiles) -> Rect:
    x, y, w, h = (round(side * tiles.scale) for side in tiles.relief.bounds)
    return Rect(x, y, max(w, 1), max(h, 1))


@cached_picture(megabytes=16)
def preview(map_: Map, size: tuple[int, int]) -> Surface:
    """The whole map with its starts and places, centered in a transparent picture of this many pixels."""
    canvas, camera = Canvas(Surface(size, pygame.SRCALPHA), 1), Camera(map_, margin=3)
    camera.frame(Box(0, 0, *size))
    table = _all_of(tiles := Tiles(camera.relief, camera.zoom)).inflate(4, 0)
    shown = table.move(camera.origin).clip(canvas.surface.get_rect())
    for _ in tiles.paint_solids(
        canvas.surface.subsurface(shown), shown.move(-camera.origin[0], -camera.origin[1])
    ):
        pass
    owners = {base: TEAMS[seat] for seat, start in enumerate(map_.starts) for base in start.bases}
    sites: list[tuple[Point, int, Tint | None]]
    sites = [(place.at, place.tier, owners.get(index)) for index, place in enumerate(map_.places)]
    sites += [(start.artefact, 0, team) for start, team in zip(map_.starts, TEAMS, strict=False)]
    for at, tier, team in sorted(sites, key=lambda site: site[0][1]):
        zoom = max(0.1, camera.zoom) * (1.3 if team else 1)  # enlarged to stand out
        canvas.stamp(standing_site(tier, zoom, camera.relief.projection, team), camera.on_ground(at))
    return canvas.surface
