"""What is found out in the background: a map's problems, its fairness, and how bots fare on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bugbattle.client.shell.background import Background, Job
from bugbattle.engine.messages import Text
from bugbattle.war import playtest
from bugbattle.war.mapping import fairness, map_errors, map_warnings
from bugbattle.war.mapping.fairness import TRAVELERS, Chart, Outlook
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.model.maps import Map, Part

BATTLES = 20


class MapAnalysis:
    """What is known of the latest map."""

    def __init__(self, map_: Map) -> None:
        self.charted: str | None = None  # the traveler whose reach is to be shown
        self.problems: list[Problem] = []  # of an earlier map, while `checking`
        self._map = map_
        self._background = Background()

    @property
    def checking(self) -> bool:
        return not self._faults and Job(map_warnings.review, (self._map,)) not in self._background.answers

    @property
    def playable(self) -> bool | None:
        return None if self._faults is None else not self._faults

    def outlooks(self, traveler: str) -> list[Outlook] | None:
        return self._background.answers.get(self._about(fairness.outlooks, traveler))

    def chart(self, map_: Map) -> Chart | None:
        if self.charted is None or map_ is not self._map:
            return None
        return self._background.answers.get(self._about(fairness.chart, self.charted))

    def faulty(self, map_: Map) -> list[Part]:
        """The parts that have errors. Those of any other map would be numbered differently."""
        faults = self._faults if map_ is self._map else None
        return [part for problem in faults or () for part in problem.parts]

    def update(self, map_: Map, seconds: float) -> bool:
        """Returns whether there is news."""
        news, self._map = map_ is not self._map, map_
        wanted, reviewing = [Job(map_errors.faults, (map_,))], Job(map_warnings.review, (map_,))
        if self.playable:
            wanted.append(reviewing)
        if self.playable and fairness.measurable(map_):
            wanted += [self._about(fairness.chart, self.charted)] if self.charted else []
            wanted += [self._about(fairness.outlooks, traveler) for traveler in TRAVELERS]
        news |= self._background.update(wanted, seconds)
        answers = self._background.answers
        if None in answers.values():
            self.problems = [Problem(f"The map could not be measured: {self._background.failure}")]
        elif reviewing in answers:
            self.problems = answers[reviewing]
        elif self._faults is not None:
            self.problems = self._faults or [problem for problem in self.problems if not problem.error]
        return news

    def close(self) -> None:
        self._background.close()

    @property
    def _faults(self) -> list[Problem] | None:
        return self._background.answers.get(Job(map_errors.faults, (self._map,)))

    def _about(self, work: Callable[..., Any], traveler: str) -> Job:
        return Job(work, (self._map, TRAVELERS[traveler]))


class Series:
    """Bot battles on one map, which must stay in its file until they are over."""

    def __init__(self, map_: Map, path: Path) -> None:
        self.map = map_
        self.running = True
        self._jobs = [Job(playtest.trial, (path, len(map_.starts), number)) for number in range(BATTLES)]
        self._background = Background()

    @property
    def winners(self) -> list[int | None]:
        return list(self._background.answers.values())

    @property
    def failure(self) -> Text:
        return self._background.failure

    def update(self, seconds: float) -> bool:
        news = self.running and self._background.update(self._jobs, seconds)
        if len(self.winners) == len(self._jobs) or self.failure:
            self.stop()
        return news

    def stop(self) -> None:
        self.running = False
        self._background.close()
