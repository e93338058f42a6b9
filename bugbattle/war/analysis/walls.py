"""Moves that use a wall: falling off it, clinging to it, and climbing to an enemy that clings.

The route finder offers few of these. It knows only spots on the ground, and charges a fall a whole turn.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from bugbattle.war.geometry.contact import GAP, LEVEL_GAP, Card, meets
from bugbattle.war.geometry.measure import Measured, measure
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.geometry.walk import CLING_GAP, Mobility
from bugbattle.war.model.state import MAX_LEGS, Battle, Bug, Leg, Move, placed
from bugbattle.war.routing.routes import routes_for

EMPTY_TABLE = Battle([], [], ())
OUT_OF_TOUCH = LEVEL_GAP + 1  # a bug this far above or below another cannot touch it
DIRECTIONS = 12  # in which a bug looks for a wall to cling to
RUN_UP = 16  # from this far off a clinging bug's center, any card is clear of its wall's edge

_AXES = ((0, -1), (-1, 0), (1, 0), (0, 1))


class WallMoves:
    """One bug's moves, measured on an empty table."""

    def __init__(self, terrain: Terrain, mobility: Mobility, bug: Bug) -> None:
        self._terrain, self._mobility, self._bug = terrain, mobility, bug

    def ending_in_a_fall(self, move: Move) -> Move:
        """A move that gets stuck at a drop, or partway down it, falls instead. Any other is unchanged."""
        legs = _falling_after(self._bug, move.route, move.end.along - CLING_GAP)
        fallen = self._measure(legs[:MAX_LEGS])
        return fallen.move if fallen.cut == "fall" and fallen.move.end.level < move.end.level else move

    def drop_onto(self, card: Card) -> Move | None:
        """A move straight at a card below, which ends in a fall that lands touching it."""
        half_x, half_y = ((own + its) // 2 + GAP for own, its in zip(self._bug.size, card.size, strict=True))
        aims = [(card.x + dx, card.y + dy) for dx in (0, -half_x, half_x) for dy in (0, -half_y, half_y)]
        bug, start = self._bug, complex(self._bug.x, self._bug.y)
        for aim in aims:
            way = complex(*aim) - start
            for near, _, footing in self._terrain.profile((bug.x, bug.y), aim):
                # Measuring is slow, so first see whether the bug would touch the card where it landed.
                foot = start + way * near / max(abs(way), 1)
                if meets(replace(bug, x=round(foot.real), y=round(foot.imag), level=footing.level), card):
                    move = self._measure(_falling_after(bug, [Leg("crawl", *aim)], near - CLING_GAP)).move
                    if meets(placed(bug, move.end), card):
                        return move
        return None

    def climb_to(self, enemy: Bug, enemys_terrain: Terrain) -> Move | None:
        """A move that ends clinging beside a clinging enemy, from below or from above."""
        routes = routes_for(self._terrain, self._mobility, self._bug)
        for dx, dy in _AXES:
            if (
                enemys_terrain.footing(enemy.x + dx * CLING_GAP, enemy.y + dy * CLING_GAP).level
                <= enemy.level
            ):
                continue
            foot, top = ((enemy.x + dx * way, enemy.y + dy * way) for way in (-RUN_UP, RUN_UP))
            for start, end, level in (
                (foot, top, enemy.level - LEVEL_GAP),
                (top, foot, enemy.level + LEVEL_GAP),
            ):
                last, approach = Leg("crawl", *end, cling=level), routes.to(*start)
                for legs in ((), approach.legs[: MAX_LEGS - 1] if approach else ()):
                    move = self._measure([*legs, last]).move
                    if meets(placed(self._bug, move.end), enemy):
                        return move
        return None

    def perches(self) -> list[Move]:
        """Moves straight to a wall that end clinging to it, out of touch of both its foot and its top."""
        moves = (self._measure([leg]).move for leg in self._legs_to_walls())
        return [
            move
            for move in moves
            if move.end.foot is not None and move.end.level - move.end.foot >= OUT_OF_TOUCH
        ]

    def _legs_to_walls(self) -> Iterator[Leg]:
        """In each direction, to the middle of the first wall that is high enough, and to near its top."""
        bug = self._bug
        for step in range(DIRECTIONS):
            far = complex(bug.x, bug.y) + cmath.rect(self._mobility.reach, math.tau * step / DIRECTIONS)
            aim = round(far.real), round(far.imag)
            levels = (stretch.footing.level for stretch in self._terrain.profile((bug.x, bug.y), aim))
            for foot, top in map(sorted, pairwise(levels)):
                if top - foot >= 2 * OUT_OF_TOUCH:
                    yield from (
                        Leg("crawl", *aim, cling=at) for at in ((foot + top) // 2, top - OUT_OF_TOUCH)
                    )
                    break

    def _measure(self, legs: Sequence[Leg]) -> Measured:
        return measure(self._terrain, self._mobility, EMPTY_TABLE, self._bug, legs)


def _falling_after(bug: Bug, legs: Sequence[Leg], along: float) -> list[Leg]:
    """The route as far as a distance along it, and the rest of that leg as a fall."""
    here = complex(bug.x, bug.y)
    for index, leg in enumerate(legs):
        way = complex(leg.x, leg.y) - here
        if along <= abs(way):
            fall = Leg("fall", leg.x, leg.y)
            if along <= 0:
                return [*legs[:index], fall]
            edge = here + way * along / abs(way)
            return [*legs[:index], Leg(leg.mode, round(edge.real), round(edge.imag)), fall]
        here, along = here + way, along - abs(way)
    return list(legs)
