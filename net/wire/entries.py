"""What a log holds: the application's payloads, and every change in who is at the table.

A log opens with `Joined` and `NewLeader` for its host. For each peer it then reads

    Joined (Lost Returned)* Lost? Left?

and `Joined` may come again: after `Left`, or after `Lost` for a peer that changes between playing and
watching.
"""

from typing import Annotated

from msgspec import Meta, Struct

from net.addresses import Addresses
from net.wire.identity import PeerId

MAX_NAME = 100

Count = Annotated[int, Meta(ge=0, le=2**53)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]

# A random name for one run of a peer. A new incarnation has lost its log and its votes.
Incarnation = Annotated[str, Meta(max_length=16)]


class WireStruct(Struct, frozen=True, array_like=True):
    """Travels as an array of its fields, so their order is part of the protocol."""


class Payload(WireStruct, frozen=True, tag=0):
    """What the entry's author proposed. The serial tells a proposal sent twice from two proposals."""

    data: bytes
    serial: Count = 0


class Joined(WireStruct, frozen=True, tag=1):
    """A newcomer: a member, or a spectator if `watching`."""

    peer: PeerId
    name: Name
    watching: bool = False
    incarnation: Incarnation = ""
    addresses: Addresses = ()


class Lost(WireStruct, frozen=True, tag=2):
    """A peer vanished without a goodbye. Play no longer waits for it, and it may return."""

    peer: PeerId


class Returned(WireStruct, frozen=True, tag=3):
    """A lost peer is back, and has caught up."""

    peer: PeerId
    incarnation: Incarnation = ""
    addresses: Addresses = ()


class Left(WireStruct, frozen=True, tag=4):
    """A peer said goodbye."""

    peer: PeerId


class NewLeader(WireStruct, frozen=True, tag=5):
    """This peer numbers the entries from here on. It may be the same one as before."""

    peer: PeerId


class Branched(WireStruct, frozen=True, tag=6):
    """Players went on without a majority. A `Lost` follows for each member that they went `without`."""

    branch: Incarnation
    without: tuple[Incarnation, ...] = ()


Body = Payload | Joined | Lost | Returned | Left | NewLeader | Branched


class LogEntry(WireStruct, frozen=True):
    """One entry of the log, counted from 0. The author of anything but a `Payload` is the leader."""

    index: Count
    epoch: Count
    author: PeerId
    body: Body
