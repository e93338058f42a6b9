"""The battle before its first turn: the starting position, and the armies that are still secret."""

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.war.model.missions import Mission
from bugbattle.war.model.state import Battle, Progress, Setup, StartingPosition
from bugbattle.war.rules import cake


def new_battle(setup: Setup) -> Battle:
    seats = len(setup.map.starts)
    battle = Battle(list(setup.sites), [None] * seats, tuple(range(seats)), teams=setup.teams or UNSET)
    battle.points = (cake.ARTEFACT_POINTS,) * seats if setup.cake else UNSET
    if setup.start:
        _set_out(setup, battle, setup.start)
    if setup.mission:
        _begin_mission(battle, setup.mission)
    return battle


def as_seen_by(setup: Setup, battle: Battle, seat: int | None) -> Battle:
    """A copy of the battle. While the armies muster, it holds no army but those of the seat's side.

    A rival who has mustered shows the race that it was seated with, whichever it has picked.
    """
    seen = battle.copy()
    if battle.round == 0:
        first = len(setup.start.bugs) if setup.start else 0
        known = [bug for bug in battle.bugs if bug.id >= first and battle.allied(bug.owner, seat)]
        # The ids are counted again, or they would give away the size of the other armies.
        seen.bugs = [bug for bug in battle.bugs if bug.id < first]
        seen.bugs += [replace(bug, id=id_) for id_, bug in enumerate(known, first)]
        seen.next_id = first + len(known)
        seen.races = [
            race if race is None or battle.allied(other, seat) else setup.suggested[other]
            for other, race in enumerate(battle.races)
        ]
    return seen


def _set_out(setup: Setup, battle: Battle, start: StartingPosition) -> None:
    kinds = setup.kinds
    battle.races = list(setup.suggested)
    for bug in start.bugs:
        battle.add(bug.kind, bug.owner, kinds[bug.kind].size, bug)
    for base in start.bases:
        battle.sites[base.site] = replace(battle.sites[base.site], owner=base.owner, money=base.money)


def _begin_mission(battle: Battle, mission: Mission) -> None:
    for seat, side in enumerate(mission.sides):
        if side.musters:
            battle.races[seat] = None
        if not side.artefact:
            battle.sites[battle.artefact(seat)] = replace(battle.sites[battle.artefact(seat)], owner=None)
    battle.wild = tuple(seat for seat, side in enumerate(mission.sides) if side.guards) or UNSET
    battle.sites = [
        replace(s, owner=None, money=0) if s.owner in (battle.wild or ()) else s for s in battle.sites
    ]
    later = set(mission.arrivals())
    battle.progress = Progress(
        goals=tuple("hidden" if goal.hidden or goal.stage else "open" for goal in mission.goals),
        held=(0,) * len(mission.goals),
        purses=(0,) * len(battle.races),
        waiting=tuple(bug for bug in battle.bugs if bug.id in later),
    )
    battle.bugs = [bug for bug in battle.bugs if bug.id not in later]
