"""Smooth movement without animation objects: ask where a thing is, given where it is going."""

import math
from collections.abc import Hashable

_RATE = 16.0  # the distance left shrinks by a factor of e this many times a second
_NEAR = 0.02


class Tweens:
    """Values that follow their targets from frame to frame. One that is not asked for is forgotten."""

    def __init__(self) -> None:
        self.moving = False
        self._before: dict[Hashable, float] = {}
        self._now: dict[Hashable, float] = {}
        self._share = 1.0
        self._seconds = 0.0

    def begin(self, seconds: float, instant: bool) -> None:
        self._before, self._now = self._now, {}
        self._share = 1.0 if instant else 1 - math.exp(-_RATE * seconds)
        self._seconds = math.inf if instant else seconds
        self.moving = False

    def toward(self, key: Hashable, target: float) -> float:
        value = self._before.get(key, target)
        value += (target - value) * self._share
        if abs(target - value) < _NEAR * max(1, abs(target) / 50):
            value = target
        self.moving |= value != target
        self._now[key] = value
        return value

    def age(self, key: Hashable, most: float) -> float:
        """Seconds since the first frame that asked for it, up to `most`."""
        value = self._now[key] = min(self._before.get(key, 0) + self._seconds, most)
        self.moving |= value < most
        return value


def ease(progress: float) -> float:
    """Start and stop gently."""
    progress = max(0, min(progress, 1))
    return progress * progress * (3 - 2 * progress)


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
