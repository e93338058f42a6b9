"""Writing a match to a save, and opening one. docs/saves.md describes them.

A save is only ever appended to. An entry is written before it is shown, so a kill loses nothing that anyone
saw; at worst it tears the last record, which a reader leaves out.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from msgspec import Struct

from bugbattle.engine.codec import pack, typed
from bugbattle.engine.errors import Mistake, Refused
from bugbattle.engine.game import Game, Result
from bugbattle.engine.match import Bookmark, Entry, Match
from bugbattle.engine.saves import file_format
from bugbattle.engine.saves.file_format import (
    FORMAT,
    NEEDS_NEWER,
    SIGNATURE,
    Header,
    Played,
    Seated,
    Snapshot,
    Undone,
)
from bugbattle.engine.saves.file_format import Player as Player

SNAPSHOT_EVERY = 100


class Summary(Struct, frozen=True):
    """What a save says of itself, without being played through."""

    path: Path
    game: str
    seed: int
    players: tuple[Player, ...]
    keeper: str | None
    written: datetime
    entries: int
    result: Result | None
    damage: str | None


class Save(Struct):
    """A save as it was read."""

    path: Path
    match: Match
    players: tuple[Player, ...]
    hashes: list[str]  # after each entry
    header: Header
    whole: bytes  # the file, up to any damage
    damage: str | None  # why the end of the file was left out, if it was

    @property
    def keeper(self) -> str | None:
        return self.header.keeper

    @property
    def replayable(self) -> bool:
        """Whether its log alone leads to its position. After a change of rules, it may take a snapshot."""
        return not self.match.origin.entries


class Recorder:
    """Appends to one save. A failed write raises OSError and leaves every earlier record whole."""

    def __init__(
        self, path: Path, match: Match, players: tuple[Player, ...], hashes: Sequence[str], written: bytes
    ) -> None:
        self.path = path
        self.match = match
        self._players = players
        self._hashes = list(hashes)  # of the entries that the file holds
        self._written = bytearray(written)
        self._snapshot_due = False

    @classmethod
    def create(
        cls,
        path: Path,
        match: Match,
        players: tuple[Player, ...],
        keeper: str | None = None,
        rules_version: int | None = None,
    ) -> Self:
        """A new save, with no entries yet."""
        check_unused(path)
        game, recorder = match.game, cls(path, match, players, (), SIGNATURE)
        version = game.rules_version if rules_version is None else rules_version
        recorder._write(Header(FORMAT, game.name, version, match.seed, players, match.setup, keeper))
        return recorder

    @classmethod
    def resume(cls, save: Save) -> Self:
        """Go on in the same file; or, if its end is damaged, in a copy of what could be used."""
        path = unused_beside(save.path) if save.damage else save.path
        recorder = cls(path, save.match, save.players, save.hashes, save.whole)
        if save.damage:
            recorder.undone()
        return recorder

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

    def is_for(self, match: Match) -> bool:
        return (match.seed, match.setup) == (self.match.seed, self.match.setup)

    def catch_up(self, match: Match, hashes: Sequence[str]) -> None:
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

    def _play(self, entry: Entry, hash_: str) -> None:
        latest = len(self._hashes) + 1 == len(self.match.log)
        self._write(Played(entry.seat, entry.action, hash_, self.match.result if latest else None))
        self._hashes.append(hash_)
        self._snapshot_due = True

    def _keep(self, entries: int) -> None:
        self._write(Undone(entries))
        del self._hashes[entries:]
        self._snapshot_due = True

    def _snapshot(self) -> None:
        self._write(Snapshot(self.match.game.rules_version, self.match.state))
        self._snapshot_due = False

    def _write(self, record: Header | file_format.Record) -> None:
        data = file_format.encode(record)
        as_we_left_it = _size(self.path) == len(self._written)
        if not as_we_left_it:  # it is new or gone, or a second copy of the game has gone on in it
            self.path = unused_beside(self.path)
        with self.path.open("ab") as file:
            file.write(data if as_we_left_it else self._written + data)
        self._written += data


def check_unused(path: Path) -> None:
    """Make sure that a new save can go to `path` without replacing anything."""
    try:
        if path.is_file() and _size(path):
            raise Mistake(f"{path} exists already, and a save is never overwritten: name another file")
        path.open("ab").close()
    except OSError as error:
        raise Mistake(f"cannot save to {path}: {error.strerror}") from None


def unused_beside(path: Path) -> Path:
    """`path`, or the first free name like it: match-2.save, match-3.save."""
    free, number = path, 1
    while _size(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def branch(save: Save, match: Match, path: Path) -> None:
    """Write a new save, to be played at one screen, of `match`: the saved one at an earlier entry."""
    players = tuple(Player(player.name, player.bot) for player in save.players)
    recorder = Recorder.create(path, match, players, rules_version=save.header.rules_version)
    recorder.catch_up(match, save.hashes[: len(match.log)])
    recorder.close()


def load(path: Path, games: Mapping[str, Game]) -> Save:
    """Open a save up to its last whole entry, checking every hash on the way."""
    with _reading(path):
        contents = file_format.read(path)
        game, damage = _game_of(contents, games), contents.damage
        match = Match(game, game.read_setup(contents.header.setup), contents.header.seed)
        if len(contents.players) != match.rules.seats:
            raise Mistake(f"it names {len(contents.players)} players for {match.rules.seats} seats")
        if fault := _replay(match, contents.played):
            if contents.header.rules_version == game.rules_version:
                raise Mistake(fault)
            if _replay_from_snapshot(match, contents):
                damage = "the rules have been corrected since its last moves were made"
    if damage:
        damage = f"{path}: {damage}; it opens up to its last whole entry, number {len(match.log)}"
    hashes = [record.hash for record in contents.played[: len(match.log)]]
    return Save(path, match, contents.players, hashes, contents.header, contents.whole, damage)


def peek(path: Path, games: Mapping[str, Game]) -> Summary:
    with _reading(path):
        contents = file_format.read(path)
        _game_of(contents, games)
        written = datetime.fromtimestamp(path.stat().st_mtime)
        header, players, played = contents.header, contents.players, contents.played
        result = played[-1].result if played else None
        if result and result.winner not in (None, *range(len(players))):
            raise Mistake("its winner is none of its players")
    return Summary(
        path, header.game, header.seed, players, header.keeper, written, len(played), result, contents.damage
    )


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    except Mistake as error:
        raise Mistake(f"{path}: {error}") from None
    except Exception as error:  # the rules trust a setup and a state, which a file can get wrong in any way
        raise Mistake(f"{path}: the match in it cannot be played ({type(error).__name__}: {error})") from None


def _game_of(contents: file_format.Contents, games: Mapping[str, Game]) -> Game:
    game = games.get(contents.header.game)
    versions = [contents.header.rules_version, *(each.rules_version for each in contents.snapshots.values())]
    if game is None or max(versions) > game.rules_version:
        raise Mistake(f"it {NEEDS_NEWER}")
    return game


def _replay(match: Match, played: list[Played]) -> str | None:
    """Play the entries that the match lacks, until one goes wrong. Returns how."""
    for index, record in enumerate(played[len(match.log) :], len(match.log)):
        try:
            match.play(record.seat, typed(record.action, match.game.action_type))
        except Refused as refusal:
            return f"entry {index} breaks the rules: {refusal}"
        if match.hash != record.hash:
            match.rewind(index)
            return f"entry {index} does not lead to the position that was saved"
    return None


def _replay_from_snapshot(match: Match, contents: file_format.Contents) -> str | None:
    """For a log that corrected rules play differently: take the last position saved, if that is further."""
    at, game = max(contents.snapshots, default=0), match.game
    if at > len(match.log):
        match.log = [
            Entry(entry.seat, typed(entry.action, game.action_type)) for entry in contents.played[:at]
        ]
        match.origin = Bookmark(at, pack(contents.snapshots[at].state))
        match.go_back(match.origin)
    return _replay(match, contents.played)
