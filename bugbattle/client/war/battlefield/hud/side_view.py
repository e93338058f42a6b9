"""A route from the side: the ground under it, what each climb costs, and a jump's or flight's ceiling."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas, Polygon
from bugbattle.client.kit.placing import covered
from bugbattle.client.kit.theme import EDGE, INK, NOTICE, QUIET, TEAMS, Weight
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.field import tape
from bugbattle.client.war.battlefield.path import Stride
from bugbattle.engine.messages import Text, figure, msg, plural
from bugbattle.war.analysis.preview import Preview
from bugbattle.war.geometry.walk import LIP, Mobility

_LEAST_SPAN = 70  # millimeters of height that the picture shows, so that a low step looks low
_DEEPEST = 60  # millimeters of a gap that it shows
_LABEL = 13


class Ceiling(NamedTuple):
    start: float  # along the route
    end: float
    level: float
    needed: int  # millimeters from the take-off up to the highest ground under it
    allowed: int


def ceilings(strides: Sequence[Stride], mobility: Mobility) -> Iterator[Ceiling]:
    for stride, start in zip(strides, _starts(strides), strict=False):
        if (allowed := _allowed_rise(stride, mobility)) is not None:
            level = stride.points[0][2]
            needed = max(0, *(stretch.footing.level - level for stretch in stride.ground))
            yield Ceiling(start, start + stride.run, level + allowed, round(needed), int(allowed))


def draw(canvas: Canvas, box: Box, aim: Aim, preview: Preview) -> None:
    strides, mobility, step = aim.strides(preview), aim.rules.mobilities[aim.bug.kind], aim.rules.setup.step
    most = plural("of {n} step", "of {n} steps", aim.rules.kinds[aim.bug.kind].move)
    total, picture = box.cut_right(max(84, canvas.measure(most, 13, Weight.BLACK)), gap=6)
    _draw_total(canvas, total, aim, preview, most)
    limits = list(ceilings(strides, mobility))
    strides = [_under_its_ceiling(stride, mobility) for stride in strides]
    levels = [z for stride in strides for _, _, z in stride.points]
    ground = list(_ground(strides))
    low = max(min(levels + [level for _, _, level in ground]), min(levels) - _DEEPEST)
    high = max(low + _LEAST_SPAN, *levels, *(limit.level for limit in limits))
    plot, length = picture.inset(6, 0).cut_top(20)[1].cut_bottom(9)[1], max(1, sum(s.run for s in strides))

    def at(along: float, level: float) -> Point:
        return plot.at(along / length, 1 - (level - low) / (high - low))

    shapes: list[Polygon] = []
    for start, end, level in ground:
        (x, y), right = at(start, level), at(end, level)[0]
        if level >= low:
            shapes.append((EDGE, Box(x, y, right - x + 1, picture.bottom - y).corners))
    for outline in (True, False):
        for stride, start in zip(strides, _starts(strides), strict=False):
            parts = len(stride.points) - 1
            points = [at(start + stride.run * n / parts, z) for n, (_, _, z) in enumerate(stride.points)]
            color = INK if outline else tape.COLORS[stride.gait]
            shapes += [(color, tape.line(*ends, 3.5 + 2.2 * outline)) for ends in pairwise(points)]
    canvas.polygons(shapes)
    canvas.disc(at(length, levels[-1]), 11, TEAMS[aim.bug.owner].main, INK, 1.5)
    labels = _Labels(canvas, picture)
    for limit in limits:
        (x, y), right = at(limit.start, limit.level), at(limit.end, 0)[0]
        canvas.polygons([(NOTICE, Box(dash, y, 4, 1).corners) for dash in range(round(x), round(right), 8)])
        if limit is max(limits, key=lambda each: each.needed):
            words = msg("{needed} of {allowed} mm high", needed=limit.needed, allowed=limit.allowed)
            free = msg("Ceiling {allowed} mm", allowed=limit.allowed)
            labels.put(words if limit.needed else free, ((x + right) / 2, y - 11), NOTICE)
    climbs = [
        (s, start)
        for s, start in zip(strides, _starts(strides), strict=False)
        if not s.run and abs(s.rise) > LIP
    ]
    for stride, start in sorted(climbs, key=lambda climb: -abs(climb[0].rise)):
        x, y = at(start, max(z for _, _, z in stride.points))
        labels.put(_cost(stride, step), (x, y - 13), INK)


def _allowed_rise(stride: Stride, mobility: Mobility) -> float | None:
    match stride.gait:
        case "jump" | "fly" as mode:
            return mobility.ceiling(mode)
    return None


def _under_its_ceiling(stride: Stride, mobility: Mobility) -> Stride:
    """An arc is drawn well above what it clears, which here would look like too high a flight."""
    if (allowed := _allowed_rise(stride, mobility)) is None:
        return stride
    level = stride.points[0][2] + allowed
    return stride._replace(points=tuple((x, y, min(z, level)) for x, y, z in stride.points))


def _cost(climb: Stride, step: int) -> Text:
    steps = figure(climb.cost / step, 1)
    if climb.gait == "drop":
        return msg("free fall")
    return msg("+{steps} up", steps=steps) if climb.rise > 0 else msg("+{steps} down", steps=steps)


def _draw_total(canvas: Canvas, box: Box, aim: Aim, preview: Preview, most: Text) -> None:
    cost, reach = preview.now.cost, aim.rules.mobilities[aim.bug.kind].reach
    number, rest = box.cut_top(box.h - 36)
    steps, length = rest.rows(2)
    canvas.text(figure(cost / aim.rules.setup.step, 1), number, 32, INK, Weight.BLACK, "center")
    canvas.text(most, steps, 15, INK, Weight.BLACK, "center")
    canvas.text(msg("{used}/{reach} mm", used=round(cost), reach=reach), length, 12, QUIET, align="center")


def _starts(strides: Sequence[Stride]) -> Iterator[float]:
    return accumulate((stride.run for stride in strides), initial=0.0)


def _ground(strides: Sequence[Stride]) -> Iterator[tuple[float, float, float]]:
    """Each level stretch under the route: where it starts and ends, and its level."""
    for stride, start in zip(strides, _starts(strides), strict=False):
        if stride.gait == "crawl":
            yield start, start + stride.run, stride.points[0][2]
        yield from ((start + near, start + far, footing.level) for near, far, footing in stride.ground)


class _Labels:
    """Puts each label at its point or a line away, and leaves out one that has no room."""

    def __init__(self, canvas: Canvas, room: Box) -> None:
        self._canvas, self._room, self._taken = canvas, room, list[Box]()

    def put(self, words: Text, center: Point, color: str) -> None:
        wish = Box.around(center, self._canvas.measure(words, _LABEL, Weight.BLACK) + 4, _LABEL + 1)
        places = (wish.moved(0, line * (_LABEL + 2)).kept_in(self._room) for line in (0, -1, 2))
        if place := next((place for place in places if not covered(place, self._taken)), None):
            self._taken.append(place)
            self._canvas.text(words, place, _LABEL, color, Weight.BLACK, "center")
