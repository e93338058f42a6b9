"""Timers: reconnect grace, turn limit, and automatic answers when headless.

Every peer keeps the clocks, to show them and in case it comes to lead. A time-out is an order like
any other, so no two peers ever disagree about one.
"""

import time

from bugbattle.session.table.orders import AnswerSeatRequest, Order, Ready, ReplaceAbsent, TimeOut
from bugbattle.session.table.state import TableState

FIRST_DECISION_FACTOR = 4  # a seat's first decision gets longer, because in a battle it buys a whole army


class TableTimers:
    def __init__(self, me: str, grace: float | None) -> None:
        self._me = me
        self._grace = grace
        self._missed_since: dict[int, float] = {}  # by seat
        self._position = (0, 0)
        self._moved = time.monotonic()

    def grace(self, table: TableState) -> float:
        return table.settings.grace if self._grace is None else self._grace

    def observe(self, table: TableState, *, stalled: bool = False) -> None:
        """Start the clocks for what has changed. Nobody's time runs while the table cannot go on."""
        now, position = time.monotonic(), (table.matches, len(table.hashes))
        self._missed_since = {index: self._missed_since.get(index, now) for index in table.missing}
        if position != self._position or stalled or table.missing:
            self._position, self._moved = position, now

    def grace_left(self, table: TableState, seat: int) -> float | None:
        since = self._missed_since.get(seat)
        return None if since is None else max(0, since + self.grace(table) - time.monotonic())

    def turn_left(self, table: TableState) -> float | None:
        match, seats = table.match, self._awaited_people(table)
        if not (table.settings.timer and match and seats) or table.missing:
            return None
        first = all(entry.seat != seats[0] for entry in match.log)
        allowed = table.settings.timer * (FIRST_DECISION_FACTOR if first else 1)
        return max(0, self._moved + allowed - time.monotonic())

    def due(self, table: TableState, *, unattended: bool) -> Order | None:
        """The order that this peer should give now."""
        if self._me != table.leader:
            unready = any(not table.seats[index].ready for index in table.seats_of(self._me))
            return Ready(True) if unattended and unready and not table.match else None
        # People take their time to come back to a saved match, so only its host can stop waiting for them.
        for index in table.missing if unattended or not table.saved_log else ():
            if self.grace_left(table, index) == 0:
                return ReplaceAbsent(index)
        if self.turn_left(table) == 0:
            return TimeOut(self._awaited_people(table)[0])
        for peer, guest in table.guests.items():
            if guest.wanted_seat is not None and (unattended or not table.can_be_claimed(guest.wanted_seat)):
                return AnswerSeatRequest(peer, consent=table.can_be_claimed(guest.wanted_seat))
        return None

    def _awaited_people(self, table: TableState) -> list[int]:
        """The seats that must act now and are not played by a bot."""
        return [index for index in table.match.waiting_for if not table.bot_for(index)] if table.match else []
