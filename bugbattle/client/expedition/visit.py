"""One child at one stop: opens its screens in turn, and keeps the outcome in their profile."""

import datetime
import secrets
from collections.abc import Set

from bugbattle.client.common.decor import Decor
from bugbattle.client.common.people.players import look_of
from bugbattle.client.common.people.seating import Look
from bugbattle.client.expedition.overlays import screen_for
from bugbattle.client.expedition.result import Outcome, StopResult
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.lessons import CardCourse
from bugbattle.engine.messages import msg
from bugbattle.engine.rng import Rng
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.journey import STARS, WON
from bugbattle.expedition.regions import Stop, daily_stop, region_of, stops
from bugbattle.expedition.rounds import plan_for, puzzle_of_the_day
from bugbattle.profiles.players import Profile


class Visit:
    def __init__(self, window: Window, name: str, stop: Stop) -> None:
        self.window, self.name, self.stop, self.region = window, name, stop, region_of(stop)
        self._day = datetime.date.today()
        self._outcome: Outcome | None = None

    @property
    def profile(self) -> Profile:
        return self.window.profiles.value.of(self.name)

    @property
    def look(self) -> Look:
        return look_of(self.name, self.profile)

    @property
    def decor(self) -> Decor:
        return Decor(self.region.id, self.profile.back)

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
            rng = Rng.of(secrets.token_hex())
            self._play(Attempt(stop, plan_for(stop, profile, profile.expedition, self._day, rng)))

    def _play(self, attempt: Attempt) -> None:
        self.window.push(screen_for(self.window, attempt, self))

    def go_on(self, screen: Screen, attempt: Attempt) -> None:
        """After a round."""
        if attempt.won is None:
            attempt.go_on()
            screen.close_and(self._play, attempt)
        else:
            self.show_result(screen)

    def record(self, stars: Set[int], seconds_a_decision: float | None = None) -> None:
        """As soon as the stop is decided, so that leaving or a kill during the cheering loses nothing."""
        profile, journey = self.profile, self.profile.expedition
        if self.stop is daily_stop():
            journey.days |= {str(self._day)} if WON in stars else set()
        else:
            journey.record(self.stop, stars, seconds_a_decision)
        gifts = [gift for gift in journey.gifts() if gift not in profile.earned]
        profile.earned.update(gifts)
        self.window.profiles.save()
        leads_on = journey.has_passed(self.stop) and self.stop is not stops()[-1]
        self._outcome = Outcome(self.stop, stars, gifts, leads_on or WON in stars)

    def show_result(self, screen: Layer) -> None:
        assert self._outcome
        self.window.replace(screen, StopResult(self.window, self._outcome, self.look, self.start))


class _StopsLessons(CardCourse):
    back_label = msg("Map")
    end_label = msg("Go on")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.window, visit.stop.lessons)
        self._visit, self.decor = visit, visit.decor

    def note_done(self, index: int) -> None:
        super().note_done(index)
        if index + 1 == len(self.tiles):
            self._visit.record(set(STARS))

    def end(self) -> None:
        self._visit.show_result(self.window.screens[-1])
