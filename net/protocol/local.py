"""What a peer keeps whether it leads, follows or searches."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from net.addresses import Address
from net.notices import Notice, Refused
from net.protocol.links import Links
from net.protocol.log import Log
from net.protocol.replica import Playback, Replica
from net.wire.entries import Incarnation, Payload
from net.wire.identity import Identity, PeerId
from net.wire.messages import Advert, Dismiss, LogPosition, Propose

APPLY_BATCH = 8  # entries between two looks at the network, so that a long replay misses no heartbeat


@dataclass(frozen=True)
class Profile:
    """How a peer presents itself."""

    identity: Identity
    name: str
    version: str = ""
    watching: bool = False
    code: str | None = None


class Local:
    def __init__(
        self,
        replica: Replica,
        profile: Profile,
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
        self.links = Links(now)
        self.log = Log()
        self.playback = Playback(replica)

        self.me = profile.identity.id
        self.incarnation = self.random_name()
        self.code = profile.code or None
        self.promised = 0  # we help no leader of an earlier epoch
        self.departed: set[Incarnation] = set()  # said goodbye to us, whether or not the log says so yet
        self.advert: Advert | None = None
        self.seated = False  # this life has been shown in the log
        self.dismissal: Dismiss | None = None  # once set, the peer stops

        # Only the first is ever on its way, so a repeat can only be of the latest one in the log.
        self.proposals: deque[Propose] = deque()
        self._serial = random.getrandbits(31)  # unlike the last one of an earlier life

    @property
    def now(self) -> float:
        return self.links.now

    @property
    def may_lead(self) -> bool:
        """Whether our log knows this life as a player. If not, the log may be any old part of the whole."""
        place = self.log.roster.places.get(self.me)
        return place is not None and place.incarnation == self.incarnation and not place.watching

    @property
    def standing(self) -> LogPosition:
        """The least log that we would follow. One who may not lead cannot insist on pending entries."""
        return self.log.standing(len(self.log) if self.may_lead else self.log.committed)

    @property
    def behind(self) -> bool:
        return self.playback.applied < self.log.committed

    def rank(self, peer: PeerId) -> int:
        """Its turn in a tie: by seat, then by arrival, so that no two peers have the same."""
        return self.replica.seat_of(peer) * 2**32 + self.log.roster.places[peer].arrival

    def random_name(self) -> Incarnation:
        return self.random.randbytes(8).hex()

    def propose(self, data: bytes) -> None:
        self._serial += 1
        self.proposals.append(Propose(self._serial, data))

    def refuse(self, serial: int, reason: str) -> None:
        if self._is_next(serial):
            self.notify(Refused(self.proposals.popleft().data, reason))

    def refuse_all(self, reason: str) -> None:
        while self.proposals:
            self.refuse(self.proposals[0].serial, reason)

    def catch_up(self) -> None:
        """Show some of the committed entries."""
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
