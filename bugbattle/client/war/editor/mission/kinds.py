"""The kinds of task, condition and effect that the menus offer, and the values that a new one starts with."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bugbattle.client.war.editor.dialogs.menu import Entry
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.model import missions
from bugbattle.war.model.maps import Group
from bugbattle.war.model.mission_map import MissionMap


class Offer(NamedTuple):
    label: Text
    about: Text = ""


Offers = Mapping[type[Any], Offer]

TASKS: Offers = {
    missions.Reach: Offer(msg_in("goal", "Reach"), msg("Get bugs into a zone.")),
    missions.Escort: Offer(msg_in("goal", "Escort"), msg("Bring one bug safely to a zone.")),
    missions.Defeat: Offer(msg_in("goal", "Defeat"), msg("Beat some enemies, or all.")),
    missions.Seize: Offer(msg_in("goal", "Seize"), msg("Take bases or artefacts.")),
    missions.Hold: Offer(msg_in("goal", "Hold"), msg("Keep bases for some rounds.")),
    missions.Survive: Offer(msg_in("goal", "Survive"), msg("Last for some rounds.")),
    missions.Gather: Offer(msg_in("goal", "Gather"), msg("Save up coins.")),
    missions.Grow: Offer(msg_in("goal", "Grow"), msg("Have many bugs at once.")),
    missions.Guard: Offer(msg_in("goal", "Guard"), msg("Put a guard on a site.")),
    missions.Cling: Offer(msg_in("goal", "Cling"), msg("Stop a bug on a wall.")),
    missions.Engage: Offer(msg_in("goal", "Engage"), msg("Attack with one bug.")),
    missions.Protect: Offer(msg_in("goal", "Protect"), msg("Lose none of some bugs, or of all.")),
    missions.Spare: Offer(msg_in("goal", "Spare"), msg("Let some enemies live, or all.")),
    missions.Avoid: Offer(msg_in("goal", "Avoid"), msg("Never stop in a zone.")),
    missions.Few: Offer(msg_in("goal", "Few bugs"), msg("Never have more than so many.")),
    missions.Quick: Offer(msg_in("goal", "Be quick"), msg("Win within so many rounds.")),
}
CONDITIONS: Offers = {
    missions.RoundBegins: Offer(msg("A round begins")),
    missions.ZoneEntered: Offer(msg("A zone is entered")),
    missions.BugDies: Offer(msg("A bug dies")),
    missions.SiteTaken: Offer(msg("A site is taken")),
    missions.GoalMet: Offer(msg("A goal is met")),
}
EFFECTS: Offers = {
    missions.Arrive: Offer(msg("Bugs arrive"), msg("Until then they are off the table.")),
    missions.Say: Offer(msg("A bug speaks")),
    missions.GiveCoins: Offer(msg("A side gets coins")),
    missions.OpenGoal: Offer(msg("A hidden goal opens")),
    missions.DropGoal: Offer(msg("A goal is dropped")),
}

_NUMBERS = {"count": 3, "rounds": 5, "round": 2, "coins": 5}
_NEEDS = {
    "zone": msg("Draw a zone first, with the Zone tool."),
    "bug": msg("Put down a bug first, from the Bugs tab."),
    "site": msg("Put down a place for a base first."),
    "goal": msg("Add a goal first."),
}


def entries(offers: Offers, commands: EditCommands) -> list[Entry]:
    """A kind that needs something which the mission lacks is refused."""
    values = _first_values(commands)
    return [
        Entry(
            kind,
            label,
            about,
            refusal=next((_NEEDS[f.removesuffix("s")] for f in required(kind) if f not in values), None),
        )
        for kind, (label, about) in offers.items()
    ]


def new(kind: type[Any], commands: EditCommands) -> Any:
    values = _first_values(commands, newest_bug=kind in (missions.Arrive, missions.BugDies))
    return kind(**{field: values[field] for field in required(kind)})


def required(kind: type[Any]) -> tuple[str, ...]:
    fields: tuple[str, ...] = kind.__struct_fields__
    return fields[: len(fields) - len(kind.__struct_defaults__)]


def _first_values(commands: EditCommands, *, newest_bug: bool = False) -> dict[str, object]:
    """What is selected on the table, or else a likely thing of each sort."""
    mission = commands.map
    assert isinstance(mission, MissionMap)

    def picked(group: Group, *, newest: bool) -> list[int]:
        every = [part.number for part in mission.parts(group)]
        return [n for each, n in commands.selection if each == group] or (every[-1:] if newest else every[:1])

    values: dict[str, object] = {
        **_NUMBERS,
        "speaker": next((bug.kind for bug in mission.bugs if mission.kind_of(bug)), "ant"),
        "text": "",
    }
    for field, numbers in (
        ("bug", picked("bugs", newest=newest_bug)),
        ("site", picked("places", newest=True)),
    ):
        values |= (
            {field: numbers[0], f"{field}s": tuple(numbers[: missions.MAX_NAMED_BUGS])} if numbers else {}
        )
    if mission.starts:
        values.setdefault("site", len(mission.places))  # the first artefact
    if zones := picked("zones", newest=True):
        values["zone"] = mission.zones[zones[0]]
    return values | ({"goal": len(mission.goals) - 1} if mission.goals else {})
