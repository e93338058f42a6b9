"""The levels of bot, weakest first. docs/developers/bots.md has how often each beats the one below."""

from typing import NamedTuple


class Level(NamedTuple):
    beam_width: int  # plans that the search of whole turns keeps; 0 for the greedy planner
    oversight: float  # the chance, for each bug and turn, of missing that it threatens or is threatened
    whim: float = 1  # each turn, a site seems worth up to this many times more, or less, than it is


LEVELS = {
    "beginner": Level(beam_width=0, oversight=0.8),
    "easy": Level(beam_width=0, oversight=0.4),
    "normal": Level(beam_width=0, oversight=0),
    "hard": Level(beam_width=1, oversight=0.2),
    "expert": Level(beam_width=3, oversight=0),
}
