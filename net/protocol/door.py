"""Who gets past `Hello`. A peer that the log knows needs only its token and the code."""

import hmac
from collections import deque

from net.protocol.guest import Guest
from net.protocol.local import Local
from net.wire.identity import PeerId, prove
from net.wire.messages import Dismiss

MAX_GUESTS = 32
MAX_GUESSES = 5  # wrong codes from one address within the window
MAX_ARRIVALS = 60  # newcomers from one address within the window: each one grows the log
WINDOW = 30.0
MAX_EPOCH_LEAP = 2**20


class Tally:
    """Counts recent events for each host, in bounded memory."""

    def __init__(self) -> None:
        self._events: deque[tuple[float, str]] = deque(maxlen=1024)

    def add(self, host: str, now: float) -> None:
        self._events.append((now, host))

    def count(self, host: str, now: float) -> int:
        return sum(source == host and now - when < WINDOW for when, source in self._events)


class Door:
    def __init__(self, local: Local) -> None:
        self.banned: dict[PeerId, str] = {}
        self._local = local
        self._guesses = Tally()
        self._arrivals = Tally()

    def objection(self, guest: Guest, crowd: int) -> Dismiss | None:
        local, host = self._local, guest.link.address.host
        known = guest.is_known(local.log.roster)
        if not known and self._guesses.count(host, local.now) >= MAX_GUESSES:
            return Dismiss("code", "Too many wrong codes. Wait half a minute, then try again.")
        if local.code and not hmac.compare_digest(guest.hello.proof, prove(local.code, guest.link.challenge)):
            if not guest.hello.proof:
                return Dismiss("code", "This table has a join code. Ask the host for it.")
            self._guesses.add(host, local.now)
            return Dismiss("code", "That is not this table's join code. Ask the host for it.")
        if guest.peer == local.me:
            return Dismiss("refused", "You are already at this table, in another window.")
        if self._is_forged(guest):
            return Dismiss("refused", "The table could not make sense of your game. Start it again.")
        if guest.peer in self.banned:
            return Dismiss("refused", self.banned[guest.peer])
        if not known:
            if crowd >= MAX_GUESTS or self._arrivals.count(host, local.now) >= MAX_ARRIVALS:
                return Dismiss("busy", "This table is too crowded. Try again in a minute.")
            self._arrivals.add(host, local.now)
        return None

    def _is_forged(self, guest: Guest) -> bool:
        """A borrowed life could say another's goodbye, and a wild epoch could use up all the later ones."""
        lives = {
            place.incarnation for peer, place in self._local.log.roster.places.items() if peer != guest.peer
        }
        return (
            guest.hello.incarnation in lives or guest.hello.promised > self._local.promised + MAX_EPOCH_LEAP
        )
