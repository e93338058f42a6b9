"""The levels of bot, weakest first. docs/developers/bots.md has how often each beats the one below."""

from typing import NamedTuple


class SearchLimits(NamedTuple):
    """How much of each thing the beam search considers."""

    plans: int  # kept for each number of actions
    steps: int  # the best single steps, which are combined into longer plans
    bugs: int  # the strongest and nearest to the enemy
    bases: int  # the richest and nearest to the target, besides any that are threatened
    goals: int  # for each bug: sites to seize, sites to guard, and spots to cling to


class Level(NamedTuple):
    search: SearchLimits | None = None  # none for the greedy planner
    oversight: float = 0  # the chance, for each bug and turn, of missing that it threatens or is threatened
    whim: float = 1  # each turn, a site seems worth up to this many times more, or less, than it is


LEVELS = {
    "beginner": Level(oversight=1, whim=60),
    "easy": Level(oversight=0.65, whim=12),
    "normal": Level(oversight=0.25, whim=3.5),
    "hard": Level(),
    "expert": Level(SearchLimits(plans=3, steps=10, bugs=10, bases=4, goals=2)),
}
