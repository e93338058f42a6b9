"""The long garden that the map scrolls over: its regions' pictures, and where their stops are."""

import functools
from concurrent.futures import Future, ThreadPoolExecutor

import pygame
from msgspec import Struct
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import TINTS
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.palette import tinted_art
from bugbattle.engine.system.files import asset
from bugbattle.expedition.regions import FORMAT, Region, Stop, region_of, regions

_DRAWN = 1440, 1080  # the size of a region's picture
_ALWAYS_SEEN = 900  # of its height, in the middle


class _PathsFile(Struct):
    format: int
    stops: dict[str, list[tuple[int, int]]]  # by region, in its picture


@functools.cache
def _paths() -> _PathsFile:
    file: _PathsFile = read_json(asset("expedition", "paths.json"), _PathsFile, FORMAT)
    return file


def _picture(region: str, size: art.Size) -> Surface:
    drawn = art.rasterize(tinted_art(f"regions/{region}"), (size[0] + 2, size[1] + 2))
    return drawn.subsurface(drawn.get_rect().clip(0, 0, *size)).convert()


class Garden:
    def __init__(self) -> None:
        self.zoom = 1.0  # units for one of the pictures'
        self.boxes: list[Box] = []  # by region, as last drawn
        self.unfinished = False  # a plain color stood in for a picture, when it was last drawn
        self._pictures: dict[tuple[str, art.Size], Future[Surface]] = {}  # large, so only those nearby
        self._painter = ThreadPoolExecutor(1)  # a picture takes ten frames, but not the interpreter's lock

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def draw(self, ui: Ui, middle: float) -> None:
        """`middle` is the index of the region in the middle, and lies between two while it scrolls."""
        self.zoom = min(ui.box.w / _DRAWN[0], ui.box.h / _ALWAYS_SEEN)
        size = ui.px(_DRAWN[0] * self.zoom), ui.px(_DRAWN[1] * self.zoom)
        w, h = (side / ui.scale for side in size)
        left = min(0, max(ui.box.w / 2 - (middle + 0.5) * w, ui.box.w - len(regions()) * w))
        left, top = ui.px(left) / ui.scale, max((ui.box.h - h) / 2, ui.box.h - h)
        self.boxes = [Box(left + index * w, top, w, h) for index in range(len(regions()))]
        placed = list(zip(regions(), self.boxes, strict=True))
        nearest_first = sorted(placed, key=lambda each: abs(each[1].center[0] - ui.box.center[0]))
        self._keep([(region.id, size) for region, box in nearest_first if box.inset(-w, 0).overlap(ui.box)])
        self.unfinished = False
        for region, box in placed:
            if box.overlap(ui.box):
                self._draw_region(ui, region, self._pictures[region.id, size], ui.rect(box))

    def _keep(self, wanted: list[tuple[str, art.Size]]) -> None:
        for key in self._pictures.keys() - wanted:
            self._pictures.pop(key).cancel()
        for key in wanted:
            if key not in self._pictures:
                self._pictures[key] = self._painter.submit(_picture, *key)

    def _draw_region(self, ui: Ui, region: Region, painted: Future[Surface], rect: pygame.Rect) -> None:
        if not painted.done():
            self.unfinished = True
            ui.surface.fill(
                TINTS[region.color].light, ui.surface.get_rect().clip(rect.x, 0, rect.w, rect.bottom)
            )
            return
        picture = painted.result()
        ui.surface.blit(picture, rect)
        if rect.y > 0:  # a tall window gets more sky
            sky = picture.subsurface(0, 0, picture.width, 1)
            ui.surface.blit(pygame.transform.scale(sky, (rect.w, rect.y)), (rect.x, 0))

    def place_of(self, stop: Stop) -> Point:
        region = region_of(stop)
        x, y = _paths().stops[region.id][region.stops.index(stop)]
        return self.boxes[regions().index(region)].at(x / _DRAWN[0], y / _DRAWN[1])
