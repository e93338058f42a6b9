"""How a bot picks its starting army: by lot, from those that it judges nearly as good as the best.

An army is judged by its bugs' numbers alone, so that players' own races get good armies too. The weights
were fitted to battles of normal bots with random armies, whose bugs had their numbers varied.
"""

import math
from collections.abc import Iterable

from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.default_army import bought_in_turn, indexes_of, placed_army, ready_made
from bugbattle.war.model.races import Kind, Race
from bugbattle.war.model.state import Battle, Muster
from bugbattle.war.rules.rules import WarRules

DRAWS = 200  # the random shopping lists that a bot compares
LONGEST_LIST = 5
NEARLY_BEST = 0.93  # the share of the best army's worth that another needs, to be in the draw

ATTACK_POWER = 1.1
DEFENCE_POWER = 0.95
MOVE_POWER = 0.65
AIRBORNE = 1.08  # for a bug that flies or jumps
GROUNDED = 0.82  # for one that cannot even climb
BUSY_PER_DIE = 0.4  # the bugs that count in full, for each dice card; bases take actions too
IDLE_POWER = 1.25  # how fast the weight of further bugs falls

Army = tuple[Kind, ...]  # in the order of the race's file, so that equal armies compare equal


def muster(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Muster:
    """A good army of the seat's race, unless the setup gives the army."""
    setup, race = rules.setup, rules.setup.suggested[seat]
    if setup.army_of(seat):
        return ready_made(rules, battle, seat, race)
    army = rng.choice(good_armies(setup.races[race], setup.budget_of(seat), setup.dice_of(seat), rng))
    return placed_army(rules, battle, seat, indexes_of(setup, race, army))


def good_armies(race: Race, budget: int, dice: int, rng: Rng) -> list[Army]:
    """The best of many random armies. A large budget buys too many different ones to compare them all."""
    affordable = [kind for kind in race.bugs if kind.price <= budget]
    lists = ([rng.choice(affordable) for _ in range(rng.between(1, LONGEST_LIST))] for _ in range(DRAWS))
    armies = (tuple(sorted(bought_in_turn(race, each, budget), key=race.bugs.index)) for each in lists)
    worths = {army: army_worth(army, dice) for army in armies}
    enough = NEARLY_BEST * max(worths.values())
    return [army for army, worth in worths.items() if worth >= enough]


def army_worth(army: Iterable[Kind], dice: int) -> float:
    """Actions are scarce, so only the best few bugs count in full."""
    ranked = enumerate(sorted(map(bug_worth, army), reverse=True), start=1)
    return sum(worth * math.pow(min(1, BUSY_PER_DIE * dice / rank), IDLE_POWER) for rank, worth in ranked)


def bug_worth(kind: Kind) -> float:
    """A product, since each number is of little use without the others."""
    gait = AIRBORNE if kind.fly or kind.jump else 1 if kind.climb else GROUNDED
    fighting = math.pow(1 + kind.attack, ATTACK_POWER) * math.pow(kind.defence, DEFENCE_POWER)
    return fighting * math.pow(1 + kind.move, MOVE_POWER) * gait
