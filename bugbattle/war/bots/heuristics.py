"""The greedy planner: it scores each attack, march and earning alone, and takes the best.

Values are counted in coins, as bugs' prices are.
"""

import functools
import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.war.analysis.fight_forecast import forecast
from bugbattle.war.analysis.threats import chance_to_fall
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.bots.distances import gap
from bugbattle.war.bots.outlook import ARTEFACT_WORTH, Outlook
from bugbattle.war.bots.shopping import best_buy
from bugbattle.war.geometry.contact import guards, meets
from bugbattle.war.model.state import Action, Battle, Bug, Buy, EndTurn, Pending, Produce, Site, placed
from bugbattle.war.rules.moves import in_question
from bugbattle.war.rules.seizing import can_seize

KILL_WEIGHT = 1.15  # an enemy's price counts this much more than a friend's, between equal sides
SIEGE_WEIGHT = 0.25  # added for each point of defence that the target artefact loses, times the haste
LATER_DANGER_WEIGHT = 0.4  # for enemies that are two moves from an artefact; haste divides it
UNGUARDED_PENALTY = 6  # for an artefact with no guard at all
EXPOSURE_WEIGHT = 0.4  # the part of a bug's price that it costs to stop where it can be killed
EARNING_WEIGHT = 9  # a coin's value is this, divided by three more than the number of bugs
SAVINGS_WEIGHT = 0.3  # added to an earning's value for each saved coin that it frees for a purchase
FAR = 3  # the target artefact draws a bug from any distance as if it were this many moves away
OTHER_ARTEFACT = 0.5  # the draw of an enemy artefact that is not the target
SPARE_BUG = 1 / 8  # a goal's value to a bug that is not needed there
MAX_POOR_MARCHES = 5  # the search for marches ends after more than this many poor ones


class ActionPlan(NamedTuple):
    """One march, or one attack by one or more bugs."""

    value: float  # for each action that it uses
    moves: tuple[CandidateMove, ...]


class BugTask(NamedTuple):
    """A site that a bug could march to."""

    worth: float  # of being there
    bug: Bug
    site: Site


