"""Small JSON files in the player's folder.

One that cannot be read is never written over. Saving merges our changes into the file as it is then, since a
second copy of the game may be using it too.
"""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import msgspec

from bugbattle.engine.errors import os_cause
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import home, write_atomically
from bugbattle.profiles.merging import merged

FORMAT = 1
_LOCK_TIMEOUT = 0.5  # seconds to wait for another copy's write; after that, ours is retried


class Stored(msgspec.Struct):
    """The contents of a file. Every field has a default, so that older files still open."""

    COUNTERS: ClassVar[frozenset[str]] = frozenset()  # the fields, at any depth, that add up in a merge

    format: int = FORMAT


T = TypeVar("T", bound=Stored)


class NewerFormat(Exception):
    """The file is from a newer version of the game."""


DAMAGED = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_stored(path: Path, kind: type[T]) -> T | None:
    """None if there is no such file. Raises OSError, NewerFormat, or one of DAMAGED."""
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if msgspec.json.decode(data, type=Stored).format > FORMAT:
        raise NewerFormat
    return msgspec.json.decode(data, type=kind)


class Store(Generic[T]):
    def __init__(self, name: str, kind: type[T], report: Callable[[Text], None]) -> None:
        self._path = home() / name
        self._report = report
        self._writable = True
        self._failing = False
        self._kind = kind
        self._rearrangements: list[Callable[[T], object]] = []
        self._rearrangements_saved = 0
        try:
            self.value = self._load() or kind()
        except OSError as error:
            self.value = kind()
            self._leave_alone(msg("{name} could not be read ({cause})", name=name, cause=os_cause(error)))
        self._saved = msgspec.json.encode(self.value)

    def save(self) -> None:
        """Have the value written as it is now. The disk thread starts at once, since a kill may come."""
        encoded = msgspec.json.encode(self.value)
        disk_thread.schedule(self, partial(self._try_to_save, encoded, len(self._rearrangements)))
        disk_thread.wake()

    def rearrange(self, change: Callable[[T], object]) -> None:
        """Make and save a change that moves data between keys, which a merge could not follow.

        It is made to the file's contents too, so that what another copy has saved moves along.
        """
        change(self.value)
        self._rearrangements.append(change)
        self.save()

    def _try_to_save(self, encoded: bytes, rearrangements: int) -> bool:
        try:
            self._merge_into_file(encoded, rearrangements)
        except TimeoutError:
            return False
        except OSError as error:
            if not self._failing:  # once is enough, however often it is tried
                self._report(
                    msg(
                        "{name} could not be saved: {cause}.\n{path}",
                        name=self._path.name,
                        cause=os_cause(error),
                        path=self._path,
                    )
                )
            self._failing = True
            return False
        self._failing = False
        return True

    def _merge_into_file(self, encoded: bytes, rearrangements: int) -> None:
        import filelock  # not at launch, since it imports asyncio

        if not self._writable:
            return
        base, ours = (msgspec.json.decode(data, type=self._kind) for data in (self._saved, encoded))
        with filelock.FileLock(self._path.with_name(f".{self._path.name}.lock"), timeout=_LOCK_TIMEOUT):
            theirs = self._load()
            if self._writable:
                for change in self._rearrangements[self._rearrangements_saved : rearrangements]:
                    change(base)
                    change(theirs or self._kind())
                value = merged(base, ours, theirs, ours.COUNTERS) if theirs else ours
                write_atomically(self._path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
                self._saved, self._rearrangements_saved = encoded, rearrangements

    def _load(self) -> T | None:
        """Raises OSError for a file that is there and cannot be read."""
        try:
            return read_stored(self._path, self._kind)
        except NewerFormat:
            self._leave_alone(msg("{name} is from a newer version of the game", name=self._path.name))
        except DAMAGED as error:
            self._set_aside(msg("{name} is damaged ({cause})", name=self._path.name, cause=str(error)))
        return None

    def _leave_alone(self, problem: Text) -> None:
        self._writable = False
        self._report(
            msg("{problem}. Changes will not be saved to it.\n{path}", problem=problem, path=self._path)
        )

    def _set_aside(self, problem: Text) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        try:
            self._path.rename(kept)
        except OSError:
            self._leave_alone(problem)
        else:
            self._report(
                msg(
                    "{problem}, so a new one is begun. The old one is kept:\n{copy}",
                    problem=problem,
                    copy=kept,
                )
            )
