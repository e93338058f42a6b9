"""The normal bot's greedy planner: it scores each attack and each march alone, and takes the best.

Values are counted in coins, as bugs' prices are.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bugbattle.war.analysis.fight_forecast import forecast
from bugbattle.war.analysis.threats import chance_to_fall
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.bots.distances import distances_from, gap
from bugbattle.war.geometry.contact import guards, meets
from bugbattle.war.model.state import Battle, Bug, Site, Stop, placed
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.rules.seizing import can_seize

ARTEFACT_VALUE = 100  # the loss if the bot's artefact falls; taking an enemy's counts double
LATER_DANGER_WEIGHT = 0.25  # the weight of enemies that are two moves from the artefact
UNGUARDED_PENALTY = 3  # for an artefact with no guard at all
ARTEFACT_GOAL_VALUE = 14  # an enemy artefact's value as the goal of a march
GOALS_PER_BUG = 4  # the sites whose real distance is looked up for each bug
MAX_POOR_MARCHES = 6  # the search for marches ends after more than this many poor ones


class ActionPlan(NamedTuple):
    """One march, or one attack by one or more bugs."""

    value: float  # for each action that it uses
    moves: tuple[CandidateMove, ...]


class BugTask(NamedTuple):
    """A site that a bug could march to."""

    estimate: float  # the march's likely value, before its move is measured
    bug: Bug
    site: Site


class GreedyPlanner:
    """Scores one seat's options in one position."""

    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self.rules, self.battle, self.seat = rules, battle, seat
        self.kinds = rules.kinds
        self.ready = candidate_moves.ready_bugs(battle) if seat == battle.turn.seat else []
        self.enemies = battle.enemies(seat)
        self.home = battle.sites[battle.artefact(seat)]
        self._one_move_away, self._two_moves_away = (
            [bug for bug in self.enemies if self._reaches(bug, self.home, moves)] for moves in (1, 2)
        )
        self._current_value = self.value(battle)

    def value(self, battle: Battle) -> float:
        """What this turn's fight and seizing would gain, less the danger to the artefact afterwards."""
        dead = forecast(self.kinds, battle).dead if battle.turn.engaged else []
        after = battle.copy()
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
        value = sum(
            self.kinds[bug.kind].price * (-1.0 if battle.allied(bug.owner, self.seat) else 1.1)
            for bug in dead
        )
        actors = [bug for bug in after.bugs if bug.id in battle.turn.acted]
        for site in dict.fromkeys(
            site for bug in actors for site in after.sites if can_seize(after, bug, site)
        ):
            prize = 2 * ARTEFACT_VALUE if site.is_artefact else _base_value(site)
            if battle.allied(battle.turn.seat, self.seat):
                value += prize
            elif battle.allied(site.owner, self.seat):
                value -= prize
        return value - self.danger(after)

    def danger(self, battle: Battle) -> float:
        """The expected loss from an attack on the bot's artefact."""
        on_guard, alive = guards(battle, self.home), {bug.id for bug in battle.bugs}
        now, later = (
            chance_to_fall(self.kinds, self.rules.setup.dice, on_guard, [b for b in bugs if b.id in alive])
            for bugs in (self._one_move_away, self._two_moves_away)
        )
        return ARTEFACT_VALUE * (now + LATER_DANGER_WEIGHT * later) + UNGUARDED_PENALTY * (not on_guard)

    def plans(self) -> list[ActionPlan]:
        """Worthwhile plans that share no bug, the best first."""
        chosen: list[ActionPlan] = []
        busy: set[Bug] = set()
        for plan in sorted([*self._attacks(), *self._marches()], key=lambda plan: -plan.value):
            bugs = {move.bug for move in plan.moves}
            if plan.value > 0 and busy.isdisjoint(bugs):
                chosen.append(plan)
                busy |= bugs
        return chosen

    def wants_fight(self, bug: Bug, enemies: Sequence[Bug], otherwise: Stop) -> bool:
        """Whether stopping this bug here beats letting it go on, counting the help that could still come."""
        engaged = CandidateMove(bug, None, None, True).applied_to(self.battle)
        best = self.value(engaged)
        for helper in self._attackers(enemies[0])[: engaged.turn.actions_left]:
            engaged = helper.applied_to(engaged)
            best = max(best, self.value(engaged))
        return best > self.value(CandidateMove(bug, None, otherwise, False).applied_to(self.battle))

    def _gain(self, *moves: CandidateMove) -> float:
        after = self.battle
        for move in moves:
            after = move.applied_to(after)
        return self.value(after) - self._current_value

    def _attacks(self) -> Iterator[ActionPlan]:
        for enemy in candidate_moves.enemy_stacks(self.battle, self.seat):
            attackers = self._attackers(enemy)
            squads = [[one] for one in attackers]
            squads += [
                attackers[:n] for n in range(2, min(len(attackers), self.battle.turn.actions_left) + 1)
            ]
            yield from (ActionPlan(self._gain(*squad) / len(squad), tuple(squad)) for squad in squads)

    def _attackers(self, enemy: Bug) -> list[CandidateMove]:
        """The ready bugs that can engage this enemy now: the strongest first, the artefact's guards last."""
        attackers = [
            move
            for bug in self.ready
            if (move := candidate_moves.attack(self.rules, self.battle, bug, enemy))
        ]
        needed = guards(self.battle, self.home) if self._one_move_away else []
        return sorted(attackers, key=lambda move: (move.bug in needed, -self.kinds[move.bug.kind].attack))

    def _marches(self) -> Iterator[ActionPlan]:
        """Marches to seize a site or to guard the artefact, by best estimate, until the actions run out."""
        left, sent, poor = self.battle.turn.actions_left, set[Bug](), 0
        for estimate, bug, site in sorted(self._tasks(), key=lambda task: -task.estimate):
            if len(sent) > left or poor > MAX_POOR_MARCHES:
                return
            move = None if bug in sent else candidate_moves.march(self.rules, self.battle, bug, site)
            if move is None or move.stop is None:
                continue
            there = placed(bug, move.stop)
            value = self._gain(move) + (0 if meets(there, site) else estimate)
            # Assume that the enemy intercepts if that costs the bot anything.
            value = min([value, *(loss for risk in move.intercepted() if (loss := self._gain(risk)) < 0)])
            value -= self._exposure(there)
            if value > estimate / 2:
                sent.add(bug)
            else:
                poor += 1
            yield ActionPlan(value, (move,))

    def _tasks(self) -> Iterator[BugTask]:
        """Each bug's few best goals, with a goal's value divided by the moves that it takes to get there."""
        by_bug, danger = self._site_values(), self.danger(self.battle)
        for bug in self.ready:
            reach, distances = max(self.rules.mobilities[bug.kind].reach, 1), distances_from(self.rules, bug)
            goals = sorted(by_bug[bug], key=lambda goal: -goal.estimate / (1 + gap(bug, goal.site) / reach))
            if danger and not meets(bug, self.home):
                goals.insert(0, BugTask(danger / 2, bug, self.home))
            possible = (goal for goal in goals if distances.cost(goal.site) < math.inf)
            for value, _, site in itertools.islice(possible, GOALS_PER_BUG):
                yield BugTask(value / max(1, math.ceil(distances.cost(site) / reach)), bug, site)

    def _site_values(self) -> dict[Bug, list[BugTask]]:
        """For each bug, the value of each site that could be seized, whatever the distance."""
        by_bug: dict[Bug, list[BugTask]] = {bug: [] for bug in self.battle.army(self.seat)}
        for site in self.battle.sites:
            if self.battle.allied(site.owner, self.seat) or (site.is_artefact and site.owner is None):
                continue
            defence = sum(self.kinds[guard.kind].defence for guard in guards(self.battle, site))
            prize, attack_nearer = ARTEFACT_GOAL_VALUE if site.is_artefact else _base_value(site), 0
            for bug in sorted(by_bug, key=functools.partial(gap, card=site)):
                attack = self.kinds[bug.kind].attack
                # Each bug that is nearer already makes this one less needed.
                enough = attack_nearer > 1.5 * defence + 4 * site.is_artefact
                fraction = 1 / 8 if enough else math.sqrt(min(1, (attack + 2) / (defence + 2)))
                by_bug[bug].append(BugTask(prize * fraction, bug, site))
                attack_nearer += attack
        return by_bug

    def _reaches(self, bug: Bug, site: Site, moves: int) -> bool:
        reach = moves * self.rules.mobilities[bug.kind].reach + 1
        return gap(bug, site) <= reach and distances_from(self.rules, bug).cost(site) <= reach

    def _exposure(self, bug: Bug) -> float:
        """A penalty of part of the bug's price, if it ends where an enemy could kill it and live."""
        kind = self.kinds[bug.kind]
        in_danger = any(
            self.kinds[enemy.kind].attack >= kind.defence
            and self.kinds[enemy.kind].defence > kind.attack
            and gap(enemy, bug) <= self.rules.mobilities[enemy.kind].reach
            for enemy in self.enemies
        )
        return 0.4 * kind.price * in_danger


def _base_value(site: Site) -> float:
    return 3 + 3 * site.tier + (0 if site.owner is None else 2 + site.money)
