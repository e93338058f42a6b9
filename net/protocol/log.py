"""The log, who is at the table after each entry of it, and what counts as a majority.

The first `committed` entries are final on this branch. Those after them are pending: a new leader may
replace them. `committed` only ever takes a value at which some leader committed, never one in between,
because only the members at such a point are sure to have been asked.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from net.addresses import Address
from net.wire.entries import Branched, Incarnation, Joined, Left, LogEntry, Lost, NewLeader, Payload, Returned
from net.wire.frames import ProtocolError, pack
from net.wire.identity import PeerId
from net.wire.messages import Fork, LogPosition


@dataclass(frozen=True)
class RosterEntry:
    """What the log knows of one peer."""

    arrival: int  # the index at which it joined
    watching: bool
    incarnation: Incarnation
    addresses: tuple[Address, ...]
    present: bool = True


@dataclass(frozen=True)
class Roster:
    """Everyone who has joined and not left, with the leader and the branch that they are on."""

    places: Mapping[PeerId, RosterEntry] = field(default_factory=dict)
    leader: PeerId | None = None
    lineage: tuple[Fork, ...] = ()

    @cached_property
    def members(self) -> dict[PeerId, Incarnation]:
        """The peers that each entry waits for."""
        return {peer: p.incarnation for peer, p in self.places.items() if p.present and not p.watching}

    def can_spare(self, peer: PeerId) -> bool:
        """Whether entries wait for this peer, and the others would have a majority without it."""
        return peer in self.members and len(self.members) > 2

    def has(self, peer: PeerId, incarnation: Incarnation) -> bool:
        place = self.places.get(peer)
        return place is not None and place.present and place.incarnation == incarnation

    def after(self, entry: LogEntry, before: LogPosition) -> "Roster":
        match entry.body:
            case Payload():
                return self
            case Joined(peer, _, watching, incarnation, addresses):
                places = {**self.places, peer: RosterEntry(entry.index, watching, incarnation, addresses)}
                return replace(self, places=places, lineage=self.lineage or (Fork(before, incarnation),))
            case Lost(peer) if peer in self.places:
                return self._with(peer, replace(self.places[peer], present=False))
            case Returned(peer, incarnation, addresses) if peer in self.places:
                place = replace(self.places[peer], present=True, incarnation=incarnation, addresses=addresses)
                return self._with(peer, place)
            case Left(peer) if peer in self.places:
                return replace(self, places={p: place for p, place in self.places.items() if p != peer})
            case NewLeader(peer):
                return replace(self, leader=peer)
            case Branched(branch):
                return replace(self, lineage=(*self.lineage, Fork(before, branch)))
        raise ProtocolError("an entry about a peer that never joined")

    def _with(self, peer: PeerId, place: RosterEntry) -> "Roster":
        return replace(self, places={**self.places, peer: place})


class Log:
    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        self.committed = 0
        # Both are indexed by a count of entries, so each starts with its value for the empty log.
        self._rosters = [Roster()]
        self._prefix_hashes = [b""]

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def roster(self) -> Roster:
        """The roster after every entry, pending ones too."""
        return self._rosters[-1]

    @property
    def agreed(self) -> Roster:
        return self._rosters[self.committed]

    def position(self, count: int) -> LogPosition:
        return LogPosition(self.entries[count - 1].epoch if count else 0, count)

    def prefix_hash(self, count: int) -> bytes | None:
        """A hash of the first `count` entries, if there are that many."""
        return self._prefix_hashes[count] if count <= len(self) else None

    def append(self, entry: LogEntry) -> None:
        self._rosters.append(self.roster.after(entry, self.position(len(self))))
        self._prefix_hashes.append(
            hashlib.blake2b(self._prefix_hashes[-1] + pack(entry), digest_size=8).digest()
        )
        self.entries.append(entry)

    def truncate(self, count: int) -> None:
        del self.entries[count:], self._rosters[count + 1 :], self._prefix_hashes[count + 1 :]
        if count < self.committed:
            self.committed = 0

    def is_majority(
        self, voters: Mapping[PeerId, Incarnation], departed: Iterable[Incarnation], uncertain: int
    ) -> bool:
        """Whether `voters` may decide for the table.

        An earlier leader may have committed any of the first `uncertain` entries without our knowing, so
        the voters must be a quorum of every roster from the agreed one up to there.
        """
        excused, branched = set(departed), False
        for entry in self.entries[self.committed :]:
            if isinstance(entry.body, Left):
                excused.add(self._rosters[entry.index].places[entry.body.peer].incarnation)
            elif isinstance(entry.body, Branched):
                excused.update(entry.body.without)
                branched = True
        for roster in self.possible_rosters(uncertain):
            members = {
                peer: incarnation
                for peer, incarnation in roster.members.items()
                if incarnation not in excused
            }
            if not (_is_quorum(voters, members) if members else branched):
                return False
        return True

    def possible_rosters(self, uncertain: int) -> list[Roster]:
        return self._rosters[self.committed : max(self.committed, uncertain) + 1]


def _is_quorum(voters: Mapping[PeerId, Incarnation], members: Mapping[PeerId, Incarnation]) -> bool:
    here = members.keys() & voters.keys()
    # A member that crashed may have voted for another candidate, and has lost that vote. Any half of the
    # members overlaps any majority, so if half have not restarted, no other leader was elected.
    not_restarted = sum(voters[peer] == members[peer] for peer in here)
    return 2 * len(here) > len(members) and 2 * not_restarted >= len(members)
