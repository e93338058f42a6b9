"""One learner's part in a match on screen: it times their thinking, and keeps what the coach notes."""

import datetime
from collections import Counter

from bugbattle.cards.learning import levels
from bugbattle.cards.learning.coach import MISSES_BEFORE_HELP, Coach
from bugbattle.cards.matching import Matcher
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import short_rule
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.client.shell.profiles import Profile
from bugbattle.engine.messages import Text, joined, msg

HINTS_A_HAND = 2


class Tutor:
    def __init__(self, screen: AnyMatchScreen, seat: int | None, matcher: Matcher, house: HouseRules) -> None:
        """For a spectator, a lesson or a replay, it has a learner without a level who is not kept."""
        own = seat if screen.overlay.coached and seat in screen.people else None
        self._window, self._name = screen.window, screen.name_of(own or 0)
        self.profile = Profile() if own is None else screen.profile_of(own)
        self.coach = Coach(
            self.profile,
            matcher.cards.values(),
            HouseRules() if own is None else house,
            datetime.date.today(),
        )
        # For `Layer.guided`. Whoever plays alone without a level is left to the window to judge.
        is_alone = screen.offline and len(screen.people) == 1 and not screen.overlay.watching
        self.guided = bool(self.profile.level) or (None if is_alone else False)
        self.thinking = 0.0  # seconds since the table last changed
        self.miss_cost = msg("A miss costs one card. Then you can try again.")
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

    @property
    def advice(self) -> Text:
        """What to look for among the cards that do not glow."""
        rules = list(map(short_rule, self.coach.to_look_for()))
        return msg("Look for: {matches}", matches=joined("  ·  ", rules)) if rules else ""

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
                news = msg("A new level for {name}: {level}!", name=self._name, level=level.title)
                self._window.toast(news)
                self._window.voice.guide(news, queue=True)
