"""How much of a goal's task is done."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.war.geometry.contact import guards, is_in
from bugbattle.war.model import missions
from bugbattle.war.model.maps import Zone
from bugbattle.war.model.missions import Mission, RoundBegins
from bugbattle.war.model.state import Battle, Bug, Progress, Site


class Tally(NamedTuple):
    have: int
    need: int = 1
    lost: bool = False  # it can no longer be done


def progress_of(battle: Battle) -> Progress:
    assert battle.progress, "only a mission has progress"
    return battle.progress


def count_dead(battle: Battle, ids: Sequence[int]) -> int:
    living = {bug.id for bug in (*battle.bugs, *progress_of(battle).waiting)}
    return sum(id_ not in living for id_ in ids)


def bugs_due(mission: Mission, battle: Battle) -> list[Bug]:
    """Those that a later round is sure to bring."""
    due = set(mission.arrivals(RoundBegins))
    return [bug for bug in progress_of(battle).waiting if bug.id in due]


def has_taken(battle: Battle, seat: int, site: Site) -> bool:
    """An artefact counts as taken once it is gone, since nobody else can take it then."""
    return site.owner is None if site.is_artefact else battle.allied(site.owner, seat)


def bugs_in(battle: Battle, seat: int, zone: Zone) -> list[Bug]:
    return [bug for bug in battle.friends(seat) if is_in(bug, zone)]


def sites_to_seize(battle: Battle, task: missions.Seize) -> tuple[int, ...]:
    return task.sites or tuple(index for index, site in enumerate(battle.sites) if site.is_place)


def tally(mission: Mission, battle: Battle, index: int, *, round_over: bool = False) -> Tally:
    """The state of the goal with this index."""
    seat, task = mission.goals[index].seat, mission.goals[index].task
    match task:
        case missions.Seize():
            sites = sites_to_seize(battle, task)
            return Tally(
                sum(has_taken(battle, seat, battle.sites[i]) for i in sites), task.count or len(sites)
            )
        case missions.Hold():
            return Tally(progress_of(battle).held[index], task.rounds)
        case missions.Defeat() if task.bugs:
            return Tally(count_dead(battle, task.bugs), len(task.bugs))
        case missions.Defeat():
            bugs = (*battle.bugs, *bugs_due(mission, battle))
            return Tally(0, sum(not battle.allied(bug.owner, seat) for bug in bugs))
        case missions.Reach():
            return Tally(len(bugs_in(battle, seat, task.zone)), task.count)
        case missions.Survive():
            unopposed = all(battle.allied(other, seat) for other in battle.alive)
            return Tally(task.rounds if unopposed else max(battle.round - 1 + round_over, 0), task.rounds)
        case missions.Restraint():
            return Tally(0, lost=_is_broken(battle, seat, task))
        case missions.Gather():
            return Tally(savings(battle, seat), task.coins)
        case missions.Grow():
            return Tally(len(battle.friends(seat)), task.count)
        case missions.Guard():
            site = battle.sites[task.site]
            return Tally(battle.allied(site.owner, seat) and bool(guards(battle, site)))
        case missions.Escort() | missions.Cling() | missions.Engage():
            bug = battle.find(task.bug)
            return (
                Tally(_has_done(battle, bug, task))
                if bug
                else Tally(0, lost=count_dead(battle, [task.bug]) > 0)
            )


def savings(battle: Battle, seat: int) -> int:
    """The coins of a seat and its allies."""
    purses = (coins for owner, coins in enumerate(progress_of(battle).purses) if battle.allied(owner, seat))
    return sum(purses) + sum(site.money for site in battle.sites if battle.allied(site.owner, seat))


def _is_broken(battle: Battle, seat: int, task: missions.Restraint) -> bool:
    killed = progress_of(battle).killed
    match task:
        case missions.Protect(ids) if ids:
            return count_dead(battle, ids) > 0
        case missions.Protect():
            return any(battle.allied(bug.owner, seat) for bug in killed)
        case missions.Spare(ids):
            return any(bug.id in ids if ids else not battle.allied(bug.owner, seat) for bug in killed)
        case missions.Avoid(zone):
            return bool(bugs_in(battle, seat, zone))
        case missions.Few(count):
            return len(battle.friends(seat)) > count
    return isinstance(task, missions.Quick) and battle.round > task.rounds


def _has_done(battle: Battle, bug: Bug, task: missions.Escort | missions.Cling | missions.Engage) -> bool:
    if isinstance(task, missions.Escort):
        return is_in(bug, task.zone)
    return bug.foot is not None if isinstance(task, missions.Cling) else bug.id in battle.turn.engaged
