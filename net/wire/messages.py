"""Everything that peers say to each other. The annotations are the limits that the decoder enforces.

    caller                        the peer called
                 <- Banner, Greeting
    Hello ->                      or Knock, or the caller hangs up
                 <- Canvass       again for each new epoch
    Vote ->
                 <- Sync
    Propose ->   <- Refusal       or, once for each entry:
                 <- Append
    Ack ->
                 <- Commit
    Digests ->

After `Hello`, either end may send `Beat` or `Goodbye` at any time.
"""

from typing import Annotated, NamedTuple

from msgspec import Meta

from net.addresses import Addresses, Port
from net.notices import Cause
from net.wire.entries import Count, Entry, Life, Name, Record
from net.wire.identity import MAX_TOKEN, PeerId

PROTOCOL = 1

MAX_REASON = 500
MAX_DIGEST = 64
MAX_DIGESTS = 128

Reason = Annotated[str, Meta(max_length=MAX_REASON)]
Digest = Annotated[bytes, Meta(max_length=MAX_DIGEST)]
Advert = tuple[tuple[str, str], ...]


class Standing(NamedTuple):
    """How far a log has come. The greater one has everything that the lesser one may have shown."""

    epoch: Count
    length: Count


class Fork(NamedTuple):
    """Where a branch begins. The first fork of a log, after no entries, names the table."""

    after: Standing
    branch: Life


class Banner(Record, frozen=True, tag=0):
    """The one message that no version may change, so that any two can tell that they differ."""

    protocol: int
    version: Name


class Greeting(Record, frozen=True, tag=1):
    """All that a caller needs to decide whether to follow this peer. Anyone may read it."""

    peer: PeerId
    life: Life
    lineage: tuple[Fork, ...]
    standing: Standing
    rank: Count
    hub: bool  # takes followers; if not, try `elsewhere`
    leading: bool
    playing: bool  # leads, and has a majority
    side: tuple[Count, ...]  # the ranks of the members that are with it
    elsewhere: Addresses
    locked: bool
    challenge: bytes
    advert: Advert | None


class Knock(Record, frozen=True, tag=2):
    """Call me back on this port: you should follow me, and may not know where I am."""

    port: Port


class Hello(Record, frozen=True, tag=3):
    """I follow you and nobody else, for as long as this connection lasts."""

    token: Annotated[bytes, Meta(min_length=1, max_length=MAX_TOKEN)]
    proof: bytes
    life: Life
    name: Name
    watching: bool
    addresses: Addresses
    promised: Count
    standing: Standing


class Dismiss(Record, frozen=True, tag=4):
    """Go away, and do not call again."""

    cause: Cause
    reason: Reason


class Canvass(Record, frozen=True, tag=5):
    """Promise to follow no earlier epoch than this."""

    epoch: Count


class Vote(Record, frozen=True, tag=6):
    """I promise. My first `committed` entries are final, and hash to `mark`."""

    epoch: Count
    committed: Count
    mark: bytes


class Sync(Record, frozen=True, tag=7):
    """I lead. Our logs agree on the first `start` entries, and I will send the rest."""

    start: Count


class Append(Record, frozen=True, tag=8):
    """The next entries, which replace any others that you hold at their indexes."""

    entries: tuple[Entry, ...]


class Ack(Record, frozen=True, tag=9):
    """I hold your first `count` entries."""

    count: Count


class Commit(Record, frozen=True, tag=10):
    """Every member holds the first `count` entries, so they may be shown."""

    count: Count


class Digests(Record, frozen=True, tag=11):
    """My state after each entry, from index `start` on."""

    start: Count
    digests: Annotated[tuple[Digest, ...], Meta(max_length=MAX_DIGESTS)]


class Differs(Record, frozen=True, tag=12):
    """This peer's state is wrong after this entry, and it must replay the log."""

    index: Count
    peer: PeerId


class Propose(Record, frozen=True, tag=13):
    """Put this in the log. I send no other until I have seen it there, or had a `Refusal`."""

    serial: Count
    data: bytes


class Refusal(Record, frozen=True, tag=14):
    """Your proposal will not enter the log."""

    serial: Count
    reason: Reason


class Status(Record, frozen=True, tag=15):
    """How the table is doing. With neither `playing` nor `stalled`, an election is under way."""

    playing: bool = False
    stalled: bool = False
    missing: tuple[PeerId, ...] = ()
    rival: Addresses = ()
    advert: Advert | None = None


class PlayOn(Record, frozen=True, tag=16):
    """My player wants to go on without a majority."""


class Beat(Record, frozen=True, tag=17):
    """I have nothing to say, but I am here."""


class Goodbye(Record, frozen=True, tag=18):
    """This life of mine is over, so leave it out when you count a majority."""


Message = (
    Banner
    | Greeting
    | Knock
    | Hello
    | Dismiss
    | Canvass
    | Vote
    | Sync
    | Append
    | Ack
    | Commit
    | Digests
    | Differs
    | Propose
    | Refusal
    | Status
    | PlayOn
    | Beat
    | Goodbye
)
