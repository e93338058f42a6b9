"""The application's side of the contract, and the playback of the log into it."""

from typing import Protocol

from net.wire.entries import LogEntry, Payload
from net.wire.identity import PeerId
from net.wire.messages import MAX_DIGEST


class Unsupported(Exception):
    """Raised by `Replica.apply` for an entry that it does not understand. The peer then leaves the table."""

    def __init__(self, reason: bytes) -> None:
        super().__init__(reason)
        self.reason = reason


class Replica(Protocol):
    """A deterministic state machine. All calls come from one thread, and should take under a second.

    A reason is any `MAX_REASON` bytes or fewer. It reaches the refused peer's application in a notice.
    """

    def welcome(self, peer: str, name: str, watching: bool, /) -> bytes | None:
        """Why a newcomer may not join, or None. Changes nothing.

        Only the leader is asked: when the newcomer calls, and again once it has caught up.
        """

    def admit(self, peer: str, payload: bytes, /) -> bytes | None:
        """Why `peer` may not do this now, or None. Changes nothing, and must cope with any bytes.

        Only the leader is asked, when it has applied every earlier entry.
        """

    def seat_of(self, peer: str, /) -> int:
        """Where a player sits, from 0 to 1,000. Ties go to the lowest seat, then to the earliest joiner."""

    def apply(self, entry: LogEntry, /) -> bytes:
        """Take the next entry, which every member holds. Return a digest of the state, up to 64 bytes.

        A joiner applies the log before its arrival is logged, so raising `Unsupported` keeps it out.
        """

    def reset(self) -> None:
        """Forget every entry: the log is about to be applied again from index 0."""


class Playback:
    """How many entries the replica has applied, and its digest after each."""

    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self.digests: list[bytes] = []
        self.serials: dict[PeerId, int] = {}  # of each peer's latest payload

    @property
    def applied(self) -> int:
        return len(self.digests)

    def apply(self, entry: LogEntry) -> None:
        digest = self._replica.apply(entry)
        if len(digest) > MAX_DIGEST:
            raise ValueError(f"A digest has at most {MAX_DIGEST} bytes.")
        self.digests.append(digest)
        if isinstance(entry.body, Payload):
            self.serials[entry.author] = entry.body.serial

    def rewind(self) -> None:
        self._replica.reset()
        self.digests.clear()
        self.serials.clear()
