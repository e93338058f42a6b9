"""One thread for disk work that no frame should wait for: writing settings, syncing, and retrying writes."""

import atexit
import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

INTERVAL = 0.5  # seconds between rounds, so that the disk is at most a second behind

# Windows cannot rename or delete a file that is open in `sync_soon`. Hold this lock to do either.
between_syncs = threading.Lock()

_lock = threading.Lock()
_round = threading.Lock()
_wake = threading.Event()
_jobs: dict[object, Callable[[], bool]] = {}
_unsynced_files: set[Path] = set()
_unsynced_folders: set[Path] = set()


def schedule(key: object, job: Callable[[], bool]) -> None:
    """Run `job` in each round until it returns True. It replaces a waiting job with the same key."""
    with _lock:
        _start()
        _jobs[key] = job


def wake() -> None:
    """Begin the next round now."""
    _wake.set()


def cancel(key: object) -> None:
    with _lock:
        _jobs.pop(key, None)


def sync_soon(path: Path) -> None:
    """Put a file's contents and its name on the disk, so that a power cut cannot lose them."""
    with _lock:
        _unsynced_files.add(path)
    sync_name_soon(path)


def sync_name_soon(path: Path) -> None:
    """The same for a file whose contents are on the disk already. It is never opened."""
    with _lock:
        _start()
        _unsynced_folders.add(path.parent)


def run_round() -> None:
    """Give each waiting job one try, and then sync what those wrote."""
    with _round:
        with _lock:
            due = dict(_jobs)
            _jobs.clear()
        for key, job in due.items():
            if not _is_over(job):
                with _lock:
                    _jobs.setdefault(key, job)
        for path in _take(_unsynced_files):
            with between_syncs:
                _sync(path, os.O_WRONLY)
        for folder in _take(_unsynced_folders):
            _sync(folder, os.O_RDONLY)


def _is_over(job: Callable[[], bool]) -> bool:
    """A job that raises is reported as any thread's error is, and is not tried again."""
    try:
        return job()
    except Exception:
        threading.excepthook(threading.ExceptHookArgs((*sys.exc_info(), threading.current_thread())))
        return True


def _take(waiting: set[Path]) -> list[Path]:
    with _lock:
        return [waiting.pop() for _ in range(len(waiting))]


@functools.cache
def _start() -> None:
    threading.Thread(target=_run, name="disk", daemon=True).start()
    atexit.register(run_round)


def _run() -> None:
    while True:
        _wake.wait(INTERVAL)
        _wake.clear()
        run_round()


def _sync(path: Path, mode: int) -> None:
    # The file may be gone by now, and Windows cannot open a folder. Nothing more can be done about either.
    with contextlib.suppress(OSError):
        descriptor = os.open(path, mode)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
