"""A spot that a player points at, and where a bug's card must go to be there."""

import functools
import math

from msgspec import Struct

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.model.maps import Point

_STRIDE = 4  # millimeters between the places that are tried


class Spot(Struct, frozen=True):
    """A point on a top or, if it has a `wall`, on a wall that faces that way."""

    x: float
    y: float
    level: int
    wall: Vertex | None = None


def center_for(terrain: Terrain, spot: Spot) -> Point:
    """For a bug that does not cling, a wall stands for its foot."""
    return around_wall(terrain, spot)[0] if spot.wall else _standing_on(terrain, spot)


def _standing_on(terrain: Terrain, spot: Spot) -> Point:
    """The nearest center at which a card covers the spot and stands at its level; failing that, the spot.

    A card that is centered beside a book would overlap it, and so end up on top.
    """
    x, y = round(spot.x), round(spot.y)
    if terrain.footing(x, y).level == spot.level:
        return x, y
    near = ((x + dx, y + dy) for dx, dy in _within_card(terrain.size))
    return next((at for at in near if terrain.stands(*at) == spot.level), (x, y))


def around_wall(terrain: Terrain, spot: Spot) -> tuple[Point, Point]:
    """Two centers on either side of where a card meets the spot's wall: below it, and on top."""
    assert spot.wall
    (dx, dy), (width, depth) = spot.wall, terrain.size
    flush = (abs(dx) * width + abs(dy) * depth) / 2
    below, above = ((round(spot.x + dx * out), round(spot.y + dy * out)) for out in (flush + 2, flush - 4))
    return below, above


@functools.lru_cache(maxsize=64)
def _within_card(size: tuple[int, int]) -> list[Point]:
    across, down = ({*range(-(s // 2), s // 2, _STRIDE), 0, s // 2} for s in size)
    return sorted(((dx, dy) for dx in across for dy in down), key=lambda at: (math.hypot(*at), at))
