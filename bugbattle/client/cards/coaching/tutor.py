"""The tutor of a seat at this screen: it uses the seat's profile, and announces a new level."""

from bugbattle.cards.learning.levels import Level
from bugbattle.cards.learning.tutor import Tutor, new_level_news
from bugbattle.cards.matching import Matcher
from bugbattle.cards.model import HouseRules
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.profiles.players import Profile


class SeatTutor(Tutor):
    def __init__(self, screen: AnyMatchScreen, seat: int | None, matcher: Matcher, house: HouseRules) -> None:
        """For a spectator, a lesson or a replay, it has a learner without a level who is not kept."""
        own = seat if screen.overlay.coached and seat in screen.people else None
        self._window, self._name = screen.window, screen.name_of(own or 0)
        self.profile = Profile() if own is None else screen.profile_of(own)
        super().__init__(
            self.profile, matcher, HouseRules() if own is None else house, screen.window.profiles.save
        )
        # For `Layer.guided`. Whoever plays alone without a level is left to the window to judge.
        is_alone = screen.offline and len(screen.people) == 1 and not screen.overlay.watching
        self.guided = bool(self.profile.level) or (None if is_alone else False)

    def follow(self, hand: object) -> Level | None:
        if level := super().follow(hand):
            news = new_level_news(self._name, level)
            self._window.sounds.play("big-chain")
            self._window.toast(news)
            self._window.voice.guide(news, queue=True)
        return level
