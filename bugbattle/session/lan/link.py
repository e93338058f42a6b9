"""The link of a session at a LAN table.

Entries arrive on the network's thread and go into a replica. While the replica catches up, after joining or
after a reset, the session keeps the table that it had and gets no updates. At the latest entry it adopts the
replica's table, and from then on is told of each order. The session's lock covers all of this.
"""

import copy
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import net
from bugbattle.engine.codec import unpack
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Event
from bugbattle.engine.messages import joined, msg
from bugbattle.session.lan import discovery, reasons
from bugbattle.session.lan.announcements import Announcements
from bugbattle.session.lan.discovery import Addresses, NearbyTables
from bugbattle.session.lan.lookout import Lookout
from bugbattle.session.lan.replication.desync_report import DesyncReport
from bugbattle.session.lan.replication.replica import TableReplica
from bugbattle.session.lan.timers import TableTimers
from bugbattle.session.lan.tokens import Purpose, SeatToken
from bugbattle.session.lan.upkeep import Upkeep
from bugbattle.session.link import Access, Failure, Link
from bugbattle.session.saving.evenings import EveningRecorder
from bugbattle.session.session import Session
from bugbattle.session.table.orders import (
    Act,
    Configure,
    Hold,
    NothingFurther,
    Order,
    Pause,
    PhoneOrder,
    Ping,
    ReplaceAbsent,
    Waited,
)
from bugbattle.session.table.permissions import KICKED
from bugbattle.session.table.seats import HERE, shortened

TICK = 0.1
SPECTATOR_TIMEOUT = 10.0  # seconds after the grace time before a headless spectator gives up


class _Stall(NamedTuple):
    since: float
    missing: tuple[str, ...]


