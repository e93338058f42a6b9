"""What a screen is told of a match: one update for each entry, holding only what its seats may know."""

from collections import deque
from collections.abc import Iterator, Sequence
from threading import RLock
from typing import Any, Generic, Protocol

from msgspec import Struct

from bugbattle.engine.game import AnyRules, Event, View
from bugbattle.engine.matches.match import AnyMatch
from bugbattle.engine.matches.timeline import Timeline
from bugbattle.engine.result import Result
from bugbattle.session.table.state import TableState

RECAP = 16  # entries that are shown again to fill a screen's log


class Update(Struct, Generic[View], frozen=True):
    """The match after one entry.

    It holds neither the action, which may be secret, nor the hash, against which a guess could be checked.
    """

    match: int  # goes up with each rematch
    rules: AnyRules
    entries: int
    actor: int | None  # who acted. With nobody, it opens a match or follows an undo: show it as it is.
    events: list[Event]
    views: dict[int | None, View]  # for each of the reader's seats, and under None for a spectator
    waiting_for: tuple[int, ...]
    result: Result | None

    @property
    def afresh(self) -> bool:
        return self.actor is None


def update_for(
    seats: Sequence[int], match: AnyMatch, number: int, actor: int | None, events: Sequence[Event]
) -> Update[Any]:
    """The one filter between a match and its readers: the present position, as these seats may know it."""
    readers = (None, *seats)
    return Update(
        number,
        match.public_rules,
        len(match.log),
        actor,
        [event for event in events if any(match.rules.may_see(event, seat) for seat in readers)],
        {seat: match.view(seat) for seat in readers},
        match.waiting_for,
        match.result,
    )


class Reader(Protocol):
    """Whoever a feed is for."""

    table: TableState
    lock: RLock

    @property
    def my_seats(self) -> tuple[int, ...]: ...


class UpdateFeed:
    """The updates that one reader has not taken yet, oldest first."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._waiting: deque[Update[Any]] = deque()

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def holds_move_of(self, seats: Sequence[int]) -> bool:
        with self._reader.lock:
            return any(update.actor in seats for update in self._waiting)

    def take(self) -> Update[Any] | None:
        with self._reader.lock:
            return self._waiting.popleft() if self._waiting else None

    def publish(self, actor: int | None, events: Sequence[Event]) -> None:
        """Add an update for the table's present position."""
        with self._reader.lock:
            if match := self._reader.table.match:
                self._waiting.append(self._update(match, actor, events))

    def skip_to_present(self) -> None:
        """Replace the waiting updates by one that shows the present position afresh."""
        with self._reader.lock:
            self._waiting.clear()
            self.publish(None, [])

    def drop_earlier_matches(self) -> None:
        with self._reader.lock:
            self._waiting = deque(each for each in self._waiting if each.match == self._reader.table.matches)

    def seek(self, timeline: Timeline, position: int) -> None:
        """Move a timeline, and replace the waiting updates by the last few on the way."""
        self._waiting = deque(self._lead_up(timeline, position))

    def recap(self, entries: int) -> list[Update[Any]]:
        """The last few updates up to so many entries, for a screen to fill its log with."""
        with self._reader.lock:
            match = self._reader.table.match
            timeline = Timeline(match) if match else None
        # The log is played again without the lock, since a LAN table waits for that.
        return self._lead_up(timeline, timeline.within(entries)) if timeline else []

    def past_views(self) -> Iterator[Any]:
        """What a spectator would have seen at each moment so far."""
        with self._reader.lock:
            match = self._reader.table.match
            timeline = Timeline(match) if match else ()
        return (moment.view(None) for moment in timeline)

    def past_events(self) -> Iterator[Event]:
        """What a spectator has been told of the match so far."""
        with self._reader.lock:
            if not (match := self._reader.table.match):
                return
            timeline = Timeline(match)
        while timeline.position < timeline.last:
            yield from (event for event in timeline.step() if match.rules.may_see(event, None))

    def _lead_up(self, timeline: Timeline, position: int) -> list[Update[Any]]:
        timeline.seek(position - RECAP)
        match = timeline.match
        updates = [self._update(match, None, [] if match.log else match.opening)]
        while timeline.position < position:
            events = timeline.step()
            updates.append(self._update(match, match.log[-1].seat, events))
        return updates

    def _update(self, match: AnyMatch, actor: int | None, events: Sequence[Event]) -> Update[Any]:
        return update_for(self._reader.my_seats, match, self._reader.table.matches, actor, events)
