"""The records file: a signature, a line with its format, and the profiles as compressed JSON.

It may be a stranger's, so nothing in it is used before all of it has been checked.
"""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from bugbattle.cards.sums import TABLES
from bugbattle.engine.content.text import MAX_FILE_BYTES
from bugbattle.engine.content.writer import write_bytes
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import figure, msg
from bugbattle.file_kinds import RECORDS_SIGNATURE
from bugbattle.profiles.players import Profile

FORMAT = 1
SUFFIX = ".bugrecords"
MAX_CHILDREN = 500
MAX_FACTS = 2000  # of one child
MAX_ENTRIES = 400_000  # mostly a child's day at a fact
MAX_UNPACKED = 32 * 2**20
MAX_TEXT = 200  # letters in a name or a fact
MAX_COUNT = 10**8  # far enough below the most that a profile holds for play to go on
_DAMAGED = msg("it is damaged or incomplete; save it again, and eject a stick before you pull it out")

Players = dict[str, Profile]


def save(path: Path, players: Mapping[str, Profile]) -> None:
    write_bytes(path, packed(players))


def load(path: Path) -> Players:
    try:
        with path.open("rb") as file:
            return unpacked(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise FileError(path, error) from None
    except UserError as error:
        raise FileError(path, error.message) from None


def packed(players: Mapping[str, Profile]) -> bytes:
    """Raises UserError for records that no other computer would take."""
    text = msgspec.json.encode(players, order="deterministic")
    _check_size(text)
    _check(players)
    return b"%s%d\n%s" % (RECORDS_SIGNATURE, FORMAT, zlib.compress(text))


def unpacked(data: bytes) -> Players:
    if not data.startswith(RECORDS_SIGNATURE):
        raise UserError(msg("this is not a records file; those are saved under Gather in the adults’ corner"))
    if len(data) > MAX_FILE_BYTES:
        raise UserError(msg("the file is larger than {megabytes} MB", megabytes=MAX_FILE_BYTES >> 20))
    version, _, body = data.removeprefix(RECORDS_SIGNATURE).partition(b"\n")
    if not (version.isdigit() and len(version) < 10):
        raise UserError(_DAMAGED)
    if int(version) > FORMAT:
        raise UserError(
            msg("it has format {version} and needs a newer version of the game", version=int(version))
        )
    try:
        text = (stream := zlib.decompressobj()).decompress(body, MAX_UNPACKED + 1)
        _check_size(text)
        if not stream.eof:
            raise UserError(_DAMAGED)
        players = msgspec.json.decode(text, type=Players)
    except (zlib.error, msgspec.DecodeError, UnicodeError, RecursionError):
        raise UserError(_DAMAGED) from None
    _check(players)
    return players


def _check_size(text: bytes) -> None:
    if len(text) > MAX_UNPACKED:
        raise UserError(msg("the records take more than {megabytes} MB", megabytes=MAX_UNPACKED >> 20))
    if text.count(b"{") > MAX_ENTRIES or text.count(b",") > 6 * MAX_ENTRIES:
        raise UserError(msg("the records have more than {count} entries", count=figure(MAX_ENTRIES)))


def _check(players: Mapping[str, Profile]) -> None:
    if len(players) > MAX_CHILDREN:
        raise UserError(msg("the records hold more than {count} children", count=MAX_CHILDREN))
    for name, profile in players.items():
        if not name.strip() or max(map(len, (name, *_texts(profile)))) > MAX_TEXT:
            raise UserError(msg("a name is empty, or has more than {count} letters", count=MAX_TEXT))
        if len(profile.work.keys() | profile.facts.keys()) > MAX_FACTS:
            raise UserError(msg("{name} has more than {count} facts", name=name, count=MAX_FACTS))
        if max(_counts(profile)) > MAX_COUNT or (profile.week and profile.week.table not in TABLES):
            raise UserError(msg("a number of {name} is impossible", name=name))


def _texts(profile: Profile) -> Iterator[str]:
    yield from (profile.level, profile.avatar, profile.color, *profile.former_names, *profile.facts)
    yield from profile.earned
    for fact, days in profile.work.items():
        yield from (fact, *days)


def _counts(profile: Profile) -> Iterator[int]:
    yield from (profile.answered, profile.endless.best_score, profile.endless.best_round)
    for score in profile.scores.values():
        yield from (score.played, score.won)
    for history in profile.facts.values():
        yield from (history.right, history.wrong)
    for days in profile.work.values():
        for work in days.values():
            yield from msgspec.structs.astuple(work)
