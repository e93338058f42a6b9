"""The maps and races that a battle can be set up from."""

from pathlib import Path

from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import FileError
from bugbattle.war.mapping import map_errors
from bugbattle.war.model.maps import Map, read_map
from bugbattle.war.model.races import RACES, Race


def _read_playable_map(path: Path) -> Map:
    map_ = read_map(path)
    if errors := map_errors.errors(map_):
        raise FileError(path, errors[0])
    return map_


MAPS = ContentLibrary("map", ".json", _read_playable_map, title=lambda map_: map_.name, read_shipped=read_map)


def races() -> dict[str, Race]:
    """The shipped races, which every battle offers."""
    return RACES.shipped


def shipped_maps() -> dict[str, Map]:
    return MAPS.shipped


def maps_for(seats: int) -> list[Map]:
    """The shipped maps that hold this many players with the fewest starts to spare."""
    big_enough = [map_ for map_ in shipped_maps().values() if len(map_.starts) >= seats]
    fewest = min(len(map_.starts) for map_ in big_enough)
    return [map_ for map_ in big_enough if len(map_.starts) == fewest]


def maps_folder() -> Path:
    return MAPS.folder


def player_files() -> list[Path]:
    """The player's maps, unfinished ones too."""
    return sorted(MAPS.folder.glob("*.json"))


def playable_maps() -> dict[str, Map]:
    """The shipped maps, then those of the player's that have no errors."""
    return MAPS.playable()
