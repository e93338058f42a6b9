"""The table as `net` sees it: a replica that applies entries, and checks what peers propose."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec.structs import replace

import net
from bugbattle.engine.codec import digest, pack, unpack
from bugbattle.engine.errors import Refused, UserError
from bugbattle.engine.game import MAX_SEATS, Event
from bugbattle.engine.matches.match import NO_SUCH_SEAT, Match
from bugbattle.engine.messages import Text, msg
from bugbattle.games import GAMES
from bugbattle.session.lan import reasons
from bugbattle.session.lan.replication import compatibility
from bugbattle.session.lan.replication.shared_content import SharedContent
from bugbattle.session.table import permissions
from bugbattle.session.table.evening import Evening
from bugbattle.session.table.orders import Act, Configure, Order, PhoneOrder, Start
from bugbattle.session.table.state import TableState

# Every entry stays in every peer's memory, so what a guest can add to the log is limited.
MAX_ACT_BYTES = 8192
MAX_ORDER_BYTES = 1024
BURST = 20  # orders other than actions, which turns already limit
SECONDS_PER_ORDER = 0.5
SECONDS_PER_REAL_TIME_ACTION = 0.1  # these have no turns, and share the allowance for orders

_TOO_LONG = msg("That is too long.")

_logger = logging.getLogger(__name__)


class TableReplica:
    def __init__(
        self,
        lock: AbstractContextManager[object],
        on_applied: Callable[[net.LogEntry, Order | None, list[Event]], None],
        is_history: Callable[[net.LogEntry], bool],
    ) -> None:
        """`is_history` says whether we are catching up, with more committed entries after this one."""
        self.table = TableState()
        self.addresses: dict[str, tuple[net.Address, ...]] = {}  # of each peer
        self.origin = ""  # of the log, as `net.FoundTable` has it
        self._content = SharedContent()
        self._lock = lock
        self._on_applied = on_applied
        self._is_history = is_history
        # Why we cannot play the lobby as it is configured. While we catch up, a later Configure may clear
        # this: a game that the host only looked at earlier in the evening must not keep us out.
        self._unsupported: Text | None = None
        self._branching = False  # the players who are lost next are those that the others went on without
        self._rate_limit: dict[str, float] = {}  # when each peer has its whole burst again

    def payload_of(self, order: Order) -> bytes:
        if isinstance(order, Configure):
            return pack(replace(order, setup=self._content.shortened(order.setup)))
        return pack(order)

    def welcome(self, peer: str, name: str, watching: bool) -> bytes | None:
        with self._lock:
            if self.table.is_kicked(peer):
                return reasons.pack(permissions.KICKED)
            if self.table.stopped:
                return reasons.pack(permissions.STOPPED)
            reason = None if watching else permissions.to_take_a_seat(self.table, peer)
            return reasons.pack(reason, table_full=True) if reason else None

    def admit(self, peer: str, payload: bytes) -> bytes | None:
        with self._lock:
            try:
                reason = self._refusal(peer, payload)
            except UserError as error:
                reason = msg("The table cannot make sense of that: {reason}", reason=error.message)
            except Exception:  # a bug in the rules must not let one odd action stop the table
                _logger.exception("An order could not be checked")
                reason = msg("The table cannot make sense of that.")
            return reasons.pack(reason) if reason else None

    def seat_of(self, peer: str) -> int:
        return min(self.table.seats_of(peer), default=MAX_SEATS)

    def apply(self, entry: net.LogEntry) -> bytes:
        with self._lock:
            order, events = None, []
            try:
                if isinstance(entry.body, net.Payload):
                    order = compatibility.read_order(entry.body.data)
                    if isinstance(order, Configure):
                        self._content.remember(order.setup)
                        order = replace(order, setup=self._content.completed(order.setup))
                    self._branching = False
                    events = self._apply_order(entry, order)
                else:
                    self._apply_membership(entry.body)
                if not self._is_history(entry):
                    self._require_supported()
                    compatibility.check_bots(self.table)
            except Refused:
                return b"damaged"  # the leader allowed it, so our state is wrong: the audit orders a replay
            except UserError as error:
                raise net.Unsupported(reasons.pack(error.message)) from None
            self._on_applied(entry, order, events)
            return bytes.fromhex(self.table.hash)

    def reset(self) -> None:
        with self._lock:
            self.table, self._unsupported, self._content = TableState(), None, SharedContent()

    def _apply_order(self, entry: net.LogEntry, order: Order) -> list[Event]:
        if isinstance(order, Configure):
            self._configure(entry, order)
            return []
        if isinstance(order, Start):
            self._require_supported()
        if self._unsupported is None:
            compatibility.check_order(self.table, order)
        return self.table.apply(entry.author, order)

    def _configure(self, entry: net.LogEntry, order: Configure) -> None:
        try:
            compatibility.check_order(self.table, order)
            self.table.apply(entry.author, order)
            self._unsupported = None
        except UserError as error:
            self._unsupported = error.message
            if self._is_history(entry):
                self.table.configure_seats(
                    entry.author, order
                )  # all of the order that the table's hash covers

    def _require_supported(self) -> None:
        if self._unsupported:
            raise UserError(self._unsupported)

    def _apply_membership(self, body: net.Body) -> None:
        table = self.table
        match body:
            case net.Joined(peer, name, watching, incarnation, addresses):
                if not table.guests:
                    self.origin, table.evening = incarnation, Evening(digest(incarnation))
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

    def _refusal(self, peer: str, payload: bytes) -> Text | None:
        table = self.table
        trusted = peer in (table.leader, table.host) or permissions.owes_save(table, peer)
        if not trusted and len(payload) > MAX_ACT_BYTES:
            return _TOO_LONG
        order = unpack(payload, Order)
        if reason := permissions.to_order(table, peer, order):
            return reason
        if isinstance(order, Configure):
            whole = replace(order, setup=self._content.completed(order.setup))
            if peer != table.host:
                _check_offer(table, whole)
        if isinstance(order, Act):
            unlimited = trusted or not (self.table.game and self.table.game.real_time)
            player = table.seats[order.seat].peer or peer  # each of a computer's phones has an allowance
            return compatibility.refusal_of_action(self.table, order) or (
                None if unlimited else self._count_order(player, SECONDS_PER_REAL_TIME_ACTION)
            )
        if trusted:
            return None
        sender = order.phone if isinstance(order, PhoneOrder) else peer
        return _TOO_LONG if len(payload) > MAX_ORDER_BYTES else self._count_order(sender, SECONDS_PER_ORDER)

    def _count_order(self, peer: str, seconds: float) -> Text | None:
        now = time.monotonic()
        refilled = max(now, self._rate_limit.get(peer, now)) + seconds
        if refilled > now + BURST * SECONDS_PER_ORDER:
            return msg("Not so fast! Try again in a moment.")
        self._rate_limit[peer] = refilled
        return None


def _check_offer(table: TableState, offer: Configure) -> None:
    """Raise UserError unless a guest's save could be started."""
    compatibility.check_order(table, offer)
    game = GAMES[offer.game]
    match = Match(game, game.read_setup(offer.setup), offer.saved_log.seed if offer.saved_log else 0)
    if match.rules.seats != len(offer.seats):
        raise UserError(NO_SUCH_SEAT)
    for act in offer.saved_log.acts if offer.saved_log else ():
        match.play(act.seat, game.read_action(act.action))
