"""What a player stands to gain by attacking next turn, before the dice are thrown. Gains count in coins."""

import functools
import itertools
import math
from typing import NamedTuple

ACTION_COST = 1.0  # what an action could have earned instead
MAX_ATTACKERS = 6  # only this many of the strongest are tried, in every combination


class Fighter(NamedTuple):
    attack: int
    defence: int
    value: float


Squad = tuple[Fighter, ...]  # sorted, so that equal squads share their cache entries


@functools.lru_cache(maxsize=1 << 15)
def expected_gain(attackers: Squad, defenders: Squad, prize: float, dice: int) -> float:
    """Expected gain in coins, over all throws, if each throw is used for the best attack that it allows.

    The attackers win `prize` too if they kill every defender and one of them survives.
    """
    attackers, best, expected = attackers[-MAX_ATTACKERS:], 0.0, 0.0
    for count in range(1, min(dice, len(attackers)) + 1):
        squads = set(itertools.combinations(attackers, count))
        gain = max(_gain(squad, defenders, prize) for squad in squads) - ACTION_COST * count
        if gain > best:
            expected, best = expected + chance_of_at_least(count, dice) * (gain - best), gain
    return expected


@functools.cache
def chance_of_at_least(actions: int, dice: int) -> float:
    """The probability of throwing at least this many actions."""
    return sum(math.comb(dice, thrown) for thrown in range(actions, dice + 1)) / (1 << dice)


def _gain(squad: Squad, defenders: Squad, prize: float) -> float:
    (attack, defence), (their_attack, their_defence) = _totals(squad), _totals(defenders)
    taken = attack >= their_defence and defence > their_attack
    return _best_kill(defenders, attack) - _best_kill(squad, their_attack) + prize * taken


@functools.lru_cache(maxsize=1 << 13)
def _totals(squad: Squad) -> tuple[int, int]:
    return sum(fighter.attack for fighter in squad), sum(fighter.defence for fighter in squad)


@functools.lru_cache(maxsize=1 << 15)
def _best_kill(squad: Squad, attack: int) -> float:
    """The highest total value that this much attack can kill: a 0/1 knapsack."""
    best = [0.0] * (attack + 1)
    for _, defence, value in squad:
        for points in range(attack, defence - 1, -1):
            best[points] = max(best[points], best[points - defence] + value)
    return best[attack]
