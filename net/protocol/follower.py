"""The end of a link that said `Hello`: it votes, copies the log, and reports its digests.

A follower gives up a pending entry only for a different one at the same index. Dropping it any sooner
could lose the last copy of an entry that some peer has applied.
"""

from net.notices import Mismatch
from net.protocol.links import QUICK_TIMEOUT, SILENCE_TIMEOUT, PeerLink
from net.protocol.local import PeerState
from net.wire.entries import LogEntry, Payload
from net.wire.frames import LARGE_FRAME, ProtocolError
from net.wire.identity import prove
from net.wire.messages import (
    MAX_DIGESTS,
    Ack,
    Append,
    Commit,
    Desync,
    Digests,
    Dismiss,
    Goodbye,
    Greeting,
    Hello,
    LogPosition,
    Refusal,
    RequestVote,
    Status,
    Sync,
    Vote,
    WireMessage,
)


class Follower:
    def __init__(self, local: PeerState, link: PeerLink, hub: Greeting) -> None:
        self.link = link
        self.hub = hub
        self.status = Status()
        self._local = local
        self._synced = False
        self._held = 0  # entries known to match the leader's
        self._reported = 0  # digests sent
        self._proposed: int | None = None  # the serial last sent to this leader
        self._leader_admits = False  # the leader has logged a payload in its own epoch
        self._say_hello()

    def handle(self, message: WireMessage) -> None:
        local, log = self._local, self._local.log
        match message:
            case RequestVote(epoch):
                self._synced = self._leader_admits = False
                local.promised = max(local.promised, epoch)
                self.send(Vote(epoch, log.committed, log.prefix_hash(log.committed) or b""))
            case Sync(start) if start <= len(log):
                self._synced, self._proposed = True, None
                self._held = self._reported = start
            case Append(entries) if self._synced:
                for entry in entries:
                    self._take(entry)
                self.send(Ack(self._held))
            case Commit(count) if self._synced and count <= self._held:
                log.committed = max(log.committed, count)
            case Refusal(serial, reason):
                local.refuse(serial, "refused", reason)
            case Desync(index, peer):
                local.notify(Mismatch(index, peer))
                if peer == local.me:
                    local.playback.rewind()
                    self._reported = 0
            case Status():
                self.status = message
                if message.advert is not None:
                    local.advert = message.advert
            case Dismiss():
                local.dismissal = message
                local.links.close_all(Goodbye())
            case Goodbye():
                local.departed.add(self.hub.incarnation)
                local.links.close(self.link)
            case _:
                raise ProtocolError(f"{type(message).__name__} out of turn")

    def step(self) -> None:
        local = self._local
        # A new leader gets longer, or a payload that is slow to admit would depose one after the other.
        replaceable = self._leader_admits and local.may_lead and local.log.roster.can_spare(self.hub.peer)
        self.link.timeout = QUICK_TIMEOUT if replaceable else SILENCE_TIMEOUT
        if not self._synced:
            return
        ready = min(local.playback.applied, self._held)
        while self._reported < ready:
            end = min(ready, self._reported + MAX_DIGESTS)
            self.send(Digests(self._reported, tuple(local.playback.digests[self._reported : end])))
            self._reported = end
        if local.proposals and local.seated and local.proposals[0].serial != self._proposed:
            self._proposed = local.proposals[0].serial
            self.send(local.proposals[0])

    def send(self, message: WireMessage) -> None:
        self._local.links.send(self.link, message)

    def _say_hello(self) -> None:
        local = self._local
        local.choose_identity(self.hub.advert)
        profile = local.profile
        if not self.hub.locked:
            local.code = None  # otherwise an open table would be locked once we lead it
        position = local.position
        if self.hub.lineage != local.log.roster.lineage:
            # Epochs and pending entries mean nothing on another branch.
            local.log.truncate(local.log.committed)
            local.promised, position = 0, LogPosition(0, 0)
        self.link.established = True
        self.link.reader.limit = LARGE_FRAME
        self.send(
            Hello(
                token=profile.identity.token,
                proof=prove(local.code, self.hub.challenge) if local.code else b"",
                incarnation=local.incarnation,
                name=profile.name,
                watching=profile.watching,
                addresses=local.addresses,
                promised=local.promised,
                position=position,
            )
        )

    def _take(self, entry: LogEntry) -> None:
        log, playback = self._local.log, self._local.playback
        if entry.index != self._held:
            raise ProtocolError("an entry out of order")
        if entry.index < len(log) and log.entries[entry.index] != entry:
            log.truncate(entry.index)
            if playback.applied > log.committed:  # we have applied entries of another branch
                playback.rewind()
        if entry.index == len(log):
            log.append(entry)
        self._held += 1
        self._leader_admits |= isinstance(entry.body, Payload) and entry.epoch == self._local.promised
