"""Ready-made armies, and good spots to stand them on."""

import cmath
import itertools
import math
from collections.abc import Sequence

from bugbattle.war.geometry.contact import Card, meets, squared_distance
from bugbattle.war.model.races import Kind, Race
from bugbattle.war.model.state import Battle, Bug, Muster, Recruit, Setup, Site
from bugbattle.war.rules.referee import MUSTER_RADIUS
from bugbattle.war.rules.rules import WarRules

FIRST_GOALS = 3  # the sites that an army faces: about as many as it has actions in a turn
SPACING = 90  # bugs stand this far apart while there is room, so that no picture hides another

_OFFSETS = [
    cmath.rect(radius, math.radians(angle))
    for radius in (MUSTER_RADIUS - 5, MUSTER_RADIUS - 45, MUSTER_RADIUS - 75)
    for angle in range(0, 360, 10)
]


def ready_made(rules: WarRules, battle: Battle, seat: int, race: int) -> Muster:
    """The race's own list, bought in turn while the budget lasts, unless the setup gives the army."""
    if given := rules.setup.army_of(seat):
        return placed_army(rules, battle, seat, given)
    own = rules.setup.races[race]
    army = bought_in_turn(own, usual_list(own), rules.setup.budget_of(seat))
    return placed_army(rules, battle, seat, indexes_of(rules.setup, race, army))


def usual_list(race: Race) -> list[Kind]:
    """The shopping list of the race's ready-made army."""
    by_name = {kind.name: kind for kind in race.bugs}
    return [by_name[name] for name in race.army] or list(race.bugs)


def bought_in_turn(race: Race, shopping_list: Sequence[Kind], coins: int) -> list[Kind]:
    """The list is repeated while the coins last. For a bug that is too dear, the dearest affordable one."""
    army, wanted = list[Kind](), itertools.cycle(shopping_list)
    while affordable := [kind for kind in race.bugs if kind.price <= coins]:
        kind = next(wanted)
        army.append(kind if kind.price <= coins else max(affordable, key=lambda kind: kind.price))
        coins -= army[-1].price
    return army


def indexes_of(setup: Setup, race: int, army: Sequence[Kind]) -> list[int]:
    """Where these kinds of one race are among the setup's. Two races may have equal kinds."""
    indexes = dict(zip(setup.races[race].bugs, setup.roster(race), strict=True))
    return [indexes[kind] for kind in army]


def placed_army(rules: WarRules, battle: Battle, seat: int, kinds: Sequence[int]) -> Muster:
    """The cheapest bug guards the artefact, and the others spread out, the strongest first."""
    others = sorted(kinds, key=lambda kind: (-rules.kinds[kind].attack, kind))
    cheapest = min(others, key=lambda kind: (rules.kinds[kind].price, -rules.kinds[kind].defence))
    others.remove(cheapest)
    army = [guard(battle, seat, cheapest)]
    for kind in others:
        army.append(free_spot(rules, battle, seat, kind, army))
    return Muster(rules.setup.race_of(cheapest), tuple(army))


def guard(battle: Battle, seat: int, kind: int) -> Recruit:
    """A recruit that stands on the seat's artefact."""
    home = battle.sites[battle.artefact(seat)]
    return Recruit(kind, home.x, home.y, home.level)


def free_spot(rules: WarRules, battle: Battle, seat: int, kind: int, army: Sequence[Recruit]) -> Recruit:
    """A spot toward a site that the army's last bugs do not face; on the artefact if there is no room."""
    home, goals = battle.sites[battle.artefact(seat)], _first_goals(battle, seat)
    goal = goals[max(len(army) - 1, 0) % len(goals)]
    spots = [
        Recruit(kind, round(home.x + offset.real), round(home.y + offset.imag), home.level)
        for offset in _OFFSETS
    ]
    spots.sort(key=lambda spot: squared_distance(spot, goal))
    placed = battle.bugs[: len(rules.setup.start.bugs)] if rules.setup.start else []  # by a mission
    bugs = [*placed, *(as_bug(rules, seat, recruit) for recruit in army)]
    taken: list[Card] = [*battle.sites, *bugs]
    free = [
        spot
        for spot in spots
        if rules.terrain(kind).stands(spot.x, spot.y) == home.level
        and not any(meets(as_bug(rules, seat, spot), card) for card in taken)
    ]
    roomy = [spot for spot in free if all(squared_distance(spot, other) >= SPACING**2 for other in bugs)]
    return (roomy or free or [guard(battle, seat, kind)])[0]


def _first_goals(battle: Battle, seat: int) -> list[Site]:
    """The nearest sites that are not the side's own, the richest first."""
    home = battle.sites[battle.artefact(seat)]
    others = [site for site in battle.sites if not battle.allied(site.owner, seat)]
    nearest = sorted(others, key=lambda site: squared_distance(site, home))[:FIRST_GOALS]
    return sorted(nearest, key=lambda site: -abs(site.tier))


def as_bug(rules: WarRules, seat: int, recruit: Recruit, id_: int = -1) -> Bug:
    return Bug(id_, recruit.kind, seat, rules.kinds[recruit.kind].size, recruit.x, recruit.y, recruit.level)
