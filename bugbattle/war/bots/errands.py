"""Spots that a goal wants some bugs at, and how far those bugs still have to go."""

import math
from collections.abc import Collection
from typing import NamedTuple

from bugbattle.war.bots import candidate_moves, distances
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.geometry.contact import is_in, meets
from bugbattle.war.model.maps import SITE, Zone
from bugbattle.war.model.state import Battle, Bug, Site, placed
from bugbattle.war.rules.rules import WarRules

STRIKING_DISTANCE = 0.9  # in moves; less than one, since a stand-in is larger than a bug
NO_ROUTE = 20  # moves; a finite number, so that the values of two positions can still be compared


class Errand(NamedTuple):
    weight: float  # coins for each move that is still needed
    spot: Site  # a site, or a stand-in for one where a zone or an enemy is
    bugs: Collection[int]  # the ids of those that are sent
    zone: Zone | None = None  # they must stand in it; without one they touch the spot
    lurk: bool = False  # it is enough to be one move away, ready for an attack


def stand_in(at: Zone | Bug) -> Site:
    """Routes are cached by site, so other destinations are given as one."""
    return Site(at.x, at.y, at.foot if isinstance(at, Bug) and at.foot is not None else at.level, 0)


def moves_to(rules: WarRules, bug: Bug, spot: Site) -> float:
    return min(distances.moves_to(rules, bug, spot), NO_ROUTE)


def moves_left(rules: WarRules, errand: Errand, bug: Bug) -> float:
    """Arriving counts as a move of its own, so that the last step is worth an action too."""
    if errand.lurk:
        moves = moves_to(rules, bug, errand.spot)
        return moves if moves > STRIKING_DISTANCE else 0
    there = is_in(bug, errand.zone) if errand.zone else meets(bug, errand.spot)
    return 0 if there else 1 + moves_to(rules, bug, errand.spot)


def next_move(rules: WarRules, battle: Battle, errand: Errand, bug: Bug) -> CandidateMove | None:
    if bug.id not in errand.bugs or not moves_left(rules, errand, bug):
        return None
    if errand.zone and moves_to(rules, bug, errand.spot) < 1:
        move = distances.distances_from(rules, bug).onto(rules, bug, errand.spot)
        return candidate_moves.peaceful_move(rules, battle, bug, move)
    return candidate_moves.march(rules, battle, bug, errand.spot)


def detours(
    rules: WarRules, battle: Battle, errand: Errand, bug: Bug, zone: Zone
) -> list[CandidateMove | None]:
    """Where the errand's next move would end in the zone: moves that stop short of it, or go around."""
    move = next_move(rules, battle, errand, bug)
    if not (move and move.stop and is_in(placed(bug, move.stop), zone)):
        return []
    toward, away = math.atan2(bug.y - zone.y, bug.x - zone.x), zone.radius + SITE[0]
    around = (
        Site(round(zone.x + away * math.cos(angle)), round(zone.y + away * math.sin(angle)), zone.level, 0)
        for angle in (toward + turn * math.pi / 3 for turn in (-2, -1, 1, 2))
    )
    return [
        *(candidate_moves.march(rules, battle, bug, errand.spot, fraction) for fraction in (0.25, 0.5, 0.75)),
        *(
            candidate_moves.march(rules, battle, bug, spot)
            for spot in around
            if rules.setup.map.holds(spot.x, spot.y, SITE)
        ),
    ]
