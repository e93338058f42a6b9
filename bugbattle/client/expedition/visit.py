"""One child at one stop: opens its screens in turn, and keeps the outcome in their profile."""

import datetime
import secrets
from collections.abc import Set

from bugbattle.client.common.decor import Decor
from bugbattle.client.common.players import look_of
from bugbattle.client.expedition.overlays import screen_for
from bugbattle.client.expedition.result import Outcome, StopResult
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.lessons import CardCourse
from bugbattle.engine.messages import msg
from bugbattle.engine.rng import Rng
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.journey import STARS, WON
from bugbattle.expedition.regions import Stop, daily_stop, region_of
from bugbattle.expedition.rounds import plan_for, puzzle_of_the_day
from bugbattle.profiles.players import Profile


class Visit:
    def __init__(self, window: Window, name: str, stop: Stop) -> None:
        self.window, self.name, self.stop, self.region = window, name, stop, region_of(stop)
        self._day = datetime.date.today()

    @property
    def profile(self) -> Profile:
        return self.window.profiles.value.of(self.name)

    @property
    def stars_so_far(self) -> Set[int]:
        journey = self.profile.expedition
        return (
            {WON}
            if self.stop is daily_stop() and str(self._day) in journey.days
            else journey.stars_at(self.stop)
        )

    def start(self) -> None:
        stop, profile = self.stop, self.profile
        if stop.kind == "lessons":
            self.window.push(_StopsLessons(self).lesson_screen(0))
        elif stop is daily_stop():
            self._play(Attempt(stop, puzzle_of_the_day(profile, self._day)))
        else:
            ease, rng = profile.expedition.ease_at(stop), Rng.of(secrets.token_hex())
            self._play(Attempt(stop, plan_for(stop, profile, ease, self._day, rng)))

    def _play(self, attempt: Attempt) -> None:
        def round_over(screen: Screen) -> None:
            if attempt.won is None:
                screen.close_and(self._play, attempt)
            else:
                self.finish(screen, attempt.stars)

        look, decor = look_of(self.name, self.profile), Decor(self.region.id, self.profile.back)
        self.window.push(screen_for(self.window, attempt, look, decor, round_over))

    def finish(self, screen: Screen, stars: Set[int]) -> None:
        """The outcome is saved before it is shown."""
        profile, journey = self.profile, self.profile.expedition
        if self.stop is daily_stop():
            journey.days |= {str(self._day)} if WON in stars else set()
        else:
            journey.record(self.stop, stars)
        gifts = [gift for gift in journey.gifts() if gift not in profile.earned]
        profile.earned.update(gifts)
        self.window.profiles.save()
        outcome = Outcome(self.stop, stars, gifts, may_go_on=journey.has_passed(self.stop) or WON in stars)
        result = StopResult(self.window, outcome, look_of(self.name, profile), self.start)
        self.window.replace(screen, result)


class _StopsLessons(CardCourse):
    back_label = msg("Map")
    end_label = msg("Go on")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.window, visit.stop.lessons)
        self._visit, self.decor = visit, Decor(visit.region.id, visit.profile.back)

    def end(self) -> None:
        assert isinstance(self.window.top, Screen)
        self._visit.finish(self.window.top, set(STARS))
