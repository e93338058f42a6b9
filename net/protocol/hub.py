"""The candidate and leader role: a hub accepts followers, and leads once they have elected it.

A guest follows one hub at a time and never has a better log than its hub, so a hub that a majority has
voted for holds every committed entry. It requests votes only once that majority is connected, which keeps a
cut-off peer from driving up the epoch, as Raft's pre-vote does.
"""

from net.addresses import Addresses
from net.protocol.door import Door
from net.protocol.guest import HubGuest
from net.protocol.leader import Leader, voters
from net.protocol.links import QUICK_TIMEOUT, SILENCE_TIMEOUT, PeerLink
from net.protocol.local import PeerState
from net.wire.frames import LARGE_FRAME, MAX_PAYLOAD, ProtocolError
from net.wire.identity import Identity, PeerId
from net.wire.messages import (
    MAX_REASON,
    Ack,
    Digests,
    Dismiss,
    Goodbye,
    Hello,
    PlayOn,
    Propose,
    RequestVote,
    Status,
    Vote,
    WireMessage,
)

STRAGGLER_WAIT = 1.0  # seconds for the other members to notice that the leader is gone
STALL = 2.0  # seconds without a majority before the players are asked


class Hub:
    def __init__(self, local: PeerState, door: Door) -> None:
        self.guests: dict[PeerId, HubGuest] = {}
        self.leader: Leader | None = None
        self.status = Status()
        self._local = local
        self._door = door
        self._epoch: int | None = None  # that we are a candidate for, or lead
        self._branching = False
        self._began = self._had_majority = local.now

    @property
    def side(self) -> tuple[int, ...]:
        """The ranks of the players here, lowest first."""
        places = self._local.log.roster.places
        here = voters(self._local, self.guests.values())
        return tuple(sorted(self._local.rank(peer) for peer in here if peer in places))

    def guest_on(self, link: PeerLink) -> HubGuest | None:
        return next((guest for guest in self.guests.values() if guest.link is link), None)

    def take(self, link: PeerLink, hello: Hello) -> None:
        local = self._local
        guest = HubGuest(local, link, Identity(hello.token).id, hello)
        if why := self._door.check(guest, len(self.guests)):
            guest.turn_away(why)
            return
        if hello.position > local.position:
            raise ProtocolError("a follower that is ahead of us")
        if old := self.guests.get(guest.peer):
            if old.hello.incarnation != hello.incarnation:
                old.turn_away(Dismiss("replaced"))
            self._remove(old)
        self.guests[guest.peer] = guest
        link.established = True

        if guest.is_known(local.log.roster) and not hello.watching:
            link.reader.limit = LARGE_FRAME
            local.promised = max(local.promised, hello.promised)
            # It may have voted for another candidate in our epoch. That matters only until we have won.
            if self._epoch is not None and hello.promised >= self._epoch + (self.leader is not None):
                self._resign()

    def handle(self, guest: HubGuest, message: WireMessage) -> None:
        feed = guest.feed
        match message:
            case Vote(epoch):
                if epoch == self._epoch and guest.vote_requested:
                    guest.vote = message
            case Ack(count) if feed:
                guest.take_ack(feed, count)
            case Digests() if feed:
                guest.take_digests(feed, message)
            case Propose(_, data) if feed and self.leader and len(data) <= MAX_PAYLOAD:
                self.leader.enqueue(guest.peer, message)
            case Ack() | Digests() | Propose() if feed is None:
                pass  # meant for an epoch that we have resigned
            case PlayOn():
                if guest.is_known(self._local.log.roster) and not guest.hello.watching:
                    self.play_on()
            case Goodbye():
                place = self._local.log.roster.places.get(guest.peer)
                if place is not None and place.incarnation == guest.hello.incarnation:
                    self._local.departed.add(place.incarnation)
                self._local.links.close(guest.link)
            case _:
                raise ProtocolError(f"{type(message).__name__} out of turn")

    def play_on(self) -> None:
        if self.status.stalled and not self._branching:
            self._resign()
            self._branching = True

    def dismiss(self, peer: PeerId, reason: bytes) -> None:
        reason = reason[:MAX_REASON]
        if peer != self._local.me:
            self._door.banned[peer] = reason
        if guest := self.guests.get(peer):
            guest.dismiss(Dismiss("refused", reason))

    def readmit(self, peer: PeerId) -> None:
        self._door.banned.pop(peer, None)

    def step(self, rival: Addresses) -> None:
        for guest in list(self.guests.values()):
            holds_up_others = self.leader is not None and self._local.log.roster.can_spare(guest.peer)
            guest.link.timeout = QUICK_TIMEOUT if holds_up_others else SILENCE_TIMEOUT
            guest.drop_if_slow()
            if guest.link.closed:
                self._remove(guest)
        if self.leader is None:
            self._run_election()
        if self._epoch is not None:
            for guest in self.guests.values():
                if not guest.vote_requested:
                    guest.vote_requested = True
                    guest.send(RequestVote(self._epoch))
        majority = self._is_majority(list(self.guests.values()))
        if self.leader is not None:
            self.leader.step(majority=majority)
        self._report(majority, rival)

    def flush(self) -> None:
        for guest in self.guests.values():
            if guest.feed is not None:
                guest.flush(guest.feed)

    def disband(self) -> None:
        for guest in self.guests.values():
            self._local.links.close(guest.link)

    def _is_majority(self, guests: list[HubGuest]) -> bool:
        if self.leader is not None:
            return self.leader.has_majority(guests)
        local = self._local
        return local.log.is_majority(voters(local, guests), local.departed, len(local.log))

    def _run_election(self) -> None:
        local, guests = self._local, list(self.guests.values())
        if self._epoch is None:
            gathered = local.now - self._began >= STRAGGLER_WAIT or set(self._missing()) <= {
                local.log.roster.leader
            }
            if not (self._branching or (gathered and self._is_majority(guests))):
                return
            self._epoch = local.promised = max(local.promised, local.position.epoch) + 1
        elected = self._is_majority([guest for guest in guests if guest.vote])
        if elected or (self._branching and all(guest.vote or guest.hello.watching for guest in guests)):
            self.leader = Leader(local, self.guests, self._epoch, branch=not elected)
            self._branching = False

    def _resign(self) -> None:
        """Give up our epoch but keep our guests, to ask for their votes in a later one."""
        self.leader = self._epoch = None
        for guest in self.guests.values():
            guest.vote_requested, guest.vote, guest.feed = False, None, None

    def _remove(self, guest: HubGuest) -> None:
        self._local.links.close(guest.link)
        del self.guests[guest.peer]
        if self.leader is not None:
            self.leader.forget(guest.peer)

    def _missing(self) -> tuple[PeerId, ...]:
        local = self._local
        members = local.log.agreed.members | local.log.roster.members
        here = voters(local, self.guests.values())
        return tuple(
            peer
            for peer, incarnation in members.items()
            if peer not in here and incarnation not in local.departed
        )

    def _report(self, majority: bool, rival: Addresses) -> None:
        local = self._local
        if majority:
            self._had_majority = local.now
        stalled = local.now - self._had_majority >= STALL
        playing = majority and self.leader is not None
        self.status = Status(playing, stalled, self._missing() if stalled else (), rival, local.advert)
        for guest in self.guests.values():
            if stalled and not guest.is_known(local.log.roster):
                guest.turn_away(Dismiss("stalled"))
            elif guest.status != self.status:
                guest.status = self.status
                guest.send(self.status)
