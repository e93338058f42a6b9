"""The link of a session at a LAN table.

Entries arrive on the network's thread and go into a mirror. While the mirror catches up, after joining or
after a reset, the session keeps the table that it had and hears nothing. At the latest entry it adopts the
mirror's, and from then on is shown each order. The session's lock covers all of this.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

import net
from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Event
from bugbattle.session.lan import announcements
from bugbattle.session.lan.desync_report import DesyncReport
from bugbattle.session.lan.discovery import VERSION, Addresses, advert, choose_interface
from bugbattle.session.lan.replica import TableReplica
from bugbattle.session.lan.timers import TableTimers
from bugbattle.session.lan.tokens import Purpose, SeatToken
from bugbattle.session.link import Access, Failure, Link
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Act, Order
from bugbattle.session.table.permissions import FULL, KICKED
from bugbattle.session.table.seats import printable

TICK = 0.1
SPECTATORS_PATIENCE = 10.0  # seconds past the grace time, by when any players that are left have played on


class _Stall(NamedTuple):
    since: float
    missing: tuple[str, ...]


class LanLink(Link):
    def __init__(
        self, session: Session, access: Access, purpose: Purpose, among: Collection[str] = ()
    ) -> None:
        self._session = session
        self._name = printable(access.name)
        self._interface = choose_interface(access.interface)
        self._token = SeatToken.take(access.name, purpose, among)
        self.me = self._token.identity.id
        self.code = (access.code or "").strip() or None
        self.leading = self.seated = False
        self._watching = purpose == "watch"
        self._replica = TableReplica(session.lock, self._applied)
        self._timers = TableTimers(self.me, access.grace)
        self._unanswered: deque[bytes] = deque()  # our proposals
        self._applied_count = 0
        self._leader = ""
        self._advert: dict[str, str] = {}
        self._stall: _Stall | None = None
        self._report: DesyncReport | None = None  # that still lacks our state after the replay
        self._closed = threading.Event()
        self._ticker = threading.Thread(target=self._tick, name="lan", daemon=True)
        if not self._token.lasting:
            session.notify("The game's folder cannot be written, so after a crash you would lose your seat.")

    def host(self, port: int) -> None:
        self._open(partial(net.Node.host, port=port))

    def join(self, addresses: Addresses) -> None:
        self._open(partial(net.Node.join, addresses=addresses, watch=self._watching))

    # For the session

    @property
    def addresses(self) -> tuple[str, ...]:
        # Ours would do, but only the leader's are known to get through a firewall.
        theirs = None if self.leading else self._replica.addresses.get(self._leader)
        return tuple(map(str, theirs or self._node.addresses))

    def send(self, order: Order) -> None:
        payload = pack(order)
        if len(payload) > net.MAX_PAYLOAD:
            raise UserError("That is too large to send to the other players.")
        self._unanswered.append(payload)
        self._node.propose(payload)
        self._take_stock()

    def tick(self) -> None:
        session, table = self._session, self._session.table
        unattended = session.bots.autopilot is not None
        self._timers.observe(table, stalled=self.problem is not None)
        if unattended and self.on_minority_branch:
            self.rejoin()
        elif unattended and self._stall:
            overdue = time.monotonic() - self._stall.since - self._timers.grace(table)
            if not self._watching and overdue >= 0:
                self.play_on()
            elif overdue >= SPECTATORS_PATIENCE:
                self._fail(Failure("unreachable", "The players are out of reach."))
        elif not (self.sending or self.problem):
            if order := self._timers.due(table, unattended=unattended):
                session.order(order)
            elif unattended and self.leading and table.game and not table.match:
                session.start()  # refused until the table is full

    def grace_left(self, seat: int) -> float | None:
        return self._timers.grace_left(self._session.table, seat)

    def turn_left(self) -> float | None:
        return None if self.problem else self._timers.turn_left(self._session.table)

    def play_on(self) -> None:
        self._node.play_on()

    def rejoin(self) -> None:
        with self._session.lock:
            if self.on_minority_branch:
                self.on_minority_branch = False
                self._session.autosave.keep_branch()
                self._node.rejoin()

    def close(self) -> None:
        self._closed.set()
        if self._ticker.ident:  # or we never got as far as the network
            self._ticker.join()
            self._node.close()
        self._token.release()

    # The node

    def _open(self, connect: Callable[..., net.Node]) -> None:
        self._connect(connect)
        self._ticker.start()

    def _connect(self, connect: Callable[..., net.Node]) -> None:
        with self._session.lock:  # the first entry must wait until we know our node
            try:
                self._node = connect(
                    self._replica,
                    self._token.identity,
                    self._name,
                    interface=self._interface,
                    code=self.code,
                    version=VERSION,
                    notify=self._notified,
                )
            except net.CannotListen as error:
                raise UserError(str(error)) from None
            self.port = self._node.port
            self._take_stock()

    def _tick(self) -> None:
        """Keep the table going whatever this machine's screen is doing."""
        while not self._closed.wait(TICK):
            self._session.tick()
            if self._watching and self._session.my_seats and not self.failure:
                self._take_seat()

    def _take_seat(self) -> None:
        """Come back as a player: the table waits for those, and so must hear of the change."""
        self._node.close()
        with self._session.lock:
            players = {seat.peer for seat in self._session.seats if seat.peer} | {self._leader}
            addresses = [
                address for peer in players - {self.me} for address in self._replica.addresses.get(peer, ())
            ]
            self._watching, self._stall = False, None
            self._replica.reset()
            try:
                self._connect(partial(net.Node.join, addresses=addresses))
            except UserError as error:
                self._fail(Failure("unreachable", str(error)))

    # On the network's thread

    def _applied(self, entry: net.LogEntry, order: Order | None, events: list[Event]) -> None:
        session, table, body = self._session, self._replica.table, entry.body
        self._applied_count = entry.index + 1
        if isinstance(body, net.Payload) and entry.author == self.me:
            self._answered(body.data)
        if self._report and self._report.applied == self._applied_count:
            self._report.add("after_replay", table)
            self._report = None
        if table is session.table:
            if order:
                session.applied(order, events)
                word = announcements.of_order(table, self.me, entry.author, order)
            else:
                word = announcements.of_people(table, self.me, body, self._leader)
            if word:
                session.notify(word)
        elif self._node.is_latest(entry):
            session.adopt(table)
        self._leader = table.leader
        self._take_stock()
        if table is session.table:
            self.seated = True
            self._timers.observe(table)
            self._keep_house()

    def _keep_house(self) -> None:
        """The leader's chores. A new leader starts without its predecessor's list of the unwanted."""
        table = self._replica.table
        if not (self.leading and table.game):
            self._advert = {}
            return
        if self._advert != (current := advert(table)):
            self._advert = current
            self._node.advertise(current)
        for peer, guest in table.guests.items():
            if guest.presence == "kicked":
                self._node.dismiss(peer, KICKED)

    def _notified(self, notice: net.Notice) -> None:
        with self._session.lock:
            match notice:
                case net.Refused(payload, reason):
                    self._answered(payload)
                    order = unpack(payload, Order)
                    by_bot = isinstance(order, Act) and order.seat not in self._session.my_seats
                    if not (by_bot or self._closed.is_set() or self.failure):
                        self._session.notify(reason)
                case net.JoinFailed(cause, message):
                    self._fail(Failure("full" if message.startswith(FULL) else cause, message))
                case net.Dismissed(message):
                    self._fail(Failure("dismissed", message))
                case net.NoMajority(missing):
                    self._stall = _Stall(self._stall.since if self._stall else time.monotonic(), missing)
                case net.MajorityAgain():
                    self._stall = None
                case net.OnMinorityBranch():
                    self.on_minority_branch = True
                case net.Mismatch():
                    self._write_report(notice)
                case net.DiscoveryUnavailable(message):
                    self._session.notify(message)
            self._take_stock()

    def _write_report(self, mismatch: net.Mismatch) -> None:
        table = self._replica.table
        report = DesyncReport(mismatch, self.me, table, self._applied_count)
        path = report.add("as_found", table)
        self._report = report if mismatch.peer == self.me else None
        self._session.notify(
            f"{table.name_of(mismatch.peer)}'s game got out of step, and is being put right."
            + (f" A report is in {path}." if path else "")
        )

    def _answered(self, payload: bytes) -> None:
        if self._unanswered and self._unanswered[0] == payload:
            self._unanswered.popleft()

    def _fail(self, failure: Failure) -> None:
        self.failure, self._stall, self.on_minority_branch = failure, None, False
        self._take_stock()

    def _take_stock(self) -> None:
        """Bring what screens read up to date."""
        table = self._session.table
        current = table is self._replica.table and not self.failure
        self.leading = current and table.leader == self.me
        self.sending = bool(self._unanswered) or not current
        self.lacks_majority = self._stall is not None and not self._watching
        if self.failure:
            self.problem = self.failure.message
        elif self._stall:
            self.problem = (
                f"Waiting for {', '.join(map(table.name_of, self._stall.missing)) or 'the others'}…"
            )
        else:
            self.problem = None if current else "Catching up with the table…"
        self._session.wake()
