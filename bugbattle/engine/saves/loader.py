"""Opens a save, and checks it by playing its log."""

import contextlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from bugbattle.engine.codec import pack
from bugbattle.engine.errors import Refused, UserError
from bugbattle.engine.game import AnyGame
from bugbattle.engine.match import AnyMatch, Bookmark, Entry, Match
from bugbattle.engine.saves import file_format
from bugbattle.engine.saves.file_format import NEEDS_NEWER
from bugbattle.engine.saves.records import (
    Header,
    Played,
    Player,
    StoredResult,
)


class Summary(Struct, frozen=True):
    """What a save says of itself, without being played through."""

    path: Path
    game: str
    seed: int
    players: tuple[Player, ...]
    keeper: str | None
    written: datetime
    entries: int
    result: StoredResult | None
    damage: str | None


class Save(Struct):
    """A save as it was read."""

    path: Path
    match: AnyMatch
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


def load(path: Path, games: Mapping[str, AnyGame]) -> Save:
    """Open a save up to its last whole entry, checking every hash on the way."""
    with _reading(path):
        contents = file_format.read(path)
        game, damage = _game_of(contents, games), contents.damage
        match = Match(game, game.read_setup(contents.header.setup), contents.header.seed)
        if len(contents.players) != match.rules.seats:
            raise UserError(f"it names {len(contents.players)} players for {match.rules.seats} seats")
        if fault := _replay(match, contents.played):
            if contents.header.rules_version == game.rules_version:
                raise UserError(fault)
            if _replay_from_snapshot(match, contents):
                damage = "the rules have been corrected since its last moves were made"
    if damage:
        damage = f"{path}: {damage}; it opens up to its last whole entry, number {len(match.log)}"
    hashes = [record.hash for record in contents.played[: len(match.log)]]
    return Save(path, match, contents.players, hashes, contents.header, contents.whole, damage)


def peek(path: Path, games: Mapping[str, AnyGame]) -> Summary:
    with _reading(path):
        contents = file_format.read(path)
        _game_of(contents, games)
        written = datetime.fromtimestamp(path.stat().st_mtime)
        header, players, played = contents.header, contents.players, contents.played
        result = played[-1].result if played else None
        if result and any(seat not in range(len(players)) for seat in result.winners):
            raise UserError("its winner is none of its players")
    return Summary(
        path, header.game, header.seed, players, header.keeper, written, len(played), result, contents.damage
    )


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    except Exception as error:  # the rules trust a setup and a state, which a file can get wrong in any way
        raise UserError(
            f"{path}: the match in it cannot be played ({type(error).__name__}: {error})"
        ) from None


def _game_of(contents: file_format.Contents, games: Mapping[str, AnyGame]) -> AnyGame:
    game = games.get(contents.header.game)
    versions = [contents.header.rules_version, *(each.rules_version for each in contents.snapshots.values())]
    if game is None or max(versions) > game.rules_version:
        raise UserError(f"it {NEEDS_NEWER}")
    return game


def _replay(match: AnyMatch, played: list[Played]) -> str | None:
    """Play the entries that the match lacks, until one goes wrong. Returns how."""
    for index, record in enumerate(played[len(match.log) :], len(match.log)):
        try:
            match.play(record.seat, match.game.read_action(record.action))
        except Refused as refusal:
            return f"entry {index} breaks the rules: {refusal}"
        if match.hash != record.hash:
            match.rewind(index)
            return f"entry {index} does not lead to the position that was saved"
    return None


def _replay_from_snapshot(match: AnyMatch, contents: file_format.Contents) -> str | None:
    """For a log that corrected rules play differently: take the last position saved, if that is further."""
    at, game = max(contents.snapshots, default=0), match.game
    if at > len(match.log):
        match.log = [Entry(entry.seat, game.read_action(entry.action)) for entry in contents.played[:at]]
        match.origin = Bookmark(at, pack(contents.snapshots[at].state))
        match.go_back(match.origin)
    return _replay(match, contents.played)
