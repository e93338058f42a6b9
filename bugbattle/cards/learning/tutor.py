"""One learner's part in a match: their hints, their misses and their thinking time, around a coach."""

import datetime
from collections import Counter
from collections.abc import Callable

from bugbattle.cards.learning import levels
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.matching import Matcher
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import short_rule
from bugbattle.engine.messages import Text, joined, msg

HINTS_A_HAND = 2
MISSES_BEFORE_HELP = 3  # in one turn; after them every match glows


class Tutor:
    def __init__(
        self, learner: Learner, matcher: Matcher, house: HouseRules, save: Callable[[], None] = lambda: None
    ) -> None:
        self.coach = Coach(learner, matcher.cards.values(), house, datetime.date.today())
        self.save = save
        self.thinking = 0.0  # seconds since the table last changed
        self.miss_cost = msg("A miss costs one card. Then you can try again.")
        self.hints = 0  # in this hand
        self._hand: object = None
        self._misses: Counter[int] = Counter()  # by turn

    @property
    def is_learning(self) -> bool:
        return self.coach.level is not None

    def follow(self, hand: object) -> levels.Level | None:
        """Call it whenever the table changes, with something that is different for each hand.

        Returns the new level, if the learner has just gone up.
        """
        self.thinking = 0
        if hand == self._hand:
            return None
        self._hand, self.hints = hand, 0
        self._misses.clear()
        self.coach.new_hand()
        before = levels.LEVELS.get(self.coach.learner.level)
        if not (before and (level := levels.move(self.coach.learner, datetime.date.today()))):
            return None
        self.save()
        return level if before in levels.below(level) else None

    @property
    def advice(self) -> Text:
        """What to look for among the cards that do not glow."""
        rules = list(map(short_rule, self.coach.to_look_for()))
        return msg("Look for: {matches}", matches=joined(",  ", rules)) if rules else ""

    def is_helping(self, turn: int) -> bool:
        return self._misses[turn] >= MISSES_BEFORE_HELP

    def missed(self, turn: int) -> None:
        self._misses[turn] += 1
        self.save()


def new_level_news(name: Text, level: levels.Level) -> Text:
    return msg("A new level for {name}: {level}!", name=name, level=level.title)
