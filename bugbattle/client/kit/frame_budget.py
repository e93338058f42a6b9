"""The time that one frame may spend on sliced work: searches, sharp pictures, and idle work."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_SECONDS_A_FRAME = 0.003
_HURRIED_SECONDS = 0.02
_SHORTEST_SLICE = 0.0005  # so that one long job cannot starve the jobs after it


class FrameBudget:
    """The window has one, and refills it for each frame. Whoever asks first is served first."""

    def __init__(self) -> None:
        self._left = 0.0

    @property
    def used_up(self) -> bool:
        return self._left <= 0

    def refill(self) -> None:
        self._left = _SECONDS_A_FRAME

    def hurry(self) -> None:
        """Give this frame far more, while a screen that has just opened is still incomplete."""
        self._left += _HURRIED_SECONDS

    @contextmanager
    def spending(self) -> Iterator[float]:
        """Gives the seconds that the block may take, and deducts those that it took."""
        began = time.perf_counter()
        try:
            yield max(self._left, _SHORTEST_SLICE)
        finally:
            self._left -= time.perf_counter() - began

    def run(self, steps: Iterable[object]) -> None:
        """Take as many steps as there is time for, and at least one."""
        with self.spending() as seconds:
            deadline = time.perf_counter() + seconds
            for _ in steps:
                if time.perf_counter() > deadline:
                    return
