"""Admission: the checks on a `Hello`. A peer that the log knows needs only its token and the code."""

import hmac
from collections import deque

from net.protocol.guest import HubGuest
from net.protocol.local import PeerState
from net.wire.identity import PeerId, prove
from net.wire.messages import Dismiss

MAX_GUESTS = 32
MAX_GUESSES = 5  # wrong codes from one address within the window
MAX_ARRIVALS = 60  # newcomers from one address within the window: each one grows the log
WINDOW = 30.0
MAX_EPOCH_JUMP = 2**20


class RateCounter:
    """Counts recent events for each host, in bounded memory."""

    def __init__(self) -> None:
        self._events: deque[tuple[float, str]] = deque(maxlen=1024)

    def add(self, host: str, now: float) -> None:
        self._events.append((now, host))

    def count(self, host: str, now: float) -> int:
        return sum(source == host and now - when < WINDOW for when, source in self._events)


class Door:
    def __init__(self, local: PeerState) -> None:
        self.banned: dict[PeerId, bytes] = {}  # with the application's reason
        self._local = local
        self._guesses = RateCounter()
        self._arrivals = RateCounter()

    def check(self, guest: HubGuest, guest_count: int) -> Dismiss | None:
        """Why this guest is turned away, or None."""
        local, host = self._local, guest.link.address.host
        known = guest.is_known(local.log.roster)
        if not known and self._guesses.count(host, local.now) >= MAX_GUESSES:
            return Dismiss("too_many_guesses")
        if local.code and not hmac.compare_digest(guest.hello.proof, prove(local.code, guest.link.challenge)):
            if not guest.hello.proof:
                return Dismiss("code_needed")
            self._guesses.add(host, local.now)
            return Dismiss("code_wrong")
        if guest.peer == local.me:
            return Dismiss("already_here")
        if self._is_forged(guest):
            return Dismiss("invalid_hello")
        if guest.peer in self.banned:
            return Dismiss("refused", self.banned[guest.peer])
        if not known:
            if guest_count >= MAX_GUESTS or self._arrivals.count(host, local.now) >= MAX_ARRIVALS:
                return Dismiss("crowded")
            self._arrivals.add(host, local.now)
        return None

    def _is_forged(self, guest: HubGuest) -> bool:
        """Rejects another peer's incarnation, which could forge its Goodbye, and too large an epoch."""
        incarnations = {
            place.incarnation for peer, place in self._local.log.roster.places.items() if peer != guest.peer
        }
        return (
            guest.hello.incarnation in incarnations
            or guest.hello.promised > self._local.promised + MAX_EPOCH_JUMP
        )
