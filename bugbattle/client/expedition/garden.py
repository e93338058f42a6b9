"""The long garden that the map scrolls over: its regions' pictures, and where their stops are."""

import functools

import pygame
from msgspec import Struct
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.files import asset
from bugbattle.engine.palette import tinted_art
from bugbattle.expedition.regions import FORMAT, Stop, region_of, regions

_DRAWN = 1440, 1080  # the size of a region's picture
_ALWAYS_SEEN = 900  # of its height, in the middle


class _PathsFile(Struct):
    format: int
    stops: dict[str, list[tuple[int, int]]]  # by region, in its picture


@functools.cache
def _paths() -> _PathsFile:
    file: _PathsFile = read_json(asset("expedition", "paths.json"), _PathsFile, FORMAT)
    return file


class Garden:
    def __init__(self) -> None:
        self.zoom = 1.0  # units for one of the pictures'
        self.boxes: list[Box] = []  # by region, as last drawn
        self._pictures: dict[tuple[str, art.Size], Surface] = {}  # they are large, so only those nearby

    def draw(self, ui: Ui, middle: float) -> None:
        """`middle` is the index of the region in the middle, and lies between two while it scrolls."""
        self.zoom = min(ui.box.w / _DRAWN[0], ui.box.h / _ALWAYS_SEEN)
        size = ui.px(_DRAWN[0] * self.zoom), ui.px(_DRAWN[1] * self.zoom)
        w, h = (side / ui.scale for side in size)
        left = min(0, max(ui.box.w / 2 - (middle + 0.5) * w, ui.box.w - len(regions()) * w))
        left, top = ui.px(left) / ui.scale, max((ui.box.h - h) / 2, ui.box.h - h)
        self.boxes = [Box(left + index * w, top, w, h) for index in range(len(regions()))]
        near = {
            (region.id, size)
            for region, box in zip(regions(), self.boxes, strict=True)
            if box.inset(-w, 0).overlap(ui.box)
        }
        self._pictures = {key: picture for key, picture in self._pictures.items() if key in near}
        for region, box in zip(regions(), self.boxes, strict=True):
            if box.overlap(ui.box):
                self._draw_region(ui, region.id, ui.rect(box))

    def _draw_region(self, ui: Ui, id_: str, rect: pygame.Rect) -> None:
        if (id_, rect.size) not in self._pictures:
            drawn = art.rasterize(tinted_art(f"regions/{id_}"), (rect.w + 2, rect.h + 2))
            self._pictures[id_, rect.size] = drawn.subsurface(
                drawn.get_rect().clip(0, 0, *rect.size)
            ).convert()
        picture = self._pictures[id_, rect.size]
        ui.surface.blit(picture, rect)
        if rect.y > 0:  # a tall window gets more sky
            sky = picture.subsurface(0, 0, picture.width, 1)
            ui.surface.blit(pygame.transform.scale(sky, (rect.w, rect.y)), (rect.x, 0))

    def place_of(self, stop: Stop) -> Point:
        region = region_of(stop)
        x, y = _paths().stops[region.id][region.stops.index(stop)]
        return self.boxes[regions().index(region)].at(x / _DRAWN[0], y / _DRAWN[1])
