"""Everything that peers say to each other. The annotations are the limits that the decoder enforces.

    caller                        the peer called
                 <- Banner, Greeting
    Hello ->                      or Knock, or the caller hangs up
                 <- RequestVote   again for each new epoch
    Vote ->
                 <- Sync
    Propose ->   <- Refusal       or, once for each entry:
                 <- Append
    Ack ->
                 <- Commit
    Digests ->

After `Hello`, either end may send `Heartbeat` or `Goodbye` at any time.
"""

from typing import Annotated, NamedTuple

from msgspec import Meta

from net.addresses import Addresses, Port
from net.notices import Cause
from net.wire.entries import Count, Incarnation, LogEntry, Name, WireStruct
from net.wire.identity import MAX_TOKEN, PeerId

# Peers play together only if this is equal, whatever their releases. Raise it when a message changes, or when
# the application changes what an existing payload means or how it computes its digest.
PROTOCOL = 2

MAX_REASON = 2048
MAX_DIGEST = 64
MAX_DIGESTS = 128

Reason = Annotated[bytes, Meta(max_length=MAX_REASON)]  # the application's own, opaque here
Digest = Annotated[bytes, Meta(max_length=MAX_DIGEST)]
Advert = tuple[tuple[str, str], ...]


class LogPosition(NamedTuple):
    """How far a log has come. A greater log holds every entry that a lesser one has committed."""

    epoch: Count
    length: Count


class Fork(NamedTuple):
    """Where a branch begins. The first fork of a log, after no entries, names the table."""

    after: LogPosition
    branch: Incarnation


class Banner(WireStruct, frozen=True, tag=0):
    """The first frame. Its shape never changes, so that any two releases can tell whether they differ."""

    protocol: int
    version: Name  # of the application; only shown, never compared


class Greeting(WireStruct, frozen=True, tag=1):
    """All that a caller needs to decide whether to follow this peer. Anyone may read it."""

    peer: PeerId
    incarnation: Incarnation
    lineage: tuple[Fork, ...]
    position: LogPosition
    rank: Count
    hub: bool  # takes followers; if not, try `elsewhere`
    leading: bool
    playing: bool  # it, or the hub that it follows, leads with a majority
    side: tuple[Count, ...]  # the ranks of the members that follow it, and its own
    elsewhere: Addresses
    locked: bool
    challenge: bytes
    advert: Advert | None


class Knock(WireStruct, frozen=True, tag=2):
    """Call me back on this port: you should follow me, and may not know where I am."""

    port: Port


class Hello(WireStruct, frozen=True, tag=3):
    """I follow you and nobody else, for as long as this connection lasts."""

    token: Annotated[bytes, Meta(min_length=1, max_length=MAX_TOKEN)]
    proof: bytes
    incarnation: Incarnation
    name: Name
    watching: bool
    addresses: Addresses
    promised: Count
    position: LogPosition


class Dismiss(WireStruct, frozen=True, tag=4):
    """Leave the table, and do not call again."""

    cause: Cause
    reason: Reason = b""
    detail: Name = ""


class RequestVote(WireStruct, frozen=True, tag=5):
    """Promise to follow no earlier epoch than this."""

    epoch: Count


class Vote(WireStruct, frozen=True, tag=6):
    """I promise. My first `committed` entries are final, and hash to `prefix_hash`."""

    epoch: Count
    committed: Count
    prefix_hash: bytes


class Sync(WireStruct, frozen=True, tag=7):
    """I lead. Our logs agree on the first `start` entries, and I will send the rest."""

    start: Count


class Append(WireStruct, frozen=True, tag=8):
    """The next entries, which replace any others that you hold at their indexes."""

    entries: tuple[LogEntry, ...]


class Ack(WireStruct, frozen=True, tag=9):
    """I hold your first `count` entries."""

    count: Count


class Commit(WireStruct, frozen=True, tag=10):
    """Every member holds the first `count` entries, so they may be applied."""

    count: Count


class Digests(WireStruct, frozen=True, tag=11):
    """My state after each entry, from index `start` on."""

    start: Count
    digests: Annotated[tuple[Digest, ...], Meta(max_length=MAX_DIGESTS)]


class Desync(WireStruct, frozen=True, tag=12):
    """This peer's state is wrong after this entry, and it must replay the log."""

    index: Count
    peer: PeerId


class Propose(WireStruct, frozen=True, tag=13):
    """Put this in the log. I send no other until I have seen it there, or had a `Refusal`."""

    serial: Count
    data: bytes


class Refusal(WireStruct, frozen=True, tag=14):
    """Your proposal will not enter the log."""

    serial: Count
    reason: Reason


class Status(WireStruct, frozen=True, tag=15):
    """The table's state. With neither `playing` nor `stalled`, an election is under way."""

    playing: bool = False
    stalled: bool = False
    missing: tuple[PeerId, ...] = ()
    rival: Addresses = ()
    advert: Advert | None = None


class PlayOn(WireStruct, frozen=True, tag=16):
    """My player wants to go on without a majority."""


class Heartbeat(WireStruct, frozen=True, tag=17):
    """Keeps an idle connection alive."""


class Goodbye(WireStruct, frozen=True, tag=18):
    """This incarnation has ended, so leave it out when you count a majority."""


WireMessage = (
    Banner
    | Greeting
    | Knock
    | Hello
    | Dismiss
    | RequestVote
    | Vote
    | Sync
    | Append
    | Ack
    | Commit
    | Digests
    | Desync
    | Propose
    | Refusal
    | Status
    | PlayOn
    | Heartbeat
    | Goodbye
)
