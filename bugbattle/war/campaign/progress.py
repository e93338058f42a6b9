"""What a battle has won, and what that opens in a campaign."""

from collections.abc import Collection, Mapping, Sequence

from bugbattle.war.model.campaigns import Stop
from bugbattle.war.model.state import Battle, Setup
from bugbattle.war.rules.goals import goals_of

Medals = tuple[int, ...]  # by their order among the players' bonus goals
Record = Mapping[str, Collection[int]]  # by the id of each mission that has been won: its medals


def medal_goals(setup: Setup, battle: Battle) -> list[int]:
    """The indexes of the goals that earn a mission's medals."""
    if not (setup.story and setup.mission):
        return []
    return [
        index for index, goal in goals_of(setup.mission, battle, setup.story.players[0]).items() if goal.bonus
    ]


def medals_won(setup: Setup, battle: Battle) -> Medals | None:
    """None unless the players have won the mission."""
    if not (setup.story and battle.ending and battle.progress):
        return None
    if not battle.allied(battle.ending.winner, setup.story.players[0]):
        return None
    statuses = [battle.progress.goals[index] for index in medal_goals(setup, battle)]
    return tuple(medal for medal, status in enumerate(statuses) if status == "met")


def medal_count(ids: Sequence[str], record: Record) -> int:
    return sum(len(record.get(id_, ())) for id_ in set(ids))


def is_reached(stop: Stop, ids: Sequence[str], record: Record) -> bool:
    """Whether a mission that leads to the stop has been won. `ids` are those of the campaign's stops."""
    return not stop.after or any(ids[earlier] in record for earlier in stop.after)


def is_open(stop: Stop, ids: Sequence[str], record: Record) -> bool:
    return is_reached(stop, ids, record) and medal_count(ids, record) >= stop.medals
