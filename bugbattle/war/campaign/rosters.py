"""The races that a mission's author can use, and putting one of them into the mission."""

from msgspec.structs import replace

from bugbattle.engine.content.validation import fold
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.model.maps import PlacedBug, Point
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.races import RACES, Race


def races_on_offer(mission: MissionMap) -> list[Race]:
    """One for each name: a player's file, or else the mission's own, or else a shipped one."""
    shipped = {fold(race.name): race for race in RACES.shipped.values()}
    own = (race for race in RACES.playable().values() if race not in shipped.values())
    renamed = (replace(race, name=f"{race.name} 2") if fold(race.name) in shipped else race for race in own)
    return list((shipped | {fold(race.name): race for race in (*mission.races, *renamed)}).values())


def with_race(mission: MissionMap, race: Race) -> MissionMap:
    """It takes the place of a race with the same name."""
    if old := mission.race_called(race.name):
        return replace(mission, races=tuple(race if each is old else each for each in mission.races))
    return replace(mission, races=(*mission.races, race))


def add_bug(mission: MissionMap, race: Race, kind: str, seat: int, at: Point) -> Edit:
    return edits.add(with_race(mission, race), [PlacedBug(kind, seat, at, race.name)])
