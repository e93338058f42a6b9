"""The whole protocol for one peer, with no sockets and no clock: bytes and time in, effects out.

A driver reports what happened (`accept`, `receive`, `disconnect`) and what the application wants, calls
`step` after each and a few times a second besides, and carries out the effects that `step` returns. While
`busy`, it steps again at once.

At any moment a peer is one of:

    a follower   it has said `Hello` to one hub
    a hub        it follows nobody, takes followers, and leads if they elect it
    searching    it follows nobody and may not lead: a joiner, or a spectator
    stopped
"""

from collections.abc import Iterable

from net.addresses import MAX_ADDRESSES, Address
from net.notices import Dismissed, JoinFailed, MajorityAgain, NoMajority, OnMinorityBranch, RefusalCause
from net.protocol.door import Door
from net.protocol.follower import Follower
from net.protocol.hub import Hub
from net.protocol.links import Effect, PeerLink
from net.protocol.local import PeerState
from net.protocol.replica import Unsupported
from net.protocol.search import HubSearch
from net.wire.entries import Joined, LogEntry
from net.wire.frames import ProtocolError
from net.wire.identity import PeerId
from net.wire.messages import (
    PROTOCOL,
    Banner,
    Dismiss,
    Goodbye,
    Greeting,
    Heartbeat,
    Hello,
    Knock,
    PlayOn,
    Status,
    WireMessage,
)


