"""How a bot picks its starting army: by lot, from those that it judges nearly as good as the best.

An army is judged by its bugs' numbers and those of the other races, so that players' own races get good
armies too. The weights were fitted to bots' battles with random armies and varied numbers.
"""

import math
import operator
from collections.abc import Iterable, Sequence

from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.default_army import bought_in_turn, indexes_of, placed_army, ready_made
from bugbattle.war.model.races import Kind, Race
from bugbattle.war.model.state import Battle, Muster
from bugbattle.war.rules.rules import WarRules

DRAWS = 200  # the random shopping lists that a bot compares
LONGEST_LIST = 5
NEARLY_BEST = 0.95  # the share of the best army's worth that another needs, to be in the draw

MOVE_POWER = 0.45
ATTACK_POWER = 0.25
DEFENCE_POWER = 0.25
KILLING = 0.55  # what a bug gains if it kills every kind in one blow
DYING = 0.3  # what it loses if every kind kills it in one blow
FLYING = 1.05
GROUNDED = 0.95  # for a bug that cannot even climb
BUSY_PER_DIE = 0.25  # the bugs that count in full, for each dice card; bases take actions too
IDLE_POWER = 1.35  # how fast the weight of further bugs falls

Army = tuple[Kind, ...]  # in the order of the race's file, so that equal armies compare equal


def muster(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Muster:
    """A good army of the seat's race, unless the setup gives the army."""
    setup, race = rules.setup, rules.setup.suggested[seat]
    if setup.army_of(seat):
        return ready_made(rules, battle, seat, race)
    choices = good_armies(setup.races[race], rules.kinds, setup.budget_of(seat), setup.dice_of(seat), rng)
    return placed_army(rules, battle, seat, indexes_of(setup, race, rng.choice(choices)))


def good_armies(race: Race, enemies: Sequence[Kind], budget: int, dice: int, rng: Rng) -> list[Army]:
    """The best of many random armies. A large budget buys too many different ones to compare them all."""
    affordable = [kind for kind in race.bugs if kind.price <= budget]
    affordable = [kind for kind in affordable if not any(_outdoes(other, kind) for other in affordable)]
    lists = ([rng.choice(affordable) for _ in range(rng.between(1, LONGEST_LIST))] for _ in range(DRAWS))
    armies = (tuple(sorted(bought_in_turn(race, each, budget), key=race.bugs.index)) for each in lists)
    of_bug = {kind: bug_worth(kind, enemies) for kind in race.bugs}
    worths = {army: army_worth(map(of_bug.__getitem__, army), dice) for army in armies}
    enough = NEARLY_BEST * max(worths.values())
    return [army for army, worth in worths.items() if worth >= enough]


def _outdoes(a: Kind, b: Kind) -> bool:
    """Whether `a` is better in some way, and worse in none."""
    ours, theirs = ((k.move, k.attack, k.defence, -k.price, k.jump, k.fly, k.climb) for k in (a, b))
    return ours != theirs and all(map(operator.ge, ours, theirs))


def army_worth(bug_worths: Iterable[float], dice: int) -> float:
    """Actions are scarce, so only the best few bugs count in full."""
    ranked = enumerate(sorted(bug_worths, reverse=True), start=1)
    return sum(worth * math.pow(min(1, BUSY_PER_DIE * dice / rank), IDLE_POWER) for rank, worth in ranked)


def bug_worth(kind: Kind, enemies: Sequence[Kind]) -> float:
    """Damage does not last, so who kills whom in one blow counts beside the plain numbers."""
    kills = sum(kind.attack >= enemy.defence for enemy in enemies) / len(enemies)
    dies = sum(enemy.attack >= kind.defence for enemy in enemies) / len(enemies)
    gait = FLYING if kind.fly else 1 if kind.climb or kind.jump else GROUNDED
    numbers = math.pow(1 + kind.attack, ATTACK_POWER) * math.pow(kind.defence, DEFENCE_POWER)
    return math.pow(1 + kind.move, MOVE_POWER) * numbers * (1 + KILLING * kills) * (1 - DYING * dies) * gait
