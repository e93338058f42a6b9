"""A beam search over whole turns. A plan's steps are bases' turns, marches and joint attacks.

A bot has no memory. Before each action it plans the rest of the turn again, and plays that plan's first step.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.engine.rng import Rng
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.bots.distances import can_strike, distances_from, gap
from bugbattle.war.bots.evaluation import DISCOUNT, BugInfo, Evaluator
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.bots.shopping import best_buy
from bugbattle.war.model.state import (
    Action,
    Battle,
    Bug,
    Buy,
    EndTurn,
    Move,
    Pending,
    Produce,
    Site,
    State,
    placed,
)

BEAM_WIDTH = 3  # plans that are kept for each number of actions
MAX_STEPS = 10  # the best single steps, which are combined into longer plans
MAX_BUGS = 10  # the strongest and nearest to the enemy
MAX_BASES = 4  # the richest and nearest to the target, besides any that are threatened
GOALS_PER_BUG = 2  # of each: sites to seize, sites to guard, and spots to cling to
MAX_JOINT_ATTACKS = 12  # combinations of attackers that are tried, for each size and each enemy stack
FREE_SITES = 3  # of the unguarded crumbs and goals' sites, a bug considers so many of the nearest
MAX_PERCHES = 8  # spots on walls that are checked for an enemy in the way
CAUTIOUS_FRACTION = 0.55  # the fraction of a bug's reach that a cautious advance uses


class BaseStep(NamedTuple):
    """What one base does: it earns, buys, or both."""

    base: int
    earns: bool
    kinds: tuple[int, ...]

    def actions(self) -> list[Action]:
        earning: list[Action] = [Produce(self.base)] if self.earns else []
        return [*earning, *(Buy(self.base, kind) for kind in self.kinds)]


PlanStep = tuple[CandidateMove, ...] | BaseStep  # several moves in one step are a joint attack


class TurnPlan(NamedTuple):
    value: float
    steps: tuple[PlanStep, ...]
    battle: Battle  # after the steps, and before the fight


class BeamSearch:
    """Plans the rest of one seat's turn from one position."""

    def __init__(self, outlook: Outlook) -> None:
        self._rules, self._seat, self._battle = outlook.rules, outlook.seat, outlook.battle
        self._outlook, self._evaluator = outlook, Evaluator(outlook)
        self._values: dict[object, float] = {}

    def next_action(self) -> Action:
        battle = self._battle
        if not battle.turn.actions_left and battle.turn.acted:
            return EndTurn()
        candidates = [*self._base_steps(), *self._attacks(battle), *self._marches()]
        steps = self._search(battle, candidates).steps
        if base_steps := [step for step in steps if isinstance(step, BaseStep)]:  # the rules put bases first
            return min(base_steps, key=lambda step: step.earns).actions()[0]
        moves = [move for step in steps if not isinstance(step, BaseStep) for move in step]
        idle = [step for step in candidates if isinstance(step, BaseStep) and step.earns]
        if idle and len(moves) < battle.turn.actions_left:  # an action that is left over would be lost
            return Produce(idle[0].base)
        return max(moves, key=lambda move: move.fights).action(self._rules, battle) if moves else EndTurn()

    def wants_fight(self, pending: Pending) -> bool:
        """Whether stopping the mover here beats letting it go on, counting the help that could still come."""
        battle, bug = self._battle, self._battle.bug(pending.move.bug)
        stopped, spared = (
            move.applied_to(battle)
            for move in (
                CandidateMove(bug, None, None, True),
                CandidateMove(bug, None, pending.move.end, False),
            )
        )
        pays_now = self._value(stopped) > self._value(spared)
        if pays_now or bug.owner != self._seat:  # only the mover can bring up more attackers
            return pays_now
        others = list(self._marches()) if battle.turn.actions_left else []
        fight, go_on = (self._search(after, [*self._attacks(after), *others]) for after in (stopped, spared))
        return fight.value >= go_on.value

    def _search(self, battle: Battle, steps: Sequence[PlanStep]) -> TurnPlan:
        """The best plan found. Plans are grouped by the actions used, and each group's best are extended."""
        left, start = battle.turn.actions_left, TurnPlan(self._value(battle), (), battle)
        singles = [plan for step in steps if (plan := self._extended(start, step))]
        singles.sort(key=lambda plan: (start.value - plan.value) / max(_action_count(plan.steps[0]), 1))
        shortlist = _varied([plan.steps[0] for plan in singles])[:MAX_STEPS]
        by_actions: list[list[TurnPlan]] = [[] for _ in range(left + 1)]
        for plan in (start, *singles):
            by_actions[left - plan.battle.turn.actions_left].append(plan)
        for plans in by_actions:
            for plan in _beam(plans, BEAM_WIDTH):
                for longer in filter(None, (self._extended(plan, step) for step in shortlist if plan.steps)):
                    by_actions[left - longer.battle.turn.actions_left].append(longer)
        return max(itertools.chain(*by_actions), key=lambda plan: plan.value)

    def _extended(self, plan: TurnPlan, step: PlanStep) -> TurnPlan | None:
        """The plan with one more step, if that fits into it."""
        battle = plan.battle
        if _action_count(step) > battle.turn.actions_left:
            return None
        if isinstance(step, BaseStep):
            if any(isinstance(other, BaseStep) and other.base == step.base for other in plan.steps):
                return None
            battle = self._after_base_step(battle, step)
        elif any(move.bug.id in battle.turn.acted for move in step):
            return None
        else:
            for move in step:
                battle = move.applied_to(battle)
        return TurnPlan(self._value(battle), (*plan.steps, step), battle)

    def _value(self, battle: Battle) -> float:
        """The evaluation after the turn's fight, cached in a transposition table."""
        key = (
            tuple(battle.bugs),
            tuple(battle.sites),
            frozenset(battle.turn.engaged),
            frozenset(battle.turn.acted),
        )
        if key not in self._values:
            after = (
                candidate_moves.after_turn(self._rules, battle) if self._ends_in_change(battle) else battle
            )
            self._values[key] = self._evaluator.value(after)
        return self._values[key]

    def _ends_in_change(self, battle: Battle) -> bool:
        """Whether the turn's end would bring a fight or could bring a seizure."""
        turn = battle.turn
        touched = (
            i for bug in battle.bugs if bug.id in turn.acted for i in self._evaluator.info(bug).touching
        )
        return bool(turn.engaged) or any(not battle.allied(battle.sites[i].owner, turn.seat) for i in touched)

    # The steps to choose from

    def _base_steps(self) -> Iterator[BaseStep]:
        battle = self._battle
        for base in () if battle.turn.acted else self._bases_to_consider():
            site, earns = battle.sites[base], base not in battle.turn.bases
            if earns:
                yield BaseStep(base, True, ())
            for kind in self._purchases(site, site.money + site.tier * earns):
                yield BaseStep(base, earns, (kind,))

    def _purchases(self, base: Site, coins: int) -> list[int]:
        """A search of one turn cannot see what saving up is for, so it picks freely only to meet a raid."""
        if self._outlook.raiders(base):
            roster = self._rules.setup.roster(self._battle.races[self._seat] or 0)
            return [kind for kind in roster if self._rules.kinds[kind].price <= coins]
        kind = best_buy(self._outlook, base, coins)
        return [] if kind is None else [kind]

    def _bases_to_consider(self) -> list[int]:
        """Those that have earned, a few rich ones near the target, and any that an enemy can reach."""
        battle, sites = self._battle, self._battle.sites
        bases = sorted(
            battle.bases(self._seat),
            key=lambda i: self._outlook.moves_to_target(sites[i]) / 2 - 2 * sites[i].tier - sites[i].money,
        )
        others = bases[MAX_BASES:]
        return bases[:MAX_BASES] + [
            base for base in others if base in battle.turn.bases or self._outlook.raiders(sites[base])
        ]

    def _after_base_step(self, battle: Battle, step: BaseStep) -> Battle:
        state = State(battle.copy(), [], Rng(0))
        for action in step.actions():
            self._rules.apply(state, self._seat, action)
        if not battle.progress:
            return state.battle
        # What a met goal brings, such as more enemies, must not put the bot off meeting it.
        bought = [bug for bug in state.battle.bugs if bug.id >= battle.next_id]
        return replace(
            state.battle, bugs=[*battle.bugs, *bought], progress=battle.progress, alive=battle.alive
        )

    def _bugs_to_consider(self, battle: Battle) -> list[Bug]:
        """The ready bugs. Of identical bugs on one spot, it keeps only as many as there are actions left."""
        alike: dict[tuple[int, int, int, int], list[Bug]] = {}
        for bug in candidate_moves.ready_bugs(battle):
            alike.setdefault((bug.kind, bug.x, bug.y, bug.level), []).append(bug)
        ready = [bug for bugs in alike.values() for bug in bugs[: battle.turn.actions_left]]
        if len(ready) > MAX_BUGS:
            ready.sort(key=self._remoteness)
        return ready[:MAX_BUGS]

    def _remoteness(self, bug: Bug) -> tuple[bool, float]:
        """Lowest for a bug that can get to an artefact now, and then for a strong one near the enemy."""
        info, sites = self._evaluator.info(bug), self._battle.sites
        artefacts = [i for i in info.reachable if sites[i].is_artefact and sites[i].owner is not None]
        needed = any(i not in info.touching or i not in self._outlook.homes for i in artefacts)
        nearest = min((gap(bug, enemy) for enemy in self._outlook.enemies), default=0)
        return not needed, (1 + nearest / self._outlook.reach(bug)) / (1 + info.fighter.attack)

    def _attacks(self, battle: Battle) -> Iterator[PlanStep]:
        ready, kinds = self._bugs_to_consider(battle), self._rules.kinds
        for enemy in candidate_moves.enemy_stacks(battle, self._seat):
            if not candidate_moves.may_kill(self._rules, battle, ready, enemy):
                continue
            attacks = [
                move for bug in ready if (move := candidate_moves.attack(self._rules, battle, bug, enemy))
            ]
            attacks.sort(key=lambda move: -kinds[move.bug.kind].attack)
            for size in range(1, min(len(attacks), battle.turn.actions_left) + 1):
                yield from itertools.islice(itertools.combinations(attacks, size), MAX_JOINT_ATTACKS)

    def _marches(self) -> Iterator[PlanStep]:
        battle = self._battle
        for bug in self._bugs_to_consider(battle):
            found = {
                move.stop: move
                for move in (*self._moves_for(bug), *self._outlook.objectives.moves(bug))
                if move
            }
            for move in found.values():
                # Assume that the enemy intercepts wherever that is worst for the bot.
                if risks := move.intercepted():
                    yield (min(move, *risks, key=lambda risk: self._value(risk.applied_to(battle))),)
                else:
                    yield (move,)

    def _moves_for(self, bug: Bug) -> Iterator[CandidateMove | None]:
        """A march to each goal, a shorter one where that ends in danger, and climbs out of reach."""
        rules, battle, evaluator = self._rules, self._battle, self._evaluator
        info, enemies = evaluator.info(bug), [evaluator.info(enemy) for enemy in self._outlook.enemies]
        goals, danger_ahead = self._goals(info, enemies), False
        for index in goals:
            yield (move := candidate_moves.march(rules, battle, bug, battle.sites[index]))
            if move and move.stop and index not in info.reachable:
                there = placed(bug, move.stop)
                if any(can_strike(rules, enemy.bug, there) for enemy in enemies):
                    danger_ahead = True
                    yield candidate_moves.march(rules, battle, bug, battle.sites[index], CAUTIOUS_FRACTION)
        in_danger = any(can_strike(rules, enemy.bug, bug) for enemy in enemies)
        if in_danger:
            yield candidate_moves.climb_to_safety(rules, battle, bug)
        if goals and (in_danger or danger_ahead):
            yield from self._clings(bug, battle.sites[goals[0]])

    def _clings(self, bug: Bug, goal: Site) -> list[CandidateMove]:
        """The best spots on walls: where the least attack can follow, and then nearest to the goal."""
        rules, battle, enemies = self._rules, self._battle, self._outlook.enemies

        def rank(perch: Move) -> tuple[int, float]:
            there = placed(bug, perch.end)
            hunters = (enemy for enemy in enemies if can_strike(rules, enemy, there))
            attack = sum(rules.kinds[enemy.kind].attack for enemy in hunters)
            return attack, gap(there, goal) + abs(there.level - goal.level)

        best = sorted(distances_from(rules, bug).perches(bug), key=rank)[:MAX_PERCHES]
        moves = (candidate_moves.peaceful_move(rules, battle, bug, perch) for perch in best)
        unopposed = (move for move in moves if move and not move.intercepted())
        return list(itertools.islice(unopposed, GOALS_PER_BUG))

    def _goals(self, info: BugInfo, enemies: Sequence[BugInfo]) -> list[int]:
        """The indexes of the sites that a bug might march to."""
        battle = self._battle
        to_seize, to_guard = list[tuple[float, int]](), list[tuple[float, int]]()
        for index, actions in info.actions_to.items():
            site = battle.sites[index]
            friendly = battle.allied(site.owner, self._seat)
            if not friendly and not site.is_artefact:
                to_seize.append((self._outlook.site_worth(site) * DISCOUNT**actions, index))
            elif friendly and index not in info.touching:
                nearest = min((enemy.actions_to.get(index, math.inf) for enemy in enemies), default=math.inf)
                if nearest < 3 or index in info.reachable or site.is_artefact:
                    to_guard.append(
                        (self._outlook.site_worth(site) * DISCOUNT ** (actions + min(nearest, 4)), index)
                    )
        best = [i for goals in (to_seize, to_guard) for _, i in sorted(goals, reverse=True)[:GOALS_PER_BUG]]
        artefacts = [i for i in info.reachable if battle.sites[i].is_artefact and i not in info.touching]
        target = [] if self._outlook.target is None else [self._outlook.target]
        free = sorted(
            (i for i in self._outlook.objectives.free_sites if i in info.actions_to),
            key=info.actions_to.__getitem__,
        )
        return list(dict.fromkeys([*best, *artefacts, *target, *free[:FREE_SITES]]))


def _action_count(step: PlanStep) -> int:
    return int(step.earns) if isinstance(step, BaseStep) else len(step)


def _beam(plans: list[TurnPlan], width: int) -> list[TurnPlan]:
    """The best few plans. Plans of equal value count as one: they are the same steps in another order."""
    distinct = {plan.value: plan for plan in reversed(plans)}
    return [distinct[value] for value in sorted(distinct, reverse=True)[:width]]


def _varied(steps: list[PlanStep]) -> list[PlanStep]:
    """The steps in order, with no more than two for the same base or bugs."""
    chosen: list[PlanStep] = []
    seen = Counter[object]()
    for step in steps:
        who = step.base if isinstance(step, BaseStep) else tuple(move.bug.id for move in step)
        seen[who] += 1
        if seen[who] <= 2:
            chosen.append(step)
    return chosen
