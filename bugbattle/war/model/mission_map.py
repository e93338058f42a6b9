"""Missions as their files hold them: a map, with sides, bugs and goals. See docs/makers/missions.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from bugbattle.engine.content.reader import read_json
from bugbattle.engine.content.validation import fold
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Message, msg
from bugbattle.war.model import missions
from bugbattle.war.model.maps import FileStruct, Map, PlacedBug, Zone
from bugbattle.war.model.missions import Goal, Lines, Nickname, Throws, Trigger
from bugbattle.war.model.races import MAX_RACES, RACES, Kind, Name, Race, tidied

FORMAT = 1
MAX_BUGS = 200
MAX_ZONES = 100
MAX_MEDALS = 3
MAX_RECORDING = 400_000  # letters, for some 4,000 actions
USUAL_BOT = "normal"


class Role(FileStruct, frozen=True):
    """Who plays a seat, and with what."""

    bot: Nickname = ""  # its level; empty for a person
    name: Nickname = ""
    team: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0
    # Those that it may muster; none for any. Its bases sell the first, unless it musters another.
    races: Annotated[tuple[Name, ...], Meta(max_length=MAX_RACES)] = ()
    musters: bool = False
    artefact: bool = True
    guards: Zone | None = None
    throws: Throws = ()
    extra_coins: Annotated[int, Meta(ge=0, le=95)] = 0
    extra_dice: Annotated[int, Meta(ge=0, le=9)] = 0


class Solution(FileStruct, frozen=True):
    """A battle that the players won."""

    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    fingerprint: Annotated[str, Meta(max_length=32)]  # of the mission as it was then
    actions: Annotated[str, Meta(max_length=MAX_RECORDING)]  # every seat's, as msgpack in base64
    medals: Annotated[tuple[missions.Index, ...], Meta(max_length=MAX_MEDALS)] = ()


class MissionMap(Map, frozen=True):
    noun: ClassVar[str] = "mission"

    sides: Annotated[tuple[Role, ...], Meta(max_length=MAX_SEATS)] = ()
    bugs: Annotated[tuple[PlacedBug, ...], Meta(max_length=MAX_BUGS)] = ()
    zones: Annotated[tuple[Zone, ...], Meta(max_length=MAX_ZONES)] = ()  # goals and triggers hold equal ones
    goals: Annotated[tuple[Goal, ...], Meta(max_length=missions.MAX_GOALS)] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=missions.MAX_TRIGGERS)] = ()
    briefing: Lines = ()
    epilogue: Lines = ()  # after a win
    races: Annotated[tuple[Race, ...], Meta(max_length=MAX_RACES)] = ()
    solutions: Annotated[tuple[Solution, ...], Meta(max_length=MAX_MEDALS + 1)] = ()

    def _exceeded_limit(self) -> Message | None:
        if len(self.bugs) > MAX_BUGS:
            return msg("a mission can have at most {most} bugs", most=MAX_BUGS)
        if len(self.zones) > MAX_ZONES:
            return msg("a mission can have at most {most} zones", most=MAX_ZONES)
        if len(self.races) > MAX_RACES:
            return msg("a mission can have at most {most} races", most=MAX_RACES)
        return super()._exceeded_limit()

    @classmethod
    def on(cls, map_: Map) -> "MissionMap":
        """An ordinary battle on the map, against bots."""
        sides = tuple(replace(usual_role(seat), musters=True) for seat in range(len(map_.starts)))
        return completed(cls(**asdict(map_), sides=sides))

    @property
    def ground(self) -> Map:
        places = tuple(replace(place, coins=0) for place in self.places)
        return replace(Map(*(getattr(self, field) for field in Map.__struct_fields__)), places=places)

    @property
    def players(self) -> list[int]:
        """The seats that are meant for people."""
        return [seat for seat, role in enumerate(self.sides) if not role.bot]

    @property
    def is_puzzle(self) -> bool:
        return bool(self.sides) and all(role.throws for role in self.sides)

    def allied(self, a: int, b: int) -> bool:
        return a == b or (max(a, b) < len(self.sides) and self.sides[a].team == self.sides[b].team != 0)

    @property
    def players_goals(self) -> list[Goal]:
        return [goal for goal in self.goals if any(self.allied(goal.seat, seat) for seat in self.players)]

    @property
    def medals(self) -> list[Goal]:
        return [goal for goal in self.players_goals if goal.bonus]

    def race_called(self, name: str) -> Race | None:
        return next((race for race in self.races if fold(race.name) == fold(name)), None)

    def kind_of(self, bug: PlacedBug) -> tuple[Race, Kind] | None:
        """It is looked for in the race that the bug names, or else in its side's races and then in all."""
        own = self.sides[bug.seat].races if bug.seat < len(self.sides) else ()
        races = [self.race_called(bug.race)] if bug.race else [*map(self.race_called, own), *self.races]
        found = ((race, kind) for race in races if race for kind in race.bugs if kind.name == bug.kind)
        return next(found, None)

    def zones_in_use(self) -> Iterator[Zone]:
        parts = (*(goal.task for goal in self.goals), *(trigger.when for trigger in self.triggers))
        yield from (zone for part in parts if (zone := getattr(part, "zone", None)))
        yield from (role.guards for role in self.sides if role.guards)


def usual_role(seat: int) -> Role:
    return Role(bot=USUAL_BOT if seat else "")


def read_mission(path: Path) -> MissionMap:
    return completed_from(path, read_json(path, MissionMap, FORMAT))


def completed_from(path: Path, mission: MissionMap) -> MissionMap:
    """What is added may take a mission past a limit, and the error must name its file."""
    try:
        return completed(mission)
    except UserError as error:
        raise FileError(path, error.message) from None


def completed(mission: MissionMap) -> MissionMap:
    """The mission with what a file may leave out: sides, the list of zones, and shipped races."""
    sides = (*mission.sides, *map(usual_role, range(len(mission.sides), len(mission.starts))))
    unlisted = (zone for zone in mission.zones_in_use() if zone not in mission.zones)
    mission = replace(
        mission,
        sides=tuple(replace(role, bot=fold(role.bot)) for role in sides),
        bugs=tuple(replace(bug, kind=fold(bug.kind)) for bug in mission.bugs),
        zones=(*mission.zones, *dict.fromkeys(unlisted)),
        races=tuple(map(tidied, mission.races)),
    )
    named = {fold(name) for role in sides for name in role.races} | {fold(bug.race) for bug in mission.bugs}
    unknown = {bug.kind for bug in mission.bugs if not mission.kind_of(bug)}
    wants_all = not mission.races and (not mission.bugs or any(r.musters and not r.races for r in sides))
    missing = (
        race
        for race in RACES.shipped.values()
        if not mission.race_called(race.name)
        and (wants_all or fold(race.name) in named or any(kind.name in unknown for kind in race.bugs))
    )
    return replace(mission, races=(*mission.races, *missing))
