"""The tape that shows a route along the ground, up walls and through the air; and the free ruler."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas, Polygon
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, SUN, Weight
from bugbattle.client.war.battlefield.path import Gait, Point3, Stride, toward
from bugbattle.client.war.board import Camera
from bugbattle.engine.messages import figure, msg

COLORS: dict[Gait, str] = {
    "crawl": SUN,
    "climb": "#f59b23",
    "drop": NOTICE,
    "jump": "#c9ecff",
    "fly": "#c9ecff",
}

_WIDTH = 15
_CIRCLE = [(math.cos(math.tau * n / 12) / 2, math.sin(math.tau * n / 12) / 2) for n in range(12)]
_MARK = 17  # units across a numbered mark


def draw_route(canvas: Canvas, camera: Camera, strides: Sequence[Stride], step: int) -> None:
    lines = [([camera.to_screen((x, y), z) for x, y, z in stride.points], stride.gait) for stride in strides]
    shapes: list[Polygon] = []
    for edge in (True, False):
        for points, gait in lines:
            width = (_WIDTH * 0.5 if gait == "drop" else _WIDTH) + 3.5 * edge
            color = INK if edge else COLORS[gait]
            for start, end in pairwise(points):
                shapes += (color, line(start, end, width)), (color, _joint(end, width))
    canvas.polygons(shapes)
    last: Point | None = None
    for number, (x, y, z) in _marks(strides, step):
        at = camera.to_screen((x, y), z)
        if canvas.visible.holds(at) and (last is None or math.dist(last, at) >= _MARK + 3):
            canvas.disc(last := at, _MARK, CREAM, INK, 1.4)
            canvas.text(str(number), Box.around(at, 16, 12), 11.5, weight=Weight.BLACK, align="center")


def draw_ruler(canvas: Canvas, camera: Camera, start: Point, end: Point, step: int) -> None:
    """It measures on the level, as the rules do, whatever the heights of its ends."""
    length, ends = math.dist(start, end), tuple((*at, camera.relief.level_at(*at)) for at in (start, end))
    draw_route(canvas, camera, [Stride("crawl", ends, length)], step)
    x, y = camera.on_ground(end)
    reading = msg("{length} mm = {steps} steps", length=round(length), steps=figure(length / step, 1))
    canvas.pill(reading, (x, y - 32), 17)


def dots(camera: Camera, points: Sequence[Point3], spacing: float) -> Iterator[Point]:
    """Evenly spaced points of the screen along a line through space."""
    ahead = spacing
    for start, end in pairwise(camera.to_screen((x, y), z) for x, y, z in points):
        length = math.dist(start, end)
        while ahead <= length:
            yield toward(start, end, ahead / length)
            ahead += spacing
        ahead -= length


def _marks(strides: Sequence[Stride], step: int) -> Iterator[tuple[int, Point3]]:
    """Where the bug has used up each whole step."""
    used = 0.0
    for stride in strides:
        for number in range(int(used / step) + 1, int((used + stride.cost) / step) + 1):
            yield number, stride.at((number * step - used) / stride.cost)
        used += stride.cost


def line(start: Point, end: Point, width: float) -> list[Point]:
    """The four corners of a line of this width."""
    length = math.dist(start, end) or 1
    dx, dy = (start[1] - end[1]) / length * width / 2, (end[0] - start[0]) / length * width / 2
    return [(x + dx * side, y + dy * side) for (x, y), side in ((start, 1), (end, 1), (end, -1), (start, -1))]


def _joint(center: Point, width: float) -> list[Point]:
    return [(center[0] + x * width, center[1] + y * width) for x, y in _CIRCLE]
