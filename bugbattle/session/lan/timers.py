"""Timers: reconnect grace, turn limit, and automatic answers when headless.

Every peer keeps the clocks, to show them and in case it comes to lead. A time-out is an order like
any other, so no two peers ever disagree about one.
"""

import time
from collections.abc import Set

from bugbattle.session.table.orders import (
    AnswerSeatRequest,
    Hold,
    Order,
    Pause,
    Ready,
    ReplaceAbsent,
    TimeOut,
    Waited,
)
from bugbattle.session.table.state import TableState

FIRST_DECISION_FACTOR = 4  # a seat's first decision gets longer, because in a battle it buys a whole army
LEAST_RESTORED_GRACE = 4.0  # seconds in which a restored lobby finds another table of its evening


class TableTimers:
    def __init__(self, grace: float | None) -> None:
        self._grace = grace
        self._missed_since: dict[str, float] = {}  # by peer
        self._timing: dict[str, set[str]] = {}  # by absent peer: the peers whose clocks for it agree
        self._position = (0, 0)
        self._moved = self._observed = time.monotonic()
        self._paused = False

    def grace(self, table: TableState) -> float:
        grace = table.settings.grace if self._grace is None else self._grace
        return max(grace, LEAST_RESTORED_GRACE) if table.restored else grace

    def observe(self, table: TableState, *, stalled: bool = False) -> None:
        """Start the clocks for what has changed. Nobody's time runs while the table cannot go on."""
        now, position = time.monotonic(), (table.matches, len(table.hashes))
        stood, self._observed = (now - self._observed if self._paused else 0), now
        missed = (table.seats[index].peer or "" for index in table.missing)
        self._missed_since = {peer: min(now, self._missed_since.get(peer, now) + stood) for peer in missed}
        here = _here(table)
        self._timing = {peer: self._timing.get(peer, here) & here for peer in self._missed_since}
        self._moved, self._paused = self._moved + stood, table.paused_by is not None
        if position != self._position or stalled or table.missing:
            self._position, self._moved = position, now

    def agree(self, table: TableState, order: Waited) -> None:
        self._missed_since[order.peer] = time.monotonic() - order.milliseconds / 1000
        self._timing[order.peer] = _here(table)

    def grace_left(self, table: TableState, seat: int) -> float | None:
        peer = table.seats[seat].peer or ""
        if (since := self._missed_since.get(peer)) is None:
            return None
        return max(0, since + self.grace(table) + table.guests[peer].extra_grace - time.monotonic())

    def turn_left(self, table: TableState) -> float | None:
        match, seats = table.match, self._awaited_people(table)
        if not (table.settings.timer and match and seats) or table.missing or table.paused_by:
            return None
        first = all(entry.seat != seats[0] for entry in match.log)
        allowed = table.settings.timer * (FIRST_DECISION_FACTOR if first else 1)
        return max(0, self._moved + allowed - time.monotonic())

    def due(self, table: TableState, me: str, announced: Set[str], *, unattended: bool) -> Order | None:
        """The order that this peer should give now. The `announced` peers' absence is no mere stall."""
        # People take their time to come back to a saved table, so there only a headless peer stops waiting.
        decides = table.host if table.restored and table.is_here_to_play(table.host) else table.leader
        if me == decides and (unattended or not table.restored):
            for index in () if table.paused_by else table.missing:
                if self.grace_left(table, index) == 0:
                    return ReplaceAbsent(index)
        if me == table.leader and (order := self._due_for_absent(table, announced)):
            return order
        if me == table.leader and self.turn_left(table) == 0:
            return TimeOut(self._awaited_people(table)[0])
        if (
            me == table.leader
            and unattended
            and table.paused_by
            and not table.is_here_to_play(table.paused_by)
        ):
            return Pause(False)
        if me == table.host:
            return _due_from_host(table, unattended=unattended)
        unready = any(not table.seats[index].ready for index in table.seats_of(me))
        return Ready(True) if unattended and unready and not table.match else None

    def _due_for_absent(self, table: TableState, announced: Set[str]) -> Order | None:
        if not (table.match and table.playing):
            return None
        if table.match.game.real_time and not table.held and announced & self._missed_since.keys():
            return Hold()
        for peer, since in self._missed_since.items():
            if _here(table) - self._timing.get(peer, set()):
                return Waited(peer, round((time.monotonic() - since) * 1000))
        return None

    def _awaited_people(self, table: TableState) -> list[int]:
        """The seats that must act now and are not played by a bot."""
        return [index for index in table.match.waiting_for if not table.bot_for(index)] if table.match else []


def _here(table: TableState) -> set[str]:
    return {peer for peer, guest in table.guests.items() if guest.presence == "here"}


def _due_from_host(table: TableState, *, unattended: bool) -> Order | None:
    for peer, guest in table.guests.items():
        if (index := guest.wanted_seat) is not None and (unattended or not table.can_be_claimed(index)):
            # Only a person can tell whether the asker is the absent player.
            return AnswerSeatRequest(peer, table.can_be_claimed(index) and not table.seats[index].peer)
    return None
