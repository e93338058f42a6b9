"""Background analysis of a map: its problems, its fairness, and bot battles on it."""

from collections.abc import Callable
from typing import Any

from bugbattle.client.shell.background import Background, Job
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.worker import report_progress
from bugbattle.war.campaign import problems
from bugbattle.war.campaign.problems import errors_of
from bugbattle.war.mapping import fairness, map_warnings
from bugbattle.war.mapping.fairness import TRAVELERS, ReachChart, TravelTurns
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.model.maps import Map, Part
from bugbattle.war.model.mission_map import MissionMap

BATTLES = 20
_SHOW_PROGRESS_AFTER = 1.0  # seconds, so that no meter flickers after each edit of a small map


class MapAnalysis:
    """The results so far for the map being edited."""

    def __init__(self, map_: Map) -> None:
        self.charted: str | None = None  # the traveler whose reach is to be shown
        self.problems: list[Problem] = []  # of an earlier map, while `checking`
        self.map = map_
        self.progress = 0.0  # of the checks, from 0 to 1, once they have taken a while
        self._checking_for = 0.0
        self._background = Background()

    @property
    def checking(self) -> bool:
        return not self._errors and self._checks[1] not in self._background.answers

    @property
    def playable(self) -> bool | None:
        return None if self._errors is None else not self._errors

    def travel_turns(self, traveler: str) -> list[TravelTurns] | None:
        return self._background.answers.get(self._job(fairness.travel_turns, traveler))

    def chart(self, map_: Map) -> ReachChart | None:
        if self.charted is None or map_ is not self.map:
            return None
        return self._background.answers.get(self._job(fairness.chart, self.charted))

    def parts_with_errors(self, map_: Map) -> list[Part]:
        """Empty unless this is the analyzed map, since another map numbers its parts differently."""
        errors = self._errors if map_ is self.map else None
        return [part for problem in errors or () for part in problem.parts]

    def update(self, map_: Map, seconds: float) -> bool:
        """Returns whether the map, a result or the progress has changed."""
        changed, self.map = map_ is not self.map, map_
        self._checking_for = 0 if changed else self._checking_for + seconds
        wanted, reviewing = [self._checks[0]], self._checks[1]
        if self.playable:
            wanted.append(reviewing)
        if self.playable and not isinstance(map_, MissionMap) and fairness.measurable(map_):
            wanted += [self._job(fairness.chart, self.charted)] if self.charted else []
            wanted += [self._job(fairness.travel_turns, traveler) for traveler in TRAVELERS]
        changed |= self._background.update(wanted, seconds)
        answers = self._background.answers
        if None in answers.values():
            text = msg("The map could not be measured: {reason}", reason=self._background.failure)
            self.problems = [Problem(text)]
        elif reviewing in answers:
            self.problems = answers[reviewing]
        elif self._errors is not None:
            self.problems = self._errors or [problem for problem in self.problems if not problem.error]
        shown = self._checking_for > _SHOW_PROGRESS_AFTER
        before, self.progress = self.progress, round(self._background.progress(reviewing), 2) if shown else 0
        return changed or self.progress != before

    def close(self) -> None:
        self._background.close()

    @property
    def _errors(self) -> list[Problem] | None:
        return self._background.answers.get(self._checks[0])

    @property
    def _checks(self) -> tuple[Job, Job]:
        """The quick search for errors, and the whole review."""
        errors = Job(errors_of, (self.map,))
        if isinstance(self.map, MissionMap):
            return errors, Job(problems.review, (self.map,))
        return errors, Job(map_warnings.review, (self.map, report_progress))

    def _job(self, work: Callable[..., Any], traveler: str) -> Job:
        return Job(work, (self.map, TRAVELERS[traveler]))


class BattleSeries:
    """Bot battles on one map, which must stay in its file until they are over."""

    def __init__(self, map_: Map, battle: Callable[..., Any], *arguments: object) -> None:
        """`battle` gets each battle's number after the arguments."""
        self.map = map_
        self.running = True
        self._jobs = [Job(battle, (*arguments, number)) for number in range(BATTLES)]
        self._background = Background()

    @property
    def outcomes(self) -> list[Any]:
        return list(self._background.answers.values())

    @property
    def failure(self) -> Text:
        return self._background.failure

    def update(self, seconds: float) -> bool:
        changed = self.running and self._background.update(self._jobs, seconds)
        if len(self.outcomes) == len(self._jobs) or self.failure:
            self.stop()
        return changed

    def stop(self) -> None:
        self.running = False
        self._background.close()
