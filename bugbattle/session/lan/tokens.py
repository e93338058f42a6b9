"""The secret tokens by which a table knows a player again, kept in the player's folder.

A token file belongs to a name, and one running copy of the game locks it at a time. So two copies that share
a folder are two players, while a copy that was killed finds its token free again, because the system has
dropped its lock.
"""

import contextlib
import hashlib
import io
import os
import secrets
import sys
import threading
from collections.abc import Collection
from pathlib import Path
from typing import Literal, Self

import net
from bugbattle.engine import disk_thread
from bugbattle.engine.files import home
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
        self.crashed_while = data[_TOKEN_BYTES:].decode(errors="replace")  # a purpose, or empty

    @classmethod
    def take(cls, name: str, purpose: Purpose, peers: Collection[str] = ()) -> Self:
        """The free token likeliest to be this player's: that of one of `peers`, or else one of this name."""
        folder = home() / "passes"
        stem = hashlib.blake2b(printable(name).casefold().encode(), digest_size=6).hexdigest()
        free = []
        for path in sorted(folder.glob("*.pass" if peers else f"{stem}-*.pass")):
            with contextlib.suppress(OSError):
                free.append(cls(path))
        if peers:
            fitting = [token for token in free if token.identity.id in peers]
        else:  # a spectator must not take the token of a player who is about to return
            fitting = [token for token in free if purpose != "watch" or token.crashed_while in ("", purpose)]
        fitting.sort(key=lambda token: (token.crashed_while != purpose, not token.crashed_while))
        chosen = fitting[0] if fitting else cls._create(folder, stem)
        for other in free:
            if other is not chosen and other._file:
                other._file.close()
        chosen._write(purpose)
        return chosen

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
