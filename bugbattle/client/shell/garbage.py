"""When Python looks for garbage. A search of all objects takes several frames, so it waits for a pause."""

import gc

_THRESHOLDS = 700, 2, 2000  # young objects in small batches, and all of them only every few minutes


class GarbageCollector:
    def __init__(self) -> None:
        self.due = False  # a screen has closed, and left its pictures behind
        gc.set_threshold(*_THRESHOLDS)

    def collect_if_due(self) -> None:
        if self.due:
            self.due = False
            gc.collect()
