"""The process in which bots think, so that they never cost the window a frame."""

import functools
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from bugbattle.engine.codec import unpack
from bugbattle.engine.game import AnyRules
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES


class Worker:
    """Starts with its first job, and again if the system has ended it."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def think(self, game: str, setup: bytes, level: str, view: Any, rng: Rng) -> Future[Any]:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")  # a fork would copy the window and the sockets
            self._pool = ProcessPoolExecutor(1, spawn, initializer=follow_parent)
        try:
            return self._pool.submit(_think, game, setup, level, view, rng)
        except BrokenProcessPool:
            self.close()
            return self.think(game, setup, level, view, rng)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def follow_parent() -> None:
    """Leave Ctrl-C to the game, and end with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _think(game: str, setup: bytes, level: str, view: Any, rng: Rng) -> Any:
    return GAMES[game].bots[level](_rules(game, setup), view, rng)


@functools.lru_cache(maxsize=1)
def _rules(game: str, setup: bytes) -> AnyRules:
    return GAMES[game].rules(unpack(setup, GAMES[game].setup_type))
