"""A follower as its hub sees it, and the stream of entries that goes to it.

One batch is on its way at a time, so a slow guest costs its own time and a bounded amount of our memory.
"""

from dataclasses import dataclass, field

from net.notices import Cause
from net.protocol.links import Link
from net.protocol.local import Local
from net.protocol.log import Roster
from net.wire.entries import LogEntry, Payload
from net.wire.frames import ProtocolError
from net.wire.identity import PeerId
from net.wire.messages import MAX_REASON, Append, Commit, Digests, Dismiss, Hello, Message, Status, Sync, Vote

BATCH_ENTRIES = 256
BATCH_BYTES = 2**18
PATIENCE = 10.0  # seconds that a guest may owe us an answer, however well its heart beats
SLOWEST = 50_000  # bytes a second that we allow for on top of that


@dataclass
class Feed:
    """How far one guest has come in one epoch. All of these are counts of entries."""

    goal: int  # it has caught up once it has checked this many
    sent: int
    held: int
    checked: int
    told: int = 0  # of the last `Commit`
    replayed: int = 0  # digests below this come from a replay
    claims: dict[int, bytes] = field(default_factory=dict)  # digests that the audit has yet to pass


class Guest:
    def __init__(self, local: Local, link: Link, peer: PeerId, hello: Hello) -> None:
        self.link = link
        self.peer = peer
        self.hello = hello
        self.status: Status | None = None  # as last sent
        self.canvassed = False
        self.vote: Vote | None = None
        self.feed: Feed | None = None
        self.dismissed = False
        self._local = local
        self._due = local.now + PATIENCE

    def is_known(self, roster: Roster) -> bool:
        """Whether it has a place to come back to, and so needs no welcome."""
        place = roster.places.get(self.peer)
        return place is not None and place.watching == self.hello.watching

    def send(self, message: Message) -> None:
        self._local.links.send(self.link, message)

    def turn_away(self, cause: Cause, reason: str) -> None:
        self.send(Dismiss(cause, reason[:MAX_REASON]))
        self._local.links.close(self.link)

    def dismiss(self, reason: str) -> None:
        """Ask it to leave. Only its goodbye proves that it will not count towards another majority."""
        self.send(Dismiss("refused", reason[:MAX_REASON]))
        self.dismissed = True

    def start_feed(self, vote: Vote) -> None:
        log = self._local.log
        start = vote.committed if log.mark(vote.committed) == vote.mark else 0
        self.feed = Feed(goal=log.committed, sent=start, held=start, checked=start)
        self.send(Sync(start))

    def take_ack(self, feed: Feed, count: int) -> None:
        if not feed.held < count == feed.sent:
            raise ProtocolError("an acknowledgement of nothing")
        feed.held = count
        self._be_patient()

    def take_digests(self, feed: Feed, report: Digests) -> None:
        # A report that crossed our order to replay starts in the wrong place, and is void.
        if report.start == feed.checked and report.digests:
            if feed.checked + len(report.digests) > feed.sent:
                raise ProtocolError("digests of entries that it does not have")
            feed.claims.update(enumerate(report.digests, report.start))
            feed.checked += len(report.digests)
            self.link.credit += 1  # one `Commit` may ask for thousands of these
            self._be_patient()

    def pump(self, feed: Feed) -> None:
        """Send what it lacks."""
        log = self._local.log
        self._tell_committed(feed)
        if feed.held == feed.sent < len(log):
            batch, size = _batch(log.entries[feed.sent : feed.sent + BATCH_ENTRIES])
            self.send(Append(batch))
            self._be_patient(size / SLOWEST)
            feed.sent += len(batch)
            self._tell_committed(feed)

    def flush(self, feed: Feed) -> None:
        """Send all that we have shown, without waiting for answers: we are about to leave."""
        while feed.sent < self._local.log.committed:
            feed.held = feed.sent
            self.pump(feed)
        self._tell_committed(feed)

    def drop_if_slow(self) -> None:
        feed = self.feed
        owes_vote = self.canvassed and self.vote is None
        owes_answer = feed is not None and (feed.held < feed.sent or feed.checked < feed.told)
        if not (owes_vote or owes_answer or self.dismissed):
            self._due = self._local.now + PATIENCE
        elif self._local.now > self._due:
            self._local.links.close(self.link)

    def _tell_committed(self, feed: Feed) -> None:
        committed = self._local.log.committed
        if feed.told < committed <= feed.sent:
            feed.told = committed
            self.send(Commit(committed))

    def _be_patient(self, extra: float = 0.0) -> None:
        if not self.dismissed:
            self._due = max(self._due, self._local.now + PATIENCE + extra)


def _batch(entries: list[LogEntry]) -> tuple[tuple[LogEntry, ...], int]:
    """As many of `entries` as fit in a batch, but at least one; and the size of their payloads."""
    total = 0
    for count, entry in enumerate(entries):
        size = len(entry.body.data) if isinstance(entry.body, Payload) else 0
        if count and total + size > BATCH_BYTES:
            return tuple(entries[:count]), total
        total += size
    return tuple(entries), total
