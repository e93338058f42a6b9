"""Opens a save, and checks it by playing its log."""

import contextlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from bugbattle.engine.codec import pack
from bugbattle.engine.errors import FileError, Refused, UserError
from bugbattle.engine.game import AnyGame
from bugbattle.engine.matches.match import AnyMatch, Bookmark, Entry, Match
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.saves import file_format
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
    damage: Text | None
    match_id: str  # empty unless it was played on the LAN
    mission: str = ""  # its name


class Save(Struct):
    """A save as it was read."""

    path: Path
    match: AnyMatch
    players: tuple[Player, ...]
    hashes: list[str]  # after each entry
    header: Header
    whole: bytes  # the file, up to any damage
    damage: Text | None  # why the end of the file was left out, if it was

    @property
    def keeper(self) -> str | None:
        return self.header.keeper

    @property
    def match_id(self) -> str:
        return self.header.match_id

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
            raise UserError(
                msg(
                    "it names {players} players for {seats} seats",
                    players=len(contents.players),
                    seats=match.rules.seats,
                )
            )
        if fault := _replay(match, contents.played):
            if contents.header.rules_version == game.rules_version:
                raise UserError(fault)
            if _replay_from_snapshot(match, contents):
                damage = msg("the rules have been corrected since its last moves were made")
    if damage:
        damage = msg(
            "{path}: {damage}; it opens up to its last whole entry, number {entries}",
            path=path,
            damage=damage,
            entries=len(match.log),
        )
    hashes = [record.hash for record in contents.played[: len(match.log)]]
    return Save(path, match, contents.players, hashes, contents.header, contents.whole, damage)


def peek(path: Path, games: Mapping[str, AnyGame] | None) -> Summary:
    """With no `games`, it names no mission, and a save that needs newer rules is not refused."""
    with _reading(path):
        contents = file_format.read(path)
        mission = _game_of(contents, games).mission_name(contents.header.setup) if games else ""
        written = datetime.fromtimestamp(path.stat().st_mtime)
        header, players, played = contents.header, contents.players, contents.played
        result = played[-1].result if played else None
        if result and any(seat not in range(len(players)) for seat in result.winners):
            raise UserError(msg("its winner is none of its players"))
    progress, match_id = (len(played), result, contents.damage), header.match_id if header.keeper else ""
    return Summary(
        path, header.game, header.seed, players, header.keeper, written, *progress, match_id, mission
    )


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, error) from None
    except UserError as error:
        raise FileError(path, error.message) from None
    except Exception as error:  # the rules trust a setup and a state, which a file can get wrong in any way
        cause = f"{type(error).__name__}: {error}"
        raise FileError(path, msg("the match in it cannot be played ({cause})", cause=cause)) from None


def _game_of(contents: file_format.Contents, games: Mapping[str, AnyGame]) -> AnyGame:
    game = games.get(contents.header.game)
    versions = [contents.header.rules_version, *(each.rules_version for each in contents.snapshots.values())]
    if game is None or max(versions) > game.rules_version:
        raise UserError(msg("it needs a newer version of the game"))
    return game


def _replay(match: AnyMatch, played: list[Played]) -> Text | None:
    """Play the entries that the match lacks, until one goes wrong. Returns how."""
    for index, record in enumerate(played[len(match.log) :], len(match.log)):
        try:
            match.play(record.seat, match.game.read_action(record.action))
        except Refused as refusal:
            return msg("entry {index} breaks the rules: {message}", index=index, message=refusal.message)
        if match.hash != record.hash:
            match.rewind(index)
            return msg("entry {index} does not lead to the position that was saved", index=index)
    return None


def _replay_from_snapshot(match: AnyMatch, contents: file_format.Contents) -> Text | None:
    """For a log that corrected rules play differently: take the last position saved, if that is further."""
    at, game = max(contents.snapshots, default=0), match.game
    if at > len(match.log):
        match.log = [Entry(entry.seat, game.read_action(entry.action)) for entry in contents.played[:at]]
        match.origin = Bookmark(at, pack(contents.snapshots[at].state))
        match.go_back(match.origin)
    return _replay(match, contents.played)