class LanLink(Link):
    def __init__(self, session: Session, access: Access) -> None:
        self._session = session
        self._name = shortened(access.name)
        self.interface = discovery.choose_interface(access.interface)
        self._token: SeatToken | None = None
        self.code = session.autosave.code = (access.code or "").strip() or None
        self.leading = self.seated = self._watching = False
        self._replica = TableReplica(session.lock, self._on_applied, self._is_history)
        self._timers = TableTimers(access.grace)
        self._announcements = Announcements()
        self._evening = EveningRecorder()
        self._upkeep = Upkeep(session)
        self._lookout = Lookout(lambda: NearbyTables(self.interface, self._known_addresses()))
        self._pending: deque[bytes] = deque()  # our proposals, until they are applied or refused
        self._applied_count = 0
        self._before = self._replica.table  # a copy of the table from before the entry that is being applied
        self._advert: dict[str, str] = {}
        self._stall: _Stall | None = None
        self._report: DesyncReport | None = None  # that still lacks our state after the replay
        self._closed = threading.Event()
        self._ticker = threading.Thread(target=self._run_ticker, name="lan", daemon=True)

    def take_token(self, purpose: Purpose, players: Mapping[str, str]) -> net.Identity:
        """Settle who we are: one of a table's `players` if we can. Later calls change nothing."""
        if self._token is None:
            self._token = SeatToken.take(self._name, purpose, players)
            self.me = self._session.autosave.keeper = self._token.identity.id
            if not self._token.stored:
                self._session.notify(reasons.TOKEN_NOT_STORED)
        return self._token.identity

    def host(self, identity: net.Identity, port: int) -> None:
        self._connect(partial(net.Node.host, identity=identity, port=port))
        self._ticker.start()

    def join(self, addresses: Addresses, *, watch: bool) -> None:
        self._watching = watch
        self._join(addresses, fallback=discovery.remembered_addresses(leading_to=addresses))
        self._ticker.start()

    # For the session

    @property
    def addresses(self) -> tuple[str, ...]:
        # Ours would do, but only the leader's are known to get through a firewall.
        theirs = None if self.leading else self._replica.addresses.get(self._replica.table.leader)
        return tuple(map(str, theirs or self._node.addresses))

    def send(self, order: Order) -> None:
        payload = self._replica.payload_of(order)
        if len(payload) > net.MAX_PAYLOAD:
            raise UserError(msg("That is too large to send to the other players."))
        self._pending.append(payload)
        self._node.propose(payload)
        self._refresh_status()

    def tick(self) -> None:
        session, table = self._session, self._session.table
        unattended = session.bots.autopilot is not None
        self._timers.observe(table, stalled=self.problem is not None)
        for notice in () if self.problem else self._announcements.due(table, self.me):
            session.notify(*notice)
        if unattended and self.on_minority_branch:
            self.rejoin()
        elif self._stall:
            self._end_stall(self._stall, unattended=unattended)
        elif not (self.sending or self.problem):
            if order := self._timers.due(table, self.me, self._announcements.reported, unattended=unattended):
                session.order(order)
            elif unattended and session.hosting and table.game and not table.match:
                session.start()  # refused until the table is full

    def _end_stall(self, stall: _Stall, *, unattended: bool) -> None:
        overdue = time.monotonic() - stall.since - self._timers.grace(self._session.table)
        # With nobody missing, too many have restarted to form a majority, and there is no other side.
        if not self._watching and (not stall.missing or (unattended and overdue >= 0)):
            self.play_on()
        elif unattended and overdue >= SPECTATOR_TIMEOUT:
            self._fail(Failure("unreachable", msg("The players are out of reach.")))

    def grace_left(self, seat: int) -> float | None:
        table = self._session.table
        announced = table.seats[seat].peer in self._announcements.reported
        return self._timers.grace_left(table, seat) if announced else None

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
        self._lookout.close()
        self._evening.close()
        if self._token:
            self._token.release()

    # The node

    def _join(self, addresses: Addresses, fallback: Addresses = (), port: int | None = None) -> None:
        def identity(advert: Mapping[str, str]) -> net.Identity:
            return self.take_token("watch" if self._watching else "join", discovery.players_in(advert))

        where = partial(net.Node.join, addresses=addresses, fallback=fallback, port=port)
        self._connect(partial(where, identity=identity, watch=self._watching))

    def _connect(self, connect: Callable[..., net.Node]) -> None:
        with self._session.lock:  # the first entry must wait until we know our node
            try:
                self._node = connect(
                    self._replica,
                    name=self._name,
                    interface=self.interface,
                    code=self.code,
                    version=discovery.BANNER,
                    notify=self._on_notice,
                )
            except net.CannotListen as error:
                raise UserError(reasons.of_listening(error)) from None
            self.port = self._node.port
            self._refresh_status()

    def _run_ticker(self) -> None:
        """Keep the table going whatever this machine's screen is doing."""
        session = self._session
        while not self._closed.wait(TICK):
            session.tick()
            if self.failure:
                self._node.close()
                return
            if session.table is not self._replica.table:
                continue
            self._upkeep.step()
            found = self._lookout.look(
                session.table, self.me, self._replica.origin, stalled=bool(self._stall)
            )
            self._node.hint(found.lost_peers)
            if found.better_table:
                self._join_anew(found.better_table)
            elif self._watching and session.my_seats:
                self._watching = False  # each entry waits only for those who joined as players
                self._join_anew(self._known_addresses())

    def _join_anew(self, addresses: Addresses) -> None:
        """Leave, and join with the same token and port. The session keeps its table meanwhile."""
        self._node.close()
        self._lookout.close()
        with self._session.lock:
            self._stall, self.on_minority_branch = None, False
            self._replica.reset()
            self._pending.clear()
            self._upkeep = Upkeep(self._session)
            self._session.autosave.close()  # opening it again keeps a branch, if the other table differs
            try:
                self._join(addresses, port=self.port)
            except UserError as error:
                self._fail(Failure("unreachable", error.message))

    def _known_addresses(self) -> Addresses:
        """Of the players' computers, and the leader's."""
        with self._session.lock:
            table, known = self._replica.table, self._replica.addresses
            peers = dict.fromkeys([table.leader, *(p for p, g in table.guests.items() if not g.watching)])
            return tuple(address for peer in peers for address in known.get(peer, ()))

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
            for notice in self._announcements.of_entry(self._before, table, self.me, entry, order):
                session.notify(*notice)
        elif self._node.is_latest(entry) and self._node.joined:
            session.adopt(table, count_down=self._before.held and not table.halted)
        self._refresh_status()
        if table is session.table:
            self.seated = True
            session.follow_halt()
            self._follow(moved=isinstance(order, Act | Ping) and table.playing)
            if isinstance(order, Waited):
                self._timers.agree(table, order)
        self._before = copy.copy(table)

    def _follow(self, *, moved: bool) -> None:
        """Act on the table after an entry. A move in the middle of a match changes little."""
        table = self._replica.table
        self._timers.observe(table)
        if moved or self.failure or not table.game:
            return
        self._evening.follow(table, self.me, self.code, self._known_addresses())
        self._do_leader_duties()
        if table.stopped:
            self._fail(reasons.stopped_by(table.shown_name(table.host)))
        elif table.is_kicked(self.me):
            self._fail(Failure("refused", KICKED))
        elif self.leading and self._before.leader not in (self.me, HERE):
            self._session.notify(msg("Others can now join at {address}.", address=self.addresses[0]))

    def _do_leader_duties(self) -> None:
        """Keep the advert current, and dismiss kicked peers again: a new leader does not inherit bans."""
        table = self._replica.table
        if not self.leading:
            self._advert = {}
            return
        if self._advert != (current := discovery.advert(table)):
            self._advert = current
            self._node.advertise(current)
        for peer, guest in table.guests.items():
            if guest.presence == "kicked":
                self._node.dismiss(peer, reasons.pack(KICKED))
            elif self._before.is_kicked(peer):
                self._node.readmit(peer)

    def _on_notice(self, notice: net.Notice) -> None:
        with self._session.lock:
            match notice:
                case net.ProposalRefused(payload):
                    self._settle(payload)
                    if not (
                        self._is_overtaken(unpack(payload, Order)) or self._closed.is_set() or self.failure
                    ):
                        self._session.notify(reasons.of_refusal(notice))
                case net.JoinFailed() if self.seated:
                    self._fail(reasons.of_moving(notice, discovery.VERSION))
                case net.JoinFailed() | net.Dismissed():
                    self._fail(reasons.of_failure(notice, discovery.VERSION))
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

    def _is_overtaken(self, order: Order) -> bool:
        """Whether a refusal needs no notice: no person gave the order, or the table shows what came first."""
        session = self._session
        if isinstance(order, Act):
            return bool(order.seat not in session.my_seats or session.live or session.table.paused_by)
        offer = isinstance(order, Configure) and order.evening is not None
        return offer or isinstance(order, ReplaceAbsent | NothingFurther | Pause | Hold | Waited | PhoneOrder)

    def _write_report(self, mismatch: net.Mismatch) -> None:
        table = self._replica.table
        report = DesyncReport(mismatch, self.me, table, self._applied_count)
        path = report.add("as_found", table)
        self._report = report if mismatch.peer == self.me else None
        what = msg(
            "{name}'s game got out of step, and is being put right.", name=table.shown_name(mismatch.peer)
        )
        self._session.notify(joined(" ", [what, msg("A report is in {path}.", path=path)]) if path else what)

    def _settle(self, payload: bytes) -> None:
        if self._pending and self._pending[0] == payload:
            self._pending.popleft()

    def _fail(self, failure: Failure) -> None:
        self.failure, self._stall, self.on_minority_branch = self.failure or failure, None, False
        self._refresh_status()

    def _refresh_status(self) -> None:
        """Bring what screens read up to date."""
        table = self._session.table
        current = table is self._replica.table and not self.failure
        self.leading = current and table.leader == self.me
        self.sending = bool(self._pending) or not current
        self.lacks_majority = bool(self._stall and self._stall.missing and not self._watching)
        if self.failure:
            self.problem = self.failure.message
        elif self._stall:
            names = joined(", ", map(table.shown_name, self._stall.missing))
            self.problem = (
                msg("Waiting for {names}…", names=names)
                if self._stall.missing
                else msg("Waiting for the others…")
            )
        else:
            self.problem = None if current else msg("Catching up with the table…")
        self._session.wake()
