"""Small JSON files in the player's folder. One that cannot be read is never written over."""

import itertools
from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from bugbattle.engine.errors import os_cause
from bugbattle.engine.files import home, write_atomically
from bugbattle.engine.messages import Text, msg

FORMAT = 1


class Stored(msgspec.Struct):
    """The contents of a file. Every field has a default, so that older files still open."""

    format: int = FORMAT


T = TypeVar("T", bound=Stored)


class Store(Generic[T]):
    def __init__(self, name: str, kind: type[T], report: Callable[[Text], None]) -> None:
        self._path = home() / name
        self._report = report
        self._writable = True
        self._failing = False
        self.value = self._load(kind) or kind()

    def save(self) -> None:
        if not self._writable:
            return
        try:
            write_atomically(self._path, msgspec.json.format(msgspec.json.encode(self.value)) + b"\n")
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
        else:
            self._failing = False

    def _load(self, kind: type[T]) -> T | None:
        try:
            data = self._path.read_bytes()
            if msgspec.json.decode(data, type=Stored).format <= FORMAT:
                return msgspec.json.decode(data, type=kind)
            self._leave_alone(msg("{name} is from a newer version of the game", name=self._path.name))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(
                msg("{name} could not be read ({cause})", name=self._path.name, cause=os_cause(error))
            )
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._set_aside(msg("{name} is damaged ({cause})", name=self._path.name, cause=str(error)))
        return None

    def _leave_alone(self, problem: Text) -> None:
        self._writable = False
        self._report(
            msg("{problem}. Changes will not be saved to it.\n{path}", problem=problem, path=self._path)
        )

    def _set_aside(self, problem: Text) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
        copy = next(name for name in names if not name.exists())
        try:
            self._path.rename(copy)
        except OSError:
            self._leave_alone(problem)
        else:
            self._report(
                msg(
                    "{problem}, so a new one is begun. The old one is kept:\n{copy}",
                    problem=problem,
                    copy=copy,
                )
            )
