"""The maps and races that a battle can be set up from."""

import functools
from pathlib import Path

from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import asset
from bugbattle.war import problems
from bugbattle.war.maps import Map, read_map
from bugbattle.war.races import Race, read_race


@functools.cache
def races() -> dict[str, Race]:
    return {path.stem: read_race(path) for path in sorted(asset("races").glob("*.json"))}


@functools.cache
def shipped_maps() -> dict[str, Map]:
    return {path.stem: read_map(path) for path in sorted(asset("maps").glob("*.json"))}


def find_map(name: str) -> Map:
    """A shipped map by its name, or a playable one from a file."""
    if name in shipped_maps():
        return shipped_maps()[name]
    path = Path(name)
    if not path.suffix and not path.exists():
        raise Mistake(f"there is no map called {name!r}: give a file, or one of {', '.join(shipped_maps())}")
    map_ = read_map(path)
    if errors := problems.errors(map_):
        raise Mistake(f"{path}: {errors[0]}")
    return map_
