"""The leader of one epoch: it appends entries and commits them.

The whole log is committed at once, when every member holds it and those who hold it are a majority of the
last agreed members. Payloads and arrivals are appended only when the table is settled (everything
committed, applied and audited), so the replica checks each entry against the state just before it.
Departures cannot wait for that: they are what unblocks an entry that a vanished member will never hold.
"""

from collections.abc import Iterable, Mapping

from net.protocol.audit import Audit
from net.protocol.guest import HubGuest
from net.protocol.local import PeerState
from net.wire.entries import (
    Body,
    Branched,
    Incarnation,
    Joined,
    Left,
    LogEntry,
    Lost,
    NewLeader,
    Payload,
    Returned,
)
from net.wire.frames import LARGE_FRAME
from net.wire.identity import PeerId
from net.wire.messages import MAX_REASON, Dismiss, Propose, Refusal


def voters(local: PeerState, guests: Iterable[HubGuest]) -> dict[PeerId, Incarnation]:
    """Ourselves, and those of `guests` who play."""
    return {local.me: local.incarnation} | {
        g.peer: g.hello.incarnation for g in guests if not g.hello.watching
    }


class Leader:
    def __init__(
        self, local: PeerState, guests: Mapping[PeerId, HubGuest], epoch: int, *, branch: bool
    ) -> None:
        self._local = local
        self._log = local.log
        self._guests = guests
        self._epoch = epoch
        self._inherited = len(local.log)
        self._audit = Audit(local, guests)
        self._waiting: dict[PeerId, Propose] = {}  # one for each peer, oldest first, so all get their turn
        self._open_epoch(branch)

    def has_majority(self, guests: Iterable[HubGuest]) -> bool:
        return self._log.is_majority(voters(self._local, guests), self._local.departed, self._inherited)

    def enqueue(self, peer: PeerId, proposal: Propose) -> None:
        self._waiting[peer] = proposal

    def forget(self, peer: PeerId) -> None:
        """Drop the proposal of a guest that has gone. It sends it again if it comes back."""
        self._waiting.pop(peer, None)

    def step(self, *, majority: bool) -> None:
        local = self._local
        if local.proposals:
            self.enqueue(local.me, local.proposals[0])
        self._record_departures(majority)
        if majority and self._is_settled() and self._audit.passes():
            self._welcome_newcomers()
            if not self._seat_one():
                self._admit_one()
        self._commit()
        for guest in self._guests.values():
            if guest.feed is None and guest.vote and guest.is_known(self._log.roster):
                guest.start_feed(guest.vote)
            if guest.feed is not None:
                guest.send_entries(guest.feed)

    def _open_epoch(self, branch: bool) -> None:
        local, log = self._local, self._log
        if branch:
            # This comes first. No majority granted our epoch, so it must not appear on the old branch.
            here = set(voters(local, self._guests.values()).values())
            incarnations = {
                incarnation
                for roster in log.possible_rosters(len(log))
                for incarnation in roster.members.values()
            }
            self._append(Branched(local.random_name(), tuple(sorted(incarnations - here))))
        if not log.roster.has(local.me, local.incarnation):
            self._append(Returned(local.me, local.incarnation, local.addresses))
        self._append(NewLeader(local.me))

    def _record_departures(self, majority: bool) -> None:
        for peer, place in self._log.roster.places.items():
            if place.incarnation in self._local.departed:
                self._append(Left(peer))
            elif majority and place.present and peer != self._local.me:
                guest = self._guests.get(peer)
                # A peer with a new incarnation or address is logged as lost first, and then as returned.
                if guest is None or (guest.hello.incarnation, guest.hello.addresses) != (
                    place.incarnation,
                    place.addresses,
                ):
                    self._append(Lost(peer))

    def _is_settled(self) -> bool:
        count = len(self._log)
        if self._local.playback.applied < count:
            return False
        others = (self._guests[peer] for peer in self._log.roster.members if peer != self._local.me)
        return all(guest.feed and guest.feed.checked == count and not guest.dismissed for guest in others)

    def _welcome_newcomers(self) -> None:
        for guest in self._guests.values():
            is_new = guest.feed is None and not guest.is_known(self._log.roster)
            if is_new and guest.vote and self._is_welcome(guest):
                guest.start_feed(guest.vote)

    def _seat_one(self) -> bool:
        """Log the arrival of a guest that has caught up. Until then, play does not wait for it."""
        roster = self._log.roster
        for peer, guest in self._guests.items():
            hello, feed = guest.hello, guest.feed
            if (
                feed is None
                or feed.checked < feed.goal
                or guest.dismissed
                or roster.has(peer, hello.incarnation)
            ):
                continue
            if guest.is_known(roster):
                self._append(Returned(peer, hello.incarnation, hello.addresses))
                return True
            if self._is_welcome(guest):  # again, since the last seat may have gone meanwhile
                self._append(Joined(peer, hello.name, hello.watching, hello.incarnation, hello.addresses))
                if not hello.watching:
                    guest.link.reader.limit = LARGE_FRAME
                return True
        return False

    def _is_welcome(self, guest: HubGuest) -> bool:
        reason = self._local.replica.welcome(guest.peer, guest.hello.name, guest.hello.watching)
        if reason is not None:
            guest.turn_away(Dismiss("refused", reason[:MAX_REASON]))
        return reason is None

    def _admit_one(self) -> None:
        local = self._local
        while peer := next((peer for peer in self._waiting if self._is_seated(peer)), None):
            proposal = self._waiting.pop(peer)
            if local.playback.serials.get(peer) == proposal.serial:
                continue  # an earlier leader logged it, as its author is about to see
            reason = local.replica.admit(peer, proposal.data)
            if reason is None:
                self._append(Payload(proposal.data, proposal.serial), author=peer)
                return
            if peer != local.me:
                self._guests[peer].send(Refusal(proposal.serial, reason[:MAX_REASON]))
                continue
            local.refuse(proposal.serial, "refused", reason)
            if local.proposals:
                self.enqueue(peer, local.proposals[0])

    def _is_seated(self, peer: PeerId) -> bool:
        return peer == self._local.me or self._log.roster.has(peer, self._guests[peer].hello.incarnation)

    def _commit(self) -> None:
        log = self._log
        if log.committed == len(log):
            return
        holders = [guest for guest in self._guests.values() if guest.feed and guest.feed.held == len(log)]
        everyone = log.roster.members.items() <= voters(self._local, holders).items()
        if everyone and self.has_majority(holders):
            log.committed = len(log)

    def _append(self, body: Body, author: PeerId | None = None) -> None:
        self._log.append(LogEntry(len(self._log), self._epoch, author or self._local.me, body))
