"""Validates a mission against its setup. The types in `model/missions.py` hold the limits on size."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from bugbattle.engine.messages import Text, joined, msg
from bugbattle.war.model import missions
from bugbattle.war.model.missions import Goal, Mission
from bugbattle.war.model.state import Setup, StartingPosition


class Fault(NamedTuple):
    text: Text
    group: str = ""  # "goals", "triggers" or "sides"; empty if it is about the whole mission
    number: int = 0


def mission_faults(setup: Setup, start: StartingPosition, mission: Mission) -> Iterator[Text]:
    """Each fault, after the entry to look at."""
    for text, group, number in located_faults(setup, start, mission):
        yield joined(": ", [f"{group}[{number}]", text]) if group else text


def located_faults(setup: Setup, start: StartingPosition, mission: Mission) -> Iterator[Fault]:
    seats = range(len(setup.map.starts))
    if mission.sides and len(mission.sides) != len(seats):
        yield Fault(msg("a mission with sides needs one for each of its {seats} seats", seats=len(seats)))
        return
    broken = [
        Fault(text, group, number)
        for group, number, part in _parts(mission)
        for text in _reference_faults(setup, start, mission, part)
    ]
    if broken:  # the other checks follow references
        yield from broken
        return
    for index, goal in enumerate(mission.goals):
        yield from (Fault(text, "goals", index) for text in _goal_faults(setup, mission, goal))
    opened = {
        each.goal
        for trigger in mission.triggers
        for each in trigger.then
        if isinstance(each, missions.OpenGoal)
    }
    for index, goal in enumerate(mission.goals):
        if goal.hidden and index not in opened:
            yield Fault(msg("it is hidden, and no trigger opens it"), "goals", index)
    yield from map(Fault, _side_faults(setup, mission))


def _side_faults(setup: Setup, mission: Mission) -> Iterator[Text]:
    if any(side.guards and side.artefact for side in mission.sides):
        yield msg("wild bugs have no artefact")
    if any(side.guards and side.musters for side in mission.sides):
        yield msg("wild bugs pick no army")
    if any(side.throws for side in mission.sides) and not setup.round_limit:
        yield msg("fixed throws need a round limit")
    teams = setup.alliances.all
    if any(len({bool(mission.side(seat).guards) for seat in team}) > 1 for team in teams):
        yield msg("wild bugs can be in a team only with other wild bugs")
    players = [seat for seat in range(len(setup.map.starts)) if not mission.side(seat).guards]
    if setup.alliances.one_side(players) and not any(goal.wins for goal in mission.goals):
        yield msg("a mission needs a goal to win by, or a side to play against")


def _parts(mission: Mission) -> Iterator[tuple[str, int, Struct]]:
    for index, goal in enumerate(mission.goals):
        yield from (("goals", index, part) for part in (goal, goal.task))
    for index, trigger in enumerate(mission.triggers):
        yield from (("triggers", index, part) for part in (trigger.when, *trigger.then))
    yield from (("sides", index, side) for index, side in enumerate(mission.sides))


def _reference_faults(
    setup: Setup, start: StartingPosition, mission: Mission, part: Struct
) -> Iterator[Text]:
    """Every part of a mission uses the same field names for the same kind of reference."""

    def given(*fields: str) -> list[int]:
        values = (getattr(part, field, ()) for field in fields)
        return [index for value in values for index in (value if isinstance(value, tuple) else [value])]

    if any(index >= len(start.bugs) for index in given("bug", "bugs")):
        yield msg("it names a bug that the starting position does not have")
    if any(index >= len(setup.sites) for index in given("site", "sites")):
        yield msg("it names a site that the map does not have")
    seats = range(len(setup.map.starts))
    missing = {len(setup.sites) - len(seats) + seat for seat in seats if not mission.side(seat).artefact}
    if not missing.isdisjoint(given("site", "sites")):
        yield msg("it names the artefact of a side that has none")
    if any(index >= len(mission.goals) for index in given("goal")):
        yield msg("it names a goal that the mission does not have")
    if any(index not in seats for index in given("seat")):
        yield msg("it names a seat that the battle does not have")
    zone = getattr(part, "zone", None) or getattr(part, "guards", None)
    if zone and not setup.map.holds(zone.x, zone.y, (0, 0)):
        yield msg("its zone is off the table")


def _goal_faults(setup: Setup, mission: Mission, goal: Goal) -> Iterator[Text]:
    """Why a goal could never be met."""
    task, limit = goal.task, min(filter(None, (goal.by_round, setup.round_limit)), default=None)
    if mission.side(goal.seat).guards:
        yield msg("wild bugs have no goals")
    if isinstance(task, missions.Survive | missions.Hold) and limit and task.rounds > limit:
        yield msg("it takes {rounds} rounds, and has only {limit}", rounds=task.rounds, limit=limit)
    if isinstance(task, missions.Hold) and not all(setup.sites[index].is_place for index in task.sites):
        yield msg("only bases can be held")
    if isinstance(task, missions.Seize):
        repeated, available = len(set(task.sites)) < len(task.sites), len(task.sites or setup.map.places)
        if repeated or available < max(task.count, 1):
            yield msg("there are not that many different sites to seize")
