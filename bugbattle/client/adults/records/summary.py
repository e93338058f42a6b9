"""What a report says about each child and each fact, whichever kind of file it goes into."""

import datetime
import statistics
from collections.abc import Mapping
from typing import NamedTuple

from bugbattle.cards.learning import memory
from bugbattle.cards.learning.levels import LEVELS, match_fact
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import MATCH_RULES, equation
from bugbattle.engine.messages import Text
from bugbattle.profiles.players import Profile

_MATCHES = {match_fact(reason): label for reason, (label, _) in MATCH_RULES.items()}
_OPERATORS = "×÷+−"


class FactSummary(NamedTuple):
    id: str
    standing: memory.Standing
    days: list[memory.Day]
    was_missed: bool  # when it was last tried

    @property
    def missed(self) -> bool:
        """A slip in practice does not undo what is learned."""
        return self.was_missed and not self.standing.learned

    @property
    def label(self) -> Text:
        return equation(sum_) if (sum_ := Sum.of_fact(self.id)) else _MATCHES.get(self.id, self.id)

    @property
    def practice_right(self) -> int:
        return sum(day.practice_right for day in self.days)

    @property
    def practice_wrong(self) -> int:
        return sum(day.practice_wrong for day in self.days)

    @property
    def last_day(self) -> datetime.date | None:
        return self.days[-1].date if self.days else None


class ChildSummary(NamedTuple):
    name: str
    avatar: str
    color: str
    level: Text  # empty if there is none
    facts: list[FactSummary]

    @property
    def learned(self) -> int:
        return sum(fact.standing.learned for fact in self.facts)

    @property
    def share_right(self) -> float | None:
        right = sum(fact.standing.right for fact in self.facts)
        tries = right + sum(fact.standing.wrong for fact in self.facts)
        return right / tries if tries else None

    @property
    def seconds(self) -> float | None:
        """For a right answer: the median of the facts."""
        timed = [fact.standing.seconds for fact in self.facts if fact.standing.seconds]
        return statistics.median(timed) if timed else None

    @property
    def days(self) -> list[datetime.date]:
        return sorted({day.date for fact in self.facts for day in fact.days})

    @property
    def hardest(self) -> list[FactSummary]:
        """The facts that went wrong when they were last tried, the most often missed first."""
        missed = (fact for fact in self.facts if fact.missed)
        return sorted(missed, key=lambda fact: -fact.standing.wrong - fact.practice_wrong)


def summaries(players: Mapping[str, Profile], today: datetime.date) -> list[ChildSummary]:
    return [_summary(name, players[name], today) for name in sorted(players, key=str.casefold)]


def _summary(name: str, profile: Profile, today: datetime.date) -> ChildSummary:
    facts = [
        FactSummary(
            fact,
            memory.standing(profile, fact),
            memory.days_of(profile, fact),
            memory.need(profile, fact, today) == memory.MISSED,
        )
        for fact in sorted(memory.facts_of(profile), key=_place)
    ]
    level = LEVELS[profile.level].title if profile.level in LEVELS else profile.level
    return ChildSummary(name, profile.avatar, profile.color, "" if profile.awaits_placement else level, facts)


def _place(fact: str) -> tuple[int, int, int, str]:
    """Sums come first, table by table. Then come the other matches, and then the names."""
    if sum_ := Sum.of_fact(fact):
        return _OPERATORS.index(sum_.operator), sum_.right, sum_.left, fact
    return len(_OPERATORS) + (fact not in _MATCHES), 0, 0, fact.casefold()
