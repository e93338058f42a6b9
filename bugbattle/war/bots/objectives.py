"""What a mission's goals, or Cake, add to a bot's usual aims. Worth is counted in coins.

A bot works for its side's open goals, and against those of the others.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bugbattle.war.bots import candidate_moves, errands
from bugbattle.war.bots.candidate_moves import CandidateMove
from bugbattle.war.bots.distances import can_strike, gap
from bugbattle.war.bots.errands import Errand, stand_in
from bugbattle.war.geometry.contact import guards, meets
from bugbattle.war.model import missions
from bugbattle.war.model.maps import Zone
from bugbattle.war.model.missions import Goal
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules import cake, goals, tasks
from bugbattle.war.rules.rules import WarRules

GOAL_WORTH = 40  # of a site or a bug that a required goal names
BONUS_SHARE = 0.25  # a bonus goal counts for this much of a required one
AGAINST_SHARE = 0.6  # and so does stopping an enemy's goal
MOVE_SHARE = 0.25  # the part of a goal's worth that each move toward it gains
HUNT_SHARE = 0.1  # the same for a bug that goes to fight, which must not rush into a loss
COIN_SHARE = 0.2  # the same for each coin that a goal needs
DANGER_SHARE = 0.7  # the part of a bug's worth that it costs to leave it where it can be killed
OWNING = 5  # multiplies the worth of a site that is owned; otherwise a search only hovers near it
SEARCH_WORTH = 15  # of finding an enemy that has no artefact to go for
POINT_WORTH = 3  # in Cake
CRUMB_TURNS = 3  # how long a crumb is expected to stay with its owner


class Objectives:
    def __init__(self, rules: WarRules, battle: Battle, seat: int, only: Goal | None = None) -> None:
        """With `only`, every other goal is ignored."""
        self._rules, self._battle, self._seat = rules, battle, seat
        self._army = battle.army(seat)
        self._errands: list[Errand] = []
        self._lives: dict[
            int, float
        ] = {}  # by a bug's id: the worth of its being alive, which may be below 0
        self._avoided: dict[Zone, float] = {}  # the cost of each bug of the side in it
        self._sites = defaultdict[tuple[int, int], float](float)  # by a site's spot
        self.wins_by_artefacts = True  # as in the published rules
        self.artefacts_wanted: list[int] = []  # by goals
        self.coin_worth = 0.0  # of each coin that is saved
        self.bug_worth = 0.0  # of each further bug, whatever its kind
        self.may_buy = True
        self.artefact_worth: float | None = None  # if losing one does not put its owner out
        if rules.setup.cake:
            self._play_cake()
        elif (mission := rules.setup.mission) and (zone := mission.side(seat).guards):
            self._keep_to(zone)
        elif mission:
            self._play_mission(mission, only)

    def site_worth(self, site: Site) -> float:
        """What the side gains by owning the site, beyond any coins."""
        return self._sites.get((site.x, site.y), 0)

    @functools.cached_property
    def free_sites(self) -> list[int]:
        """The indexes of the sites that count for goals, and that can be taken without a fight."""
        battle = self._battle
        wanted = (
            i
            for i, site in enumerate(battle.sites)
            if self.site_worth(site) and not battle.allied(site.owner, self._seat)
        )
        return [index for index in wanted if not guards(battle, battle.sites[index])]

    def holdings(self, battle: Battle) -> float:
        """The worth of the sites, coins, bugs and points that count for goals."""
        if not (self._sites or self.coin_worth or self.bug_worth):
            return 0
        own = [site for site in battle.sites if battle.allied(site.owner, self._seat)]
        value = sum(OWNING * self.site_worth(site) + self.coin_worth * site.money for site in own)
        points = sum(n for seat, n in enumerate(battle.points or ()) if battle.allied(seat, self._seat))
        return value + self.bug_worth * len(battle.friends(self._seat)) + OWNING * POINT_WORTH * points

    def value(self, battle: Battle) -> float:
        """The worth of the bugs that goals name, less the moves that errands still take."""
        value = 0.0
        for bug in battle.bugs if self._lives else ():
            worth = self._lives.get(bug.id, 0)
            at_risk = worth > 0 and battle.allied(bug.owner, self._seat) and self._can_be_killed(battle, bug)
            value += worth * (1 - DANGER_SHARE if at_risk else 1)
        for zone, cost in self._avoided.items():
            value -= cost * len(tasks.bugs_in(battle, self._seat, zone))
        for errand in self._errands:
            # A bug that has died counts where it began, so that dying is no way to finish an errand.
            bugs = (battle.find(id_) or self._battle.bug(id_) for id_ in errand.bugs)
            value -= errand.weight * sum(errands.moves_left(self._rules, errand, bug) for bug in bugs)
        return value

    def moves(self, bug: Bug) -> Iterator[CandidateMove]:
        """The moves that take a bug further on its errands, or a bug that must live out of danger."""
        rules, battle = self._rules, self._battle
        found = [errands.next_move(rules, battle, errand, bug) for errand in self._errands]
        for errand, zone in itertools.product(self._errands, self._avoided):
            found += errands.detours(rules, battle, errand, bug, zone)
        if self._lives.get(bug.id, 0) > 0 and self._can_be_killed(battle, bug):
            refuges = [
                battle.sites[battle.artefact(self._seat)],
                *map(battle.sites.__getitem__, battle.bases(self._seat)),
            ]
            found += [candidate_moves.march(rules, battle, bug, site) for site in refuges]
            found.append(candidate_moves.climb_to_safety(rules, battle, bug))
        return filter(None, found)

    def _can_be_killed(self, battle: Battle, bug: Bug) -> bool:
        kinds = self._rules.kinds
        hunters = (enemy for enemy in battle.enemies(bug.owner) if can_strike(self._rules, enemy, bug))
        return sum(kinds[enemy.kind].attack for enemy in hunters) >= kinds[bug.kind].defence

    # From the battle's rules to worths and errands

    def _play_cake(self) -> None:
        self.wins_by_artefacts = False
        self.artefact_worth = POINT_WORTH * cake.ARTEFACT_POINTS
        for site in self._battle.sites:
            if site.is_crumb:
                self._sites[site.x, site.y] = worth = POINT_WORTH * CRUMB_TURNS * site.points
                if site.owner == self._seat and (posted := [b.id for b in self._army if meets(b, site)]):
                    self._errands.append(Errand(HUNT_SHARE * worth, site, posted[:1]))
        # Bugs with nothing else to do gather near the guards of an enemy's crumb.
        theirs = (
            s for s in self._battle.sites if s.is_crumb and not self._battle.allied(s.owner, self._seat)
        )
        self._hunt((bug for site in theirs for bug in guards(self._battle, site)), GOAL_WORTH)

    def _keep_to(self, zone: Zone) -> None:
        self.wins_by_artefacts = False
        middle = Zone(zone.x, zone.y, zone.radius * 2 // 3, zone.level)
        self._errands.append(Errand(1, stand_in(zone), [bug.id for bug in self._army], middle))

    def _play_mission(self, mission: missions.Mission, only: Goal | None) -> None:
        battle = self._battle
        self.wins_by_artefacts = not goals.wins_by_goals(mission, battle, self._seat)
        for goal, status in zip(mission.goals, tasks.progress_of(battle).goals, strict=True):
            ours = battle.allied(goal.seat, self._seat)
            if status == "open" and only in (None, goal) and (ours or not goal.bonus):
                worth = GOAL_WORTH * (BONUS_SHARE if goal.bonus else 1 if ours else AGAINST_SHARE)
                (self._work_for if ours else self._work_against)(goal, worth)
        foes = [bug for bug in battle.enemies(self._seat) if not battle.is_wild(bug.owner)]
        if self.wins_by_artefacts:
            self._hunt([bug for bug in foes if not mission.side(bug.owner).artefact], SEARCH_WORTH)

    def _work_for(self, goal: Goal, worth: float) -> None:
        battle = self._battle
        match task := goal.task:
            case missions.Seize():
                sites = tasks.sites_to_seize(battle, task)
                self._want(sites, worth, task.count or len(sites))
            case missions.Hold(sites):
                self._want(sites, worth, len(sites))
            case missions.Defeat(ids):
                self._put_bounty(ids or [bug.id for bug in battle.enemies(self._seat)], worth)
            case missions.Reach(zone, count):
                self._send(MOVE_SHARE * worth, zone, count)
            case missions.Escort(id_, zone):
                self._escort(id_, zone, worth)
            case missions.Restraint():
                self._keep_from(task, worth)
            case missions.Gather():
                self.coin_worth += COIN_SHARE * worth
            case missions.Grow():
                self.bug_worth += MOVE_SHARE * worth
            case missions.Guard(site):
                self._post(MOVE_SHARE * worth, battle.sites[site])

    def _keep_from(self, task: missions.Restraint, worth: float) -> None:
        friends, enemies = self._battle.friends(self._seat), self._battle.enemies(self._seat)
        match task:
            case missions.Protect(ids):
                self._value_lives(ids or [bug.id for bug in friends], worth)
            case missions.Spare(ids):
                self._value_lives(ids or [bug.id for bug in enemies], worth)
            case missions.Avoid(zone):
                self._avoided[zone] = 2 * worth
            case missions.Few(count):
                self.may_buy = len(friends) < count

    def _work_against(self, goal: Goal, worth: float) -> None:
        match goal.task:
            case missions.Seize(sites) | missions.Hold(sites):
                places = [index for index in sites if self._battle.sites[index].is_place]
                self._want(places, worth, len(places))
            case missions.Defeat(ids):
                self._value_lives(ids, worth / 2)
            case missions.Reach(zone):
                self._send(HUNT_SHARE * worth, zone, 2)
            case missions.Escort(id_):
                self._put_bounty([id_], worth)
            case missions.Protect(ids):
                self._put_bounty(ids or [bug.id for bug in self._battle.enemies(self._seat)], worth)

    def _want(self, indexes: Sequence[int], worth: float, needed: int) -> None:
        """Take the nearest of these sites that are still needed, and guard those that an enemy is near."""
        battle, enemies = self._battle, self._battle.enemies(self._seat)
        missing = [i for i in indexes if not tasks.has_taken(battle, self._seat, battle.sites[i])]
        self.artefacts_wanted += [index for index in missing if battle.sites[index].is_artefact]
        for site in (battle.sites[index] for index in indexes if battle.sites[index].is_place):
            self._sites[site.x, site.y] += worth
            near = any(gap(bug, site) <= 2 * self._rules.mobilities[bug.kind].reach for bug in enemies)
            if near and battle.allied(site.owner, self._seat):
                self._post(HUNT_SHARE * worth, site)
        places = [battle.sites[index] for index in missing if battle.sites[index].is_place]
        places.sort(key=lambda site: min((gap(bug, site) for bug in self._army), default=0))
        for site in places[: max(needed - len(indexes) + len(missing), 0)]:
            if on_guard := guards(battle, site):
                self._hunt(on_guard, worth)
            else:
                self._post(MOVE_SHARE * worth, site)

    def _escort(self, id_: int, zone: Zone, worth: float) -> None:
        self._value_lives([id_], 2 * worth)
        if bug := self._battle.find(id_):
            self._errands.append(Errand(MOVE_SHARE * worth, stand_in(zone), [id_], zone))
            reach = self._rules.mobilities[bug.kind].reach
            in_the_way = [
                enemy
                for enemy in self._battle.enemies(self._seat)
                if gap(enemy, bug) <= reach + self._rules.mobilities[enemy.kind].reach
            ]
            self._put_bounty([enemy.id for enemy in in_the_way], worth / 2)

    def _value_lives(self, ids: Iterable[int], worth: float) -> None:
        """Where goals disagree about a bug, the one that is worth most decides."""
        for id_ in ids:
            self._lives[id_] = max(self._lives.get(id_, 0), worth, key=abs)

    def _put_bounty(self, ids: Sequence[int], worth: float) -> None:
        prey = [bug for bug in self._battle.enemies(self._seat) if bug.id in ids]
        for bug in prey:
            self._value_lives([bug.id], -worth / len(prey))
        self._hunt(prey, worth)

    def _hunt(self, prey: Iterable[Bug], worth: float) -> None:
        """Send enough attack toward the nearest of these enemies, with some to spare."""
        kinds = self._rules.kinds
        enemy = min(prey, key=lambda enemy: sum(gap(bug, enemy) for bug in self._army), default=None)
        if enemy is None:
            return
        stack = (other for other in self._battle.enemies(self._seat) if meets(other, enemy))
        spot, needed, party = stand_in(enemy), 2 * sum(kinds[bug.kind].defence for bug in stack), list[int]()
        for bug in self._nearest(spot):
            if needed > 0 and kinds[bug.kind].attack and bug.id not in self._lives:
                party.append(bug.id)
                needed -= kinds[bug.kind].attack
        self._errands.append(Errand(HUNT_SHARE * worth, spot, party, lurk=True))

    def _send(self, weight: float, zone: Zone, count: int) -> None:
        spot = stand_in(zone)
        self._errands.append(Errand(weight, spot, [bug.id for bug in self._nearest(spot)[:count]], zone))

    def _post(self, weight: float, site: Site) -> None:
        self._errands.append(Errand(weight, site, [bug.id for bug in self._nearest(site)[:1]]))

    def _nearest(self, spot: Site) -> list[Bug]:
        """The seat's bugs that have no errand yet, by the moves that they need."""
        busy = {id_ for errand in self._errands if not errand.lurk for id_ in errand.bugs}
        free = (bug for bug in self._army if bug.id not in busy)
        return sorted(free, key=lambda bug: errands.moves_to(self._rules, bug, spot))
