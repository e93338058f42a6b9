"""What a peer does for its table unasked, and that is too slow to do under the session's lock."""

import copy

from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import joined, msg
from bugbattle.session.lan import restoring
from bugbattle.session.session import Session
from bugbattle.session.table import arrange, permissions
from bugbattle.session.table.orders import Configure, FillSeat, NothingFurther
from bugbattle.session.table.seats import OPEN, Seat, is_phone
from bugbattle.session.table.state import TableState


class Upkeep:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The state of the lobby at the last try, so that a job that failed is not repeated in it.
        self._offered: tuple[int, Configure | NothingFurther] | None = None
        self._grown_in: tuple[int, int] | None = None

    def step(self) -> None:
        session = self._session
        with session.lock:
            table, idle = copy.copy(session.table), not (session.link.sending or session.link.problem)
        if idle and permissions.owes_save(table, session.link.me):
            self._offer(table)
        elif idle and table.fresh and table.queue and table.host == session.link.me:
            self._make_room(table)

    def _make_room(self, table: TableState) -> None:
        """At a full table a bot gives way to a phone, which cannot ask for its seat as a computer can."""
        bots = [index for index, seat in enumerate(table.seats) if seat.bot and not seat.peer]
        is_full = table.settings.grows and len(table.seats) == MAX_SEATS
        if is_full and bots and any(is_phone(person.peer) for person in table.queue):
            self._session.order(FillSeat(bots[-1], OPEN))
        else:
            self._grow(table)

    def _offer(self, table: TableState) -> None:
        offer = restoring.offer(table, self._session.link.me)
        refused_before = self._offered == (table.configurations, offer)
        if self._session.order(NothingFurther() if refused_before else offer) is None:
            self._offered = table.configurations, offer

    def _grow(self, table: TableState) -> None:
        added = min(len(table.queue), MAX_SEATS - len(table.seats)) if table.settings.grows else 0
        if self._grown_in == (table.configurations, added):
            return
        self._grown_in = table.configurations, added
        seats = [*arrange.seats_kept(table), *[Seat()] * added]
        refusal = self._session.rearrange(seats=seats) if added else msg("The table is full.")
        if refusal and (self._session.link.sending or self._session.link.problem):
            self._grown_in = None  # another order was quicker
        elif refusal:
            waiting = msg("{name} is waiting for a seat.", name=table.queue[0].shown_name)
            self._session.notify(joined(" ", [waiting, refusal]))
