"""What is kept of each LAN table besides its matches, so that an evening survives a restart."""

import contextlib
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bugbattle.engine.codec import digest
from bugbattle.engine.errors import FileError
from bugbattle.engine.options import Value
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import delete_file, home, write_atomically
from bugbattle.session.saving import save_folder
from bugbattle.session.table.evening import Evening
from bugbattle.session.table.orders import TableSettings
from bugbattle.session.table.permissions import owes_save
from bugbattle.session.table.seats import Seat
from bugbattle.session.table.state import TableState

MAX_ADDRESSES = 32

StoredAddress = tuple[str, Annotated[int, Meta(ge=1, le=65535)]]


class EveningRecord(Struct, frozen=True):
    format: Literal[1]
    keeper: str  # the peer that wrote it
    code: str | None
    evening: Evening
    settings: TableSettings
    game: str
    options: dict[str, Value]
    seats: tuple[Seat, ...]
    unfinished: str | None  # the id of the match that was under way
    addresses: tuple[StoredAddress, ...]  # of its players' computers


class SavedEvening(NamedTuple):
    record: EveningRecord
    written: datetime


def folder() -> Path:
    return home() / "evenings"


def load(evening: str, keeper: str) -> EveningRecord | None:
    return _read(_path(evening, keeper))


def latest(count: int) -> list[SavedEvening]:
    """Newest first. A file that cannot be read is left out, and left alone."""
    times = {}
    with contextlib.suppress(OSError):
        times = {path: path.stat().st_mtime for path in folder().glob("*.json")}
    paths = sorted(times, key=times.__getitem__, reverse=True)[:count]
    return [SavedEvening(record, datetime.fromtimestamp(times[p])) for p in paths if (record := _read(p))]


def between_matches() -> list[SavedEvening]:
    """The evenings that have points and no champion, and that no unfinished match leads back to."""
    saved = {save.match_id for save in save_folder.recent_lan_matches() if not save.result}
    return [
        each
        for each in latest(save_folder.RECENT)
        if (evening := each.record.evening).outcomes
        and not evening.is_over(each.record.settings.matches)
        and each.record.unfinished not in saved
    ]


def delete(record: EveningRecord) -> None:
    path = _path(record.evening.id, record.keeper)
    try:
        delete_file(path)
    except OSError as error:
        raise FileError(path, error) from None


class EveningRecorder:
    """Keeps one table's record current. The disk thread writes it, and tries again on a full disk."""

    def __init__(self) -> None:
        self._record: EveningRecord | None = None

    def follow(
        self, table: TableState, keeper: str, code: str | None, addresses: tuple[StoredAddress, ...]
    ) -> None:
        assert table.game
        same = self._record and self._record.evening.id == table.evening.id
        if earlier := self._record if same else load(table.evening.id, keeper):
            # Players who are not back yet may be where they were.
            addresses = tuple(dict.fromkeys((*addresses, *earlier.addresses)))[:MAX_ADDRESSES]
        if owes_save(table, keeper):
            return  # the file keeps what we hold of a restored evening until the table has been offered it
        if earlier and not same and earlier.evening.started > table.evening.started:
            # We came too late for the table to take it, so it becomes an evening of its own.
            _write_soon(replace(earlier, evening=replace(earlier.evening, id=digest(earlier.evening))))
        unfinished = table.match_id if table.playing or table.saved_log else None
        lobby = table.settings, table.game.name, dict(table.options), table.seats
        record = EveningRecord(1, keeper, code, table.evening, *lobby, unfinished, addresses)
        if record != self._record:
            self._record = record
            _write_soon(record)

    def close(self) -> None:
        """Write the record now. That of a table at which nothing was played is of no more use."""
        disk_thread.run_round()
        if self._record and not self._record.evening.started:
            with contextlib.suppress(FileError):
                delete(self._record)


def _path(evening: str, keeper: str) -> Path:
    return folder() / f"{digest((evening, keeper))}.json"


def _read(path: Path) -> EveningRecord | None:
    with contextlib.suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=EveningRecord)
    return None


def _write_soon(record: EveningRecord) -> None:
    path = _path(record.evening.id, record.keeper)
    disk_thread.schedule(path, partial(_try_to_write, path, record))
    disk_thread.wake()


def _try_to_write(path: Path, record: EveningRecord) -> bool:
    try:
        write_atomically(path, msgspec.json.encode(record))
    except OSError:
        return False
    return True
