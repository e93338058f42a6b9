"""Battles that were won, kept with their mission to show that it can be."""

import base64
import binascii
import functools
from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.engine.codec import digest, pack, unpack
from bugbattle.engine.content.validation import without_defaults
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Entry
from bugbattle.engine.messages import Text, msg
from bugbattle.war.campaign.progress import medals_won
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.model.maps import Symmetry
from bugbattle.war.model.mission_map import MAX_RECORDING, MissionMap, Solution
from bugbattle.war.model.missions import Say
from bugbattle.war.model.state import Action
from bugbattle.war.rules.rules import WarRules


@functools.lru_cache(maxsize=8)
def fingerprint(mission: MissionMap) -> str:
    """A hash of all that decides how the mission plays. Words and looks may change without changing it."""
    triggers = (
        replace(trigger, then=deeds)
        for trigger in mission.triggers
        if (deeds := tuple(effect for effect in trigger.then if not isinstance(effect, Say)))
    )
    blank = dict.fromkeys(("name", "author", "description", "surface", "photo"), "")
    bare = replace(
        mission,
        **blank | dict.fromkeys(("briefing", "epilogue", "zones", "solutions", "races"), ()),
        symmetry=Symmetry(),
        obstacles=tuple(replace(obstacle, look="", angle=0) for obstacle in mission.obstacles),
        sides=tuple(replace(role, name="") for role in mission.sides),
        goals=tuple(replace(goal, text="") for goal in mission.goals),
        triggers=tuple(triggers),
    )
    numbers = [
        [(k.name, k.move, k.attack, k.defence, k.price, k.size, k.jump, k.fly, k.climb) for k in race.bugs]
        for race in mission.races
    ]
    return digest((without_defaults(bare), numbers))


def current(mission: MissionMap) -> list[Solution]:
    """The solutions that were found for the mission as it is now."""
    now = fingerprint(mission) if mission.solutions else ""
    return [solution for solution in mission.solutions if solution.fingerprint == now]


def with_solution(
    mission: MissionMap, seed: int, log: Sequence[Entry[Action]], medals: Sequence[int]
) -> MissionMap:
    """Keeps the fewest solutions that show every medal that has been won."""
    actions = base64.b64encode(pack([(entry.seat, entry.action) for entry in log])).decode()
    if len(actions) > MAX_RECORDING:
        return mission
    found = [*current(mission), Solution(seed, fingerprint(mission), actions, tuple(medals))]
    kept: list[Solution] = []
    for solution in sorted(found, key=lambda each: (-len(each.medals), len(each.actions))):
        if not kept or set(solution.medals) - {medal for each in kept for medal in each.medals}:
            kept.append(solution)
    return replace(mission, solutions=tuple(kept))


def entries_of(solution: Solution) -> list[Entry[Action]]:
    """Raises UserError if the recording is broken."""
    try:
        data = base64.b64decode(solution.actions)
    except (binascii.Error, ValueError):
        raise UserError(msg("the data cannot be read")) from None
    return [Entry(seat, action) for seat, action in unpack(data, list[tuple[int, Action]])]


def replay_fault(mission: MissionMap, solution: Solution) -> Text | None:
    """Why the solution does not win what it claims to."""
    rules = WarRules(setup_of(mission))
    state, _ = rules.start(solution.seed)
    try:
        entries = entries_of(solution)
    except UserError as error:
        return error.message
    for number, entry in enumerate(entries, start=1):
        if (
            entry.seat not in rules.waiting_for(state)
            or rules.refusal(state, entry.seat, entry.action)
            or rules.check_measurement(state, entry.seat, entry.action)
        ):
            return msg("its action {number} is not allowed", number=number)
        rules.apply(state, entry.seat, entry.action)
    if medals_won(rules.setup, state.battle) != solution.medals:
        return msg("it does not win what it claims to")
    return None
