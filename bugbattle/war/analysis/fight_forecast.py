"""How a fight will go if every owner shares out their attack as well as they can."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.war.model.missions import Spare
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Bug, Setup, Stop, Strike, placed
from bugbattle.war.rules.fights import Fight, casualties, fight_of
from bugbattle.war.rules.goals import goals_of

NODE_BUDGET = 400  # choosing whom to kill is a knapsack problem, so the search needs a limit

_Points = dict[tuple[Bug, Bug], int]  # points of attack, by (striker, target)


class Forecast(NamedTuple):
    fight: Fight
    dead: list[Bug]


def forecast(kinds: Sequence[Kind], battle: Battle) -> Forecast:
    fight = fight_of(battle)
    sides = dict.fromkeys(_side(battle, fight, owner) for owner in sorted({bug.owner for bug in fight}))
    strikes = [strike for side in sides for strike in best_shares(kinds, fight, *side)]
    return Forecast(fight, casualties(kinds, fight, strikes))


def suppose(battle: Battle, bug: Bug, at: Stop | None, *, engaged: bool) -> Battle:
    """A copy of the battle in which this bug has acted, and stopped at a point or where it is."""
    after, turn = battle.copy(), battle.turn
    if at:
        after.put(placed(bug, at))
    acted = turn.acted if bug.id in turn.acted else (*turn.acted, bug.id)
    after.turn = replace(turn, acted=acted, engaged=(*turn.engaged, bug.id) if engaged else turn.engaged)
    return after


def has_choice(kinds: Sequence[Kind], fight: Fight, seat: int) -> bool:
    """Whether sharing differently could kill somebody whom the best split spares."""
    killed = casualties(kinds, fight, best_shares(kinds, fight, seat))
    spared = [target for target in _targets(kinds, fight, [seat]) if target not in killed]
    third_party = len({bug.owner for bug in fight}) > 2
    return bool(spared) and (
        third_party or any(_add_kill(kinds, fight, [seat], {}, target) for target in spared)
    )


def to_spare(setup: Setup, battle: Battle, seat: int, *, medals: bool = False) -> list[Bug]:
    """The enemies that a required goal, or with `medals` any goal, wants alive."""
    if not (setup.mission and battle.progress):
        return []
    tasks = [
        goal.task
        for index, goal in goals_of(setup.mission, battle, seat).items()
        if isinstance(goal.task, Spare)
        and battle.progress.goals[index] == "open"
        and (medals or not goal.bonus)
    ]
    return [
        bug for bug in battle.enemies(seat) if any(bug.id in task.bugs or not task.bugs for task in tasks)
    ]


def side_shares(setup: Setup, battle: Battle, seat: int) -> tuple[Strike, ...]:
    """One seat's part of its side's best split. If each ally does this, their strikes add up."""
    spared = to_spare(setup, battle, seat)
    fight = {
        bug: [each for each in opponents if each not in spared] for bug, opponents in fight_of(battle).items()
    }
    strikes = best_shares(setup.kinds, fight, *_side(battle, fight, seat))
    return tuple(strike for strike in strikes if battle.bug(strike.bug).owner == seat)


def best_shares(kinds: Sequence[Kind], fight: Fight, *seats: int) -> tuple[Strike, ...]:
    """The split of these seats' attack that kills the highest total price, found by branch and bound.

    Points left over are struck too, since a third player's strikes may add to them.
    """
    targets, budget = _targets(kinds, fight, seats), NODE_BUDGET
    best: tuple[int, _Points] = (0, {})
    prices = [kinds[target.kind].price for target in targets]

    def search(first: int, value: int, attack: int, points: _Points) -> None:
        nonlocal best, budget
        if value > best[0]:
            best = (value, points)
        for index in range(first, len(targets)):
            hopeless = value + sum(prices[index:]) <= best[0]
            if hopeless or (budget := budget - 1) < 0:
                return
            left = attack - kinds[targets[index].kind].defence
            if left >= 0 and (more := _add_kill(kinds, fight, seats, points, targets[index])):
                search(index + 1, value + prices[index], left, more)

    search(0, 0, sum(kinds[bug.kind].attack for bug in fight if bug.owner in seats), {})
    points = best[1]
    killed = {target for _, target in points}
    for bug, opponents in fight.items():
        if bug.owner in seats and opponents and (spare := _unspent(kinds, points, bug)):
            target = min(opponents, key=lambda other: (other in killed, kinds[other.kind].defence))
            points[bug, target] = points.get((bug, target), 0) + spare
    return tuple(Strike(bug.id, target.id, count) for (bug, target), count in points.items() if count)


def _side(battle: Battle, fight: Fight, seat: int) -> tuple[int, ...]:
    """The seat and its allies, as far as they have bugs in the fight."""
    return tuple(sorted({bug.owner for bug in fight if battle.allied(bug.owner, seat)}))


def _targets(kinds: Sequence[Kind], fight: Fight, seats: Sequence[int]) -> list[Bug]:
    """The seats' opponents, by defence per coin, so that the first split tried is already a good one."""
    targets = dict.fromkeys(target for bug in fight if bug.owner in seats for target in fight[bug])
    return sorted(targets, key=lambda bug: kinds[bug.kind].defence / kinds[bug.kind].price)


def _unspent(kinds: Sequence[Kind], points: _Points, bug: Bug) -> int:
    return kinds[bug.kind].attack - sum(count for (striker, _), count in points.items() if striker == bug)


def _add_kill(
    kinds: Sequence[Kind], fight: Fight, seats: Sequence[int], points: _Points, target: Bug
) -> _Points | None:
    """`points`, reassigned so that they kill one more target as well; or None if they cannot.

    Each point of damage is found by an augmenting path, as in bipartite matching.
    """
    points = points.copy()
    spare = {bug: _unspent(kinds, points, bug) for bug in fight if bug.owner in seats}

    def find_point(wanted: Bug, visited: set[Bug]) -> bool:
        strikers = [bug for bug in spare if bug not in visited and wanted in fight[bug]]
        visited.update(strikers)
        for bug in sorted(strikers, key=lambda bug: not spare[bug]):
            if spare[bug]:
                spare[bug] -= 1
            elif handed_over := next(
                (t for t in fight[bug] if points.get((bug, t)) and find_point(t, visited)), None
            ):
                points[bug, handed_over] -= 1  # another striker took over one of this bug's points
            else:
                continue
            points[bug, wanted] = points.get((bug, wanted), 0) + 1
            return True
        return False

    return points if all(find_point(target, set()) for _ in range(kinds[target.kind].defence)) else None
