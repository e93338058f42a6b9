"""The secret tokens by which a table knows a player again, kept in the player's folder.

A pass belongs to a name, and one running copy of the game holds it at a time. So two copies that share a
folder are two players, while one that was killed finds its pass free again: the system has dropped its lock.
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

_TOKEN = 16  # bytes; in a pass's file, the purpose follows for as long as it is in use


class SeatToken:
    def __init__(self, path: Path | None) -> None:
        """Hold the pass in this file, making it if need be. Raises OSError if another copy holds it."""
        self._file, data = None, b""
        if path:
            self._file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | _BINARY, 0o600), "r+b", buffering=0)
            try:
                _lock(self._file.fileno())
            except OSError:
                self._file.close()
                raise
            data = self._file.read(2 * _TOKEN)
        self.identity = net.Identity(data[:_TOKEN] if len(data) >= _TOKEN else secrets.token_bytes(_TOKEN))
        self.abandoned = data[_TOKEN:].decode(errors="replace")  # what its holder was doing when it died

    @classmethod
    def take(cls, name: str, purpose: Purpose, among: Collection[str] = ()) -> Self:
        """The free pass likeliest to be this player's: one `among` these peers, or one of this name."""
        folder = home() / "passes"
        stem = hashlib.blake2b(printable(name).casefold().encode(), digest_size=6).hexdigest()
        free = []
        for path in sorted(folder.glob("*.pass" if among else f"{stem}-*.pass")):
            with contextlib.suppress(OSError):
                free.append(cls(path))
        if among:
            fitting = [one for one in free if one.identity.id in among]
        else:  # a spectator must not walk off with the seat of a player who is about to return
            fitting = [one for one in free if purpose != "watch" or one.abandoned in ("", purpose)]
        fitting.sort(key=lambda one: (one.abandoned != purpose, not one.abandoned))
        chosen = fitting[0] if fitting else cls._issue(folder, stem)
        for other in free:
            if other is not chosen and other._file:
                other._file.close()
        chosen._mark(purpose)
        return chosen

    @property
    def lasting(self) -> bool:
        return self._file is not None

    def release(self) -> None:
        if self._file and not self._file.closed:
            self._mark("")
            self._file.close()

    @classmethod
    def _issue(cls, folder: Path, stem: str) -> Self:
        """A new pass. If the folder cannot be written, it is one that ends with this run."""
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            number = len(list(folder.glob(f"{stem}-*.pass")))
            return cls(folder / f"{stem}-{number:03}-{secrets.token_hex(3)}.pass")
        return cls(None)

    def _mark(self, purpose: str) -> None:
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
