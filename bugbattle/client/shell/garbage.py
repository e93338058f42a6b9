"""When Python looks for garbage. A search of all objects takes several frames, so it waits for a pause."""

import gc

from bugbattle.client.kit.recording import forget_recordings

_THRESHOLDS = 700, 2, 2000  # young objects in small batches, and all of them only every few minutes


class GarbageCollector:
    def __init__(self) -> None:
        self._steps_left = 0
        gc.set_threshold(*_THRESHOLDS)

    def note_closed_screen(self) -> None:
        """It leaves its pictures behind. The window holds on to it until the next screen has had a step."""
        self._steps_left = 2

    def step(self) -> None:
        self._steps_left -= 1
        if self._steps_left == 0:
            forget_recordings()
            gc.collect()
