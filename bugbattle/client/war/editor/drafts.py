"""Copies of unsaved work, from which it is recovered after a crash."""

import contextlib
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from bugbattle.client.war.editor.document import Document
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.files import delete_file, home, write_atomically
from bugbattle.war.model.maps import Map
from bugbattle.war.model.mission_map import MissionMap

_INTERVAL = 1.0  # seconds between writes, at the least


class _DraftFile(msgspec.Struct):
    path: str | None
    map: Map | None = None
    mission: MissionMap | None = None


class Leftover(NamedTuple):
    file: Path
    document: Document


def leftover() -> Leftover | None:
    """The newest draft that an editor left behind. One that cannot be read is left alone."""
    found = []
    for file in (home() / "drafts").glob("*.json"):
        with contextlib.suppress(OSError, UserError, msgspec.DecodeError, UnicodeError, RecursionError):
            contents = msgspec.json.decode(file.read_bytes(), type=_DraftFile)
            if map_ := contents.mission or contents.map:
                document = Document(map_, Path(contents.path) if contents.path else None, unsaved=True)
                found.append((file.stat().st_mtime, Leftover(file, document)))
    return max(found, key=lambda each: each[0])[1] if found else None


def discard(file: Path) -> None:
    with contextlib.suppress(OSError):  # at worst, the draft is offered again
        delete_file(file)


class Draft:
    """One editor's draft. It exists for as long as the document has unsaved changes."""

    def __init__(self, report: Callable[[Text], None]) -> None:
        self.file = home() / "drafts" / f"{secrets.token_hex(6)}.json"
        self._report = report
        self._written: Map | None = None
        self._wait = 0.0
        self._failing = False

    def update(self, document: Document, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            self.write(document)

    def write(self, document: Document) -> None:
        wanted = document.map if document.unsaved else None
        if wanted is self._written:
            return
        self._wait = _INTERVAL
        try:
            if wanted is None:
                delete_file(self.file)
            else:
                path = str(document.path) if document.path else None
                contents = (
                    _DraftFile(path, mission=wanted)
                    if isinstance(wanted, MissionMap)
                    else _DraftFile(path, wanted)
                )
                write_atomically(self.file, msgspec.json.encode(contents))
        except OSError as error:
            if not self._failing:
                self._report(
                    msg(
                        "No backup of your work can be kept in {folder}: {reason}.",
                        folder=self.file.parent,
                        reason=str(error.strerror),
                    )
                )
            self._failing = True
        else:
            self._written, self._failing = wanted, False
