"""Writes a match to its save.

A save is only ever appended to. An entry is written before it is shown, so a kill loses nothing that anyone
saw; at worst it tears the last record, which a reader leaves out.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from bugbattle.engine.errors import UserError, os_cause
from bugbattle.engine.matches.match import AnyMatch, Entry
from bugbattle.engine.messages import msg
from bugbattle.engine.saves import file_format
from bugbattle.engine.saves.file_format import FORMAT, SIGNATURE
from bugbattle.engine.saves.loader import Save
from bugbattle.engine.saves.records import (
    Header,
    Played,
    Player,
    SaveRecord,
    Seated,
    Snapshot,
    StoredResult,
    Undone,
)
from bugbattle.engine.saves.save_file import Listener, SaveFile, size_of

SNAPSHOT_EVERY = 100


class Recorder:
    """Appends to one save. A failed write raises nothing: it is in `file.error` until the file catches up."""

    def __init__(
        self, file: SaveFile, match: AnyMatch, players: tuple[Player, ...], hashes: Sequence[str]
    ) -> None:
        self.file = file
        self.match = match
        self._players = players
        self._hashes = list(hashes)  # of the entries that have been recorded
        self._snapshot_due = False

    @classmethod
    def create(
        cls,
        path: Path,
        match: AnyMatch,
        players: tuple[Player, ...],
        keeper: str | None = None,
        rules_version: int | None = None,
        listener: Listener | None = None,
        code: str | None = None,
        match_id: str | None = None,
    ) -> Self:
        """A new save, with no entries yet. If `path` is taken, it goes beside that."""
        game = match.game
        version = game.rules_version if rules_version is None else rules_version
        header = Header(FORMAT, game.name, version, match.seed, players, match.setup, keeper, code, match_id)
        file = SaveFile(path, listener=listener)
        file.append(SIGNATURE + file_format.encode(header))
        return cls(file, match, players, ())

    @classmethod
    def resume(cls, save: Save, listener: Listener | None = None) -> Self:
        """Go on in the same file; or, if its end is damaged, in a copy of what could be used."""
        if save.damage:
            file = SaveFile(save.path, listener=listener)
            file.append(save.whole)  # a new file goes beside one that has its name
        else:
            file = SaveFile.reopen(save.path, save.whole, listener)
        recorder = cls(file, save.match, save.players, save.hashes)
        if save.damage:
            recorder.undone()
        return recorder

    @property
    def path(self) -> Path:
        return self.file.path

    def played(self) -> None:
        self._play(self.match.log[-1], self.match.hash)
        if len(self.match.log) % SNAPSHOT_EVERY == 0:
            self._snapshot()

    def undone(self) -> None:
        self._keep(len(self.match.log))

    def seated(self, players: tuple[Player, ...]) -> None:
        if players != self._players:
            self._players = players
            self._write(Seated(players))

    def catch_up(self, match: AnyMatch, hashes: Sequence[str]) -> None:
        """Go on with another copy of the match, which may be further along or have gone another way."""
        self.match = match
        pairs = enumerate(zip(self._hashes, hashes, strict=False))
        shared = next((index for index, (ours, theirs) in pairs if ours != theirs), len(hashes))
        if shared < len(self._hashes):
            self._keep(shared)
        for index in range(len(self._hashes), len(hashes)):
            self._play(match.log[index], hashes[index])

    def close(self) -> None:
        # An error in the middle of an action leaves the match an entry ahead, in a state not to be kept.
        if self._snapshot_due and len(self.match.log) == len(self._hashes):
            self._snapshot()

    def _play(self, entry: Entry[Any], hash_: str) -> None:
        latest = len(self._hashes) + 1 == len(self.match.log)
        result = self.match.result if latest else None
        self._write(Played(entry.seat, entry.action, hash_, StoredResult.of(result) if result else None))
        self._hashes.append(hash_)
        self._snapshot_due = True

    def _keep(self, entries: int) -> None:
        self._write(Undone(entries))
        del self._hashes[entries:]
        self._snapshot_due = True

    def _snapshot(self) -> None:
        self._write(Snapshot(self.match.game.rules_version, self.match.state))
        self._snapshot_due = False

    def _write(self, record: SaveRecord) -> None:
        self.file.append(file_format.encode(record))


def check_unused(path: Path) -> None:
    """Make sure that a new save can go to `path` without replacing anything."""
    try:
        if path.is_file() and size_of(path):
            raise UserError(
                msg("{path} exists already, and a save is never overwritten: name another file", path=path)
            )
        path.open("ab").close()
    except OSError as error:
        raise UserError(msg("cannot save to {path}: {cause}", path=path, cause=os_cause(error))) from None


def branch(save: Save, match: AnyMatch, path: Path) -> None:
    """Write a new save, to be played at one screen, of `match`: the saved one at an earlier entry."""
    check_unused(path)
    players = tuple(Player(player.name, player.bot) for player in save.players)
    recorder = Recorder.create(path, match, players, rules_version=save.header.rules_version)
    recorder.catch_up(match, save.hashes[: len(match.log)])
    recorder.close()
    if recorder.file.error:
        raise recorder.file.error