class Peer:
    def __init__(
        self, local: PeerState, join: Iterable[Address] | None = None, fallback: Iterable[Address] = ()
    ) -> None:
        """Join the table at one of the addresses in `join`, or without them, open a new one.

        The `fallback` addresses are tried if none of the first answers.
        """
        self.local = local
        self.stopped = False
        self._door = Door(local)
        self._search = HubSearch(local, join or (), fallback)
        self._hub: Hub | None = None
        self._follower: Follower | None = None
        self._missing: tuple[PeerId, ...] | None = None  # as last reported in `NoMajority`
        self._rival: tuple[Address, ...] = ()
        if join is None:
            founder = Joined(local.me, local.profile.name, False, local.incarnation, local.addresses)
            local.log.append(LogEntry(0, 0, local.me, founder))
            local.log.committed = 1
            self._step_role()  # wins its own vote

    @property
    def leading(self) -> bool:
        return self._hub is not None and self._hub.leader is not None

    @property
    def findable(self) -> bool:
        """Whether to announce the table. A stalled hub does, so that a crashed player can find it again."""
        stalled = self._hub is not None and self._status.stalled
        return self.local.advert is not None and (self.leading or stalled)

    @property
    def _status(self) -> Status:
        role = self._hub or self._follower
        return role.status if role else Status()

    @property
    def busy(self) -> bool:
        return self.local.behind and not self.stopped

    # What happened on the network.

    def accept(self, host: str) -> PeerLink:
        links = self.local.links
        link = links.accept(host)
        if self.stopped:
            links.close(link)
        link.challenge = self.local.random.randbytes(16)
        links.send(link, Banner(PROTOCOL, self.local.profile.version))
        links.send(link, self._greeting(link.challenge))
        return link

    def receive(self, link: PeerLink, data: bytes) -> None:
        links = self.local.links
        links.feed(link, data)
        try:
            while (message := links.next_message(link)) is not None:
                self._handle(link, message)
        except ProtocolError:
            links.close(link)

    def disconnect(self, link: PeerLink) -> None:
        self.local.links.close(link)

    # What the application wants.

    def propose(self, payload: bytes) -> None:
        self.local.propose(payload)
        if self.stopped:
            self.local.refuse_all("closed")

    def play_on(self) -> None:
        if self._hub is not None:
            self._hub.play_on()
        elif self._follower is not None:
            self._follower.send(PlayOn())

    def dismiss(self, peer: PeerId, reason: bytes) -> None:
        if self._hub is not None:
            self._hub.dismiss(peer, reason)

    def readmit(self, peer: PeerId) -> None:
        if self._hub is not None:
            self._hub.readmit(peer)

    def hint(self, addresses: Iterable[Address]) -> None:
        if self._follower is None:
            self._search.hint(*addresses)

    def rejoin(self) -> None:
        """Leave our branch for one that outnumbers it.

        A hub may hold the last copy of its log, so it first checks that the other side is still larger.
        """
        if self.stopped or not self._rival:
            return
        if self._hub is not None:
            self._search.give_way()
        else:
            self._start_over(self._rival)

    def close(self) -> None:
        if not self.stopped:
            self.stopped = True
            self._leave("closed")

    def step(self) -> list[Effect]:
        local = self.local
        if not self.stopped:
            local.links.keep_alive()
            try:
                local.catch_up()
            except Unsupported as error:
                self._stop(Dismiss("unsupported", error.reason))
            else:
                self._step_role()
                if local.dismissal is not None and not local.behind:
                    self._stop(local.dismissal)
        effects, local.links.effects = local.links.effects, []
        return effects

    def advance(self, now: float) -> None:
        """Set the clock. Do so before reporting anything else that happened at that time."""
        self.local.links.advance(now)

    def _handle(self, link: PeerLink, message: WireMessage) -> None:
        hub, follower = self._hub, self._follower
        if link.established and isinstance(message, Heartbeat):
            return
        if follower is not None and link is follower.link:
            follower.handle(message)
        elif hub is not None and (guest := hub.guest_on(link)):
            hub.handle(guest, message)
        elif link.outgoing:
            if greeting := self._search.handle(link, message, hub):
                if hub is not None:
                    hub.disband()
                self._hub, self._follower = None, Follower(self.local, link, greeting)
        elif hub is not None and isinstance(message, Hello):
            hub.take(link, message)
        else:
            if hub is not None and isinstance(message, Knock):
                self._search.call_back(Address(link.address.host, message.port))
            self.local.links.close(link)

    def _step_role(self) -> None:
        local = self.local
        if local.dismissal is not None:
            return
        if self._follower is not None and self._follower.link.closed:
            self._search.resume()
            self._search.hint(self._follower.link.address)
            self._follower = None
        if self._follower is not None:
            self._follower.step()
            self._announce(self._follower.status)
            return
        if self._hub is None and local.may_lead:
            self._hub = Hub(local, self._door)
        if self._hub is not None:
            self._hub.step(self._search.rival)
            self._announce(self._hub.status)
        elif local.seated and self._search.overdue:
            missing = tuple(local.log.agreed.members)
            self._announce(Status(stalled=True, missing=missing, rival=self._search.rival))
        self._search.step(self._hub)
        if self._search.successor is not None:
            self._start_over([self._search.successor])

    def _start_over(self, addresses: Iterable[Address]) -> None:
        """Join as if we had just been started. If that side has moved on, our own players know where to."""
        local = self.local
        known = [address for place in local.log.roster.places.values() for address in place.addresses]
        self._leave("branch_left")
        local.log.truncate(0)
        local.playback.rewind()
        local.incarnation, local.promised, local.seated = local.random_name(), 0, False
        self._search, self._rival = HubSearch(local, addresses, known), ()

    def _announce(self, status: Status) -> None:
        """Turn changes of status into notices."""
        if status.stalled and status.missing != self._missing:
            self._missing = status.missing
            self.local.notify(NoMajority(status.missing))
        elif status.playing and self._missing is not None:
            self._missing = None
            self.local.notify(MajorityAgain())
        is_new = status.rival and not self._rival
        self._rival = status.rival
        if is_new:
            self.local.notify(OnMinorityBranch(status.rival))

    def _greeting(self, challenge: bytes) -> Greeting:
        local, hub, roster = self.local, self._hub, self.local.log.roster
        elsewhere: tuple[Address, ...] = ()
        if self._follower is not None:
            place = roster.places.get(self._follower.hub.peer)
            elsewhere = (*(place.addresses if place else ()), self._follower.link.address)
        return Greeting(
            peer=local.me,
            incarnation=local.incarnation,
            lineage=roster.lineage,
            position=local.position,
            rank=local.rank(local.me) if hub else 0,
            hub=hub is not None,
            leading=self.leading,
            playing=self._status.playing,
            side=hub.side if hub else (),
            elsewhere=elsewhere[:MAX_ADDRESSES],
            locked=local.code is not None,
            challenge=challenge,
            advert=local.advert,
        )

    def _leave(self, cause: RefusalCause) -> None:
        if self._hub is not None:
            self._hub.flush()
        self.local.links.close_all(Goodbye())
        self._hub = self._follower = None
        self.local.refuse_all(cause)

    def _stop(self, why: Dismiss) -> None:
        self.close()
        notice = Dismissed if self.local.seated else JoinFailed
        self.local.notify(notice(why.cause, why.reason, why.detail))
