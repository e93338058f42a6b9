"""The leader's comparison of digests: who differs, and what is done about it.

The digest that most members report is taken as right; on a tie, the leader's. Whoever differs replays the
log, which repairs a damaged state. Whoever differs even then runs other rules, and has to leave.
"""

from collections import Counter
from collections.abc import Mapping

from net.notices import Mismatch
from net.protocol.guest import HubGuest
from net.protocol.local import PeerState
from net.wire.identity import PeerId
from net.wire.messages import Desync, Dismiss


class Audit:
    def __init__(self, local: PeerState, guests: Mapping[PeerId, HubGuest]) -> None:
        self._local = local
        self._guests = guests
        self._replayed = 0  # our own digests below this come from a replay

    def passes(self) -> bool:
        """Whether all digests so far agree. Call it when every member has reported on every entry."""
        me, mine = self._local.me, self._local.playback.digests
        feeds = {peer: g.feed for peer, g in self._guests.items() if g.feed and not g.dismissed}
        disputed = [i for feed in feeds.values() for i, claim in feed.claims.items() if claim != mine[i]]
        if not disputed:
            for feed in feeds.values():
                feed.claims.clear()
            return True

        index = min(disputed)
        claims = {me: mine[index]} | {
            peer: feed.claims.get(index, mine[index]) for peer, feed in feeds.items()
        }
        replayed = {me: self._replayed} | {peer: feed.replayed for peer, feed in feeds.items()}
        members = self._local.log.roster.members
        # Among equals `most_common` keeps the first, which is ours.
        correct, votes = Counter(claim for peer, claim in claims.items() if peer in members).most_common(1)[0]
        differing = [peer for peer, claim in claims.items() if claim != correct]

        suspects = [peer for peer in differing if replayed[peer] <= index]
        if not suspects and votes == 1 and self._replayed <= index:
            suspects = [me]  # the other peer has replayed and we have no witness, so we replay too
        for peer in suspects:
            self._order_replay(index, peer)
        if not suspects:
            for peer in differing:
                self._expel(peer)
        return False

    def _order_replay(self, index: int, peer: PeerId) -> None:
        local = self._local
        local.notify(Mismatch(index, peer))
        for guest in self._guests.values():
            if guest.feed is not None:
                guest.send(Desync(index, peer))
        if peer == local.me:
            self._replayed = local.log.committed
            local.playback.rewind()
        elif feed := self._guests[peer].feed:
            feed.replayed, feed.checked = local.log.committed, 0
            feed.claims.clear()

    def _expel(self, peer: PeerId) -> None:
        if peer == self._local.me:
            self._local.dismissal = Dismiss("desynced")
        else:
            self._guests[peer].dismiss(Dismiss("desynced"))
