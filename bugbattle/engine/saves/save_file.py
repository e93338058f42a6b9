"""A save's bytes on their way to the disk. What cannot be written now is kept, and written when it can be."""

import threading
from collections.abc import Callable
from pathlib import Path

from bugbattle.engine import disk_thread

# Told of the error when writing starts to fail, and of None when it has caught up. Any thread may call it.
Listener = Callable[[OSError | None], None]


class SaveFile:
    def __init__(self, path: Path, contents: bytes = b"", listener: Listener | None = None) -> None:
        """`contents` is what the file holds already."""
        self.path = path
        self.error: OSError | None = None  # why the file is behind, if it is
        self._contents = bytearray(contents)
        self._written = len(contents)
        self._listener = listener
        self._lock = threading.Lock()

    def append(self, data: bytes) -> None:
        with self._lock:
            self._contents += data
        if not self._catch_up():
            disk_thread.schedule(self, self._catch_up)

    def copy(self, path: Path) -> "SaveFile":
        """A second file with the same contents, at or beside `path`."""
        copy = SaveFile(path, listener=self._listener)
        copy.append(bytes(self._contents))
        return copy

    def move_to(self, folder: Path) -> None:
        """Raises OSError, and then the file stays where it is."""
        with self._lock, disk_thread.between_syncs:
            self.path = self.path.rename(unused_beside(folder / self.path.name))
        disk_thread.sync_soon(self.path)

    def _catch_up(self) -> bool:
        with self._lock:
            was_behind, self.error = self.error is not None, self._try_to_write()
            error = self.error
        if self._listener and was_behind != (error is not None):
            self._listener(error)
        return error is None

    def _try_to_write(self) -> OSError | None:
        if self._written == len(self._contents):
            return None
        try:
            if (
                size_of(self.path) != self._written
            ):  # it is gone, or a second copy of the game has written to it
                self.path, self._written = unused_beside(self.path), 0
            if not self._written:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            # Unbuffered, so that the count is exact when a full disk takes only part of a record.
            with self.path.open("ab", buffering=0) as file:
                while self._written < len(self._contents):
                    self._written += file.write(self._contents[self._written :])
        except OSError as error:
            return error
        disk_thread.sync_soon(self.path)
        return None


def unused_beside(path: Path) -> Path:
    """`path`, or the first free name like it: match-2.save, match-3.save."""
    free, number = path, 1
    while size_of(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
