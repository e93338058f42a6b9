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
from net.protocol.links import Link
from net.protocol.local import Local
from net.wire.frames import ProtocolError
from net.wire.messages import PROTOCOL, Banner, Dismiss, Greeting, Knock, Message

EAGER = 0.25  # seconds between rounds of calls while an election may be under way
IDLE = 1.0  # and at other times
GIVE_UP = 10.0  # seconds that a joiner waits for a table that answers but has no hub

# Sides grow and shrink as a split heals. A rival takes longer to believe than to forget, so that two sides
# are never both told to go over to the other.
BELIEVE = 3.0
FORGET = 2.5

UNREACHABLE = Dismiss(
    "unreachable",
    "No table answers at that address. Check the address, that you are both on the same network, "
    "and that the host's firewall lets the game through.",
)
NO_HUB = Dismiss("unreachable", "The table's host cannot be reached. Try again in a moment.")


class Search:
    def __init__(self, local: Local, addresses: Iterable[Address]) -> None:
        self._local = local
        self._given = tuple(addresses)
        self._hints: deque[Address] = deque(maxlen=2 * MAX_ADDRESSES)  # each is good for one call
        self._calls: dict[Address, Link] = {}
        self._rivals: dict[Address, float] = {}  # when each last answered for a larger branch
        self._outnumbered_since = local.now
        self._last_round: float | None = None
        self._began = local.now
        self._failure = UNREACHABLE

    @property
    def overdue(self) -> bool:
        return self._local.now - self._began >= STALL

    @property
    def rival(self) -> tuple[Address, ...]:
        """Where a branch that outnumbers ours is being played."""
        believed = self._local.now - self._outnumbered_since >= BELIEVE
        return tuple(self._rivals)[:MAX_ADDRESSES] if believed else ()

    def hint(self, *addresses: Address) -> None:
        self._hints.extend(addresses)

    def resume(self) -> None:
        self._began = self._outnumbered_since = self._local.now
        self._rivals.clear()

    def step(self, hub: Hub | None) -> None:
        local = self._local
        self._calls = {address: link for address, link in self._calls.items() if not link.closed}
        self._rivals = {address: when for address, when in self._rivals.items() if local.now - when < FORGET}
        if not self._rivals:
            self._outnumbered_since = local.now
        if hub is None and not local.seated and self._is_hopeless():
            local.dismissal = self._failure
            return
        pause = IDLE if self.overdue or (hub and hub.leader) else EAGER
        if self._last_round is None or local.now - self._last_round >= pause:
            self._last_round = local.now
            for address in self._targets(hub):
                if address not in self._calls:
                    self._calls[address] = local.links.dial(address)
            self._hints.clear()

    def handle(self, link: Link, message: Message, hub: Hub | None) -> Greeting | None:
        """Read an answer to one of our calls. Return the greeting if we should follow its sender."""
        local = self._local
        match message:
            case Banner(protocol, version):
                if (protocol, version) != (PROTOCOL, local.profile.version):
                    self._note_version(version)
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

    def _targets(self, hub: Hub | None) -> list[Address]:
        local = self._local
        targets = list(self._hints)
        if hub is None:
            targets += self._given
        for peer, place in local.log.roster.places.items():
            if not (peer == local.me or place.watching or (hub and peer in hub.guests)):
                targets += place.addresses
        return targets

    def _is_hopeless(self) -> bool:
        if self._failure is NO_HUB:
            return self._local.now - self._began > GIVE_UP
        return self._last_round is not None and not self._calls

    def _note_version(self, theirs: str) -> None:
        if self._failure is UNREACHABLE:
            ours = self._local.profile.version
            detail = f" (theirs is {theirs}, yours is {ours})" if theirs != ours else ""
            advice = (
                f"The host has another version of the game{detail}. Install the same one on both machines."
            )
            self._failure = Dismiss("version", advice)

    def _should_follow(self, link: Link, other: Greeting, hub: Hub | None) -> bool:
        local, lineage = self._local, self._local.log.roster.lineage
        if (
            other.incarnation == local.incarnation
            or not other.lineage
            or (lineage and other.lineage[0] != lineage[0])
        ):
            return False  # ourselves, a joiner, or another table
        self._failure = NO_HUB
        if not other.hub:
            self.hint(*other.elsewhere)
            return False
        if not lineage:
            return True
        if other.lineage != lineage:
            follow = self._should_cross(link, other, hub)
        elif hub is None:
            follow = other.standing >= local.standing
        else:
            ours = (local.standing, hub.leader is not None, -local.rank(local.me))
            follow = (other.standing, other.leading, -other.rank) > ours
        if hub is not None and not follow and self._outranks(other, hub):
            local.links.send(link, Knock(local.addresses[0].port))
        return follow

    def _should_cross(self, link: Link, other: Greeting, hub: Hub | None) -> bool:
        """Go over to another branch unasked only if ours stands still, and we lose nothing that we showed."""
        log = self._local.log
        pairs = zip_longest(log.roster.lineage, other.lineage)
        parting = min(fork.after for pair in pairs if pair[0] != pair[1] for fork in pair if fork)
        if log.standing(log.committed) <= parting:
            ahead = other.playing or len(other.lineage) > len(log.roster.lineage)
            return ahead and (hub is None or hub.status.stalled)
        if other.playing and not (hub and self._outranks(other, hub)):
            self._rivals[link.address] = self._local.now
        else:
            self._rivals.pop(link.address, None)
        return False

    def _outranks(self, other: Greeting, hub: Hub) -> bool:
        if other.lineage == self._local.log.roster.lineage:
            return True  # or we would be following it
        ours = (hub.status.playing, len(hub.side), [-rank for rank in hub.side], self._local.incarnation)
        return ours > (other.playing, len(other.side), [-rank for rank in other.side], other.incarnation)
