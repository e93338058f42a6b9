"""The map, mission and races that a battle's setup holds and that the game does not ship."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.content.library import Brought, ContentLibrary
from bugbattle.engine.content.writer import json_text
from bugbattle.war.campaign.library import MISSIONS
from bugbattle.war.campaign.setups import mission_of
from bugbattle.war.library import MAPS
from bugbattle.war.model.races import RACES
from bugbattle.war.model.state import Setup


def brought(setup: Setup) -> list[Brought]:
    if setup.story:
        return (
            [] if setup.story.id in MISSIONS.shipped else [_file(MISSIONS, mission_of(setup), setup.map.name)]
        )
    races = [_file(RACES, race, race.name) for race in setup.races if race not in RACES.shipped.values()]
    # A battle has only as many starts as seats.
    is_shipped = any(replace(map_, starts=setup.map.starts) == setup.map for map_ in MAPS.shipped.values())
    return races if is_shipped else [_file(MAPS, setup.map, setup.map.name), *races]


def _file(library: ContentLibrary[Any], held: Struct, title: str) -> Brought:
    return Brought(library, title, lambda: json_text(held, ascii_only=True).encode())
