"""A save's bytes on their way to the disk. What cannot be written now is kept, and written when it can be."""

import io
import threading
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import delete_file

# Told of the error when writing starts to fail, and of None when it has caught up. Any thread may call it.
Listener = Callable[[OSError | None], None]

# The saves that have bytes still to write, also after their match was left. The lock covers all saves.
_behind: dict[Path, "SaveFile"] = {}
_lock = threading.RLock()


class SaveFile:
    def __init__(self, path: Path, contents: bytes = b"", listener: Listener | None = None) -> None:
        """`contents` is what the file holds already."""
        self.path = path
        self.error: OSError | None = None  # why the file is behind, if it is
        self._contents = bytearray(contents)
        self._written = len(contents)
        self._listener = listener

    @staticmethod
    def reopen(path: Path, contents: bytes, listener: Listener | None = None) -> "SaveFile":
        """Go on with a save from which `open_save` gave `contents`."""
        with _lock:
            file = _behind.get(path) or SaveFile(path, contents)
            file._listener, file.error = listener, None  # the new listener has not been told yet
        file._catch_up()
        return file

    def append(self, data: bytes) -> None:
        with _lock:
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
        with _lock, disk_thread.between_syncs:
            self.path = self.path.rename(unused_beside(folder / self.path.name))
        disk_thread.sync_soon(self.path)

    def _catch_up(self) -> bool:
        with _lock:
            if _behind.get(self.path) is self:
                del _behind[self.path]
            was_behind, self.error = self.error is not None, self._try_to_write()
            if error := self.error:
                _behind.setdefault(self.path, self)
        if self._listener and was_behind != (error is not None):
            self._listener(error)
        return error is None

    def _try_to_write(self) -> OSError | None:
        if self._written == len(self._contents):
            return None
        try:
            # The name is taken, the file is gone, or a second copy of the game has written to it.
            if self.path in _behind or size_of(self.path) != self._written:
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


def open_save(path: Path) -> BinaryIO:
    """For reading. It includes what has not been written yet. Raises OSError."""
    with _lock:
        return io.BytesIO(_behind[path]._contents) if path in _behind else path.open("rb")


def is_behind(path: Path) -> bool:
    return path in _behind


def delete(path: Path) -> None:
    """Remove a save, with what has not been written yet. Raises OSError."""
    with _lock:
        delete_file(path)
        if file := _behind.pop(path, None):
            file._written = len(file._contents)  # which ends its retries, even one that has begun


def unused_beside(path: Path) -> Path:
    """`path`, or the first free name like it: match-2.save, match-3.save. Raises OSError."""
    free, number = path, 1
    while free in _behind or size_of(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
