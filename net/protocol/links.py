"""Connections as the protocol sees them, and the guards that apply to all of them.

Nothing here touches a socket or reads a clock. What should happen on the network is queued as effects, for
a driver to carry out. A link that has closed says so in `closed`, and whoever uses it notices on their next
step: there are no callbacks, so no handler ever runs inside another.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from net.addresses import Address
from net.wire.frames import FrameReader, ProtocolError, frame
from net.wire.messages import Heartbeat, WireMessage

TICK = 0.05  # seconds between two steps of a peer to which nothing happens
HEARTBEAT_INTERVAL = 0.075  # seconds without sending anything before a heartbeat, so at every second tick
SILENCE_TIMEOUT = 2.5  # seconds without receiving anything before we hang up
# The same on a link whose silence holds up others. It outlasts a stall of 0.5 s with 75 ms of jitter.
QUICK_TIMEOUT = 0.7
HANDSHAKE_TIMEOUT = 4.0  # seconds from dialing to `Hello`: enough for TCP's third try
MAX_STRANGERS = 64

# The other end may send this many messages a second unasked, and a few more for each one of ours.
MESSAGE_RATE = 200
REPLY_CREDIT = 4


@dataclass(eq=False)
class PeerLink:
    """One connection. If we accepted it, `address` has the caller's host and no useful port."""

    address: Address
    outgoing: bool
    opened: float
    heard: float
    spoke: float
    established: bool = False  # `Hello` has passed
    closed: bool = False
    timeout: float = SILENCE_TIMEOUT
    challenge: bytes = b""
    credit: float = MESSAGE_RATE
    reader: FrameReader = field(default_factory=FrameReader)


class Dial(NamedTuple):
    """Connect to `link.address`. Success needs no report, because the other end speaks first."""

    link: PeerLink


class Send(NamedTuple):
    link: PeerLink
    data: bytes


class HangUp(NamedTuple):
    """Deliver what was sent, then close."""

    link: PeerLink


Effect = Dial | Send | HangUp


class PeerLinks:
    """All the open links of one peer, and the current time."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.effects: list[Effect] = []
        self._open: list[PeerLink] = []

    def dial(self, address: Address) -> PeerLink:
        link = self._add(address, outgoing=True)
        self.effects.append(Dial(link))
        return link

    def accept(self, host: str) -> PeerLink:
        strangers = [link for link in self._open if not link.outgoing and not link.established]
        if len(strangers) >= MAX_STRANGERS:
            # Turning the new caller away instead would let idle connections keep everyone out.
            self.close(strangers[0])
        return self._add(Address(host, 0), outgoing=False)

    def send(self, link: PeerLink, message: WireMessage) -> None:
        if not link.closed:
            link.spoke = self.now
            link.credit += REPLY_CREDIT
            self.effects.append(Send(link, frame(message)))

    def feed(self, link: PeerLink, data: bytes) -> None:
        # Any byte resets the timeout, because a heartbeat cannot overtake a large frame.
        link.credit = min(link.credit + (self.now - link.heard) * MESSAGE_RATE, 10 * MESSAGE_RATE)
        link.heard = self.now
        if not link.closed:
            link.reader.feed(data)

    def next_message(self, link: PeerLink) -> WireMessage | None:
        message = None if link.closed else link.reader.next_message()
        if message is not None:
            link.credit -= 1
            if link.credit < 0:
                raise ProtocolError("a flood")
        return message

    def close(self, link: PeerLink) -> None:
        if not link.closed:
            link.closed = True
            self._open.remove(link)
            self.effects.append(HangUp(link))

    def close_all(self, last_message: WireMessage | None = None) -> None:
        for link in list(self._open):
            if last_message is not None and link.established:
                self.send(link, last_message)
            self.close(link)

    def advance(self, now: float) -> None:
        pause, self.now = now - self.now, now
        if pause > QUICK_TIMEOUT / 2:
            # This process was suspended. What the others sent meanwhile is still waiting to be read.
            for link in self._open:
                link.heard = min(link.heard + pause, now)

    def keep_alive(self) -> None:
        for link in list(self._open):
            if not link.established:
                if self.now - link.opened > HANDSHAKE_TIMEOUT:
                    self.close(link)
            elif self.now - link.heard > link.timeout:
                self.close(link)
            elif self.now - link.spoke >= HEARTBEAT_INTERVAL:
                self.send(link, Heartbeat())

    def _add(self, address: Address, *, outgoing: bool) -> PeerLink:
        link = PeerLink(address, outgoing, opened=self.now, heard=self.now, spoke=self.now)
        self._open.append(link)
        return link
