"""The maps and races that a battle can be set up from."""

import functools
from pathlib import Path

from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import asset, home
from bugbattle.war import problems
from bugbattle.war.maps import Map, read_map
from bugbattle.war.races import Race, read_race

MINE = "my/"  # before the name of a player's map, which may be a shipped one's too


@functools.cache
def races() -> dict[str, Race]:
    return {path.stem: read_race(path) for path in sorted(asset("races").glob("*.json"))}


@functools.cache
def shipped_maps() -> dict[str, Map]:
    return {path.stem: read_map(path) for path in sorted(asset("maps").glob("*.json"))}


def maps_for(seats: int) -> list[Map]:
    """The shipped maps that hold this many players with the fewest starts to spare."""
    roomy = [map_ for map_ in shipped_maps().values() if len(map_.starts) >= seats]
    snug = min(len(map_.starts) for map_ in roomy)
    return [map_ for map_ in roomy if len(map_.starts) == snug]


def maps_folder() -> Path:
    """Where the player's own maps are kept. It may not exist yet."""
    return home() / "maps"


def player_files() -> list[Path]:
    return sorted(maps_folder().glob("*.json"))


def playable_maps() -> dict[str, Map]:
    """The shipped maps, then those of the player's that have no errors."""
    own = {f"{MINE}{path.stem}": _if_playable(path) for path in player_files()}
    return shipped_maps() | {name: map_ for name, map_ in own.items() if map_}


def _if_playable(path: Path) -> Map | None:
    try:
        status = path.stat()
        return _checked(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return None


@functools.lru_cache(maxsize=256)
def _checked(path: Path, *version: int) -> Map | None:
    """The setup screen asks every frame, so each version of a file is read once."""
    try:
        return _playable(path)
    except Mistake:
        return None


def map_file(name: str) -> Path:
    """The file of a shipped map or one of the player's, by its name; or the file that is named."""
    if name in shipped_maps():
        return asset("maps", f"{name}.json")
    own = (path for path in player_files() if path.stem == name.removeprefix(MINE))
    path = next(own, Path(name))
    if not path.suffix and not path.exists():
        raise Mistake(f"there is no map called {name!r}: give a file, or one of {', '.join(playable_maps())}")
    return path


def find_map(name: str) -> Map:
    """A map that has no errors."""
    return shipped_maps().get(name) or _playable(map_file(name))


def _playable(path: Path) -> Map:
    map_ = read_map(path)
    if errors := problems.errors(map_):
        raise Mistake(f"{path}: {errors[0]}")
    return map_
