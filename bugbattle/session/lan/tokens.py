"""The secret tokens by which a table knows a player again, kept in the player's folder.

One running copy of the game locks a token's file at a time. So two copies that share a folder are two
players, while a copy that was killed finds its token free again, because the system has dropped its lock.
"""

import contextlib
import hashlib
import io
import os
import secrets
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self

import net
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import home
from bugbattle.session.table.seats import printable

Purpose = Literal["host", "join", "watch"]

_TOKEN_BYTES = 16  # a file holds the token and then, while it is in use, host, join or watch


class SeatToken:
    def __init__(self, path: Path, *, new: bool = False) -> None:
        """Lock a token file. Raises OSError if another copy has locked it. A `new` one is made on writing."""
        self.stored = False  # the file holds the token
        self._path: Path | None = path  # None once the token is released
        self._file = None if new else _open_locked(path)
        self._purpose, self._writing = "", threading.Lock()
        data = self._file.read(2 * _TOKEN_BYTES) if self._file else b""
        self.identity = net.Identity(
            data[:_TOKEN_BYTES] if len(data) >= _TOKEN_BYTES else secrets.token_bytes(_TOKEN_BYTES)
        )

    @classmethod
    def take(cls, name: str, purpose: Purpose, players: Mapping[str, str]) -> Self:
        """A token of one of the table's `players`, whatever name is given. Failing that, one of this name.

        A spectator leaves those for the players.
        """
        folder, stem, wanted = home() / "passes", _stem(name), printable(name).casefold()
        merits = {}
        for path in sorted(folder.glob("*.pass")):
            with contextlib.suppress(OSError):
                data = path.read_bytes()
                known_as = players.get(net.Identity(data[:_TOKEN_BYTES] or b"?").id)
                own_name, crashed_while = path.name.startswith(stem), data[_TOKEN_BYTES:]
                if own_name if known_as is None else purpose != "watch":
                    named = known_as is not None and known_as.casefold() == wanted
                    crashed = crashed_while == purpose.encode(), bool(crashed_while)
                    merits[path] = known_as is not None, named, own_name, *crashed
        for path in sorted(merits, key=merits.__getitem__, reverse=True):
            with contextlib.suppress(OSError):  # another copy is using it
                return cls(path)._in_use(purpose)
        return cls._create(folder, stem)._in_use(purpose)

    def _in_use(self, purpose: Purpose) -> Self:
        self._write(purpose)
        return self

    def release(self) -> None:
        if self._path:
            self._write("")
        with self._writing:
            file, self._file, self._path = self._file, None, None
        if file:
            file.close()

    @classmethod
    def _create(cls, folder: Path, stem: str) -> Self:
        number = len(list(folder.glob(f"{stem}-*.pass")))
        return cls(folder / f"{stem}-{number:03}-{secrets.token_hex(3)}.pass", new=True)

    def _write(self, purpose: str) -> None:
        """On a full disk it is tried again until there is room, since a lost token is a lost seat."""
        disk_thread.cancel(self)
        self._purpose = purpose
        if not self._try_to_write():
            disk_thread.schedule(self, self._try_to_write)

    def _try_to_write(self) -> bool:
        with self._writing:
            try:
                if self._path and not self._file:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._file = _open_locked(self._path)
                if self._file:
                    data = self.identity.token + self._purpose.encode()
                    self._file.seek(0)
                    if self._file.write(data) != len(data):
                        return False
                    self._file.truncate()
            except OSError:
                return False
            self.stored = True
            return True


def _stem(name: str) -> str:
    return hashlib.blake2b(printable(name).casefold().encode(), digest_size=6).hexdigest()


def _open_locked(path: Path) -> io.FileIO:
    file = io.FileIO(os.open(path, os.O_RDWR | os.O_CREAT | _BINARY, 0o600), "r+")
    try:
        _lock(file.fileno())
    except OSError:
        file.close()
        raise
    return file


if sys.platform == "win32":
    import msvcrt

    _BINARY = os.O_BINARY

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _BINARY = 0

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
