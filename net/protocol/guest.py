"""A follower as its hub sees it, and the stream of entries that goes to it.

One batch is on its way at a time, so a slow guest costs its own time and a bounded amount of our memory.
"""

from dataclasses import dataclass, field

from net.protocol.links import PeerLink
from net.protocol.local import PeerState
from net.protocol.log import Roster
from net.wire.entries import LogEntry, Payload
from net.wire.frames import ProtocolError
from net.wire.identity import PeerId
from net.wire.messages import Append, Commit, Digests, Dismiss, Hello, Status, Sync, Vote, WireMessage

BATCH_ENTRIES = 256
BATCH_BYTES = 2**18
ANSWER_TIMEOUT = 10.0  # seconds that a guest may owe us an answer, even if it sends heartbeats
SLOWEST_RATE = 50_000  # bytes a second that we allow for on top of that


@dataclass
class Feed:
    """How far one guest has come in one epoch. All of these are counts of entries."""

    goal: int  # it has caught up once it has checked this many
    sent: int
    held: int
    checked: int
    commit_sent: int = 0  # in the last `Commit`
    replayed: int = 0  # digests below this come from a replay
    claims: dict[int, bytes] = field(default_factory=dict)  # digests that the audit has yet to pass


class HubGuest:
    def __init__(self, local: PeerState, link: PeerLink, peer: PeerId, hello: Hello) -> None:
        self.link = link
        self.peer = peer
        self.hello = hello
        self.status: Status | None = None  # as last sent
        self.vote_requested = False
        self.vote: Vote | None = None
        self.feed: Feed | None = None
        self.dismissed = False
        self._local = local
        self._deadline = local.now + ANSWER_TIMEOUT

    def is_known(self, roster: Roster) -> bool:
        """Whether the roster has it in the same role, so that `welcome` need not be asked."""
        place = roster.places.get(self.peer)
        return place is not None and place.watching == self.hello.watching

    def send(self, message: WireMessage) -> None:
        self._local.links.send(self.link, message)

    def turn_away(self, why: Dismiss) -> None:
        self.send(why)
        self._local.links.close(self.link)

    def dismiss(self, why: Dismiss) -> None:
        """Ask it to leave. Only its goodbye proves that it will not count towards another majority."""
        self.send(why)
        self.dismissed = True

    def start_feed(self, vote: Vote) -> None:
        log = self._local.log
        start = vote.committed if log.prefix_hash(vote.committed) == vote.prefix_hash else 0
        self.feed = Feed(goal=log.committed, sent=start, held=start, checked=start)
        self.send(Sync(start))

    def take_ack(self, feed: Feed, count: int) -> None:
        if not feed.held < count == feed.sent:
            raise ProtocolError("an acknowledgement of nothing")
        feed.held = count
        self._extend_deadline()

    def take_digests(self, feed: Feed, report: Digests) -> None:
        # Digests sent before the peer got our replay request start at the wrong index, and are ignored.
        if report.start == feed.checked and report.digests:
            if feed.checked + len(report.digests) > feed.sent:
                raise ProtocolError("digests of entries that it does not have")
            feed.claims.update(enumerate(report.digests, report.start))
            feed.checked += len(report.digests)
            self.link.credit += 1  # one `Commit` may ask for thousands of these
            self._extend_deadline()

    def send_entries(self, feed: Feed) -> None:
        """Send the next batch that it lacks, and how much is committed."""
        log = self._local.log
        self._send_commit(feed)
        if feed.held == feed.sent < len(log):
            batch, size = _batch(log.entries[feed.sent : feed.sent + BATCH_ENTRIES])
            self.send(Append(batch))
            self._extend_deadline(size / SLOWEST_RATE)
            feed.sent += len(batch)
            self._send_commit(feed)

    def flush(self, feed: Feed) -> None:
        """Send every committed entry, without waiting for answers: we are about to leave."""
        while feed.sent < self._local.log.committed:
            feed.held = feed.sent
            self.send_entries(feed)
        self._send_commit(feed)

    def drop_if_slow(self) -> None:
        feed = self.feed
        owes_vote = self.vote_requested and self.vote is None
        owes_answer = feed is not None and (feed.held < feed.sent or feed.checked < feed.commit_sent)
        if not (owes_vote or owes_answer or self.dismissed):
            self._deadline = self._local.now + ANSWER_TIMEOUT
        elif self._local.now > self._deadline:
            self._local.links.close(self.link)

    def _send_commit(self, feed: Feed) -> None:
        committed = self._local.log.committed
        if feed.commit_sent < committed <= feed.sent:
            feed.commit_sent = committed
            self.send(Commit(committed))

    def _extend_deadline(self, extra: float = 0.0) -> None:
        if not self.dismissed:
            self._deadline = max(self._deadline, self._local.now + ANSWER_TIMEOUT + extra)


def _batch(entries: list[LogEntry]) -> tuple[tuple[LogEntry, ...], int]:
    """As many of `entries` as fit in a batch, but at least one; and the size of their payloads."""
    total = 0
    for count, entry in enumerate(entries):
        size = len(entry.body.data) if isinstance(entry.body, Payload) else 0
        if count and total + size > BATCH_BYTES:
            return tuple(entries[:count]), total
        total += size
    return tuple(entries), total
