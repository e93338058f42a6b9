"""The yellow tape that shows a route, and the free ruler."""

import math
from collections.abc import Sequence

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, SUN, SUN_LIP, Weight
from bugbattle.client.war.battlefield.scene import stretches, toward
from bugbattle.client.war.board import Camera
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.analysis.preview import Preview
from bugbattle.war.geometry.walk import LIP, Climb
from bugbattle.war.model.state import Bug, Leg

_WIDTH = 19
_SKY = "#c9ecff"
_AIRBORNE = {"jump": msg_in("way of moving", "jump"), "fly": msg_in("way of moving", "fly")}


def draw_route(canvas: Canvas, camera: Camera, bug: Bug, preview: Preview, step: int) -> None:
    origin, until = (bug.x, bug.y), preview.stop.along
    if math.isfinite(preview.route.cost) and preview.attack is None:
        for start, end, _ in stretches(origin, preview.route.legs, until, math.inf):
            draw_dots(canvas, camera.to_screen(start), camera.to_screen(end))
    climbs = [climb for climb in preview.now.climbs if climb.along <= until + 1]
    _draw_tape(canvas, camera, origin, preview.now.move.route, until, climbs, step)


def draw_climbs(canvas: Canvas, camera: Camera, bug: Bug, preview: Preview, step: int) -> None:
    """Labels under the tape, for what it costs besides its length."""
    origin, route, until = (bug.x, bug.y), preview.now.move.route, preview.stop.along
    labels: list[tuple[Point, Text, str | None]] = [
        (_point(origin, route, climb.along), _climb_label(climb, step), None)
        for climb in preview.now.climbs
        if abs(climb.change) > LIP and climb.along <= until + 1
    ]
    labels += [
        (toward(start, end, 0.5), _AIRBORNE[mode], mode)
        for start, end, mode in stretches(origin, route, 0, until)
        if mode in _AIRBORNE and math.dist(start, end) * camera.zoom > 70
    ][:1]
    taken = [camera.card(at, bug.size) for at in (origin, (preview.stop.x, preview.stop.y))]
    for at, words, icon in labels:
        x, y = camera.to_screen(at)
        room = Box.around((x, y + 16 + camera.zoom * bug.size[1] / 2), 96, 26)
        while any(room.overlap(other) for other in taken):
            room = room.moved(0, 9)
        taken.append(room)
        canvas.pill(words, room.center, 14, _SKY if icon else CREAM, INK, icon)


def draw_ruler(canvas: Canvas, camera: Camera, start: Point, end: Point, step: int) -> None:
    length = math.dist(start, end)
    _draw_tape(canvas, camera, start, [Leg("crawl", round(end[0]), round(end[1]))], length, [], step)
    x, y = camera.to_screen(end)
    steps = f"{length / step:.1f}"
    reading = msg("{length} mm = {steps} steps", length=round(length), steps=steps)
    canvas.pill(reading, (x, y - 32), 17)


def draw_dots(canvas: Canvas, start: Point, end: Point) -> None:
    count = max(1, round(math.dist(start, end) / 16))
    for dot in range(1, count + 1):
        if canvas.visible.holds(at := toward(start, end, dot / count)):
            canvas.disc(at, 8, CREAM, INK, 1.5)


def _draw_tape(
    canvas: Canvas,
    camera: Camera,
    origin: Point,
    route: Sequence[Leg],
    until: float,
    climbs: Sequence[Climb],
    step: int,
) -> None:
    parts = [
        (camera.to_screen(a), camera.to_screen(b), mode) for a, b, mode in stretches(origin, route, 0, until)
    ]
    for edge in (True, False):
        width = _WIDTH + 3.5 * edge
        for index, (start, end, mode) in enumerate(parts):
            color = INK if edge else _SKY if mode in _AIRBORNE else SUN
            _line(canvas, start, end, width, color)
            if index:
                canvas.disc(start, width, color)
    for climb in climbs:  # the tape folds here
        _tick(canvas, camera, origin, route, climb.along, 1, 5, SUN_LIP)
    every = max(1, math.ceil(21 / (step * camera.zoom)))
    for number in range(1, int((until + sum(abs(climb.change) for climb in climbs)) / step) + 1):
        along = _distance_at_cost(number * step, climbs)
        if along is not None and along < until - 2:
            at = _tick(canvas, camera, origin, route, along, 0.35, 1.2, INK)
            if number % every == 0 and canvas.visible.holds(at):
                canvas.text(str(number), Box.around(at, 22, 12), 12, weight=Weight.BLACK, align="center")


def _distance_at_cost(cost: float, climbs: Sequence[Climb]) -> float | None:
    """How far the bug has come when it has paid this much; None while it is on a wall."""
    for climb in climbs:
        if not climb.free and cost > climb.along:
            cost -= abs(climb.change)
            if cost < climb.along:
                return None
    return cost


def _tick(
    canvas: Canvas,
    camera: Camera,
    origin: Point,
    route: Sequence[Leg],
    along: float,
    share: float,
    width: float,
    color: str,
) -> Point:
    """A mark across this share of the tape, from both edges. Returns its middle."""
    before, after = (camera.to_screen(_point(origin, route, along + way)) for way in (-1, 1))
    x, y = toward(before, after, 0.5)
    angle = math.atan2(after[1] - before[1], after[0] - before[0])
    for side in (-_WIDTH / 2, _WIDTH / 2):
        edge = x - side * math.sin(angle), y + side * math.cos(angle)
        _line(canvas, edge, toward(edge, (x, y), share), width, color)
    return x, y


def _point(origin: Point, route: Sequence[Leg], along: float) -> Point:
    return [origin, *(end for _, end, _ in stretches(origin, route, 0, along))][-1]


def _line(canvas: Canvas, start: Point, end: Point, width: float, color: str) -> None:
    length = math.dist(start, end)
    if length > 0:
        dx, dy = (start[1] - end[1]) / length * width / 2, (end[0] - start[0]) / length * width / 2
        sides = ((start, 1), (end, 1), (end, -1), (start, -1))
        corners = [((x + dx * side) * canvas.scale, (y + dy * side) * canvas.scale) for (x, y), side in sides]
        if width > 2:
            pygame.draw.polygon(canvas.surface, color, corners)
        pygame.draw.aalines(canvas.surface, color, True, corners)


def _climb_label(climb: Climb, step: int) -> Text:
    if climb.free:
        return msg("falls {depth} mm", depth=-climb.change)
    steps = f"{abs(climb.change) / step:.1f}"
    if climb.change > 0:
        # Translators: the extra steps that a climb costs.
        return msg("+{steps} up", steps=steps)
    return msg("+{steps} down", steps=steps)
