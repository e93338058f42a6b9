"""One thread for disk work that no frame should wait for: syncing files, and retrying failed writes."""

import atexit
import contextlib
import functools
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path

INTERVAL = 0.5  # seconds between rounds, so that the disk is at most a second behind

# Windows cannot rename, replace or delete a file that is open for a sync. Hold this lock to do any of those.
between_syncs = threading.Lock()

_lock = threading.Lock()
_round = threading.Lock()
_jobs: dict[object, Callable[[], bool]] = {}


def schedule(key: object, job: Callable[[], bool]) -> None:
    """Run `job` in each round until it returns True. It replaces a waiting job with the same key."""
    with _lock:
        _start()
        _jobs[key] = job


def cancel(key: object) -> None:
    with _lock:
        _jobs.pop(key, None)


def sync_soon(path: Path) -> None:
    """Put a file's contents and its name on the disk, so that a power cut cannot lose them."""
    schedule(path, functools.partial(_sync, path))


def run_round() -> None:
    """Give each waiting job one try, and then sync what those wrote."""
    with _round:
        for is_sync in (False, True):
            with _lock:
                due = {key: _jobs.pop(key) for key in list(_jobs) if isinstance(key, Path) == is_sync}
            for key, job in due.items():
                if not job():
                    with _lock:
                        _jobs.setdefault(key, job)


@functools.cache
def _start() -> None:
    threading.Thread(target=_run, name="disk", daemon=True).start()
    atexit.register(run_round)


def _run() -> None:
    while True:
        time.sleep(INTERVAL)
        run_round()


def _sync(path: Path) -> bool:
    # The file may be gone by now, and Windows cannot open a folder. Nothing more can be done about either.
    for target, mode in ((path, os.O_WRONLY), (path.parent, os.O_RDONLY)):
        with contextlib.suppress(OSError), between_syncs:
            descriptor = os.open(target, mode)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
    return True
