"""While somebody is missing, look for other tables of the same evening: those players may be there."""

import time
from collections.abc import Callable
from typing import NamedTuple

from bugbattle.session.lan.discovery import Addresses, Listing, NearbyTables
from bugbattle.session.table.seats import is_phone
from bugbattle.session.table.state import TableState

DELAY = 1.0  # seconds of absence before looking, since most absences end sooner
INTERVAL = 0.5


class Sightings(NamedTuple):
    lost_peers: Addresses = ()  # of our own table, perhaps at new addresses
    better_table: Addresses = ()  # another table of our evening, which we should leave ours for


class Lookout:
    def __init__(self, open_list: Callable[[], NearbyTables]) -> None:
        self._open_list = open_list
        self._nearby: NearbyTables | None = None
        self._next_look = 0.0

    def look(self, table: TableState, me: str, origin: str, *, stalled: bool) -> Sightings:
        now = time.monotonic()
        absent = any(
            guest.presence in ("lost", "expected") and not (guest.watching or is_phone(peer))
            for peer, guest in table.guests.items()
        )
        if not (absent or stalled):
            self.close()
            self._next_look = now + DELAY
        if now < self._next_look:
            return Sightings()
        self._next_look, self._nearby = now + INTERVAL, self._nearby or self._open_list()
        found = self._nearby.every_answer
        ours = tuple(address for each in found if each.origin == origin for address in each.addresses)
        own = _Rank(live=not table.restored, origin=origin)
        twins = (each for each in found if each.origin != origin and each.going and _is_twin(each, table, me))
        best = max(twins, key=_rank, default=None)
        # A table at which play goes on never moves, and one that is stalled moves to any that is not.
        if best and (stalled or (table.restored and _rank(best) > own)):
            return Sightings(ours, best.addresses)
        return Sightings(ours)

    def close(self) -> None:
        if self._nearby:
            self._nearby.close()
            self._nearby = None


class _Rank(NamedTuple):
    """Of two tables of one evening, the players of the lesser go over to the greater."""

    live: bool  # it is not a restored lobby
    origin: str


def _rank(table: Listing) -> _Rank:
    return _Rank(table.state != "saved", table.origin)


def _is_twin(other: Listing, table: TableState, me: str) -> bool:
    same = other.evening == table.evening.id or (table.match_id and other.match == table.match_id)
    return bool(same) and (me in other.players or not table.seats_of(me))
