"""One learner's part in a match on screen: it times their thinking, and keeps what the coach notes."""

import datetime
from collections import Counter

from bugbattle.cards.learning import levels
from bugbattle.cards.learning.coach import MISSES_BEFORE_HELP, Coach
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.matching import Matcher
from bugbattle.cards.model import HouseRules
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg

HINTS_A_HAND = 2


class Tutor:
    def __init__(
        self, window: Window, name: str, learner: Learner, matcher: Matcher, house: HouseRules
    ) -> None:
        self._window, self._name = window, name
        self.coach = Coach(learner, matcher.cards.values(), house, datetime.date.today())
        self.thinking = 0.0  # seconds since the table last changed
        self.hints = 0  # in this hand
        self._hand: object = None
        self._misses: Counter[int] = Counter()  # by turn

    @property
    def is_learning(self) -> bool:
        return self.coach.level is not None

    def follow(self, hand: object) -> None:
        """Called whenever the table changes, with something that is different for each hand."""
        self.thinking = 0
        if hand != self._hand:
            self._hand, self.hints = hand, 0
            self._misses.clear()
            self.coach.new_hand()
            self._move_level()

    def is_helping(self, turn: int) -> bool:
        return self._misses[turn] >= MISSES_BEFORE_HELP

    def missed(self, turn: int) -> None:
        self._misses[turn] += 1
        self.save()

    def save(self) -> None:
        self._window.profiles.save()

    def _move_level(self) -> None:
        before = levels.LEVELS.get(self.coach.learner.level)
        if before and (level := levels.move(self.coach.learner, datetime.date.today())):
            self.save()
            if before in levels.below(level):
                self._window.sounds.play("big-chain")
                self._window.toast(
                    msg("A new level for {name}: {level}!", name=self._name, level=level.title)
                )
