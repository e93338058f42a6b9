"""What a player stands to gain by attacking next turn, before the dice are thrown. Gains count in coins."""

import functools
import itertools
import math
from typing import NamedTuple

ACTION = 1.0  # what an action could have earned instead
MOST_ATTACKERS = 6  # the strongest so many are tried in every combination


class Fighter(NamedTuple):
    attack: int
    defence: int
    worth: float


Band = tuple[Fighter, ...]  # sorted, so that equal bands share what has been worked out


@functools.lru_cache(maxsize=1 << 15)
def expected_gain(attackers: Band, defenders: Band, prize: float, dice: int) -> float:
    """Of the best attack that each throw allows. The prize is won if only attackers are left standing."""
    attackers, best, expected = attackers[-MOST_ATTACKERS:], 0.0, 0.0
    for count in range(1, min(dice, len(attackers)) + 1):
        gangs = set(itertools.combinations(attackers, count))
        gain = max(_gain(gang, defenders, prize) for gang in gangs) - ACTION * count
        if gain > best:
            expected, best = expected + chance_of(count, dice) * (gain - best), gain
    return expected


@functools.cache
def chance_of(actions: int, dice: int) -> float:
    """Of throwing at least so many."""
    return sum(math.comb(dice, thrown) for thrown in range(actions, dice + 1)) / (1 << dice)


def _gain(gang: Band, defenders: Band, prize: float) -> float:
    (attack, defence), (their_attack, their_defence) = _totals(gang), _totals(defenders)
    taken = attack >= their_defence and defence > their_attack
    return _killed(defenders, attack) - _killed(gang, their_attack) + prize * taken


@functools.lru_cache(maxsize=1 << 13)
def _totals(band: Band) -> tuple[int, int]:
    return sum(fighter.attack for fighter in band), sum(fighter.defence for fighter in band)


@functools.lru_cache(maxsize=1 << 15)
def _killed(band: Band, attack: int) -> float:
    """The most worth that so much attack can kill."""
    best = [0.0] * (attack + 1)
    for _, defence, worth in band:
        for points in range(attack, defence - 1, -1):
            best[points] = max(best[points], best[points - defence] + worth)
    return best[attack]
