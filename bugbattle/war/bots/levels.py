"""The levels of bot, weakest first. docs/developers/bots.md has how often each beats the one below."""

from typing import NamedTuple


class Level(NamedTuple):
    searches: bool = False  # it plans whole turns, and not greedily
    oversight: float = 0  # the chance, for each bug and turn, of missing that it threatens or is threatened
    whim: float = 1  # each turn, a site seems worth up to this many times more, or less, than it is


LEVELS = {
    "beginner": Level(oversight=1, whim=60),
    "easy": Level(oversight=0.6, whim=10),
    "normal": Level(oversight=0.25, whim=3.5),
    "hard": Level(),
    "expert": Level(searches=True),
}
