"""How well a learner knows a fact, and when it is due again. FSRS spaces the reviews, by the calendar."""

import contextlib
import datetime
import functools
from typing import NamedTuple

from bugbattle.cards.learning.learner import FactHistory, Learner

LEARNED = 3  # stars: good days in a row
FLUENT_MILLIS = 4000  # a quicker answer was remembered, and not worked out
SLOW_MILLIS = 15000
RESTING, NEW, DUE, MISSED = range(4)  # how much a fact needs work


class Day(NamedTuple):
    """A day's work at one fact, on all computers."""

    date: datetime.date
    right: int = 0
    wrong: int = 0
    millis: int = 0
    practice_right: int = 0
    practice_wrong: int = 0

    @property
    def counts(self) -> bool:
        return bool(self.right or self.wrong)

    @property
    def is_good(self) -> bool:
        return self.right > self.wrong


class Standing(NamedTuple):
    stars: int
    right: int
    wrong: int
    seconds: float | None  # for a right answer, on the latest day that had one
    days: tuple[Day, ...]  # that count

    @property
    def due(self) -> datetime.date | None:
        """None if it has no dated work. It is slow, so it is worked out only when asked for."""
        return _next_review(self.days) if self.days else None

    @property
    def learned(self) -> bool:
        return self.stars >= LEARNED


def facts_of(learner: Learner) -> list[str]:
    """Every fact about which something is stored."""
    return list(dict.fromkeys([*learner.facts, *learner.work]))


def days_of(learner: Learner, fact: str) -> list[Day]:
    """The oldest first."""
    days: dict[datetime.date, Day] = {}
    for key, work in learner.work.get(fact, {}).items():
        with contextlib.suppress(ValueError):  # a key that was edited by hand
            date = datetime.date.fromisoformat(key[:10])
            _, *before = days.get(date, Day(date))
            now = work.right, work.wrong, work.millis, work.practice_right, work.practice_wrong
            days[date] = Day(date, *(a + b for a, b in zip(before, now, strict=True)))
    return sorted(days.values())


def standing(learner: Learner, fact: str, until: datetime.date = datetime.date.max) -> Standing:
    """What the first release counted as learned stays so, until a day goes badly."""
    earlier = learner.facts.get(fact, FactHistory())
    days = tuple(day for day in days_of(learner, fact) if day.counts and day.date <= until)
    stars = LEARNED if earlier.streak >= LEARNED else min(earlier.streak, 1)
    for day in days:
        stars = min(stars + 1, LEARNED) if day.is_good else 0
    timed = next((day for day in reversed(days) if day.right and day.millis), None)
    return Standing(
        stars,
        earlier.right + sum(day.right for day in days),
        earlier.wrong + sum(day.wrong for day in days),
        timed.millis / timed.right / 1000 if timed else None,
        days,
    )


def need(learner: Learner, fact: str, today: datetime.date) -> int:
    days, earlier = days_of(learner, fact), learner.facts.get(fact)
    if not days:
        return NEW if earlier is None else MISSED if earlier.due is not None else DUE
    last = days[-1]
    if last.right + last.practice_right <= last.wrong + last.practice_wrong:
        return MISSED
    due = standing(learner, fact).due
    return DUE if last.date < today and (due is None or due <= today) else RESTING


@functools.lru_cache(maxsize=4096)
def _next_review(days: tuple[Day, ...]) -> datetime.date:
    import fsrs  # it would slow the launch

    scheduler = fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=90, enable_fuzzing=False
    )
    card = fsrs.Card(card_id=0)
    for day in days:
        millis = day.millis / max(day.right, 1)
        if not day.is_good:
            rating = fsrs.Rating.Again
        elif day.wrong or millis > SLOW_MILLIS:
            rating = fsrs.Rating.Hard
        else:
            rating = fsrs.Rating.Easy if 0 < millis < FLUENT_MILLIS and card.last_review else fsrs.Rating.Good
        noon = datetime.datetime.combine(
            min(day.date, datetime.date(9000, 1, 1)), datetime.time(12), datetime.UTC
        )
        card, _ = scheduler.review_card(card, rating, noon)
    return card.due.date()
