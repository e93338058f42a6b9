"""The board as the editor shows it: the scenery, the sites, and the marks for selection and errors."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Rect, Surface

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, TEAMS, WHITE, Tint
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.board import Camera, Scenery, site_picture
from bugbattle.client.war.editor.edit_commands import EditCommands, corners_of
from bugbattle.client.war.editor.pen import Pen
from bugbattle.war.mapping.fairness import ReachChart
from bugbattle.war.mapping.symmetry import transforms, twins
from bugbattle.war.model.maps import SITE, Map, Part

_MAX_TWINS_SHOWN = 12
_CHART_DETAIL = 20  # pixels to a cell


class BoardView:
    def __init__(self, commands: EditCommands, budget: FrameBudget) -> None:
        self._commands = commands
        self._scenery = Scenery(commands.map)
        self._zooming = Zooming(budget)
        self._chart: tuple[ReachChart, Surface] | None = None
        self._stretched: tuple[object, Surface] | None = None

    def draw(self, pen: Pen, chart: ReachChart | None, parts_with_errors: list[Part]) -> bool:
        """Returns whether it should be drawn again soon."""
        canvas, camera, (map_, selection) = pen.canvas, pen.camera, self._commands.shown
        self._scenery.show(map_)
        rough = self._scenery.draw(canvas.surface, camera, labels=False)
        if chart and map_ is self._commands.map:
            self._draw_chart(canvas, camera, chart)
        _draw_guides(canvas, camera, map_)
        self._scenery.draw_labels(canvas.surface, camera)
        _draw_sites(canvas, camera, map_, self._zooming)
        for part in selection[:_MAX_TWINS_SHOWN]:
            for twin in twins(map_, part):
                pen.line(corners_of(map_[twin]), WHITE, closed=True, width=1.5)
        for part in selection:
            pen.line(corners_of(map_[part]), closed=True, width=2.5)
        for part in parts_with_errors if map_ is self._commands.map else ():
            corners = corners_of(map_[part])
            pen.line(corners, NOTICE, closed=True, width=3)
            badge = camera.to_screen(max(corners, key=lambda corner: corner[0] - corner[1]))
            canvas.disc(badge, 24, NOTICE, INK, 2)
            canvas.icon("cross", badge, 14, WHITE)
        return rough or self._zooming.rough

    def idle_work(self) -> Iterator[None]:
        return self._scenery.idle_work()

    def _draw_chart(self, canvas: Canvas, camera: Camera, chart: ReachChart) -> None:
        if not self._chart or self._chart[0] is not chart:
            self._chart, self._stretched = (chart, _chart_picture(chart)), None
        picture = self._chart[1]
        table = Rect(camera.origin, [side * camera.pixels_per_mm for side in camera.map_size])
        shown, ratio = table.clip(camera.viewport), picture.width / table.w
        if not self._stretched or self._stretched[0] != (table, shown):
            part = Rect([round(side * ratio) for side in shown.move(-table.x, -table.y)])
            stretched = pygame.transform.smoothscale(
                picture.subsurface(part.clip(picture.get_rect())), shown.size
            )
            self._stretched = (table, shown), stretched
        canvas.surface.blit(self._stretched[1], shown)


def _draw_sites(canvas: Canvas, camera: Camera, map_: Map, zooming: Zooming) -> None:
    size = max(4, round(SITE[0] * camera.pixels_per_mm))
    zooming.begin(size)

    def picture(tier: int, team: Tint | None) -> Surface:
        return zooming.picture((tier, team), lambda: site_picture(tier, size, team))

    owners = {base: TEAMS[seat] for seat, start in enumerate(map_.starts) for base in start.bases}
    for number, place in enumerate(map_.places):
        canvas.stamp(picture(place.tier, owners.get(number)), camera.to_screen(place.at))
    for seat, start in enumerate(map_.starts):
        card = camera.card(start.artefact, SITE)
        canvas.stamp(picture(0, TEAMS[seat]), card.center)
        canvas.disc(card.at(1, 1), 21, CREAM, INK, 2)
        canvas.text(str(seat + 1), Box.around(card.at(1, 1), 20), 14, align="center")


def _draw_guides(canvas: Canvas, camera: Camera, map_: Map) -> None:
    """Dotted mirror lines, or a star at the middle that everything turns about."""
    middle, moves = pygame.Vector2(map_.size) / 2, transforms(map_)
    ways = [transform.degrees / 2 + half for transform in moves if transform.flip for half in (0, 180)]
    reach = max(map_.size) if ways else round(70 / camera.zoom)
    if moves and not ways:
        ways = [0, *(transform.degrees for transform in moves)]
    table = camera.card((middle.x, middle.y), map_.size).overlap(camera.box)
    for way in ways:
        for distance in range(0, reach, max(1, round(20 / camera.zoom))):
            x, y = middle + pygame.Vector2(0, -distance).rotate(way)
            if table and table.holds(dot := camera.to_screen((x, y))):
                canvas.disc(dot, 6, CREAM, INK, 1)


def _chart_picture(chart: ReachChart) -> Surface:
    """Each seat's color where it arrives first, paler with each turn, and a line where a turn ends."""

    def enlarged(cells: NDArray[np.generic]) -> NDArray[np.float32]:
        size = cells.shape[1] * _CHART_DETAIL, cells.shape[0] * _CHART_DETAIL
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
    colors = np.array([pygame.Color(team.main)[:3] for team in TEAMS], np.uint8)[seats]
    colors[edges] = pygame.Color(CREAM)[:3]
    picture = pygame.surfarray.make_surface(colors).convert_alpha()
    opacity = np.where(zones < 0, 0, np.maximum(70, 170 - 30 * turns))
    pygame.surfarray.pixels_alpha(picture)[:] = np.where(edges, 230, opacity)
    return picture
