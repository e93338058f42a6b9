"""A real-time match at a session: its clock, and the bots that this machine runs."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from bugbattle.engine.game import AnyRealTimeBot, Event
from bugbattle.engine.matches.match import AnyMatch, Entry
from bugbattle.engine.matches.real_time import Schedule
from bugbattle.engine.rng import Rng
from bugbattle.session.link import Link
from bugbattle.session.table.seats import STAND_IN
from bugbattle.session.table.state import TableState


class LivePlay:
    """On the LAN the clock runs by itself, unless it is paused. Offline it moves only with `advance`."""

    def __init__(self, match: AnyMatch, link: Link, *, count_down: bool) -> None:
        assert match.game.real_time
        self._game, self._link = match.game, link
        self._attendant = match.game.real_time.attendant
        self.from_the_start = not match.log
        self._countdown = match.game.real_time.countdown
        self._held = 0.0  # seconds for which the clock will still stand
        self._zero = time.monotonic()  # on the LAN, when our clock would have read 0
        self._paused = False
        countdown = self._countdown if count_down else 0
        rng = Rng.of(match.seed, "bot", len(match.log), *([] if link.offline else [link.me]))
        self._schedule = Schedule(match, 0, rng, countdown)

    @property
    def elapsed(self) -> float:
        """Seconds since the countdown ended; negative until then."""
        return self._read_clock().now - self._schedule.start

    @property
    def countdown_left(self) -> float:
        return max(-self.elapsed, self._held, 0)

    def count_down_again(self) -> None:
        """For a match that was paused, so that a person is ready before the bots go on."""
        if self._link.offline:
            self._held = self._countdown if self.elapsed > 0 else 0

    def pause(self, on: bool) -> None:
        """Stop a LAN table's clock, or let it go on after a countdown."""
        if self._paused and not on:
            countdown = self._countdown if self.elapsed > 0 else 0
            self._zero = time.monotonic() + countdown - self._schedule.now
        self._paused = on

    def pause_left(self, seat: int) -> float:
        return self._read_clock().pause_left(seat) + self._held

    def seconds_until_due(self) -> float:
        return max(0, self._schedule.next_due - self._read_clock().now)

    def advance(self, seconds: float) -> None:
        if self._link.offline:
            self._schedule.now += max(0, seconds - self._held)
            self._held = max(0, self._held - seconds)

    def applied(self, actor: int, events: Sequence[Event]) -> None:
        self._read_clock().applied(actor, events)

    def due_actions(self, table: TableState, *, autopilot: bool) -> Iterator[Entry[Any]]:
        if not self._link.sending:
            self._schedule.nothing_on_its_way()
        bots = {seat: bot for seat in range(len(table.seats)) if (bot := self._bot(table, seat, autopilot))}
        return self._read_clock().due_actions(bots)

    def _bot(self, table: TableState, seat: int, autopilot: bool) -> AnyRealTimeBot | None:
        if level := table.bot_for(seat):
            return self._game.real_time_bot(level) if self._link.leading else None
        peer, me = table.seats[seat].peer, self._link.me
        if table.computer_of(peer) != me or table.is_absent(table.seats[seat]):
            return None
        return self._game.real_time_bot(STAND_IN) if autopilot and peer == me else self._attendant

    def _read_clock(self) -> Schedule:
        if not (self._link.offline or self._paused):
            reading = time.monotonic() - self._zero
            self._held, self._schedule.now = (
                max(0, self._schedule.now - reading),
                max(self._schedule.now, reading),
            )
        return self._schedule
