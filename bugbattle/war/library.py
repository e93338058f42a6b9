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

# A seed picks among these when no map is named. Adding one would change the battle that a seed gives.
DEFAULT_MAPS = (
    "bathroom-sink",
    "desk",
    "four-desks",
    "garden",
    "kitchen-table",
    "picnic",
    "playroom",
    "tea-for-three",
    "two-tables",
    "wall",
)


def races() -> dict[str, Race]:
    """The shipped races, which every battle offers."""
    return RACES.shipped


def shipped_maps() -> dict[str, Map]:
    return MAPS.shipped


def maps_for(seats: int) -> list[Map]:
    """The default maps that hold this many players with the fewest starts to spare."""
    defaults = (shipped_maps()[name] for name in DEFAULT_MAPS)
    big_enough = [map_ for map_ in defaults if len(map_.starts) >= seats]
    fewest = min(len(map_.starts) for map_ in big_enough)
    return [map_ for map_ in big_enough if len(map_.starts) == fewest]
