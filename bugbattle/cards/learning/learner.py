"""What is stored about one learner: their options, their level, and their work by the day."""

import datetime
import functools
import secrets
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import astuple

LONGEST_THOUGHT = 60  # seconds; a longer one was surely a break

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Learning(Struct):
    """The options that an adult sets for a learner."""

    name_cards: bool = False
    give_reasons: bool = False
    highlights: bool = True


class FactHistory(Struct):
    """The answers about one fact that have no date, as the first release kept them."""

    right: Count = 0
    wrong: Count = 0
    streak: Count = 0
    due: Count | None = None  # set if it was still to be reviewed


class Work(Struct, omit_defaults=True):
    """One day's unaided tries at one fact, in one run of the game. The numbers only grow."""

    right: Count = 0
    wrong: Count = 0
    millis: Count = 0  # spent on the right ones
    practice_right: Count = 0  # where the answer could be had without knowing the fact
    practice_wrong: Count = 0


class Learner(Struct, dict=True):
    learning: Learning = field(default_factory=Learning)
    facts: dict[str, FactHistory] = {}
    answered: Count = 0
    level: str = ""  # the id of one of `levels.LADDER`; empty for a player to whom every match glows
    level_fixed: bool = False  # by an adult, so that it does not move
    level_since: datetime.date | None = None
    # By fact, as `Card.species_id`, `Sum.fact` or `levels.match_fact` give it; then by "DATE TALLY".
    work: dict[str, dict[str, Work]] = {}

    @property
    def awaits_placement(self) -> bool:
        """A new child is at the first level until their own has been found."""
        return bool(self.level) and not self.level_since and not self.level_fixed

    @functools.cached_property
    def _tally(self) -> str:
        """No other learner, copy or run counts under this, so records can be joined without adding up."""
        return secrets.token_hex(4)

    def note(
        self, fact: str, day: datetime.date, *, right: bool, seconds: float = 0, practice: bool = False
    ) -> None:
        work = self.work.setdefault(fact, {}).setdefault(f"{day.isoformat()} {self._tally}", Work())
        self.answered += 1
        if practice:
            work.practice_right += right
            work.practice_wrong += not right
        else:
            work.right += right
            work.wrong += not right
            work.millis += round(1000 * min(seconds, LONGEST_THOUGHT)) * right

    def set_level(self, level: str, day: datetime.date) -> None:
        self.level, self.level_since = level, day


def tries(learner: Learner) -> int:
    """The number of dated answers."""
    return sum(
        work.right + work.wrong + work.practice_right + work.practice_wrong
        for days in learner.work.values()
        for work in days.values()
    )


def joined_work(first: Learner, second: Learner) -> dict[str, dict[str, Work]]:
    """Under one key the numbers only grow, so of two the larger is the later."""
    both = {fact: dict(days) for fact, days in first.work.items()}
    for fact, days in second.work.items():
        own = both.setdefault(fact, {})
        for key, work in days.items():
            if own.setdefault(key, work) != work:
                own[key] = Work(*map(max, astuple(own[key]), astuple(work)))
    return both
