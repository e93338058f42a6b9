"""The table as `net` sees it: a replica that takes entries, and judges what others propose."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

import net
from bugbattle.engine.codec import unpack
from bugbattle.engine.errors import Refused, UserError
from bugbattle.engine.game import MAX_SEATS, Event
from bugbattle.session.table import permissions
from bugbattle.session.table.orders import Act, Order
from bugbattle.session.table.state import TableState

# Every entry stays in every peer's memory, so what anyone but the leader can add to the log is limited.
MAX_ACT_BYTES = 8192
MAX_ORDER_BYTES = 1024
BURST = 20  # orders other than actions; turns limit those
SECONDS_PER_ORDER = 0.5

_logger = logging.getLogger(__name__)


class TableReplica:
    def __init__(
        self,
        lock: AbstractContextManager[object],
        applied: Callable[[net.LogEntry, Order | None, list[Event]], None],
    ) -> None:
        self.table = TableState()
        self.addresses: dict[str, tuple[net.Address, ...]] = {}  # of each peer
        self._lock = lock
        self._applied = applied
        self._branching = False  # the players who are lost next are those that the others went on without
        self._paid_until: dict[str, float] = {}

    def welcome(self, peer: str, name: str, watching: bool) -> str | None:
        with self._lock:
            reason = permissions.to_newcomer(self.table, peer, watching=watching)
            return str(reason) if reason else None

    def admit(self, peer: str, payload: bytes) -> str | None:
        with self._lock:
            try:
                return self._judge(peer, payload)
            except UserError as error:
                return f"The table cannot make sense of that: {error}"
            except Exception:  # a flaw in the rules must not let one odd action end everybody's evening
                _logger.exception("An order could not be judged")
                return "The table cannot make sense of that."

    def seat_of(self, peer: str) -> int:
        return min(self.table.seats_of(peer), default=MAX_SEATS)

    def apply(self, entry: net.LogEntry) -> bytes:
        with self._lock:
            order, events = None, []
            if isinstance(entry.body, net.Payload):
                order = unpack(entry.body.data, Order)
                self._branching = False
                try:
                    events = self.table.apply(entry.author, order)
                except Refused:
                    return b"damaged"  # the leader allowed it, so our state is wrong: the audit will cure it
            else:
                self._note(entry.body)
            self._applied(entry, order, events)
            return bytes.fromhex(self.table.hash)

    def reset(self) -> None:
        with self._lock:
            self.table = TableState()

    def _judge(self, peer: str, payload: bytes) -> str | None:
        trusted = peer == self.table.leader
        if not trusted and len(payload) > MAX_ACT_BYTES:
            return "That is too long."
        order = unpack(payload, Order)
        if reason := permissions.to_order(self.table, peer, order):
            return str(reason)
        if trusted or isinstance(order, Act):
            return None
        return "That is too long." if len(payload) > MAX_ORDER_BYTES else self._charge(peer)

    def _charge(self, peer: str) -> str | None:
        now = time.monotonic()
        paid_until = max(now, self._paid_until.get(peer, now)) + SECONDS_PER_ORDER
        if paid_until > now + BURST * SECONDS_PER_ORDER:
            return "Not so fast! Try again in a moment."
        self._paid_until[peer] = paid_until
        return None

    def _note(self, body: net.Body) -> None:
        table = self.table
        match body:
            case net.Joined(peer, name, watching, addresses=addresses):
                table.arrive(peer, name, watching=watching)
                self.addresses[peer], self._branching = addresses, False
            case net.Returned(peer, addresses=addresses):
                table.arrive(peer, table.guests[peer].name, watching=table.guests[peer].watching)
                self.addresses[peer] = addresses
            case net.Lost(peer):
                table.lose(peer, wait=not self._branching)
            case net.Left(peer):
                table.lose(peer, goodbye=True)
            case net.NewLeader(peer):
                table.leader = peer
            case net.Branched():
                self._branching = True
