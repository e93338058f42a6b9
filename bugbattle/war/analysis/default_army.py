"""Ready-made armies, and good spots to stand them on."""

import itertools
import math
from collections.abc import Sequence

from bugbattle.war.geometry.contact import Card, meets
from bugbattle.war.model.state import Battle, Bug, Muster, Recruit
from bugbattle.war.rules.referee import MUSTER_RADIUS
from bugbattle.war.rules.rules import WarRules


def ready_made(rules: WarRules, battle: Battle, seat: int, race: int) -> Muster:
    """The race's own list, bought in turn while the budget lasts, unless the setup gives the army."""
    if given := rules.setup.army_of(seat):
        return placed_army(rules, battle, seat, given)
    roster = {rules.kinds[kind].name: kind for kind in rules.setup.roster(race)}
    shopping_list = [roster[name] for name in rules.setup.races[race].army] or list(roster.values())
    money, kinds = rules.setup.budget_of(seat), list[int]()
    for wanted in itertools.cycle(shopping_list):
        affordable = [kind for kind in roster.values() if rules.kinds[kind].price <= money]
        if not affordable:
            break
        kind = wanted if wanted in affordable else max(affordable, key=lambda kind: rules.kinds[kind].price)
        money -= rules.kinds[kind].price
        kinds.append(kind)
    return placed_army(rules, battle, seat, kinds)


def placed_army(rules: WarRules, battle: Battle, seat: int, kinds: Sequence[int]) -> Muster:
    """The first bug guards the artefact."""
    army = [guard(battle, seat, kinds[0])]
    for kind in kinds[1:]:
        army.append(free_spot(rules, battle, seat, kind, army))
    return Muster(rules.setup.race_of(kinds[0]), tuple(army))


def guard(battle: Battle, seat: int, kind: int) -> Recruit:
    """A recruit that stands on the seat's artefact."""
    home = battle.sites[battle.artefact(seat)]
    return Recruit(kind, home.x, home.y, home.level)


def free_spot(rules: WarRules, battle: Battle, seat: int, kind: int, army: Sequence[Recruit]) -> Recruit:
    """A spot beside the artefact, toward the middle of the table; on the artefact if there is no room."""
    home, (width, height) = battle.sites[battle.artefact(seat)], rules.setup.map.size
    ahead = math.atan2(height / 2 - home.y, width / 2 - home.x)
    taken: list[Card] = [*battle.sites, *(as_bug(rules, seat, recruit) for recruit in army)]
    for turn in sorted(range(-17, 19), key=abs):
        for radius in (MUSTER_RADIUS - 10, MUSTER_RADIUS - 70):
            angle = ahead + math.radians(10 * turn)
            x, y = round(home.x + radius * math.cos(angle)), round(home.y + radius * math.sin(angle))
            recruit = Recruit(kind, x, y, home.level)
            clear = not any(meets(as_bug(rules, seat, recruit), card) for card in taken)
            if clear and rules.terrain(kind).stands(x, y) == home.level:
                return recruit
    return guard(battle, seat, kind)


def as_bug(rules: WarRules, seat: int, recruit: Recruit, id_: int = -1) -> Bug:
    return Bug(id_, recruit.kind, seat, rules.kinds[recruit.kind].size, recruit.x, recruit.y, recruit.level)
