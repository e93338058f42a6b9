"""Fires a mission's triggers."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.model import missions
from bugbattle.war.model.events import Arrived, Banked, CoinsGiven, Spoke
from bugbattle.war.model.missions import Condition, Effect, Mission
from bugbattle.war.model.state import Battle
from bugbattle.war.rules import goals
from bugbattle.war.rules.tasks import bugs_in, count_dead, has_taken, progress_of


def fire(mission: Mission, battle: Battle) -> list[Event]:
    """Fire the triggers whose condition holds, in their order."""
    events: list[Event] = []
    for index, trigger in enumerate(mission.triggers):
        progress = progress_of(battle)
        if index not in progress.fired and _holds(battle, trigger.when):
            battle.progress = replace(progress, fired=(*progress.fired, index))
            events += [event for effect in trigger.then for event in _carry_out(battle, effect)]
    return events


def empty_purses(battle: Battle) -> list[Event]:
    """Coins that a seat was given go to its best base, as soon as it has one."""
    events: list[Event] = []
    for seat, coins in enumerate(progress_of(battle).purses):
        if coins and (bases := battle.bases(seat)):
            base = max(bases, key=lambda base: battle.sites[base].tier)
            battle.sites[base] = replace(battle.sites[base], money=battle.sites[base].money + coins)
            _add_to_purse(battle, seat, -coins)
            events.append(Banked(base, coins))
    return events


def _holds(battle: Battle, condition: Condition) -> bool:
    match condition:
        case missions.RoundBegins():
            return battle.round >= condition.round
        case missions.ZoneEntered():
            return bool(bugs_in(battle, condition.seat, condition.zone))
        case missions.BugDies():
            return count_dead(battle, [condition.bug]) > 0
        case missions.SiteTaken():
            return has_taken(battle, condition.seat, battle.sites[condition.site])
        case missions.GoalMet():
            return progress_of(battle).goals[condition.goal] == "met"


def _carry_out(battle: Battle, effect: Effect) -> list[Event]:
    progress = progress_of(battle)
    match effect:
        case missions.Arrive():
            bugs = tuple(bug for bug in progress.waiting if bug.id in effect.bugs)
            battle.progress = replace(progress, waiting=tuple(b for b in progress.waiting if b not in bugs))
            battle.bugs += bugs
            return [Arrived(bugs)] if bugs else []
        case missions.Say():
            return [Spoke(effect)]
        case missions.GiveCoins():
            _add_to_purse(battle, effect.seat, effect.coins)
            return [CoinsGiven(effect.seat, effect.coins)]
        case missions.OpenGoal():
            return (
                goals.change(battle, effect.goal, "open") if progress.goals[effect.goal] == "hidden" else []
            )
        case missions.DropGoal():
            unsettled = progress.goals[effect.goal] in ("hidden", "open")
            return goals.change(battle, effect.goal, "dropped") if unsettled else []


def _add_to_purse(battle: Battle, seat: int, coins: int) -> None:
    progress = progress_of(battle)
    purses = tuple(purse + coins * (owner == seat) for owner, purse in enumerate(progress.purses))
    battle.progress = replace(progress, purses=purses)
