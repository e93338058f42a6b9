"""The normal bot's rules of thumb: what this turn gains, and what each of its bugs could usefully do.

Worth is counted in coins, as bugs' prices are.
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
from bugbattle.war.bots.distances import bearings, gap
from bugbattle.war.geometry.contact import guards, meets
from bugbattle.war.model.state import Battle, Bug, Site, Stop, placed
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.rules.seizing import can_seize

ARTEFACT = 100  # to take, or to lose
LATER = 0.25  # what a danger two moves away counts for
UNMANNED = 3  # an artefact with no guard at all invites a raid
MARCH_ON_ARTEFACT = 14
GOALS_SEEN = 4  # the sites whose real distance a bug looks up
SPARE_ERRANDS = 6  # that may be looked into and found wanting


class ActionPlan(NamedTuple):
    worth: float  # for each action that it uses
    sorties: tuple[CandidateMove, ...]


class BugTask(NamedTuple):
    hope: float
    bug: Bug
    site: Site


class Tactics:
    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self.rules, self.battle, self.seat = rules, battle, seat
        self.kinds = rules.kinds
        self.ready = candidate_moves.ready_bugs(battle) if seat == battle.turn.seat else []
        self.enemies = [bug for bug in battle.bugs if bug.owner != seat]
        self.home = battle.sites[battle.artefact(seat)]
        self._near, self._coming = (
            [bug for bug in self.enemies if self._within(bug, self.home, moves)] for moves in (1, 2)
        )
        self.now = self.worth(battle)

    def worth(self, battle: Battle) -> float:
        """What this turn's fight and seizing would gain, less the danger to the artefact afterwards."""
        dead = forecast(self.kinds, battle).dead if battle.turn.engaged else []
        after = battle.copy()
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
        worth = sum(self.kinds[bug.kind].price * (-1.0 if bug.owner == self.seat else 1.1) for bug in dead)
        actors = [bug for bug in after.bugs if bug.id in battle.turn.acted]
        for site in dict.fromkeys(
            site for bug in actors for site in after.sites if can_seize(after, bug, site)
        ):
            prize = 2 * ARTEFACT if site.is_artefact else _prize(site)
            worth += prize if battle.turn.seat == self.seat else -prize * (site.owner == self.seat)
        return worth - self.danger(after)

    def danger(self, battle: Battle) -> float:
        on_guard, alive = guards(battle, self.home), {bug.id for bug in battle.bugs}
        now, later = (
            chance_to_fall(self.kinds, self.rules.setup.dice, on_guard, [b for b in bugs if b.id in alive])
            for bugs in (self._near, self._coming)
        )
        return ARTEFACT * (now + LATER * later) + UNMANNED * (not on_guard)

    def plans(self) -> list[ActionPlan]:
        """Worthwhile plans that share no bug, the best first."""
        chosen: list[ActionPlan] = []
        busy: set[Bug] = set()
        for plan in sorted([*self._assaults(), *self._errands()], key=lambda plan: -plan.worth):
            bugs = {sortie.bug for sortie in plan.sorties}
            if plan.worth > 0 and busy.isdisjoint(bugs):
                chosen.append(plan)
                busy |= bugs
        return chosen

    def wants_fight(self, bug: Bug, enemies: Sequence[Bug], otherwise: Stop) -> bool:
        """Whether stopping this bug here beats letting it go on, counting the help that could still come."""
        engaged = CandidateMove(bug, None, None, True).carried_out(self.battle)
        best = self.worth(engaged)
        for helper in self._attackers(enemies[0])[: engaged.turn.actions_left]:
            engaged = helper.carried_out(engaged)
            best = max(best, self.worth(engaged))
        return best > self.worth(CandidateMove(bug, None, otherwise, False).carried_out(self.battle))

    def _gain(self, *given: CandidateMove) -> float:
        after = self.battle
        for sortie in given:
            after = sortie.carried_out(after)
        return self.worth(after) - self.now

    def _assaults(self) -> Iterator[ActionPlan]:
        for enemy in candidate_moves.stacks(self.battle, self.seat):
            able = self._attackers(enemy)
            gangs = [[one] for one in able]
            gangs += [able[:n] for n in range(2, min(len(able), self.battle.turn.actions_left) + 1)]
            yield from (ActionPlan(self._gain(*gang) / len(gang), tuple(gang)) for gang in gangs)

    def _attackers(self, enemy: Bug) -> list[CandidateMove]:
        """The ready bugs that can engage this enemy now: the strongest first, the artefact's guards last."""
        able = [
            sortie
            for bug in self.ready
            if (sortie := candidate_moves.attack(self.rules, self.battle, bug, enemy))
        ]
        needed = guards(self.battle, self.home) if self._near else []
        return sorted(able, key=lambda sortie: (sortie.bug in needed, -self.kinds[sortie.bug.kind].attack))

    def _errands(self) -> Iterator[ActionPlan]:
        """To a site, or home to guard. The most hopeful are looked into, until the actions run out."""
        left, sent, wanting = self.battle.turn.actions_left, set[Bug](), 0
        for hope, bug, site in sorted(self._hopes(), key=lambda errand: -errand.hope):
            if len(sent) > left or wanting > SPARE_ERRANDS:
                return
            sortie = None if bug in sent else candidate_moves.march(self.rules, self.battle, bug, site)
            if sortie is None or sortie.stop is None:
                continue
            there = placed(bug, sortie.stop)
            worth = self._gain(sortie) + (0 if meets(there, site) else hope)
            # The enemy intercepts if that pays.
            worth = min([worth, *(loss for risk in sortie.intercepted() if (loss := self._gain(risk)) < 0)])
            worth -= self._exposure(there)
            if worth > hope / 2:
                sent.add(bug)
            else:
                wanting += 1
            yield ActionPlan(worth, (sortie,))

    def _hopes(self) -> Iterator[BugTask]:
        """Each bug's few most alluring sites, with the lure spread over the moves that it takes."""
        lures, danger = self._lures(), self.danger(self.battle)
        for bug in self.ready:
            reach, ways = max(self.rules.mobilities[bug.kind].reach, 1), bearings(self.rules, bug)
            goals = sorted(lures[bug], key=lambda goal: -goal.hope / (1 + gap(bug, goal.site) / reach))
            if danger and not meets(bug, self.home):
                goals.insert(0, BugTask(danger / 2, bug, self.home))
            possible = (goal for goal in goals if ways.cost(goal.site) < math.inf)
            for lure, _, site in itertools.islice(possible, GOALS_SEEN):
                yield BugTask(lure / max(1, math.ceil(ways.cost(site) / reach)), bug, site)

    def _lures(self) -> dict[Bug, list[BugTask]]:
        lures: dict[Bug, list[BugTask]] = {bug: [] for bug in self.battle.army(self.seat)}
        for site in self.battle.sites:
            if site.owner == self.seat or (site.is_artefact and site.owner is None):
                continue
            defence = sum(self.kinds[guard.kind].defence for guard in guards(self.battle, site))
            prize, ahead = MARCH_ON_ARTEFACT if site.is_artefact else _prize(site), 0
            for bug in sorted(lures, key=functools.partial(gap, card=site)):
                attack = self.kinds[bug.kind].attack
                # Each bug that is nearer already makes this one less needed.
                enough = ahead > 1.5 * defence + 4 * site.is_artefact
                share = 1 / 8 if enough else math.sqrt(min(1, (attack + 2) / (defence + 2)))
                lures[bug].append(BugTask(prize * share, bug, site))
                ahead += attack
        return lures

    def _within(self, bug: Bug, site: Site, moves: int) -> bool:
        reach = moves * self.rules.mobilities[bug.kind].reach + 1
        return gap(bug, site) <= reach and bearings(self.rules, bug).cost(site) <= reach

    def _exposure(self, bug: Bug) -> float:
        """A little of the bug's price, if it ends where an enemy could kill it and live."""
        kind = self.kinds[bug.kind]
        hunted = any(
            self.kinds[enemy.kind].attack >= kind.defence
            and self.kinds[enemy.kind].defence > kind.attack
            and gap(enemy, bug) <= self.rules.mobilities[enemy.kind].reach
            for enemy in self.enemies
        )
        return 0.4 * kind.price * hunted


def _prize(site: Site) -> float:
    return 3 + 3 * site.tier + (0 if site.owner is None else 2 + site.money)
