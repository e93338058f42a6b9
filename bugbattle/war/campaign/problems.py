"""What is wrong with a mission, for the editor's list and for `check`."""

import functools
import math
from collections.abc import Iterator

from bugbattle.engine.content.validation import advice, shown
from bugbattle.engine.messages import Message, Text, capitalized, content, msg
from bugbattle.war.bots.choose_move import BOTS
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.mapping import map_errors
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.missions.checks import Fault, located_faults
from bugbattle.war.model.maps import Map, Part
from bugbattle.war.model.mission_map import MAX_MEDALS, MissionMap
from bugbattle.war.model.missions import Say
from bugbattle.war.model.races import RACES, art_fault, race_fault
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.setup_checks import setup_fault

MAX_GROUND = 120_000  # vertices times sizes of bug: the ground is worked out for each size, which takes time


def review(mission: MissionMap) -> list[Problem]:
    """The errors, or if there are none, the warnings."""
    return errors(mission) or list(_warnings(mission))


def errors_of(map_: Map) -> list[Problem]:
    """Of a map or of a mission."""
    return errors(map_) if isinstance(map_, MissionMap) else map_errors.faults(map_)


@functools.lru_cache(maxsize=128)
def errors(mission: MissionMap) -> list[Problem]:
    if (
        len({kind.size for race in mission.races for kind in race.bugs}) * max(mission.vertices, 500)
        > MAX_GROUND
    ):
        return [Problem(msg("Its bugs have too many different sizes for a map with so many vertices."))]
    if found := [
        *map_errors.faults(mission.ground),
        *_race_errors(mission),
        *_side_errors(mission),
        *_bug_errors(mission),
    ]:
        return found
    setup = setup_of(mission)
    assert setup.start
    assert setup.mission
    if faults := list(located_faults(setup, setup.start, setup.mission)):
        return list(map(_worded, faults))
    if fault := setup_fault(setup):
        return [Problem(_sentence(fault))]
    rules = WarRules(setup)
    is_over = all(rules.start(seed)[0].battle.ending for seed in range(5))  # bad dice alone can end it too
    return [Problem(msg("The battle is over before its first move. Check the goals."))] if is_over else []


def solution_problems(mission: MissionMap) -> list[Problem]:
    """For a mission without errors. This replays whole battles."""
    faults = (solutions.replay_fault(mission, solution) for solution in solutions.current(mission))
    return [
        Problem(msg("A solution is wrong: {cause}.", cause=fault), error=False) for fault in faults if fault
    ]


def _sentence(text: Text) -> Message:
    return msg("{problem}.", problem=capitalized(text))


def _worded(fault: Fault) -> Problem:
    number, text = fault.number + 1, fault.text
    if fault.group == "goals":
        return Problem(
            msg("Goal {number}: {problem}.", number=number, problem=text), entry=(fault.group, fault.number)
        )
    if fault.group == "triggers":
        return Problem(
            msg("Trigger {number}: {problem}.", number=number, problem=text),
            entry=(fault.group, fault.number),
        )
    return _of_side(fault.number, text) if fault.group else Problem(_sentence(text))


def _of_side(seat: int, text: Text) -> Problem:
    return Problem(msg("Side {number}: {problem}.", number=seat + 1, problem=text), entry=("sides", seat))


def _race_errors(mission: MissionMap) -> Iterator[Problem]:
    for race in mission.races:
        if fault := race_fault(race) or art_fault(race):
            yield Problem(msg("The race {name}: {problem}.", name=shown(race.name), problem=fault))
        elif mission.race_called(race.name) is not race:
            yield Problem(msg("Two races are called {name}.", name=shown(race.name)))


def _side_errors(mission: MissionMap) -> Iterator[Problem]:
    if len(mission.sides) > len(mission.starts):
        yield Problem(msg("Each side needs a start."))
        return
    if mission.sides and not mission.players:
        yield Problem(msg("A person must play at least one side."))
    if not all(mission.allied(seat, mission.players[0]) for seat in mission.players):
        yield Problem(msg("The sides that people play must be in one team."))
    if len(mission.medals) > MAX_MEDALS:
        yield Problem(msg("A mission can have at most {most} medals.", most=MAX_MEDALS))
    for seat in range(len(mission.sides)):
        yield from (_of_side(seat, fault) for fault in _role_faults(mission, seat))


def _role_faults(mission: MissionMap, seat: int) -> Iterator[Text]:
    role = mission.sides[seat]
    if role.bot and role.bot not in BOTS:
        yield msg(
            "there is no bot level {given}; {advice}", given=shown(role.bot), advice=advice(role.bot, BOTS)
        )
    if role.guards and not role.bot:
        yield msg("a person cannot play wild bugs")
    known = [race.name for race in (*mission.races, *RACES.shipped.values())]
    for name in (name for name in role.races if not mission.race_called(name)):
        yield msg(
            "there is no race {given}; {advice}", given=shown(name), advice=advice(name, dict.fromkeys(known))
        )
    has_pieces = role.musters or mission.starts[seat].bases or any(bug.seat == seat for bug in mission.bugs)
    if not has_pieces and not (role.bot and role.artefact):
        yield msg("it has no bug and no base, and picks no army")


def _bug_errors(mission: MissionMap) -> Iterator[Problem]:
    races = (*mission.races, *RACES.shipped.values())
    every = list(dict.fromkeys(kind.name for race in races for kind in race.bugs))
    for part, bug in zip(mission.parts("bugs"), mission.bugs, strict=True):
        if not (found := mission.kind_of(bug)):
            known = [kind.name for kind in race.bugs] if (race := mission.race_called(bug.race)) else every
            text = msg(
                "There is no bug called {name}; {advice}",
                name=shown(bug.kind),
                advice=advice(bug.kind, known),
            )
            yield Problem(text, (part,))
        elif bug.seat >= len(mission.starts):
            yield Problem(
                msg("The {bug} belongs to a side that has no start.", bug=content(bug.kind)), (part,)
            )
        elif not mission.holds(*bug.at, found[1].size):
            yield Problem(msg("The {bug} is not wholly on the table.", bug=content(bug.kind)), (part,))


def _warnings(mission: MissionMap) -> Iterator[Problem]:
    ground = mission.ground
    for part, bug in zip(mission.parts("bugs"), mission.bugs, strict=True):
        zone, found, name = mission.sides[bug.seat].guards, mission.kind_of(bug), content(bug.kind)
        if zone and math.dist(bug.at, (zone.x, zone.y)) > zone.radius:
            yield Problem(
                msg("The wild {bug} is outside the zone that it guards.", bug=name), (part,), error=False
            )
        elif found and terrain_for(ground, found[1].size).stands(*bug.at) is None:
            yield Problem(msg("The {bug} is where no bug can stop.", bug=name), (part,), error=False)
    for number, place in enumerate(mission.places):
        if place.coins and mission.owner(number) is None:
            text = msg("Coins count only on a base that a side starts with.")
            yield Problem(text, (Part("places", number),), error=False)
    for number, trigger in enumerate(mission.triggers):
        if any(isinstance(effect, Say) and not effect.text for effect in trigger.then):
            text = msg("Trigger {number}: its bug has nothing to say.", number=number + 1)
            yield Problem(text, error=False, entry=("triggers", number))
    used = set(mission.zones_in_use())
    for number in (number for number, zone in enumerate(mission.zones) if zone not in used):
        text = msg("No goal, trigger or wild side uses zone {number}.", number=number + 1)
        yield Problem(text, (Part("zones", number),), error=False)
