"""The races that a mission's author can use, and putting one of them into the mission."""

from msgspec.structs import replace

from bugbattle.engine.content.validation import fold
from bugbattle.engine.letters import numbered
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.model.maps import PlacedBug, Point
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.races import MAX_NAME, RACES, Race


def races_on_offer(mission: MissionMap) -> list[Race]:
    """The shipped races as the mission has them, its others, and the player's. No two share a name."""
    offered = {fold(race.name): race for race in (*RACES.shipped.values(), *mission.races)}
    for race in (race for race in RACES.playable().values() if race not in RACES.shipped.values()):
        renamed = (replace(race, name=name) for name in numbered(race.name, MAX_NAME))
        race = next(each for each in renamed if offered.get(fold(each.name), each) == each)
        offered[fold(race.name)] = race
    return list(offered.values())


def with_race(mission: MissionMap, race: Race) -> MissionMap:
    return mission if mission.race_called(race.name) else replace(mission, races=(*mission.races, race))


def add_bug(mission: MissionMap, race: Race, kind: str, seat: int, at: Point) -> Edit:
    return edits.add(with_race(mission, race), [PlacedBug(kind, seat, at, race.name)])
