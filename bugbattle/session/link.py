"""The interface through which a session sends its orders: offline, or to a LAN table."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bugbattle.engine.messages import Text
from bugbattle.session.table.orders import Order
from bugbattle.session.table.seats import HERE

FailureCause = Literal["unreachable", "version", "code", "full", "refused", "busy", "stopped"]


class Access(NamedTuple):
    """A player's settings for hosting or joining a LAN table."""

    name: str = ""
    code: str | None = None
    interface: str | None = None  # the one address to use; by default BUGBATTLE_INTERFACE, or else all
    grace: float | None = None  # seconds of waiting for a lost player; by default, as the host says
    grows: bool = True  # a table that we host gets a new seat for a guest who finds none


class Failure(NamedTuple):
    """Why we never got to a table, or are no longer at it."""

    cause: FailureCause
    message: Text


class Notice(NamedTuple):
    """A message for the player. It outdates earlier ones that share any of its topics."""

    text: Text
    topics: frozenset[str] = frozenset()


class Link:
    """What a session asks of any link. The defaults are those of a table with no other peer."""

    offline = False
    me = HERE
    leading = True  # we number the entries, and run the bots
    seated = True  # we have caught up with the table at least once
    sending = False  # an order of ours has not come back yet
    problem: Text | None = None  # why the table cannot go on, for now or for good
    failure: Failure | None = None
    lacks_majority = False  # too few players are left to go on unasked: wait, `play_on`, or leave
    on_minority_branch = False  # the table split, and a larger side plays on: stay, or `rejoin`
    interface: str | None = None  # the one address of this computer to use
    port = 0
    code: str | None = None

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where others can join, likeliest first."""
        return ()

    def send(self, order: Order) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        """Run the timers."""

    def grace_left(self, seat: int) -> float | None:
        """Seconds until the table stops waiting for this seat's player, once their absence is announced."""
        return None

    def turn_left(self) -> float | None:
        """Seconds until the turn timer runs out."""
        return None

    def play_on(self) -> None:
        """Go on with bots in the place of the missing players."""

    def rejoin(self) -> None:
        """Keep our side of a split as a save, and go over to the other."""

    def close(self) -> None:
        """Leave the table."""


class OfflineLink(Link):
    offline = True

    def __init__(self, receive: Callable[[Order], None]) -> None:
        self._receive = receive

    def send(self, order: Order) -> None:
        self._receive(order)
