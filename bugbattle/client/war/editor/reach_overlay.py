"""The fairness chart, laid over the tops that show."""

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from pygame import Rect, Surface

from bugbattle.client.kit.theme import CREAM, TEAMS
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.relief import Relief
from bugbattle.war.mapping.fairness import ReachChart

_DETAIL = 20  # pixels to a cell
_PIXELS = 1100  # along the longer side of the picture in the plane
_NO_TOP = -(2**20)


class ReachOverlay:
    def __init__(self, chart: ReachChart, relief: Relief) -> None:
        self.chart, self.relief = chart, relief
        self._picture = _draped(_from_above(chart), relief)
        self._stretched: tuple[object, Surface] | None = None

    def draw(self, surface: Surface, camera: Camera) -> None:
        whole = Rect([round(side * camera.pixels_per_mm) for side in self.relief.bounds]).move(camera.origin)
        shown, picture = whole.clip(camera.viewport), self._picture
        if not shown:
            return
        if not self._stretched or self._stretched[0] != (whole, shown):
            part = Rect([round(side * picture.width / whole.w) for side in shown.move(-whole.x, -whole.y)])
            stretched = pygame.transform.smoothscale(
                picture.subsurface(part.clip(picture.get_rect())), shown.size
            )
            self._stretched = (whole, shown), stretched
        surface.blit(self._stretched[1], shown)


def _from_above(chart: ReachChart) -> NDArray[np.uint8]:
    """Each seat's color where it arrives first, paler with each turn, and a line where a turn ends."""

    def enlarged(cells: NDArray[np.generic]) -> NDArray[np.float32]:
        size = cells.shape[1] * _DETAIL, cells.shape[0] * _DETAIL
        return np.asarray(Image.fromarray(cells.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))

    reached = np.isfinite(chart.turns)
    weight = enlarged(reached)
    turns = (enlarged(np.where(reached, chart.turns, 0)) / np.maximum(weight, 1e-3)).astype(np.int16)
    seats = np.argmax(
        [enlarged(reached & (chart.seats == seat)) for seat in range(chart.seats.max() + 1)], axis=0
    )
    zones = np.where(weight > 0.5, turns * len(TEAMS) + seats, -1)
    edges = np.zeros(zones.shape, bool)
    edges[2:] |= zones[2:] != zones[:-2]
    edges[:, 2:] |= zones[:, 2:] != zones[:, :-2]
    colors = np.array([tuple(pygame.Color(team.main)) for team in TEAMS], np.uint8)[seats]
    colors[..., 3] = np.where(zones < 0, 0, np.maximum(70, 170 - 30 * turns))
    colors[edges] = (*pygame.Color(CREAM)[:3], 230)
    return np.asarray(colors)


def _draped(colors: NDArray[np.uint8], relief: Relief) -> Surface:
    """A picture of the relief's bounds. Each pixel of a top takes the color of its point on the map."""
    bounds, view, (width, depth) = relief.bounds, relief.projection, relief.map.size
    scale = _PIXELS / max(bounds.w, bounds.h)
    levels = _levels(relief, scale)
    down, across = np.nonzero(levels != _NO_TOP)
    y = (bounds.y + down / scale + view.rise * levels[down, across]) / view.depth
    x = bounds.x + across / scale + view.shear * y
    columns, rows = (
        np.clip(share * count, 0, count - 1).astype(int)
        for share, count in zip((x / width, y / depth), colors.shape[:2], strict=True)
    )
    pixels = np.zeros((*levels.shape, 4), np.uint8)
    pixels[down, across] = colors[columns, rows]
    return pygame.image.frombytes(
        pixels.tobytes(), (levels.shape[1], levels.shape[0]), "RGBA"
    ).convert_alpha()


def _levels(relief: Relief, scale: float) -> NDArray[np.int32]:
    """For each pixel, the height of the top that shows there."""
    bounds = relief.bounds
    picture = Image.new("I", (max(1, round(bounds.w * scale)), max(1, round(bounds.h * scale))), _NO_TOP)
    tops = [
        (part, solid.height)
        for solid in relief.solids
        if not solid.is_void
        for part in shapely.get_parts(relief.shown_top(solid))
        if part.area
    ]
    # The largest first, since another top may show through a hole in it.
    for part, height in sorted(tops, key=lambda top: -shapely.Polygon(top[0].exterior).area):
        for number, ring in enumerate(shapely.get_rings(part)):
            corners = (shapely.get_coordinates(ring) - bounds[:2]) * scale
            ImageDraw.Draw(picture).polygon(corners.ravel().tolist(), _NO_TOP if number else height)
    return np.asarray(picture)
