"""The link of a session at a LAN table.

Entries arrive on the network's thread and go into a replica. While the replica catches up, after joining or
after a reset, the session keeps the table that it had and gets no updates. At the latest entry it adopts the
replica's table, and from then on is told of each order. The session's lock covers all of this.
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
from bugbattle.engine.messages import joined, msg
from bugbattle.session.lan import announcements, reasons
from bugbattle.session.lan.desync_report import DesyncReport
from bugbattle.session.lan.discovery import VERSION, Addresses, advert, choose_interface
from bugbattle.session.lan.replica import TableReplica
from bugbattle.session.lan.timers import TableTimers
from bugbattle.session.lan.tokens import Purpose, SeatToken
from bugbattle.session.link import Access, Failure, Link
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Act, Order
from bugbattle.session.table.permissions import KICKED
from bugbattle.session.table.seats import shortened

TICK = 0.1
SPECTATOR_TIMEOUT = 10.0  # seconds after the grace time before a headless spectator gives up


class _Stall(NamedTuple):
    since: float
    missing: tuple[str, ...]


class LanLink(Link):
    def __init__(
        self, session: Session, access: Access, purpose: Purpose, peers: Collection[str] = ()
    ) -> None:
        self._session = session
        self._name = shortened(access.name)
        self._interface = choose_interface(access.interface)
        self._token = SeatToken.take(access.name, purpose, peers)
        self.me = self._token.identity.id
        self.code = (access.code or "").strip() or None
        self.leading = self.seated = False
        self._watching = purpose == "watch"
        self._replica = TableReplica(session.lock, self._on_applied, self._is_history)
        self._timers = TableTimers(self.me, access.grace)
        self._pending: deque[bytes] = deque()  # our proposals, until they are applied or refused
        self._applied_count = 0
        self._last_leader = ""
        self._advert: dict[str, str] = {}
        self._stall: _Stall | None = None
        self._report: DesyncReport | None = None  # that still lacks our state after the replay
        self._closed = threading.Event()
        self._ticker = threading.Thread(target=self._run_ticker, name="lan", daemon=True)
        if not self._token.stored:
            session.notify(
                msg("The game's folder cannot be written. Until it can, a crash would cost you your seat.")
            )

    def host(self, port: int) -> None:
        self._open(partial(net.Node.host, port=port))

    def join(self, addresses: Addresses) -> None:
        self._open(partial(net.Node.join, addresses=addresses, watch=self._watching))

    # For the session

    @property
    def addresses(self) -> tuple[str, ...]:
        # Ours would do, but only the leader's are known to get through a firewall.
        theirs = None if self.leading else self._replica.addresses.get(self._last_leader)
        return tuple(map(str, theirs or self._node.addresses))

    def send(self, order: Order) -> None:
        payload = pack(order)
        if len(payload) > net.MAX_PAYLOAD:
            raise UserError(msg("That is too large to send to the other players."))
        self._pending.append(payload)
        self._node.propose(payload)
        self._refresh_status()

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
            elif overdue >= SPECTATOR_TIMEOUT:
                self._fail(Failure("unreachable", msg("The players are out of reach.")))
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
        if self._ticker.ident:  # otherwise no node was ever opened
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
                    notify=self._on_notice,
                )
            except net.CannotListen as error:
                raise UserError(reasons.of_listening(error)) from None
            self.port = self._node.port
            self._refresh_status()

    def _run_ticker(self) -> None:
        """Keep the table going whatever this machine's screen is doing."""
        while not self._closed.wait(TICK):
            self._session.tick()
            if self._watching and self._session.my_seats and not self.failure:
                self._rejoin_as_player()

    def _rejoin_as_player(self) -> None:
        """A spectator who got a seat joins again as a player, since each entry waits only for players."""
        self._node.close()
        with self._session.lock:
            players = {seat.peer for seat in self._session.seats if seat.peer} | {self._last_leader}
            addresses = [
                address for peer in players - {self.me} for address in self._replica.addresses.get(peer, ())
            ]
            self._watching, self._stall = False, None
            self._replica.reset()
            try:
                self._connect(partial(net.Node.join, addresses=addresses))
            except UserError as error:
                self._fail(Failure("unreachable", error.message))

    # On the network's thread

    def _is_history(self, entry: net.LogEntry) -> bool:
        return self._replica.table is not self._session.table and not self._node.is_latest(entry)

    def _on_applied(self, entry: net.LogEntry, order: Order | None, events: list[Event]) -> None:
        session, table, body = self._session, self._replica.table, entry.body
        self._applied_count = entry.index + 1
        if isinstance(body, net.Payload) and entry.author == self.me:
            self._settle(body.data)
        if self._report and self._report.applied == self._applied_count:
            self._report.add("after_replay", table)
            self._report = None
        if table is session.table:
            if order:
                session.applied(order, events)
                notice = announcements.of_order(table, self.me, entry.author, order)
            else:
                notice = announcements.of_membership(table, self.me, body, self._last_leader)
            if notice:
                session.notify(notice)
        elif self._node.is_latest(entry) and self._node.joined:
            session.adopt(table)
        self._last_leader = table.leader
        self._refresh_status()
        if table is session.table:
            self.seated = True
            self._timers.observe(table)
            self._do_leader_duties()

    def _do_leader_duties(self) -> None:
        """Keep the advert current, and dismiss kicked peers again: a new leader does not inherit bans."""
        table = self._replica.table
        if not (self.leading and table.game):
            self._advert = {}
            return
        if self._advert != (current := advert(table)):
            self._advert = current
            self._node.advertise(current)
        for peer, guest in table.guests.items():
            if guest.presence == "kicked":
                self._node.dismiss(peer, reasons.pack(KICKED))

    def _on_notice(self, notice: net.Notice) -> None:
        with self._session.lock:
            match notice:
                case net.ProposalRefused(payload):
                    self._settle(payload)
                    order = unpack(payload, Order)
                    # A real-time action is refused only because it was overtaken, which the table shows.
                    expected = isinstance(order, Act) and (
                        order.seat not in self._session.my_seats or self._session.live
                    )
                    if not (expected or self._closed.is_set() or self.failure):
                        self._session.notify(reasons.of_refusal(notice))
                case net.JoinFailed() | net.Dismissed():
                    self._fail(reasons.of_failure(notice, VERSION))
                case net.NoMajority(missing):
                    self._stall = _Stall(self._stall.since if self._stall else time.monotonic(), missing)
                case net.MajorityAgain():
                    self._stall = None
                case net.OnMinorityBranch():
                    self.on_minority_branch = True
                case net.Mismatch():
                    self._write_report(notice)
                case net.DiscoveryUnavailable():
                    self._session.notify(reasons.NOT_ANNOUNCED)
            self._refresh_status()

    def _write_report(self, mismatch: net.Mismatch) -> None:
        table = self._replica.table
        report = DesyncReport(mismatch, self.me, table, self._applied_count)
        path = report.add("as_found", table)
        self._report = report if mismatch.peer == self.me else None
        what = msg(
            "{name}'s game got out of step, and is being put right.", name=table.name_of(mismatch.peer)
        )
        self._session.notify(joined(" ", [what, msg("A report is in {path}.", path=path)]) if path else what)

    def _settle(self, payload: bytes) -> None:
        if self._pending and self._pending[0] == payload:
            self._pending.popleft()

    def _fail(self, failure: Failure) -> None:
        self.failure, self._stall, self.on_minority_branch = failure, None, False
        self._refresh_status()

    def _refresh_status(self) -> None:
        """Bring what screens read up to date."""
        table = self._session.table
        current = table is self._replica.table and not self.failure
        self.leading = current and table.leader == self.me
        self.sending = bool(self._pending) or not current
        self.lacks_majority = self._stall is not None and not self._watching
        if self.failure:
            self.problem = self.failure.message
        elif self._stall:
            names = joined(", ", map(table.name_of, self._stall.missing))
            self.problem = (
                msg("Waiting for {names}…", names=names)
                if self._stall.missing
                else msg("Waiting for the others…")
            )
        else:
            self.problem = None if current else msg("Catching up with the table…")
        self._session.wake()
