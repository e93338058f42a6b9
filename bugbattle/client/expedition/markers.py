"""What stands on the map's path: the stops, the rivals, the explorer, and the clouds over what lies ahead."""

import math
from collections.abc import Sequence, Set

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.expedition.pictures import ICONS, Mood, draw_rival, draw_stars
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, EDGE, GLOW, INK, QUIET, SUN, SUN_LIP, TINTS, WHITE, Weight
from bugbattle.engine.letters import cut
from bugbattle.expedition.journey import WON
from bugbattle.expedition.regions import Region, Stop

STOP, NEXT_STOP, RIVAL, EXPLORER = 82, 116, 176, 88  # sizes
_LIP = 9
_CLOUDS = ((0.13, 0.5), (0.36, 0.36), (0.63, 0.42), (0.3, 0.72), (0.55, 0.82), (0.87, 0.33), (0.85, 0.8))
_MOST_LETTERS = 12


def box_of(stop: Stop, at: Point, *, is_next: bool) -> Box:
    if stop.kind == "rival":
        return Box(at[0] - RIVAL / 2, at[1] - RIVAL, RIVAL, RIVAL + 36)
    return Box.around(at, NEXT_STOP if is_next else STOP)


def draw_stop(canvas: Canvas, stop: Stop, number: int, box: Box, stars: Set[int] | None, rise: float) -> None:
    """One that is not open yet has no `stars`."""
    red = TINTS["red"]
    face, lip, ink = (CREAM, EDGE, QUIET) if stars is None else (red.main, red.dark, WHITE)
    top = _draw_button(canvas, box, face, lip, rise)
    canvas.text(str(number), top.moved(0, -2), 38, ink, Weight.BLACK, "center")
    canvas.disc(top.at(0.9, 0.1), 32, CREAM, INK, 2)
    canvas.icon(ICONS[stop.kind], top.at(0.9, 0.1), 20, INK if stars is not None else QUIET)
    if stars is not None:
        draw_stars(canvas, box.at(0.5, 1.02), 34, stars)


def draw_next_stop(canvas: Canvas, box: Box, rise: float) -> None:
    canvas.art("scene/rays", Box.around(box.center, 270), WHITE, opacity=0.8)
    top = _draw_button(canvas, box, SUN, SUN_LIP, rise)
    canvas.icon("play", top.at(0.53, 0.5), 72, INK)
    canvas.icon("play", top.at(0.527, 0.5), 60, WHITE)


def _draw_button(canvas: Canvas, box: Box, face: str, lip: str, rise: float) -> Box:
    canvas.shadow(box, box.w / 2)
    canvas.disc(box.center, box.w, lip, INK, 3)
    top = box.moved(0, -_LIP - rise)
    canvas.disc(top.center, box.w, face, INK, 3)
    return top


def draw_rivals_stop(
    canvas: Canvas, region: Region, at: Point, stars: Set[int] | None, rise: float, *, is_next: bool
) -> None:
    figure = Box(at[0] - RIVAL / 2, at[1] - RIVAL - rise, RIVAL, RIVAL)
    if is_next:
        canvas.art("scene/rays", Box.around(figure.at(0.5, 0.6), 340), GLOW)
    canvas.art("expedition/pedestal", Box.around((at[0], at[1] + 4), 164, 74))
    mood: Mood = "glad" if rise else "calm"
    draw_rival(canvas, region, figure, mood)
    if stars is not None:
        draw_stars(canvas, (at[0], at[1] + 40), 38, stars)
    if stars and WON in stars:
        canvas.art("expedition/rosette", Box.around((at[0] + 80, at[1] + 12), 64))


def beside(stop: Box, others: Sequence[Box], room: Box) -> Point:
    """Where the explorer stands at a stop: on the side that is farthest from the other stops."""
    reach = stop.w / 2 + EXPLORER / 2 + 8
    sides = [
        (stop.center[0] + x * reach, stop.bottom - 66 + y * reach)
        for x, y in ((-1, 0), (1, 0), (-0.8, -0.7), (0.8, -0.7), (0, -1.3))
    ]
    inside = [side for side in sides if room.inset(EXPLORER / 2).holds(side)] or sides
    return max(inside, key=lambda side: min(150, *(math.dist(side, other.center) for other in others)))


def draw_explorer(canvas: Canvas, look: Look, at: Point) -> None:
    canvas.shadow(Box.around(at, EXPLORER), EXPLORER / 2)
    canvas.disc(at, EXPLORER + 8, CREAM, INK)
    draw_avatar(canvas, look, at, EXPLORER)
    canvas.art("expedition/hat", Box.around((at[0], at[1] - EXPLORER * 0.56), 76))
    whole = str(look.name)
    name = whole if len(whole) <= _MOST_LETTERS else f"{cut(whole, _MOST_LETTERS - 1)}…"
    canvas.pill(name, (at[0], at[1] + EXPLORER / 2 + 8), 17, CREAM, INK)


def draw_clouds(canvas: Canvas, region: Box) -> None:
    for across, down in _CLOUDS:
        canvas.art("expedition/cloud", Box.around(region.at(across, down), 330, 165), opacity=0.92)
    canvas.art("expedition/padlock", Box.around(region.at(0.02, 0.55), 96))
