"""The ladder of levels, and when a learner moves on it."""

import datetime
import functools
from typing import NamedTuple

from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.memory import days_of
from bugbattle.cards.model import LETTER_REASONS, LOOK_REASONS
from bugbattle.cards.sums import FACTORS, TABLES, Sum, table_reason
from bugbattle.engine.messages import Text, msg

# A level is judged by the latest days on which it was played.
_DAYS = 3
_ENOUGH_TRIES = 15
_ENOUGH_FACTS = 6
_UP, _DOWN = 0.8, 0.4  # shares of right tries


class Level(NamedTuple):
    id: str
    title: Text
    reasons: tuple[str, ...]  # the matches that a learner at this level finds unaided
    facts: tuple[str, ...]  # that it teaches
    table: int = 0  # whose sums stand in for numerals on its cards


def match_fact(reason: str) -> str:
    """The fact for finding a match that is no sum."""
    return f"match:{reason}"


def sums_of(table: int) -> list[Sum]:
    """The products, and then the divisions."""
    return [Sum(n, "×", table, n * table) for n in FACTORS] + [Sum(n * table, "÷", table, n) for n in FACTORS]


def _facts(sums: list[Sum]) -> tuple[str, ...]:
    return tuple(sum_.fact for sum_ in sums)


_STEPS = [Sum(n, "+", 1, n + 1) for n in range(1, 10)] + [Sum(n + 1, "−", 1, n) for n in range(1, 10)]

LADDER = (
    Level("colors", msg("Colors and pictures"), LOOK_REASONS, tuple(map(match_fact, LOOK_REASONS))),
    Level("letters", msg("Letters"), LETTER_REASONS, tuple(map(match_fact, LETTER_REASONS))),
    Level(
        "counting",
        msg("Counting, and one more"),
        ("same-number", "next-number", "previous-number"),
        (match_fact("same-number"), *_facts(_STEPS)),
    ),
    Level("doubles", msg("Doubles and halves"), ("times-2", "half"), _facts(sums_of(2))),
    Level("fours", msg("Times and divided by 4"), ("times-4", "quarter"), _facts(sums_of(4))),
    *(
        Level(
            f"table-{n}", msg("The {number} times table", number=n), (table_reason(n),), _facts(sums_of(n)), n
        )
        for n in TABLES
    ),
)
LEVELS = {level.id: level for level in LADDER}


def below(level: Level) -> tuple[Level, ...]:
    return LADDER[: LADDER.index(level)]


@functools.cache
def reasons_below(level: Level) -> tuple[str, ...]:
    return tuple(reason for each in below(level) for reason in each.reasons)


def move(learner: Learner, today: datetime.date) -> Level | None:
    """Move a learner one level up or down if their work calls for it, and return that level."""
    level = LEVELS.get(learner.level)
    if level is None or learner.level_fixed:
        return None
    since = learner.level_since or datetime.date.min
    work = [
        (fact, day)
        for fact in level.facts
        for day in days_of(learner, fact)
        if day.counts and day.date >= since
    ]
    dates = sorted({day.date for _, day in work})[-_DAYS:]
    work = [(fact, day) for fact, day in work if day.date in dates]
    right, tries = sum(day.right for _, day in work), sum(day.right + day.wrong for _, day in work)
    if tries < _ENOUGH_TRIES:
        return None
    is_broad = len({fact for fact, day in work if day.is_good}) >= min(_ENOUGH_FACTS, len(level.facts))
    step = 1 if right >= _UP * tries and len(dates) > 1 and is_broad else -1 if right < _DOWN * tries else 0
    index = LADDER.index(level) + step
    if not step or index not in range(len(LADDER)):
        return None
    learner.set_level(LADDER[index].id, today)
    return LADDER[index]
