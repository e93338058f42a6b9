"""The normal bot's judgment: what a position is worth, and what each of its bugs could usefully do.

Worth is counted in coins, as bugs' prices are.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bugbattle.war.forecast import forecast, suppose
from bugbattle.war.model import Action, Attack, Battle, Bug, Site, Stop
from bugbattle.war.rules import WarRules
from bugbattle.war.seizing import can_seize
from bugbattle.war.steering import Course, follow, route_to_touch
from bugbattle.war.threats import chance_to_fall, may_reach, raiders
from bugbattle.war.touch import Card, enemies_touching, guards, touches

ARTEFACT = 100  # to take, or to lose
LATER = 0.08  # what a danger two moves away counts for
MARCH_ON_ARTEFACT = 14
GOALS_TRIED = 3


class Plan(NamedTuple):
    worth: float  # for each action that it uses
    bugs: tuple[int, ...]
    first: Action


class Approach(NamedTuple):
    bug: Bug
    at: Stop | None  # none if it touches the enemy already
    action: Action


class Tactics:
    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self.rules, self.battle, self.seat = rules, battle, seat
        self.kinds = rules.kinds
        turn = battle.turn
        waiting = battle.army(seat) if seat == turn.seat else []
        self.ready = [bug for bug in waiting if bug.id not in (*turn.acted, *turn.bought)]
        self.enemies = [bug for bug in battle.bugs if bug.owner != seat]
        self.home = battle.sites[battle.artefact(seat)]
        self._near = raiders(rules, battle, self.home)
        self._coming = raiders(rules, battle, self.home, turns=2)
        self.now = self.worth(battle)

    def worth(self, battle: Battle) -> float:
        """What this turn's fight and seizing would gain, less the danger to the artefact afterwards."""
        dead = forecast(self.kinds, battle).dead
        after = battle.copy()
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
        worth = sum(self.kinds[bug.kind].price * (-1.0 if bug.owner == self.seat else 1.1) for bug in dead)
        actors = [bug for bug in after.bugs if bug.id in battle.turn.acted]
        for site in after.sites:
            if any(can_seize(after, bug, site) for bug in actors):
                prize = 2 * ARTEFACT if site.is_artefact else _prize(site)
                worth += prize if battle.turn.seat == self.seat else -prize * (site.owner == self.seat)
        return worth - ARTEFACT * self.danger(after)

    def danger(self, battle: Battle) -> float:
        on_guard, alive = guards(battle, self.home), {bug.id for bug in battle.bugs}
        now, later = (
            chance_to_fall(self.kinds, self.rules.setup.dice, on_guard, [b for b in bugs if b.id in alive])
            for bugs in (self._near, self._coming)
        )
        return now + LATER * later

    def plans(self) -> list[Plan]:
        """Worthwhile plans that share no bug, the best first."""
        found = [*self._assaults(), *(plan for bug in self.ready for plan in self._errands(bug))]
        chosen: list[Plan] = []
        for plan in sorted(found, key=lambda plan: -plan.worth):
            if plan.worth > 0 and not any(bug in other.bugs for other in chosen for bug in plan.bugs):
                chosen.append(plan)
        return chosen

    def wants_fight(self, bug: Bug, enemies: Sequence[Bug], otherwise: Stop) -> bool:
        """Whether stopping this bug here beats letting it go on, counting the help that could still come."""
        engaged = suppose(self.battle, bug, None, engaged=True)
        best = self.worth(engaged)
        for helper in self._approaches(enemies[0])[: engaged.turn.actions_left]:
            engaged = suppose(engaged, helper.bug, helper.at, engaged=True)
            best = max(best, self.worth(engaged))
        return best > self.worth(suppose(self.battle, bug, otherwise, engaged=False))

    def _assaults(self) -> Iterator[Plan]:
        for enemy in {(enemy.x, enemy.y, enemy.owner): enemy for enemy in self.enemies}.values():
            approaches = self._approaches(enemy)
            gangs = [[one] for one in approaches]
            gangs += [
                approaches[:n] for n in range(2, min(len(approaches), self.battle.turn.actions_left) + 1)
            ]
            for gang in gangs:
                after = self.battle
                for member in gang:
                    after = suppose(after, member.bug, member.at, engaged=True)
                gain = self.worth(after) - self.now
                yield Plan(gain / len(gang), tuple(member.bug.id for member in gang), gang[0].action)

    def _approaches(self, enemy: Bug) -> list[Approach]:
        """The ready bugs that can engage this enemy now: the strongest first, the artefact's guards last."""
        found = []
        for bug in self.ready:
            if touches(self.battle, bug, enemy):
                found.append(Approach(bug, None, Attack(bug.id)))
            elif may_reach(self.rules, bug, enemy) and (course := self._course(bug, enemy)):
                move = course.now.move
                found += [Approach(bug, bump.at, move) for bump in move.bumps if enemy.id in bump.enemies]
        needed = guards(self.battle, self.home) if self._near else []
        return sorted(found, key=lambda one: (one.bug in needed, -self.kinds[one.bug.kind].attack))

    def _errands(self, bug: Bug) -> Iterator[Plan]:
        """Going for a site, or home to guard."""
        reach = max(self.rules.gaits[bug.kind].reach, 1)
        goals = [(self._lure(bug, site), site) for site in self.battle.sites]
        goals.sort(
            key=lambda goal: -goal[0] / (1 + math.dist((bug.x, bug.y), (goal[1].x, goal[1].y)) / reach)
        )
        if self._coming:
            goals.insert(0, (ARTEFACT * self.danger(self.battle) / 4, self.home))
        tried = 0
        for lure, site in goals:
            course = self._course(bug, site) if lure > 0 and tried < GOALS_TRIED else None
            if course is None:
                continue
            tried += 1
            move = course.now.move
            after = suppose(self.battle, bug, move.end, engaged=False)
            worth = self.worth(after) - self.now
            if not course.arrives:
                if move.end.along == 0 and move.end.level == bug.level:
                    continue
                worth += lure / math.ceil(course.route.cost / reach)
            for bump in move.bumps:  # the enemy intercepts if that pays
                stopped = self.worth(suppose(self.battle, bug, bump.at, engaged=True)) - self.now
                worth = min(worth, stopped) if stopped < 0 else worth
            yield Plan(worth - self._exposure(after, after.bug(bug.id)), (bug.id,), move)

    def _lure(self, bug: Bug, site: Site) -> float:
        if site.owner == self.seat or (site.is_artefact and site.owner is None):
            return 0
        defence = sum(self.kinds[guard.kind].defence for guard in guards(self.battle, site))
        prize = MARCH_ON_ARTEFACT if site.is_artefact else _prize(site)

        def distance(one: Bug) -> tuple[float, int]:
            return math.dist((one.x, one.y), (site.x, site.y)), one.id

        # Each bug that is nearer already makes this one less needed.
        ahead = [one for one in self.battle.army(self.seat) if distance(one) < distance(bug)]
        if ahead and sum(self.kinds[one.kind].attack for one in ahead) > 1.5 * defence + 4 * site.is_artefact:
            return prize / 8
        return prize * math.sqrt(min(1, (self.kinds[bug.kind].attack + 2) / (defence + 2)))

    def _exposure(self, battle: Battle, bug: Bug) -> float:
        """A little of the bug's price, if it ends where an enemy could kill it and live."""
        kind = self.kinds[bug.kind]
        hunters = [
            enemy
            for enemy in self.enemies
            if self.kinds[enemy.kind].attack >= kind.defence
            and self.kinds[enemy.kind].defence > kind.attack
            and math.dist((bug.x, bug.y), (enemy.x, enemy.y)) < self.rules.gaits[enemy.kind].reach + 50
        ]
        return 0.4 * kind.price if hunters or enemies_touching(battle, bug) else 0

    def _course(self, bug: Bug, card: Card) -> Course | None:
        route = route_to_touch(self.rules, self.battle, bug, card)
        return follow(self.rules, self.battle, bug, route) if route else None


def _prize(site: Site) -> float:
    return 3 + 3 * site.tier + (0 if site.owner is None else 2 + site.money)
