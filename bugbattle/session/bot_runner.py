"""Asks bots for their moves in a worker process, one at a time, and hands them over when they are due."""

import functools
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.game import AnyRules
from bugbattle.engine.matches.match import AnyMatch, Entry
from bugbattle.engine.rng import Rng
from bugbattle.engine.system.worker import Worker, WorkerStopped
from bugbattle.games import GAMES
from bugbattle.session.link import Link
from bugbattle.session.table.seats import STAND_IN
from bugbattle.session.table.state import TableState


class _PendingMove(NamedTuple):
    seat: int
    action: Future[Any]
    due: float


class BotRunner:
    """Call its methods under the session's lock, except for `seconds_until_due` and `close`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.autopilot: float | None = None  # if set, a bot plays this screen's seats, after so many seconds
        self._wake = wake
        self._worker = Worker()
        self._pending: _PendingMove | None = None
        self._packed_setup = b""

    def reset(self, match: AnyMatch) -> None:
        """Drop the move that is being worked out, since the position has been replaced."""
        self._pending = None
        self._packed_setup = pack(match.public_setup)

    def poll(self, table: TableState, link: Link) -> Entry[Any] | None:
        """A bot's move, if one is due. If no bot is at work and one should be, start it."""
        pending = self._pending
        if pending is None:
            waiting = table.match.waiting_for if table.match else ()
            self._pending = next(filter(None, (self._start(table, link, seat) for seat in waiting)), None)
        elif pending.action.done() and time.monotonic() >= pending.due:
            self._pending = None
            self._wake()
            if not isinstance(pending.action.exception(), WorkerStopped):  # then the next poll asks again
                return Entry(pending.seat, pending.action.result())
        return None

    def seconds_until_due(self) -> float | None:
        """How long a move that is ready will still be held back."""
        pending = self._pending  # read once: the network's thread may drop it
        return max(0, pending.due - time.monotonic()) if pending and pending.action.done() else None

    def hint(self, match: AnyMatch, seat: int) -> Future[Any]:
        """What the strongest bot would do in a seat that has to act."""
        return self._ask(match, seat, match.game.ladder[-1], "hint")

    def close(self) -> None:
        self._worker.kill()

    def _start(self, table: TableState, link: Link, seat: int) -> _PendingMove | None:
        """Set a bot to work for this seat, if that is this machine's job."""
        bot = table.bot_for(seat)
        if bot and link.leading:
            level, pause = bot, 0.0
        elif not bot and table.seats[seat].peer == link.me and self.autopilot is not None:
            level, pause = STAND_IN, self.autopilot
        else:
            return None
        assert table.match
        action = self._ask(table.match, seat, level, "bot")
        action.add_done_callback(lambda _: self._wake())
        return _PendingMove(seat, action, time.monotonic() + pause)

    def _ask(self, match: AnyMatch, seat: int, level: str, purpose: str) -> Future[Any]:
        rng = Rng.of(match.seed, purpose, len(match.log))
        return self._worker.submit(choose, match.game.name, self._packed_setup, level, match.view(seat), rng)


def choose(game: str, setup: bytes, level: str, view: Any, rng: Rng) -> Any:
    """Runs in the worker. A bot gets its seat's view and nothing else."""
    return GAMES[game].bots[level](_rules(game, setup), view, rng)


@functools.lru_cache(maxsize=1)
def _rules(game: str, setup: bytes) -> AnyRules:
    return GAMES[game].rules(unpack(setup, GAMES[game].setup_type))
