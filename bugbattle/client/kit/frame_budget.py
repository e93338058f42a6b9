"""The time that one frame may spend on sliced work: searches, sharp pictures, and idle work."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_SECONDS_A_FRAME = 0.003
_HURRIED_SECONDS = 0.02
_FULL_FRAME = 0.013  # a sixtieth of a second, less the time that a last step may run over
_SHORTEST_SLICE = 0.0005  # so that one long job cannot starve the jobs after it
_FRAMES_REMEMBERED = 16
_MOST_SKIPPED = 3


class FrameBudget:
    """The window has one, and refills it for each frame. Whoever asks first is served first."""

    def __init__(self) -> None:
        self._left = self._spent = self._began = 0.0
        self._usual = 0.0  # the seconds that recent frames took, apart from sliced work
        self._skipped = 0  # frames in a row that had no time for idle work
        self.hurried = False

    @property
    def used_up(self) -> bool:
        return self._left <= 0

    def refill(self) -> None:
        self._left, self._spent, self._began = _SECONDS_A_FRAME, 0.0, time.perf_counter()
        self.hurried = False

    def hurry(self) -> None:
        """Give this frame far more, while a screen that has just opened is still incomplete."""
        self._left += _HURRIED_SECONDS
        self.hurried = True

    @contextmanager
    def spending(self) -> Iterator[float]:
        """Gives the seconds that the block may take, and deducts those that it took."""
        began = time.perf_counter()
        try:
            yield max(self._left, _SHORTEST_SLICE)
        finally:
            took = time.perf_counter() - began
            self._left, self._spent = self._left - took, self._spent + took

    def drawn(self, *, for_input: bool) -> None:
        """A frame that was slower than usual has that much less left. One without input may use its slack."""
        passed = time.perf_counter() - self._began
        took = passed - self._spent
        self._left -= max(0, took - self._usual)
        self._usual += (took - self._usual) / _FRAMES_REMEMBERED
        if not for_input:
            self._left = max(self._left, _FULL_FRAME - passed)

    def finish(self, idle_work: Iterable[object]) -> None:
        """Idle work sits out a frame that has no time left, but only a few in a row."""
        self._skipped = self._skipped + 1 if self.used_up and self._skipped < _MOST_SKIPPED else 0
        if not self._skipped:
            self.run(idle_work)

    def run(self, steps: Iterable[object]) -> None:
        """Take as many steps as there is time for, and at least one."""
        with self.spending() as seconds:
            deadline = time.perf_counter() + seconds
            for _ in steps:
                if time.perf_counter() > deadline:
                    return
