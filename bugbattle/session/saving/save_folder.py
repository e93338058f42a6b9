"""The folder in which matches are autosaved. Only the player removes anything from it."""

import contextlib
import itertools
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.codec import digest
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import home
from bugbattle.games import GAMES

CROWDED = 200  # saves, from which on the player is reminded of them now and then
_REMIND_EVERY = 25
RECENT = 20  # saves that are searched for a LAN match, and offered to go on with
_BRANCH = re.compile(r".*-branch(-\d+)?")


def folder() -> Path:
    return home() / "saves"


def lan_folder() -> Path:
    """Where LAN matches are kept for as long as they are unfinished."""
    return folder() / "lan"


def holds(path: Path) -> bool:
    return folder().resolve() in path.resolve().parents


def new_path(game: str) -> Path:
    path = folder() / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}.save"
    try:
        return saves.unused_beside(path)
    except OSError:
        return path  # writing to it fails too, and then the player is told


def lan_path(game: str, match_id: str, keeper: str) -> Path:
    return lan_folder() / f"{game}-{digest((keeper, match_id))[:8]}.save"


def branch_path(path: Path) -> Path:
    """Where to keep one side of a match that went two ways."""
    return path.with_stem(f"{path.stem}-branch")


def is_branch(path: Path) -> bool:
    return bool(_BRANCH.fullmatch(path.stem))


def files() -> dict[Path, int]:
    """Each save with its size, the last played first. Those that were not played here follow, by date.

    Files that were played elsewhere on this computer, as with `--save`, are included.
    """
    found, order = [], _order_of_play()
    elsewhere = (path for path in map(Path, order) if path.is_absolute())
    for path in (*_listed(folder()), *_listed(lan_folder()), *elsewhere):
        with contextlib.suppress(OSError, ValueError):
            status = path.stat()
            if status.st_size or saves.is_behind(path):  # a full disk leaves empty files
                rank = order.get(str(path), order.get(path.name, -1))
                found.append((rank, status.st_mtime_ns, path, status.st_size))
    return {path: size for _, _, path, size in sorted(found, reverse=True)}


def recent_lan_matches() -> list[saves.Summary]:
    """The last few, finished or not, and the last few that are unfinished."""
    paths = list(files())
    unfinished = [path for path in paths[RECENT:] if path.parent == lan_folder()]
    described = map(describe, paths[:RECENT] + unfinished[:RECENT])
    return [save for save in described if isinstance(save, saves.Summary) and save.keeper]


def find(match_id: str, keeper: str) -> saves.Save | None:
    """This player's longest save of a LAN match, apart from its branches."""
    own = (save for save in recent_lan_matches() if (save.match_id, save.keeper) == (match_id, keeper))
    for summary in sorted(own, key=lambda save: (-save.entries, bool(save.damage))):
        with contextlib.suppress(FileError):
            if not is_branch(summary.path):
                return saves.load(summary.path, GAMES)
    return None


def _listed(place: Path) -> list[Path]:
    try:
        return list(place.glob("*.save"))
    except OSError:
        return []


def note_played(path: Path) -> None:
    """Put a save first in the order of play, which does not depend on the clock."""
    # The line break comes first, so that it also ends a line that a full disk cut short.
    order, line = _order_file(), b"\n" + os.fsencode(path.name if holds(path) else path.resolve())

    def append() -> bool:
        try:
            order.parent.mkdir(parents=True, exist_ok=True)
            with order.open("ab") as file:  # appending is safe for two copies of the game at once
                file.write(line)
        except OSError:
            return False
        disk_thread.sync_soon(order)
        return True

    if append():
        disk_thread.cancel(note_played)  # an earlier note must not land after this one
    else:
        disk_thread.schedule(note_played, append)


def _order_file() -> Path:
    return folder() / "order.txt"


def _order_of_play() -> dict[str, int]:
    try:
        lines = _order_file().read_bytes().splitlines()
    except OSError:
        return {}
    encoding = sys.getfilesystemencoding()  # on Windows, os.fsdecode would raise for a damaged line
    return {line.decode(encoding, "surrogateescape"): number for number, line in enumerate(lines)}


def describe(path: Path, *, briefly: bool = False) -> saves.Summary | FileError:
    """`briefly` leaves out what only its game can tell, since a game is slow to load."""
    try:
        return saves.peek(path, None if briefly else GAMES)
    except FileError as error:
        return error


def to_continue(
    *games: str, wanted: Callable[[saves.Summary], bool] = lambda _: True, briefly: bool = False
) -> saves.Summary | None:
    """The `wanted` match of these games that was played last, unless it is over."""
    ours = (path for path in files() if path.name.partition("-")[0] in games and not is_branch(path))
    recent = (describe(path, briefly=briefly) for path in itertools.islice(ours, RECENT))
    last = next((save for save in recent if not isinstance(save, saves.Summary) or wanted(save)), None)
    return last if isinstance(last, saves.Summary) and not last.result else None


def finished() -> list[Path]:
    """Only those in the folder: a file that the player named is never cleared out with others."""
    described = map(describe, filter(holds, files()))
    return [save.path for save in described if isinstance(save, saves.Summary) and save.result]


def delete(path: Path) -> None:
    try:
        saves.delete(path)
    except OSError as error:
        raise FileError(path, error) from None


def reminder() -> Text | None:
    count = len(files())
    if count < CROWDED or count % _REMIND_EVERY:
        return None
    return msg(
        "You have {count} saved matches. You can clear out old ones under Matches, in the main menu.",
        count=count,
    )
