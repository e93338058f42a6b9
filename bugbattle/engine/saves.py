"""Saves: a signature, then checksummed records that are only ever appended.

An entry is written before it is shown, so a kill loses nothing that anyone saw; at worst it tears the last
record, which a reader leaves out. docs/formats.md gives the layout.
"""

import contextlib
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from bugbattle.engine.codec import pack, typed, unpack
from bugbattle.engine.errors import Mistake
from bugbattle.engine.game import Game
from bugbattle.engine.match import Entry, Match

FORMAT = 1
SIGNATURE = b"BUGBATTLE SAVE\n"
SNAPSHOT_EVERY = 100

_PREFIX = struct.Struct(">II")  # a record's length and CRC-32


class Player(Struct, frozen=True):
    name: str
    bot: str | None = None  # its level; a person has none
    peer: str | None = None  # at a LAN table, the hash of the token with which a person gets the seat back


class _Versioned(Struct):
    format: int


class _Header(_Versioned):
    game: str
    rules_version: int
    seed: int
    players: tuple[Player, ...]
    setup: Any
    keeper: str | None = None  # at a LAN table, the peer that wrote this save


class _Played(Struct, tag="played", array_like=True):
    seat: int
    action: Any
    hash: str


class _Snapshot(Struct, tag="snapshot", array_like=True):
    rules_version: int
    state: Any


class _Undone(Struct, tag="undone", array_like=True):
    entries: int  # how many are left


class _Seated(Struct, tag="seated", array_like=True):
    players: tuple[Player, ...]


_Record = _Played | _Snapshot | _Undone | _Seated


class Summary(Struct, frozen=True):
    """What a save says of itself, without being played through."""

    path: Path
    game: str
    seed: int
    players: tuple[Player, ...]
    keeper: str | None
    written: datetime


class Save(Struct):
    """A save as it was read."""

    path: Path
    match: Match
    players: tuple[Player, ...]
    damage: str | None  # why the end of the file was left out, if it was
    whole_bytes: int
    hashes: list[str]  # after each entry
    keeper: str | None
    replayable: bool  # made under today's rules, so its log alone leads to its position


class Recorder:
    """Appends to one save. A failed write raises OSError and leaves every earlier record whole."""

    def __init__(
        self, path: Path, match: Match, players: tuple[Player, ...], hashes: Sequence[str] = ()
    ) -> None:
        self.path = path
        self.match = match
        self._players = players
        self._hashes = list(hashes)  # of the entries that the file holds
        self._file = path.open("ab", buffering=0)

    @classmethod
    def create(cls, path: Path, match: Match, players: tuple[Player, ...], keeper: str | None = None) -> Self:
        """A new save, with no entries yet."""
        check_unused(path)
        recorder, game = cls(path, match, players), match.game
        recorder._file.write(SIGNATURE)
        recorder._write(
            _Header(FORMAT, game.name, game.rules_version, match.seed, players, match.setup, keeper)
        )
        return recorder

    @classmethod
    def resume(cls, save: Save) -> Self:
        """Go on in the same file; or, if its end is damaged, in a copy of its whole records."""
        path = save.path
        if save.damage:
            path = unused_beside(path)
            path.write_bytes(save.path.read_bytes()[: save.whole_bytes])
        recorder = cls(path, save.match, save.players, save.hashes)
        recorder._snapshot()  # what follows is played under today's rules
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
            self._write(_Seated(players))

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
        with self._file:
            self._snapshot()

    def _play(self, entry: Entry, hash_: str) -> None:
        self._write(_Played(entry.seat, entry.action, hash_))
        self._hashes.append(hash_)

    def _keep(self, entries: int) -> None:
        self._write(_Undone(entries))
        del self._hashes[entries:]

    def _snapshot(self) -> None:
        self._write(_Snapshot(self.match.game.rules_version, self.match.state))

    def _write(self, record: object) -> None:
        body = pack(record)
        self._file.write(_PREFIX.pack(len(body), zlib.crc32(body)) + body)


def check_unused(path: Path) -> None:
    """Make sure that a new save can go to `path` without replacing anything."""
    try:
        if path.is_file() and path.stat().st_size:
            raise Mistake(f"{path} exists already, and a save is never overwritten: name another file")
        path.open("ab").close()
    except OSError as error:
        raise Mistake(f"cannot save to {path}: {error.strerror}") from None


