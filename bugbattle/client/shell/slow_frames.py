"""Notices a screen whose frames stay slow, so that the window can do without its effects."""

import weakref
from collections import deque

_SLOW = 1 / 20  # seconds of work for one frame
_JUDGED = 90  # of the latest frames. It takes most of them, so that loading a screen is no reason.


class SlowFrames:
    def __init__(self) -> None:
        self.lasting = False
        self._screen: weakref.ref[object] | None = None  # a closed one must be freed
        self._slow: deque[bool] = deque(maxlen=_JUDGED)

    def note(self, screen: object, seconds: float) -> None:
        """The verdict stands until another screen is shown, or the effects would come and go."""
        if not self._screen or self._screen() is not screen:
            self._screen, self.lasting = weakref.ref(screen), False
            self._slow.clear()
        self._slow.append(seconds > _SLOW)
        self.lasting |= sum(self._slow) > _JUDGED * 2 // 3
