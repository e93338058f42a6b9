"""Facts in groups, for the screens that show progress. Every stored fact is in one of them."""

import datetime
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, match_fact
from bugbattle.cards.learning.memory import days_of, facts_of, standing
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import MATCH_RULES, equation
from bugbattle.engine.messages import Text, capitalized, content, msg

NAMES, OTHERS = "names", "others"
_MATCHES = {match_fact(reason): label for reason, (label, _) in MATCH_RULES.items()}


class Topic(NamedTuple):
    id: str  # a level's, NAMES or OTHERS
    title: Text
    facts: tuple[str, ...]


def topics_of(learners: Iterable[Learner]) -> list[Topic]:
    """The levels, the standard deck's names, and what else they have met, as in a homemade deck."""
    names = tuple(dict.fromkeys(card.species_id for card in standard_deck()))
    topics = [
        *(Topic(level.id, level.title, level.facts) for level in LADDER),
        Topic(NAMES, msg("Bug names"), names),
    ]
    stored = {fact for learner in learners for fact in facts_of(learner)}
    others = stored.difference(*(topic.facts for topic in topics))
    if others:
        topics.append(Topic(OTHERS, msg("Other sums and names"), tuple(sorted(others, key=_order))))
    return topics


def title_of(fact: str) -> Text:
    sum_ = Sum.of_fact(fact)
    return equation(sum_) if sum_ else _MATCHES.get(fact, capitalized(content(fact)))


def learned_count(learner: Learner, topic: Topic, until: datetime.date = datetime.date.max) -> int:
    return sum(standing(learner, fact, until).learned for fact in topic.facts)


def stars_by_day(learner: Learner) -> Counter[datetime.date]:
    """How many facts went well on each day."""
    return Counter(day.date for fact in learner.work for day in days_of(learner, fact) if day.is_good)


def days_worked(learners: Iterable[Learner], topic: Topic) -> set[datetime.date]:
    return {day.date for learner in learners for fact in topic.facts for day in days_of(learner, fact)}


def _order(fact: str) -> tuple[bool, str, int, int]:
    sum_ = Sum.of_fact(fact)
    return (False, sum_.operator, sum_.right, sum_.left) if sum_ else (True, fact, 0, 0)
