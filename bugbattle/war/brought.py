"""The map, mission and races that a battle's setup holds and that the game does not ship."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.content.library import Brought, ContentLibrary
from bugbattle.engine.content.writer import json_text
from bugbattle.war.campaign.library import MISSIONS, listed_for
from bugbattle.war.campaign.setups import mission_of
from bugbattle.war.library import MAPS
from bugbattle.war.model.races import RACES
from bugbattle.war.model.state import Setup


def brought(setup: Setup) -> list[Brought]:
    if setup.story:
        return [] if listed_for(setup) else [_file(MISSIONS, setup.map.name, lambda: mission_of(setup))]
    unshipped = (race for race in setup.races if race not in RACES.shipped.values())
    races = [_file(RACES, race.name, partial(replace, race)) for race in unshipped]
    # A battle has only as many starts as seats.
    is_shipped = any(replace(map_, starts=setup.map.starts) == setup.map for map_ in MAPS.shipped.values())
    return races if is_shipped else [_file(MAPS, setup.map.name, lambda: setup.map), *races]


def _file(library: ContentLibrary[Any], title: str, held: Callable[[], Struct]) -> Brought:
    return Brought(library, title, lambda: json_text(held(), ascii_only=True).encode())