def unused_beside(path: Path) -> Path:
    """`path`, or the first free name like it: match-2.save, match-3.save."""
    free, number = path, 1
    while free.exists() and free.stat().st_size:
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def load(path: Path, games: Mapping[str, Game]) -> Save:
    """Open a save up to its last whole entry, checking every hash on the way."""
    with _reading(path):
        bodies, damage = _split(path.read_bytes())
        header = _header(bodies[0])
        game = games.get(header.game)
        if game is None or header.rules_version > game.rules_version:
            raise Mistake("it needs a newer version of the game")
        match = Match(game, typed(header.setup, game.setup_type), header.seed)
        records: list[_Record] = [unpack(body, _Record) for body in bodies[1:]]
        hashes = _replay(match, header, records)
    if damage:
        damage = f"{path}: {damage}; it opens up to its last whole entry, after {len(match.log)} entries"
    whole_bytes = len(SIGNATURE) + sum(_PREFIX.size + len(body) for body in bodies)
    players = [header.players, *(record.players for record in records if isinstance(record, _Seated))][-1]
    replayable = header.rules_version == game.rules_version
    return Save(path, match, players, damage, whole_bytes, hashes, header.keeper, replayable)


def peek(path: Path) -> Summary:
    with _reading(path):
        header = _header(_split(path.read_bytes())[0][0])
        written = datetime.fromtimestamp(path.stat().st_mtime)
    return Summary(path, header.game, header.seed, header.players, header.keeper, written)


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    except Mistake as error:
        raise Mistake(f"{path}: {error}") from None


def _header(body: bytes) -> _Header:
    if (version := unpack(body, _Versioned).format) > FORMAT:
        raise Mistake(f"it has format {version} and needs a newer version of the game")
    header: _Header = unpack(body, _Header)
    return header


def _split(data: bytes) -> tuple[list[bytes], str | None]:
    """The whole records, and what is wrong with the rest."""
    if not data.startswith(SIGNATURE):
        raise Mistake("this is not a Bug Battle save" if data else "the file is empty")
    bodies, at, damage = [], len(SIGNATURE), None
    while at < len(data) and not damage:
        length, checksum = _PREFIX.unpack(data[at : at + _PREFIX.size].ljust(_PREFIX.size, b"\xff"))
        body = data[at + _PREFIX.size : at + _PREFIX.size + length]
        if len(body) < length:
            damage = f"the save is cut short at byte {at}"
        elif not body or zlib.crc32(body) != checksum:
            damage = f"the save is damaged at byte {at}"
        else:
            bodies.append(body)
            at += _PREFIX.size + length
    if not bodies:
        raise Mistake(damage or "the save is cut short")
    return bodies, damage


def _replay(match: Match, header: _Header, records: list[_Record]) -> list[str]:
    """Play the records into the match. Returns the saved hash of each entry."""
    game = match.game
    played: list[_Played] = []
    snapshots: list[tuple[int, _Snapshot]] = []
    for record in records:
        match record:
            case _Played():
                played.append(record)
            case _Snapshot(rules_version) if rules_version > game.rules_version:
                raise Mistake("it needs a newer version of the game")
            case _Snapshot():
                snapshots.append((len(played), record))
            case _Undone(left):
                del played[left:]
                snapshots = [(at, snapshot) for at, snapshot in snapshots if at <= left]
    entries = [Entry(record.seat, typed(record.action, game.action_type)) for record in played]
    same_rules = header.rules_version == game.rules_version
    if not same_rules and snapshots:  # corrected rules may replay the old log differently
        at, snapshot = snapshots[-1]
        match.log, match.state = entries[:at], typed(snapshot.state, game.state_type)
    for index in range(len(match.log), len(played)):
        if reason := match.refusal(entries[index].seat, entries[index].action):
            raise Mistake(f"entry {index} breaks the rules: {reason}")
        match.play(entries[index].seat, entries[index].action)
        if same_rules and match.hash != played[index].hash:
            raise Mistake(f"entry {index} does not lead to the position that was saved")
    return [record.hash for record in played]
