"""The hard bot's search: a beam over whole turns, with bases, purchases, marches and joint attacks as steps.

A bot keeps nothing between two actions, so it plans the rest of the turn anew and gives the first of it.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bugbattle.engine.rng import Rng
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.bots.evaluation import FADE, Evaluator, prize
from bugbattle.war.model.state import Action, Battle, Bug, Buy, EndTurn, Pending, Produce, State, placed
from bugbattle.war.rules.rules import WarRules

BEAM = 3  # plans kept for each number of actions
SHORTLIST = 10  # steps that are tried in combination
GOALS = 2  # sites that each bug considers marching on, besides the artefacts
MOST_BUGS = 14  # that are given a thought, however large the army
GANGS = 12  # of each size, against each stack


class Spend(NamedTuple):
    """What one base does."""

    base: int
    earns: bool
    kinds: tuple[int, ...]

    def actions(self) -> list[Action]:
        earning: list[Action] = [Produce(self.base)] if self.earns else []
        return [*earning, *(Buy(self.base, kind) for kind in self.kinds)]


Step = tuple[CandidateMove, ...] | Spend


class TurnPlan(NamedTuple):
    worth: float
    steps: tuple[Step, ...]
    battle: Battle  # before the fight


class Planner:
    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self._rules, self._seat, self._battle = rules, seat, battle
        self._judge = Evaluator(rules, battle, seat)
        self._worths: dict[object, float] = {}

    def next_action(self) -> Action:
        battle = self._battle
        if not battle.turn.actions_left and battle.turn.acted:
            return EndTurn()
        steps = self._best(battle, [*self._spending(), *self._assaults(battle), *self._marches()]).steps
        if spends := [step for step in steps if isinstance(step, Spend)]:  # bases come first
            return min(spends, key=lambda spend: spend.earns).actions()[0]
        given = [sortie for step in steps if not isinstance(step, Spend) for sortie in step]
        return (
            max(given, key=lambda sortie: sortie.fights).action(self._rules, battle) if given else EndTurn()
        )

    def wants_fight(self, pending: Pending) -> bool:
        """Whether stopping the mover here beats letting it go on, counting the help that could still come."""
        battle, bug = self._battle, self._battle.bug(pending.move.bug)
        stopped, spared = (
            sortie.carried_out(battle)
            for sortie in (
                CandidateMove(bug, None, None, True),
                CandidateMove(bug, None, pending.move.end, False),
            )
        )
        if bug.owner != self._seat:
            return self._worth(stopped) > self._worth(spared)
        others = list(self._marches()) if battle.turn.actions_left else []
        fight, go_on = (self._best(after, [*self._assaults(after), *others]) for after in (stopped, spared))
        return fight.worth >= go_on.worth

    def _best(self, battle: Battle, steps: Sequence[Step]) -> TurnPlan:
        left, start = battle.turn.actions_left, TurnPlan(self._worth(battle), (), battle)
        singles = [plan for step in steps if (plan := self._with(start, step))]
        singles.sort(key=lambda plan: (start.worth - plan.worth) / max(_actions(plan.steps[0]), 1))
        shortlist = _varied([plan.steps[0] for plan in singles])
        by_actions: list[list[TurnPlan]] = [[] for _ in range(left + 1)]
        for plan in (start, *singles):
            by_actions[left - plan.battle.turn.actions_left].append(plan)
        for plans in by_actions:
            for plan in _leaders(plans):
                for longer in filter(None, (self._with(plan, step) for step in shortlist if plan.steps)):
                    by_actions[left - longer.battle.turn.actions_left].append(longer)
        return max(itertools.chain(*by_actions), key=lambda plan: plan.worth)

    def _with(self, plan: TurnPlan, step: Step) -> TurnPlan | None:
        """The plan with one more step, if that fits into it."""
        battle = plan.battle
        if _actions(step) > battle.turn.actions_left:
            return None
        if isinstance(step, Spend):
            if any(isinstance(other, Spend) and other.base == step.base for other in plan.steps):
                return None
            battle = self._spent(battle, step)
        elif any(sortie.bug.id in battle.turn.acted for sortie in step):
            return None
        else:
            for sortie in step:
                battle = sortie.carried_out(battle)
        return TurnPlan(self._worth(battle), (*plan.steps, step), battle)

    def _worth(self, battle: Battle) -> float:
        key = (
            tuple(battle.bugs),
            tuple(battle.sites),
            frozenset(battle.turn.engaged),
            frozenset(battle.turn.acted),
        )
        if key not in self._worths:
            self._worths[key] = self._judge.worth(candidate_moves.played_out(self._rules, battle))
        return self._worths[key]

    # The steps to choose from

    def _spending(self) -> Iterator[Spend]:
        battle, kinds = self._battle, self._rules.kinds
        roster = self._rules.setup.roster(battle.races[self._seat] or 0)
        for base in () if battle.turn.acted else battle.bases(self._seat):
            site, earns = battle.sites[base], base not in battle.turn.bases
            if earns:
                yield Spend(base, True, ())
            for kind in roster:
                if kinds[kind].price <= site.money + site.tier * earns:
                    yield Spend(base, earns, (kind,))

    def _spent(self, battle: Battle, spend: Spend) -> Battle:
        state = State(battle.copy(), [], Rng(0))
        for action in spend.actions():
            self._rules.apply(state, self._seat, action)
        return state.battle

    def _ready(self, battle: Battle) -> list[Bug]:
        """Bugs of one kind on one spot are alike, so the actions left decide how many of them matter."""
        alike: dict[tuple[int, int, int], list[Bug]] = {}
        for bug in candidate_moves.ready_bugs(battle):
            alike.setdefault((bug.kind, bug.x, bug.y), []).append(bug)
        ready = [bug for bugs in alike.values() for bug in bugs[: battle.turn.actions_left]]
        if len(ready) > MOST_BUGS:
            enemies = [(bug.x, bug.y) for bug in candidate_moves.stacks(battle, self._seat)]
            ready.sort(key=lambda bug: min((math.dist((bug.x, bug.y), at) for at in enemies), default=0))
        return ready[:MOST_BUGS]

    def _assaults(self, battle: Battle) -> Iterator[Step]:
        ready, kinds = self._ready(battle), self._rules.kinds
        for enemy in candidate_moves.stacks(battle, self._seat):
            able = [
                sortie for bug in ready if (sortie := candidate_moves.attack(self._rules, battle, bug, enemy))
            ]
            able.sort(key=lambda sortie: -kinds[sortie.bug.kind].attack)
            for size in range(1, min(len(able), battle.turn.actions_left) + 1):
                yield from itertools.islice(itertools.combinations(able, size), GANGS)

    def _marches(self) -> Iterator[Step]:
        battle = self._battle
        for bug in self._ready(battle):
            found = {sortie.stop: sortie for sortie in self._ways_to_go(bug) if sortie}
            for sortie in found.values():
                # The enemy intercepts where that hurts most.
                risks = [sortie, *sortie.intercepted()]
                yield (min(risks, key=lambda risk: self._worth(risk.carried_out(battle))),)

    def _ways_to_go(self, bug: Bug) -> Iterator[CandidateMove | None]:
        rules, battle, judge = self._rules, self._battle, self._judge
        piece, enemies = (
            judge.piece(bug),
            [judge.piece(other) for other in battle.bugs if other.owner != self._seat],
        )
        wanted, needy = list[tuple[float, int]](), list[tuple[float, int]]()
        for index, trip in piece.trips.items():
            site = battle.sites[index]
            if site.owner != self._seat and site.tier:
                wanted.append((prize(site) * FADE**trip, index))
            elif site.owner == self._seat and index not in piece.meets:
                menace = min((enemy.trips.get(index, math.inf) for enemy in enemies), default=math.inf)
                if menace < 3 or index in piece.strikes:
                    needy.append((prize(site) * FADE ** (trip + min(menace, 4)), index))
        goals = [index for found in (wanted, needy) for _, index in sorted(found, reverse=True)[:GOALS]]
        open_artefacts = [i for i in piece.strikes if battle.sites[i].is_artefact and i not in piece.meets]
        for index in dict.fromkeys([*goals, *open_artefacts, judge.target]):
            yield (sortie := candidate_moves.march(rules, battle, bug, battle.sites[index]))
            if sortie and sortie.stop and index not in piece.strikes:
                there = placed(bug, sortie.stop)
                if any(judge.can_strike(enemy.bug, there) for enemy in enemies):
                    yield candidate_moves.march(rules, battle, bug, battle.sites[index], share=0.55)
        if any(judge.can_strike(enemy.bug, bug) for enemy in enemies):
            yield candidate_moves.perch(rules, battle, bug)


def _actions(step: Step) -> int:
    return int(step.earns) if isinstance(step, Spend) else len(step)


def _leaders(plans: list[TurnPlan]) -> list[TurnPlan]:
    """Steps in another order come to the same worth, and are the same plan."""
    distinct = {plan.worth: plan for plan in reversed(plans)}
    return [distinct[worth] for worth in sorted(distinct, reverse=True)[:BEAM]]


def _varied(steps: list[Step]) -> list[Step]:
    """The first few, with no more than two for the same base or bugs."""
    chosen: list[Step] = []
    seen = Counter[object]()
    for step in steps:
        who = step.base if isinstance(step, Spend) else tuple(sortie.bug.id for sortie in step)
        seen[who] += 1
        if seen[who] <= 2:
            chosen.append(step)
    return chosen[:SHORTLIST]
