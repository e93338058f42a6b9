"""Judges a mission's goals: which open, which are met or failed, and what that means for each side."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.model.events import GoalChanged
from bugbattle.war.model.missions import Goal, GoalStatus, Hold, Mission, Restraint
from bugbattle.war.model.state import Battle
from bugbattle.war.rules.tasks import has_taken, progress_of, tally


def goals_of(mission: Mission, battle: Battle, seat: int) -> dict[int, Goal]:
    """The goals of a seat's side, by index."""
    return {index: goal for index, goal in enumerate(mission.goals) if battle.allied(goal.seat, seat)}


def change(battle: Battle, index: int, status: GoalStatus) -> list[Event]:
    progress = progress_of(battle)
    statuses = (*progress.goals[:index], status, *progress.goals[index + 1 :])
    battle.progress = replace(progress, goals=statuses)
    return [GoalChanged(index, status)]


def count_holding(mission: Mission, battle: Battle, *, round_over: bool) -> None:
    """A round counts toward holding sites when it ends. Losing one of them starts the count again."""
    progress = progress_of(battle)
    held = (
        rounds + round_over if status == "open" and _holds(battle, goal) else 0
        for goal, status, rounds in zip(mission.goals, progress.goals, progress.held, strict=True)
    )
    battle.progress = replace(progress, held=tuple(held))


def settle(mission: Mission, battle: Battle, *, round_over: bool) -> list[Event]:
    """Settle the open goals that are met, or can no longer be."""
    events: list[Event] = []
    for index, goal in enumerate(mission.goals):
        if progress_of(battle).goals[index] == "open":
            have, need, lost = tally(mission, battle, index, round_over=round_over)
            opened_too_late = 0 < goal.by_round < battle.round and not isinstance(goal.task, Restraint)
            if lost or opened_too_late or not any(battle.allied(seat, goal.seat) for seat in battle.alive):
                events += change(battle, index, "failed")
            elif have >= need:
                events += change(battle, index, "met")
    return events


def open_stages(mission: Mission, battle: Battle) -> list[Event]:
    hidden = [index for index, status in enumerate(progress_of(battle).goals) if status == "hidden"]
    due = [index for index in hidden if _stage_has_come(mission, battle, mission.goals[index])]
    return [event for index in due for event in change(battle, index, "open")]


def expire(mission: Mission, battle: Battle, *, last_round: bool) -> list[Event]:
    """At the end of a round, fail the goals whose time is up. A restraint has then been kept."""
    events: list[Event] = []
    for index, (goal, status) in enumerate(zip(mission.goals, progress_of(battle).goals, strict=True)):
        due, in_later_stage = 0 < goal.by_round <= battle.round, status == "hidden" and not goal.hidden
        if isinstance(goal.task, Restraint):
            events += change(battle, index, "met") if due and status == "open" else []
        elif (status == "open" and (due or last_round)) or (in_later_stage and due):
            events += change(battle, index, "failed")
    return events


def close(mission: Mission, battle: Battle, winner: int) -> list[Event]:
    """The winners have kept the restraints that are still open."""
    return [
        event
        for index, goal in goals_of(mission, battle, winner).items()
        if isinstance(goal.task, Restraint) and progress_of(battle).goals[index] == "open"
        for event in change(battle, index, "met")
    ]


def has_failed(mission: Mission, battle: Battle, seat: int) -> bool:
    statuses = progress_of(battle).goals
    return any(
        statuses[i] == "failed" and not goal.bonus for i, goal in goals_of(mission, battle, seat).items()
    )


def wins_by_goals(mission: Mission, battle: Battle, seat: int) -> bool:
    """Whether the side has goals to win by. If so, outlasting the others does not win for it."""
    return any(status != "dropped" for _, status in _winning_goals(mission, battle, seat))


def has_won(mission: Mission, battle: Battle, seat: int) -> bool:
    statuses = {status for _, status in _winning_goals(mission, battle, seat)}
    return "met" in statuses and "open" not in statuses


def _winning_goals(mission: Mission, battle: Battle, seat: int) -> list[tuple[Goal, GoalStatus]]:
    return [
        (goal, progress_of(battle).goals[index])
        for index, goal in goals_of(mission, battle, seat).items()
        if goal.wins
    ]


def _stage_has_come(mission: Mission, battle: Battle, goal: Goal) -> bool:
    earlier = (
        status
        for other, status in _winning_goals(mission, battle, goal.seat)
        if other.stage < goal.stage and not (other.hidden and status == "hidden")
    )
    return not goal.hidden and all(status in ("met", "dropped") for status in earlier)


def _holds(battle: Battle, goal: Goal) -> bool:
    task = goal.task
    return isinstance(task, Hold) and all(has_taken(battle, goal.seat, battle.sites[i]) for i in task.sites)
