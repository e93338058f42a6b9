"""The secret tokens by which a table knows a player again, kept in the player's folder.

A token file belongs to a name, and one running copy of the game locks it at a time. So two copies that share
a folder are two players, while a copy that was killed finds its token free again, because the system has
dropped its lock.
"""

import contextlib
import hashlib
import os
import secrets
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Literal, Self

import net
from bugbattle.engine.files import home
from bugbattle.session.table.seats import printable

Purpose = Literal["host", "join", "watch"]

_TOKEN_BYTES = 16  # a file holds the token and then, while it is in use, host, join or watch


class SeatToken:
    def __init__(self, path: Path | None) -> None:
        """Lock this token file, creating it if need be. Raises OSError if another copy has locked it."""
        self._file, data = None, b""
        if path:
            self._file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | _BINARY, 0o600), "r+b", buffering=0)
            try:
                _lock(self._file.fileno())
            except OSError:
                self._file.close()
                raise
            data = self._file.read(2 * _TOKEN_BYTES)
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

    @property
    def stored(self) -> bool:
        return self._file is not None

    def release(self) -> None:
        if self._file and not self._file.closed:
            self._write("")
            self._file.close()

    @classmethod
    def _create(cls, folder: Path, stem: str) -> Self:
        """A new token. If the folder cannot be written, it lasts only for this run."""
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            number = len(list(folder.glob(f"{stem}-*.pass")))
            return cls(folder / f"{stem}-{number:03}-{secrets.token_hex(3)}.pass")
        return cls(None)

    def _write(self, purpose: str) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                self._file.seek(0)
                self._file.write(self.identity.token + purpose.encode())
                self._file.truncate()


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
