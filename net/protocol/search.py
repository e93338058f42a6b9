"""How a peer that follows nobody finds whom to follow.

It calls everyone who is not with it and reads their greetings. On one branch hubs are totally ordered (the
best log, then the one that leads, then the lowest rank) and each follows any better one, so all who can
reach each other end up around the same hub. A leader keeps calling its lost members too: that is how it
learns that it was replaced, or that the other side of a split has played on.
"""

from collections import deque
from collections.abc import Iterable
from itertools import zip_longest

from net.addresses import MAX_ADDRESSES, Address
from net.protocol.hub import STALL, Hub
from net.protocol.links import PeerLink
from net.protocol.local import PeerState
from net.wire.frames import ProtocolError
from net.wire.messages import PROTOCOL, Banner, Dismiss, Greeting, Knock, WireMessage

FAST_RETRY = 0.25  # seconds between rounds of calls while an election may be under way
SLOW_RETRY = 1.0  # and at other times
JOIN_TIMEOUT = 10.0  # seconds that a joiner waits for a table that answers but has no hub
MAX_CALLS = 4 * MAX_ADDRESSES  # open at once, beyond which a knock is ignored

# Sides grow and shrink as a split heals. A larger branch is reported only after it has answered for longer
# than an answer takes to expire, so that two sides are never both told to go over to the other.
RIVAL_DELAY = 3.0
RIVAL_EXPIRY = 2.5

UNREACHABLE = Dismiss("unreachable")
NO_LEADER = Dismiss("no_leader")


class HubSearch:
    def __init__(
        self, local: PeerState, addresses: Iterable[Address], fallback: Iterable[Address] = ()
    ) -> None:
        self._local = local
        self._given, self._fallback = tuple(addresses), tuple(fallback)
        self._hints: deque[Address] = deque(maxlen=2 * MAX_ADDRESSES)  # redirects, each dialed once
        self._calls: dict[Address, PeerLink] = {}
        self._rivals: dict[Address, float] = {}  # when each last answered for a larger branch
        self._rival_since = local.now
        self._last_round: float | None = None
        self._began = local.now
        self._failure = UNREACHABLE
        self._giving_way = False
        self.successor: Address | None = None  # the first larger branch to answer after `give_way`

    @property
    def overdue(self) -> bool:
        return self._local.now - self._began >= STALL

    @property
    def rival(self) -> tuple[Address, ...]:
        """Where a branch that outnumbers ours is being played."""
        confirmed = self._local.now - self._rival_since >= RIVAL_DELAY
        return tuple(self._rivals)[:MAX_ADDRESSES] if confirmed else ()

    def give_way(self) -> None:
        self._giving_way = True
        for address in self._rivals:
            self._call(address)

    def hint(self, *addresses: Address) -> None:
        self._hints.extend(addresses)

    def call_back(self, address: Address) -> None:
        """Call without waiting for the next round while a leader is wanted, since play is held up."""
        if self.overdue:
            self.hint(address)
        elif len(self._calls) < MAX_CALLS:
            self._call(address)

    def resume(self) -> None:
        self._began = self._rival_since = self._local.now
        self._last_round = None
        self._rivals.clear()
        self.successor = None

    def step(self, hub: Hub | None) -> None:
        local = self._local
        self._calls = {address: link for address, link in self._calls.items() if not link.closed}
        self._rivals = {
            address: when for address, when in self._rivals.items() if local.now - when < RIVAL_EXPIRY
        }
        if not self._rivals:
            self._rival_since, self._giving_way = local.now, False
        if hub is None and not local.seated and self._should_give_up():
            if not (self._fallback and self._failure is UNREACHABLE):
                local.dismissal = self._failure
                return
            self._given, self._fallback = self._fallback, ()
            self.resume()
        pause = SLOW_RETRY if self.overdue or (hub and hub.leader) else FAST_RETRY
        if self._last_round is None or local.now - self._last_round >= pause:
            self._last_round = local.now
            for address in self._targets(hub):
                self._call(address)
            self._hints.clear()

    def handle(self, link: PeerLink, message: WireMessage, hub: Hub | None) -> Greeting | None:
        """Read an answer to one of our calls. Return the greeting if we should follow its sender."""
        local = self._local
        match message:
            case Banner(protocol, version):
                if protocol != PROTOCOL:
                    if self._failure is UNREACHABLE:
                        self._failure = Dismiss("protocol", detail=version)
                    local.links.close(link)
            case Greeting() if self._should_follow(link, message, hub):
                for other in self._calls.values():
                    if other is not link:
                        local.links.close(other)
                self._calls.clear()
                return message
            case Greeting():
                local.links.close(link)
            case _:
                raise ProtocolError(f"{type(message).__name__} in place of a greeting")
        return None

    def _call(self, address: Address) -> None:
        if address not in self._calls or self._calls[address].closed:
            self._calls[address] = self._local.links.dial(address)

    def _targets(self, hub: Hub | None) -> list[Address]:
        local = self._local
        targets = list(self._hints)
        if hub is None:
            targets += self._given
        for peer, place in local.log.roster.places.items():
            if not (peer == local.me or place.watching or (hub and peer in hub.guests)):
                targets += place.addresses
        return targets

    def _should_give_up(self) -> bool:
        if self._failure is NO_LEADER:
            return self._local.now - self._began > JOIN_TIMEOUT
        return self._last_round is not None and not self._calls

    def _should_follow(self, link: PeerLink, other: Greeting, hub: Hub | None) -> bool:
        local, lineage = self._local, self._local.log.roster.lineage
        if (
            other.incarnation == local.incarnation
            or not other.lineage
            or (lineage and other.lineage[0] != lineage[0])
        ):
            return False  # ourselves, a joiner, or another table
        self._failure = NO_LEADER
        if not other.hub:
            self.hint(*other.elsewhere)
            return False
        if not lineage:
            return True
        if other.lineage != lineage:
            follow = self._should_switch_branch(link, other, hub)
        elif hub is None:
            follow = other.position >= local.position
        else:
            ours = (local.position, hub.leader is not None, -local.rank(local.me))
            follow = (other.position, other.leading, -other.rank) > ours
        if hub is not None and not follow and self._outranks(other, hub):
            local.links.send(link, Knock(local.addresses[0].port))
        return follow

    def _should_switch_branch(self, link: PeerLink, other: Greeting, hub: Hub | None) -> bool:
        """Switch branches unasked only if ours is stalled, and has committed nothing since the split."""
        log = self._local.log
        pairs = zip_longest(log.roster.lineage, other.lineage)
        split_point = min(fork.after for pair in pairs if pair[0] != pair[1] for fork in pair if fork)
        if log.position(log.committed) <= split_point:
            ahead = other.playing or len(other.lineage) > len(log.roster.lineage)
            return ahead and (hub is None or hub.status.stalled)
        if other.playing and not (hub and self._outranks(other, hub)):
            self._rivals[link.address] = self._local.now
            self.successor = link.address if self._giving_way else None
        else:
            self._rivals.pop(link.address, None)
        return False

    def _outranks(self, other: Greeting, hub: Hub) -> bool:
        if other.lineage == self._local.log.roster.lineage:
            return True  # on our own branch, we would already be following a better hub
        ours = (hub.status.playing, len(hub.side), [-rank for rank in hub.side], self._local.incarnation)
        return ours > (other.playing, len(other.side), [-rank for rank in other.side], other.incarnation)
