"""The small pictures that stand for each game in lists."""

from typing import NamedTuple

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import TEAMS, Tint


class _Emblem(NamedTuple):
    species: str
    tint: Tint
    icon: str


_EMBLEMS = {
    "cards": _Emblem("ladybug", TEAMS[1], "cards"),
    "swarm": _Emblem("bee", TEAMS[3], "bolt"),
    "war": _Emblem("ant", TEAMS[2], "sword"),
}
_GENERIC = _Emblem("generic", TEAMS[4], "play")


def draw_emblem(canvas: Canvas, game: str, center: Point, size: float) -> None:
    species, tint, _ = _EMBLEMS.get(game, _GENERIC)
    canvas.avatar(species, tint, center, size)


def icon_of(game: str) -> str:
    return _EMBLEMS.get(game, _GENERIC).icon
