"""What a peer keeps whether it leads, follows or searches."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from net.addresses import Address
from net.notices import Notice, ProposalRefused, RefusalCause
from net.protocol.links import PeerLinks
from net.protocol.log import Log
from net.protocol.replica import Playback, Replica
from net.wire.entries import Incarnation, Payload
from net.wire.identity import Identity, PeerId
from net.wire.messages import Advert, Dismiss, LogPosition, Propose

APPLY_BATCH = 8  # entries between two looks at the network, so that a long replay misses no heartbeat

ChooseIdentity = Callable[[Mapping[str, str]], Identity]  # from the table's advert


@dataclass(frozen=True)
class PeerProfile:
    """How a peer presents itself."""

    identity: Identity
    name: str
    version: str = ""
    watching: bool = False
    code: str | None = None
    choose: ChooseIdentity | None = None  # replaces `identity` when a table first answers


class PeerState:
    def __init__(
        self,
        replica: Replica,
        profile: PeerProfile,
        addresses: tuple[Address, ...],
        notify: Callable[[Notice], None],
        random: Random,
        now: float,
    ) -> None:
        self.replica = replica
        self.profile = profile
        self.addresses = addresses
        self.notify = notify
        self.random = random
        self.links = PeerLinks(now)
        self.log = Log()
        self.playback = Playback(replica)

        self.me = profile.identity.id
        self.incarnation = self.random_name()
        self.code = profile.code or None
        self.promised = 0  # we help no leader of an earlier epoch
        self.departed: set[Incarnation] = set()  # said goodbye to us, whether or not the log says so yet
        self.advert: Advert | None = None
        self.seated = False  # this incarnation's Joined or Returned entry is committed
        self.dismissal: Dismiss | None = None  # once set, the peer stops

        # One proposal is in flight at a time, so a duplicate can only match our last logged one.
        self.proposals: deque[Propose] = deque()
        self._serial = random.getrandbits(31)  # random, so that it differs from an earlier incarnation's

    @property
    def now(self) -> float:
        return self.links.now

    @property
    def may_lead(self) -> bool:
        """Whether our log has this incarnation as a player. If not, it may lack committed entries."""
        place = self.log.roster.places.get(self.me)
        return place is not None and place.incarnation == self.incarnation and not place.watching

    @property
    def position(self) -> LogPosition:
        """The least log that we would follow. Pending entries count only if we may lead."""
        return self.log.position(len(self.log) if self.may_lead else self.log.committed)

    @property
    def behind(self) -> bool:
        return self.playback.applied < self.log.committed

    def rank(self, peer: PeerId) -> int:
        """A peer's unique priority in a tie, lowest first: by seat, then by arrival."""
        return self.replica.seat_of(peer) * 2**32 + self.log.roster.places[peer].arrival

    def choose_identity(self, advert: Advert | None) -> None:
        if choose := self.profile.choose:
            self.profile = replace(self.profile, identity=choose(dict(advert or ())), choose=None)
            self.me = self.profile.identity.id

    def random_name(self) -> Incarnation:
        return self.random.randbytes(8).hex()

    def propose(self, data: bytes) -> None:
        self._serial += 1
        self.proposals.append(Propose(self._serial, data))

    def refuse(self, serial: int, cause: RefusalCause, reason: bytes = b"") -> None:
        if self._is_next(serial):
            self.notify(ProposalRefused(self.proposals.popleft().data, cause, reason))

    def refuse_all(self, cause: RefusalCause) -> None:
        while self.proposals:
            self.refuse(self.proposals[0].serial, cause)

    def catch_up(self) -> None:
        """Apply the next batch of committed entries."""
        start = self.playback.applied
        for entry in self.log.entries[start : min(start + APPLY_BATCH, self.log.committed)]:
            self.playback.apply(entry)
            if (
                entry.author == self.me
                and isinstance(entry.body, Payload)
                and self._is_next(entry.body.serial)
            ):
                self.proposals.popleft()
        self.seated = self.seated or self.log.agreed.has(self.me, self.incarnation)

    def _is_next(self, serial: int) -> bool:
        return bool(self.proposals) and self.proposals[0].serial == serial
