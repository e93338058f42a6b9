"""When the window's next step begins: sixty times a second, or seldom while a screen only waits."""

import time

import pygame

FRAME = 1 / 60

# All in seconds.
_NAP, _LONG_NAP = 0.0125, 0.03
_AT_REST = 2  # without input, a frame or a word, after which the naps are long
_LONGEST_STEP = 0.1  # after a stall, such as a dragged window, animations go on from where they were
_LONGEST_WITH_INPUT = 0.05  # or an animation that the input starts would lose its beginning
_LONGEST_WAIT = 0.25

_NAPS = 4  # between two steps


class Pacer:
    def __init__(self) -> None:
        self._began = self._active = time.perf_counter()

    @property
    def elapsed(self) -> float:
        """Since the latest step began."""
        return time.perf_counter() - self._began

    def note_activity(self) -> None:
        self._active = self._began

    def wait(self, *, busy: bool) -> tuple[float, list[pygame.Event]]:
        """Returns the seconds for the next step to let pass, and any event that ended the wait."""
        events = [] if busy else self._nap()
        time.sleep(max(0, FRAME - self.elapsed))
        before, self._began = self._began, time.perf_counter()
        if events:
            self.note_activity()
        longest = _LONGEST_STEP if busy else _LONGEST_WITH_INPUT if events else _LONGEST_WAIT
        return min(self._began - before, longest), events

    def _nap(self) -> list[pygame.Event]:
        """pygame's own `wait` looks every millisecond, which doubles an idle table's cost."""
        naps = _NAPS
        while not (event := pygame.event.poll()) and naps:
            time.sleep(_LONG_NAP if self._began - self._active > _AT_REST else _NAP)
            naps -= 1
        return [event] if event else []
