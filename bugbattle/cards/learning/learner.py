"""What is stored about one learner: their options, their level, and their work by the day."""

import datetime
import functools
import platform
from typing import Annotated

from msgspec import Meta, Struct, field

from bugbattle.engine.codec import digest
from bugbattle.engine.files import home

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
    """One day's unaided tries at one fact, on one computer. The numbers only grow."""

    right: Count = 0
    wrong: Count = 0
    millis: Count = 0  # spent on the right ones
    practice_right: Count = 0  # where a card's picture gave its number away
    practice_wrong: Count = 0


class Learner(Struct):
    learning: Learning = field(default_factory=Learning)
    facts: dict[str, FactHistory] = {}
    answered: Count = 0
    level: str = ""  # the id of one of `levels.LADDER`; empty for a player to whom every match glows
    level_fixed: bool = False  # by an adult, so that it does not move
    level_since: datetime.date | None = None
    # By fact, as `Card.species_id`, `Sum.fact` or `levels.match_fact` give it; then by `work_key`.
    work: dict[str, dict[str, Work]] = {}

    def note(
        self, fact: str, day: datetime.date, *, right: bool, seconds: float = 0, practice: bool = False
    ) -> None:
        work = self.work.setdefault(fact, {}).setdefault(work_key(day), Work())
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


def work_key(day: datetime.date) -> str:
    """Each computer counts under keys of its own, so that gathering their records counts nothing twice."""
    return f"{day.isoformat()} {_computer(str(home()))}"


@functools.cache
def _computer(folder: str) -> str:
    return digest((platform.node(), folder))[:6]
