"""The time in a match that everyone plays at once: who must pause, and when each bot acts.

It reads no clock. Its caller says what time it is, so a simulation can run on a virtual one.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bugbattle.engine.game import AnyRealTimeBot, Event
from bugbattle.engine.matches.match import AnyMatch, Entry
from bugbattle.engine.rng import Rng

GLANCE = 0.2  # seconds between two looks of a bot that is waiting for something

# A bot's play, step by step: it yields the time at which to go on, or an action to send.
_Steps = Iterator[float | Entry[Any]]


class Schedule:
    def __init__(self, match: AnyMatch, now: float, rng: Rng, countdown: float = 0) -> None:
        assert match.game.real_time
        self.start = now + countdown
        self.now = now
        self._match, self._rng, self._pauses = match, rng, match.game.real_time.pauses
        self._paused_until = [self.start] * match.rules.seats
        self._last_entry = self.start
        self._unanswered: set[int] = set()  # seats with an action on its way
        self._steps: dict[tuple[int, AnyRealTimeBot], _Steps] = {}
        self._due: dict[tuple[int, AnyRealTimeBot], float] = {}

    def pause_left(self, seat: int) -> float:
        return max(0, self._paused_until[seat] - self.now)

    @property
    def next_due(self) -> float:
        """When `due_actions` next has something to do."""
        return min(self._due.values(), default=math.inf)

    def applied(self, actor: int, events: Sequence[Event]) -> None:
        self._last_entry = self.now
        self._unanswered.discard(actor)
        for event in events:
            for seat, seconds in self._pauses(event).items():
                self._paused_until[seat] = max(self._paused_until[seat], self.now + seconds)

    def nothing_on_its_way(self) -> None:
        """Any action that has not been applied by now was refused."""
        self._unanswered.clear()

    def due_actions(self, bots: Mapping[int, AnyRealTimeBot]) -> Iterator[Entry[Any]]:
        """What these seats' bots do by now. The rules may refuse an action, if the table has moved on."""
        self._steps = {key: self._steps.get(key) or self._play(*key) for key in bots.items()}
        self._due = {key: self._due.get(key, self.now) for key in self._steps}
        while self.next_due <= self.now and self._match.waiting_for:
            key = min(self._due, key=self._due.__getitem__)
            step = next(self._steps[key])
            if isinstance(step, Entry):
                self._unanswered.add(step.seat)
                yield step
            else:
                self._due[key] = step

    def _play(self, seat: int, bot: AnyRealTimeBot) -> _Steps:
        match, rng = self._match, self._rng
        while True:
            # Like a person, a bot looks for its next card while the last one is still on its way.
            began = self.now
            while seat in self._unanswered:
                yield self.now + GLANCE / 4
            yield max(began, self._paused_until[seat]) + bot.search_time(match.view(seat), rng)
            while self.pause_left(seat) or not (
                intent := bot.decide(match.public_rules, match.view(seat), self.now - self._last_entry, rng)
            ):
                yield self.now + GLANCE
            yield self.now + intent.seconds
            if not self.pause_left(seat):
                yield Entry(seat, intent.action)
