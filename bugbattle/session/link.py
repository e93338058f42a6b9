"""How a session's orders come to be agreed on."""

from collections.abc import Callable

from bugbattle.session.table import Order


class Link:
    """What a session asks of any link. The defaults are those of a table with no other peer."""

    me = "here"
    leading = True
    sending = False  # an order of ours has not come back yet
    problem: str | None = None  # why the table cannot go on, for now or for good
    outnumbered = False  # too few players are left to go on unasked: wait, `play_on`, or leave

    def send(self, order: Order) -> None:
        raise NotImplementedError

    def tend(self) -> None:
        """Do what has become due."""

    def play_on(self) -> None:
        """Go on with bots in the place of the missing players."""

    def close(self) -> None:
        """Say goodbye."""


class Solo(Link):
    def __init__(self, receive: Callable[[str, Order], None]) -> None:
        self._receive = receive

    def send(self, order: Order) -> None:
        self._receive(self.me, order)
