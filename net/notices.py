"""What a peer tells its application outside the log. The application words these for its players."""

from dataclasses import dataclass
from typing import Literal

from net.addresses import Address

# Why a peer could not join a table, or had to leave it.
Cause = Literal[
    "unreachable",  # no table answers at the address
    "no_leader",  # a follower answers, but its leader does not
    "protocol",  # the table speaks another protocol; `detail` is the version in its banner
    "code_needed",
    "code_wrong",
    "too_many_guesses",
    "already_here",  # the leader has the same token
    "invalid_hello",
    "crowded",
    "stalled",  # the table has no majority, and takes no newcomers
    "replaced",  # the same token joined again from elsewhere
    "desynced",  # our digests differ even after a replay
    "refused",  # by the leader's application, which gave the `reason`
    "unsupported",  # our own replica raised `Unsupported` with the `reason`
    "error",  # an exception stopped the peer; `detail` is its text
]

RefusalCause = Literal[
    "refused",  # by the leader's `admit`, which gave the `reason`
    "closed",  # we are no longer at the table
    "branch_left",  # we called `rejoin`
]


@dataclass(frozen=True)
class ProposalRefused:
    """A proposal of ours will not enter the log."""

    payload: bytes
    cause: RefusalCause
    reason: bytes = b""


@dataclass(frozen=True)
class JoinFailed:
    """We never got to the table, and have stopped trying. `reason` and `detail` may come from any peer."""

    cause: Cause
    reason: bytes = b""
    detail: str = ""


@dataclass(frozen=True)
class Dismissed:
    """We were at the table, and no longer are. The fields are those of `JoinFailed`."""

    cause: Cause
    reason: bytes = b""
    detail: str = ""


@dataclass(frozen=True)
class NoMajority:
    """Play is paused until enough of the `missing` peers return, or somebody calls `play_on`."""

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


Notice = (
    ProposalRefused
    | JoinFailed
    | Dismissed
    | NoMajority
    | MajorityAgain
    | Mismatch
    | OnMinorityBranch
    | DiscoveryUnavailable
)
