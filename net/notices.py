"""What a peer tells its application outside the log. Every `message` is fit to show to a player."""

from dataclasses import dataclass
from typing import Literal

from net.addresses import Address

Cause = Literal["unreachable", "version", "code", "refused", "busy"]


@dataclass(frozen=True)
class Refused:
    """A proposal of ours will not enter the log."""

    payload: bytes
    reason: str


@dataclass(frozen=True)
class JoinFailed:
    """We never got to the table, and have stopped trying."""

    cause: Cause
    message: str


@dataclass(frozen=True)
class Dismissed:
    """We were at the table and are out: sent away, replaced by another copy, or broken."""

    message: str


@dataclass(frozen=True)
class NoMajority:
    """Play stands still until enough of the `missing` peers return, or somebody calls `play_on`."""

    missing: tuple[str, ...]


@dataclass(frozen=True)
class MajorityAgain:
    """Play goes on after `NoMajority`."""


@dataclass(frozen=True)
class Mismatch:
    """The state of `peer` differs after entry `index`. Everyone hears this before that peer is reset."""

    index: int
    peer: str


@dataclass(frozen=True)
class OnMinorityBranch:
    """The table split, and a larger side plays on at `addresses`. `rejoin` gives up our branch for it."""

    addresses: tuple[Address, ...]


@dataclass(frozen=True)
class DiscoveryUnavailable:
    """The table cannot be announced. It can still be joined by address."""

    message: str


Notice = (
    Refused
    | JoinFailed
    | Dismissed
    | NoMajority
    | MajorityAgain
    | Mismatch
    | OnMinorityBranch
    | DiscoveryUnavailable
)