class GreedyPlanner:
    """Scores one seat's options in one position."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._rules, self._kinds = outlook, outlook.rules, outlook.rules.kinds
        self._battle, self._seat = battle, seat = outlook.battle, outlook.seat
        self._ready = candidate_moves.ready_bugs(battle) if seat == battle.turn.seat else []
        self._target = None if outlook.target is None else battle.sites[outlook.target]
        self._besieged = guards(battle, self._target) if self._target else []
        homes = (battle.sites[index] for index in outlook.homes)
        self._raiders = {home: (outlook.raiders(home), outlook.raiders(home, 2)) for home in homes}
        self._kill_weight = KILL_WEIGHT * math.sqrt(min(max(outlook.lead, 0.8), 6))
        self._current_value = self._value(battle)

    def next_action(self) -> Action:
        battle, turn = self._battle, self._battle.turn
        for base in () if turn.acted else turn.bases:
            if (kind := best_buy(self._outlook, battle.sites[base], battle.sites[base].money)) is not None:
                return Buy(base, kind)
        if not turn.actions_left:
            return EndTurn()
        idle = [] if turn.acted else [base for base in battle.bases(self._seat) if base not in turn.bases]
        plans = self._plans(turn.actions_left if idle else 1)
        if idle:
            value, base = max((self._earning_value(battle.sites[base]), base) for base in idle)
            # Bases must act before bugs, so one earns now if that beats the worst action planned for a bug.
            values = [plan.value for plan in plans for _ in plan.moves]
            if len(values) < turn.actions_left or value > values[turn.actions_left - 1]:
                return Produce(base)
        return plans[0].moves[0].action(self._rules, battle) if plans else EndTurn()

    def wants_fight(self, pending: Pending) -> bool:
        """Whether stopping the mover here beats letting it go on, counting the help that could still come."""
        battle, bug = self._battle, self._battle.bug(pending.move.bug)
        engaged = CandidateMove(bug, None, None, True).applied_to(battle)
        best = self._value(engaged)
        for helper in self._attackers(in_question(battle, pending)[0])[: engaged.turn.actions_left]:
            engaged = helper.applied_to(engaged)
            best = max(best, self._value(engaged))
        return best > self._value(CandidateMove(bug, None, pending.move.end, False).applied_to(battle))

    # Values

    def _value(self, battle: Battle) -> float:
        """What this turn's fight and seizing would gain, less the danger to artefacts afterwards."""
        dead = forecast(self._kinds, battle).dead if battle.turn.engaged else []
        after = battle.copy()
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
        value = sum(map(self._death_value, dead))
        actors = [bug for bug in after.bugs if bug.id in battle.turn.acted]
        touched = (
            site for bug in actors for site in after.sites if meets(bug, site) and can_seize(after, bug, site)
        )
        for site in dict.fromkeys(touched):
            prize = (
                2 * ARTEFACT_WORTH * self._outlook.stakes
                if site.is_artefact
                else self._outlook.site_worth(site)
            )
            if battle.turn.seat in self._outlook.side:
                value += prize
            elif site.owner in self._outlook.side:
                value -= prize
        value += self._outlook.objectives.value(after)
        return value - sum(self._danger(after, home) for home in self._raiders)

    def _death_value(self, bug: Bug) -> float:
        kind = self._kinds[bug.kind]
        if bug.owner in self._outlook.side:
            return 0 if bug.id in self._outlook.overlooked else -kind.price
        siege = SIEGE_WEIGHT * self._outlook.haste * kind.defence if bug in self._besieged else 0
        return self._kill_weight * kind.price + siege

    def _danger(self, battle: Battle, home: Site) -> float:
        """The expected loss from an attack on one of the side's artefacts."""
        on_guard, dice = guards(battle, home), self._outlook.dice_of(self._raiders[home][1])
        now, later = (
            chance_to_fall(self._kinds, dice, on_guard, [bug for bug in bugs if bug in battle.bugs])
            if bugs
            else 0
            for bugs in self._raiders[home]
        )
        loss = ARTEFACT_WORTH * (now + LATER_DANGER_WEIGHT * later / self._outlook.haste)
        unguarded = UNGUARDED_PENALTY * (home.owner == self._seat and not on_guard)
        return self._outlook.stakes * (self._outlook.share(home) * loss + unguarded)

    def _gain(self, *moves: CandidateMove) -> float:
        after = self._battle
        for move in moves:
            after = move.applied_to(after)
        return self._value(after) - self._current_value

    def _earning_value(self, base: Site) -> float:
        """Coins are worth less to a player who already has more bugs than actions."""
        buys = best_buy(self._outlook, base, base.money + base.tier) is not None
        coins = base.tier + SAVINGS_WEIGHT * base.money * (1 if buys else 0.5)
        objectives = self._outlook.objectives
        for_goals = base.tier * (objectives.coin_worth + objectives.bug_worth / 2)
        return coins * EARNING_WEIGHT / (3 + len(self._battle.army(self._seat))) + for_goals

    def _exposure(self, bug: Bug) -> float:
        """A penalty of part of the bug's price, if it ends where an enemy could kill it and live."""
        kind = self._kinds[bug.kind]
        in_danger = any(
            self._kinds[enemy.kind].attack >= kind.defence
            and self._kinds[enemy.kind].defence > kind.attack
            and gap(enemy, bug) <= self._outlook.reach(enemy)
            for enemy in self._outlook.enemies
        )
        return EXPOSURE_WEIGHT * kind.price * in_danger

    # Plans

    def _plans(self, wanted: int) -> list[ActionPlan]:
        """Worthwhile plans that share no bug, the best first. There may be more or fewer than wanted."""
        chosen: list[ActionPlan] = []
        busy: set[Bug] = set()
        for plan in sorted(
            [*self._attacks(), *self._marches(wanted), *self._errands()], key=lambda plan: -plan.value
        ):
            bugs = {move.bug for move in plan.moves}
            if plan.value > 0 and busy.isdisjoint(bugs):
                chosen.append(plan)
                busy |= bugs
        return chosen

    def _attacks(self) -> Iterator[ActionPlan]:
        left = self._battle.turn.actions_left
        for enemy in candidate_moves.enemy_stacks(self._battle, self._seat):
            if candidate_moves.may_kill(self._rules, self._battle, self._ready, enemy):
                attackers = self._attackers(enemy)
                squads = [[one] for one in attackers]
                squads += [attackers[:n] for n in range(2, min(len(attackers), left) + 1)]
                yield from (ActionPlan(self._gain(*squad) / len(squad), tuple(squad)) for squad in squads)

    def _attackers(self, enemy: Bug) -> list[CandidateMove]:
        """The ready bugs that can engage this enemy now: the strongest first, the artefacts' guards last."""
        moves = (candidate_moves.attack(self._rules, self._battle, bug, enemy) for bug in self._ready)
        threatened = [home for home, (now, _) in self._raiders.items() if now and enemy not in self._besieged]
        return sorted(
            filter(None, moves),
            key=lambda move: (
                any(meets(move.bug, home) for home in threatened),
                -self._kinds[move.bug.kind].attack,
            ),
        )

    def _marches(self, wanted: int) -> Iterator[ActionPlan]:
        """Marches to seize or to guard a site, by best estimate, until one more than wanted are good."""
        sent, poor = set[Bug](), 0
        for estimate, bug, site in self._best_tasks(sent):
            move = candidate_moves.march(self._rules, self._battle, bug, site)
            if move is None or move.stop is None:
                continue
            value = self._march_value(move, 0 if meets(placed(bug, move.stop), site) else estimate)
            yield ActionPlan(value, (move,))
            if value > estimate / 2:
                sent.add(bug)
            else:
                poor += 1
            if len(sent) > wanted or poor > MAX_POOR_MARCHES:
                return

    def _errands(self) -> Iterator[ActionPlan]:
        moves = (move for bug in self._ready for move in self._outlook.objectives.moves(bug))
        return (ActionPlan(self._march_value(move, 0), (move,)) for move in moves)

    def _march_value(self, move: CandidateMove, later_gain: float) -> float:
        assert move.stop
        value = self._gain(move) + later_gain
        # Assume that the enemy intercepts if that costs the bot anything.
        value = min([value, *(loss for risk in move.intercepted() if (loss := self._gain(risk)) < 0)])
        return value - self._exposure(placed(move.bug, move.stop))

    def _best_tasks(self, sent: set[Bug]) -> Iterator[tuple[float, Bug, Site]]:
        """The tasks of the bugs that are not yet sent, by their estimated value for this action.

        A route search is slow, so a task is queued by its straight distance, and measured once it is first.
        """
        tasks = [*self._seizing_tasks(), *self._guarding_tasks()]
        queue = [
            (-self._estimate(task, gap(task.bug, task.site) / self._outlook.reach(task.bug)), number, False)
            for number, task in enumerate(tasks)
        ]
        heapq.heapify(queue)
        while queue:
            priority, number, measured = heapq.heappop(queue)
            _, bug, site = task = tasks[number]
            if bug in sent:
                continue
            if measured:
                yield -priority, bug, site
            elif self._should_march(site, moves := self._outlook.moves_to(bug, site)):
                heapq.heappush(queue, (-self._estimate(task, moves), number, True))

    def _estimate(self, task: BugTask, moves: float) -> float:
        worth, _, site = task
        if moves <= 1 and site.is_artefact and site.owner in self._outlook.rivals:
            return 2 * ARTEFACT_WORTH * self._outlook.stakes
        actions = max(1, math.ceil(moves))
        return worth / (min(actions, FAR + actions / 10) if site == self._target else actions)

    def _should_march(self, site: Site, moves: float) -> bool:
        """A bug that can reach an enemy's guards already waits there for a joint attack."""
        if site.owner in self._outlook.side:
            return moves <= 2
        return moves < math.inf and not (moves <= 1 and guards(self._battle, site))

    def _guarding_tasks(self) -> Iterator[BugTask]:
        for home in self._raiders:
            if danger := self._danger(self._battle, home):
                yield from (BugTask(danger / 2, bug, home) for bug in self._ready if not meets(bug, home))

    def _seizing_tasks(self) -> Iterator[BugTask]:
        outlook, battle = self._outlook, self._battle
        army = battle.army(self._seat)
        for site in battle.sites:
            if site.owner in outlook.side or not (worth := outlook.site_worth(site)):
                continue
            if site == self._target:
                worth *= math.sqrt(min(max(outlook.lead, 0.5), 2))
            elif site.is_artefact:
                worth *= OTHER_ARTEFACT
            defence, attack_nearer = outlook.defence(site), 0
            for bug in sorted(army, key=functools.partial(gap, card=site)):
                attack = self._kinds[bug.kind].attack
                # Each bug that is nearer already makes this one less needed.
                enough = attack_nearer > 1.5 * defence + 4 * site.is_artefact * outlook.haste
                if bug in self._ready:
                    fraction = SPARE_BUG if enough else math.sqrt(min(1, (attack + 2) / (defence + 2)))
                    yield BugTask(worth * fraction, bug, site)
                attack_nearer += attack
