"""The beam search's evaluation function: the value of a position at the end of a turn, in coins.

It adds up five terms, and what `objectives` adds for goals and for Cake:

- material: each player's bugs, bases and savings;
- threats: what each player could take with the next throw;
- prospects: the sites that each player could seize, discounted by the actions that this takes;
- invasion: the actions that the bot still needs to overrun its target artefact;
- garrison: the actions that it still needs to guard its own artefact well enough.
"""

import functools
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bugbattle.war.analysis.attack_odds import Fighter, Squad, expected_gain
from bugbattle.war.bots.distances import can_strike, distances_from, gap, reach_of
from bugbattle.war.bots.outlook import ALLY_SHARE, ARTEFACT_WORTH, Outlook, bases_worth
from bugbattle.war.geometry.contact import meets
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.rules import WarRules

WIN_VALUE = 1000

# Material
BASES_WEIGHT = 1.3  # the search cannot see the earnings of later turns
SAVINGS_WEIGHT = 1.0
BUG_VALUE_PER_COIN = 0.6  # a bug's value for each coin of its price
DEAR_BUG_BONUS = 0.06  # added to that rate for each coin, since costly bugs do more with an action
TRADE_EXPONENT = 0.4  # how much more the player who is ahead likes to trade bugs

# Threats
RAIDED_BASE_WEIGHT = 0.8  # a base that is seized may be seized back
URGENT_THREAT_WEIGHT = 1.0  # for threats by whoever throws next
LATER_THREAT_WEIGHT = 0.35  # for threats that can still be answered

# Prospects
HORIZON = 3  # a bug ignores sites that are more moves away than this
ARTEFACT_HORIZON = 4
DISCOUNT = 0.7  # multiplies a site's value for each action that it takes to seize it
PROSPECT_WEIGHT = 0.9
ENEMY_PROSPECT_WEIGHT = 0.7
ENEMY_ARTEFACT_PROSPECT = 30
OWN_ARTEFACT_PROSPECT = 60  # what the bot's artefact counts for among an enemy's prospects
OWN_ARTEFACT_DISCOUNT = 0.78  # milder than `DISCOUNT`, because it takes time to bring guards

# Invasion
INVASION_WEIGHT = 0.6  # for each action that is still needed; the haste is added to it
SEAT_HASTE = 0.05  # added to the haste's factor each round, for each seat beyond two
ACTIONS_PER_NEW_ATTACK = 2.2  # to buy one more point of attack and bring it up a short way
SHORT_WAY = 4  # in moves
ACTIONS_PER_FURTHER_MOVE = 0.45  # added for each move beyond that, since one bug brings a few points
DEFENCE_MARGIN = 3  # defence that an artefact will have gained by the time that the army arrives

# Garrison
ACTIONS_PER_NEW_DEFENCE = 1.2  # to buy one more point of defence and bring it home
CALM_HASTE = 1.5  # more haste than this lowers the weight
GARRISON_WEIGHT = 3.5  # for each action that is still needed; discounted by the nearest enemy's moves


@dataclass(frozen=True, eq=False, slots=True)  # hashed by identity, which is quick
class BugInfo:
    """What the evaluation needs to know of a bug on one spot. Sites are given by their indexes."""

    bug: Bug
    fighter: Fighter
    actions_to: dict[int, float]  # each site within the horizon
    reachable: list[int]  # the sites that it can touch in one move
    touching: list[int]


class Army(NamedTuple):
    bugs: list[BugInfo]
    in_the_open: dict[tuple[int, int, int], list[BugInfo]]  # those that guard nothing, by spot


Guards = dict[int, Squad]  # by the site's index


class Evaluator:
    """Evaluates positions for one seat. Its target and weights come from the outlook that it is made for."""

    def __init__(self, outlook: Outlook) -> None:
        rules, battle = outlook.rules, outlook.battle
        self._outlook, self._rules, self._seat = outlook, rules, outlook.seat
        self._infos: dict[Bug, BugInfo] = {}
        self._in_reach: dict[tuple[BugInfo, BugInfo], bool] = {}
        self._seizures: dict[tuple[int, Squad, tuple[BugInfo, ...]], tuple[float, list[int]]] = {}
        # Looked up once: asking `allied` in the inner loops would slow the search.
        self._allies = {
            one: frozenset(other for other in battle.alive if battle.allied(one, other))
            for one in battle.alive
        }
        lead, rivals = outlook.lead, max(len(outlook.rivals), 1)
        # Hurting one of many rivals helps the others too, unless it is the one that the bot is invading.
        enemy_weight: float = min(max(lead, 0.7), 6) ** TRADE_EXPONENT
        invaded = None if outlook.target is None else battle.sites[outlook.target].owner
        self._material_weights = {
            seat: -enemy_weight / (1 if seat == invaded else math.sqrt(rivals)) for seat in outlook.rivals
        }
        self._material_weights |= dict.fromkeys(outlook.side, ALLY_SHARE) | {self._seat: 1}
        # A larger table has more players to put out in the same number of rounds.
        self._haste = outlook.haste * (1 + SEAT_HASTE * (len(battle.races) - 2) * min(battle.round, 40))
        self._invasion_weight = (INVASION_WEIGHT + self._haste) * math.sqrt(min(max(lead, 0.5), 2))
        trips = [outlook.moves_to_target(battle.sites[base]) for base in battle.bases(self._seat)]
        further = max(sum(trips) / max(len(trips), 1) - SHORT_WAY, 0)
        self._reinforcement_rate = ACTIONS_PER_NEW_ATTACK + ACTIONS_PER_FURTHER_MOVE * further
        self._caution = min(max(lead**2, 0.4), 3)  # a player who is ahead has more to lose from a raid
        self._home = next((i for i in outlook.homes if battle.sites[i].owner == self._seat), None)
        self._garrison, self._garrison_weight = self._garrison_wanted()
        # The rivals that have bugs near the bot's side. No step of the bot's changes what the others can do.
        self._neighbors = [seat for seat in outlook.rivals if self._is_near(seat)]
        self._movers = {self._seat, *self._neighbors}

    def value(self, battle: Battle) -> float:
        outlook = self._outlook
        if self._seat not in battle.alive:
            return -WIN_VALUE
        rivals = [seat for seat in outlook.rivals if seat in battle.alive]
        if outlook.rivals and not rivals and outlook.objectives.wins_by_artefacts:
            return WIN_VALUE
        armies, guards = self._armies_and_guards(battle)
        own, side = armies[self._seat], [seat for seat in outlook.side if seat in battle.alive]
        my_weight, their_weight = (
            (LATER_THREAT_WEIGHT, URGENT_THREAT_WEIGHT)
            if battle.turn.seat in outlook.side
            else (URGENT_THREAT_WEIGHT, LATER_THREAT_WEIGHT)
        )
        defeated = len(outlook.rivals) - len(rivals) - (len(outlook.side) - len(side))
        value = self._material(battle, armies) + 2 * ARTEFACT_WORTH * defeated
        value += outlook.objectives.value(battle) + outlook.objectives.holdings(battle)
        value -= self._invasion_weight * self._invasion_actions(battle, own, guards)
        value -= self._garrison_weight * self._garrison_actions(own, guards)
        value += self._prospects(battle, self._seat, own.bugs, guards)
        value += my_weight * self._threats(
            battle, self._seat, own.bugs, {one: armies[one] for one in rivals}, guards
        )
        our_armies = {seat: armies[seat] for seat in side}
        for seat in self._neighbors:
            if seat in battle.alive:
                bugs = armies[seat].bugs
                value -= their_weight * self._threats(battle, seat, bugs, our_armies, guards)
                value -= ENEMY_PROSPECT_WEIGHT * self._prospects(battle, seat, bugs, guards)
        return value

    def info(self, bug: Bug) -> BugInfo:
        if (info := self._infos.get(bug)) is None:
            target = self._outlook.target if bug.owner == self._seat else None
            info = self._infos[bug] = _bug_info(self._rules, bug, target, bug.owner in self._movers)
        return info

    def _can_strike(self, hunter: BugInfo, prey: BugInfo) -> bool:
        if (found := self._in_reach.get((hunter, prey))) is None:
            found = self._in_reach[hunter, prey] = can_strike(self._rules, hunter.bug, prey.bug)
        return found

    def _is_near(self, rival: int) -> bool:
        """Whether the rival could reach a site of the bot's side soon, or meet the bot's bugs next turn."""
        outlook, battle = self._outlook, self._outlook.battle
        sites = [site for site in battle.sites if site.owner in outlook.side]
        return len(outlook.rivals) == 1 or any(
            any(
                gap(enemy, site) < (ARTEFACT_HORIZON if site.is_artefact else 2) * outlook.reach(enemy)
                for site in sites
            )
            or any(
                gap(enemy, bug) < outlook.reach(bug) + 2 * outlook.reach(enemy)
                for bug in battle.army(self._seat)
            )
            for enemy in battle.army(rival)
        )

    def _armies_and_guards(self, battle: Battle) -> tuple[dict[int, Army], Guards]:
        armies = {seat: Army([], {}) for seat in battle.alive}
        guards: defaultdict[int, list[Fighter]] = defaultdict(list)
        for info in map(self.info, battle.bugs):
            bug = info.bug
            armies[bug.owner].bugs.append(info)
            guarded = [i for i in info.touching if battle.sites[i].owner in self._allies[bug.owner]]
            for index in guarded:
                guards[index].append(info.fighter)
            if not guarded:
                armies[bug.owner].in_the_open.setdefault((bug.x, bug.y, bug.level), []).append(info)
        return armies, {index: tuple(sorted(fighters)) for index, fighters in guards.items()}

    def _material(self, battle: Battle, armies: dict[int, Army]) -> float:
        """Everyone's bugs, bases and savings, each weighted by what its owner is to the bot."""
        weights, tiers = self._material_weights, defaultdict[int, list[int]](list)
        total = sum([weights[seat] * info.fighter.value for seat in armies for info in armies[seat].bugs])
        for site in battle.sites:
            if site.owner is not None and site.is_place:
                tiers[site.owner].append(site.tier)
                total += weights[site.owner] * SAVINGS_WEIGHT * site.money
        return total + BASES_WEIGHT * sum([weights[seat] * bases_worth(held) for seat, held in tiers.items()])

    def _threats(
        self, battle: Battle, seat: int, bugs: list[BugInfo], victims: dict[int, Army], guards: Guards
    ) -> float:
        """What a seat's bugs could gain from these armies, and from their owners' sites, with one throw."""
        dice, raiders = self._rules.setup.dice_of(seat), defaultdict[int, list[Fighter]](list)
        for info in bugs:
            for index in info.reachable:
                if battle.sites[index].owner in victims:
                    raiders[index].append(info.fighter)
        gains = [
            expected_gain(
                tuple(sorted(squad)), guards.get(index, ()), self._raid_value(battle.sites[index]), dice
            )
            for index, squad in raiders.items()
        ]
        for army in victims.values():
            for stack in army.in_the_open.values():
                if squad := [info.fighter for info in bugs if self._can_strike(info, stack[0])]:
                    defenders = tuple(sorted(info.fighter for info in stack))
                    gains.append(expected_gain(tuple(sorted(squad)), defenders, 0, dice))
        # One throw will not pay for every attack, so each counts half as much as the one before.
        return sum(gain / (1 << rank) for rank, gain in enumerate(sorted(gains, reverse=True)))

    def _raid_value(self, site: Site) -> float:
        """The swing in value if an enemy of its owner seizes this site next turn."""
        worth = (
            ARTEFACT_WORTH * self._outlook.stakes
            if site.is_artefact
            else RAIDED_BASE_WEIGHT * self._outlook.site_worth(site)
        )
        if site.owner not in self._outlook.side:
            return worth
        return worth * self._outlook.share(site) * (max(self._caution, 1) if site.is_artefact else 1)

    def _prospects(self, battle: Battle, seat: int, bugs: list[BugInfo], guards: Guards) -> float:
        """The discounted value of the sites that a seat's bugs could seize. A bug counts in full for one."""
        outlook, prospects, allies, ours = self._outlook, [], self._allies[seat], seat == self._seat
        within_horizon = defaultdict[int, list[BugInfo]](list)
        for info in bugs:
            for index in info.actions_to:
                within_horizon[index].append(info)
        for index, near in within_horizon.items():
            site = battle.sites[index]
            concerns_us = ours or site.owner is None or site.owner in outlook.side
            if concerns_us and site.owner not in allies and (worth := outlook.site_worth(site)):
                key = index, guards.get(index, ()), tuple(near)
                if (seizure := self._seizures.get(key)) is None:
                    seizure = self._seizures[key] = _actions_to_seize(near, index, key[1])
                actions, party = seizure
                if index in outlook.homes:
                    value = outlook.share(site) * OWN_ARTEFACT_PROSPECT * OWN_ARTEFACT_DISCOUNT**actions
                else:
                    value = (
                        ENEMY_ARTEFACT_PROSPECT if site.is_artefact else BASES_WEIGHT * worth
                    ) * DISCOUNT**actions
                prospects.append((value * outlook.stakes if site.is_artefact else value, index, party))
        total, busy = 0.0, set[int]()
        for value, _, party in sorted(prospects, reverse=True):
            total += value if busy.isdisjoint(party) else value / 4
            busy.update(party)
        return PROSPECT_WEIGHT * total

    def _invasion_actions(self, battle: Battle, army: Army, guards: Guards) -> float:
        """The actions that it would take to overrun the target artefact."""
        target = self._outlook.target
        if target is None or battle.sites[target].owner is None:
            return 0
        return _actions_to_seize(
            army.bugs, target, guards.get(target, ()), DEFENCE_MARGIN, self._reinforcement_rate
        )[0]

    def _garrison_wanted(self) -> tuple[float, float]:
        """The defence that the artefact should have, and the weight of each action that it is short by."""
        outlook = self._outlook
        if self._home is None or not outlook.enemies:
            return 0, 0
        home = outlook.battle.sites[self._home]
        trips = sorted(
            (gap(bug, home) / outlook.reach(bug), self._rules.kinds[bug.kind].attack)
            for bug in outlook.enemies
        )
        nearest = trips[0][0]
        attacks = sorted((attack for moves, attack in trips if moves <= nearest + 2), reverse=True)
        weight = (
            GARRISON_WEIGHT
            * DISCOUNT**nearest
            * self._caution
            * outlook.stakes
            / max(self._haste / CALM_HASTE, 1)
        )
        return 1 + attacks[0] + sum(attacks[1:3]) / 2, weight

    def _garrison_actions(self, army: Army, guards: Guards) -> float:
        if self._home is None:
            return 0
        needed = self._garrison - sum([guard.defence for guard in guards.get(self._home, ())])
        offers = [
            (info.actions_to[self._home], info.fighter.defence, info.bug.id)
            for info in army.bugs
            if self._home in info.actions_to and self._home not in info.touching
        ]
        return _actions_to_bring(needed, offers, ACTIONS_PER_NEW_DEFENCE)[0]


@functools.lru_cache(maxsize=2048)
def _bug_info(rules: WarRules, bug: Bug, target: int | None, moves_matter: bool) -> BugInfo:
    """If the bug's moves matter, it has the distances to the target and to the sites within the horizon."""
    kind, sites, distances = rules.kinds[bug.kind], rules.setup.sites, distances_from(rules, bug)
    reach = reach_of(rules, bug)
    moves_to = {
        index: distances.cost(site) / reach
        for index, site in enumerate(sites if moves_matter else ())
        if index == target or gap(bug, site) < (ARTEFACT_HORIZON if site.is_artefact else HORIZON) * reach
    }
    return BugInfo(
        bug,
        Fighter(kind.attack, kind.defence, _bug_value(kind.price)),
        {index: _smoothed_actions(moves) for index, moves in moves_to.items() if moves < math.inf},
        [index for index, moves in moves_to.items() if moves <= 1],
        [index for index, site in enumerate(sites) if meets(bug, site)],
    )


def _bug_value(price: int) -> float:
    return price * (BUG_VALUE_PER_COIN + DEAR_BUG_BONUS * min(price, 12))


def _actions_to_seize(
    bugs: list[BugInfo], site: int, guards: Squad, margin: int = 0, new_rate: float = ACTIONS_PER_NEW_ATTACK
) -> tuple[float, list[int]]:
    """The actions that it takes to bring enough attack to a site, and the ids of the bugs that would go."""
    needed = float(margin + sum([guard.defence for guard in guards]))
    if not needed:
        actions, id_ = min((info.actions_to.get(site, math.inf), info.bug.id) for info in bugs)
        return actions, [id_]
    offers = [
        (info.actions_to[site], info.fighter.attack, info.bug.id) for info in bugs if site in info.actions_to
    ]
    return _actions_to_bring(needed, offers, new_rate)


def _actions_to_bring(
    needed: float, offers: list[tuple[float, int, int]], new_rate: float
) -> tuple[float, list[int]]:
    """The actions that it takes to bring so many points of attack or defence, and the bugs that would go.

    An offer is a bug's actions to get there, its points and its id. A new point takes `new_rate` actions.
    """
    actions, party = 0.0, []
    for rate, points, id_ in sorted([(trip / points, points, id_) for trip, points, id_ in offers if points]):
        if needed <= 0 or rate > new_rate:
            break
        # A bug that is only partly needed is charged between that part and its whole trip, which keeps
        # the total smooth as the need grows.
        actions += min(rate * (points + min(points, needed)) / 2, new_rate * needed)
        needed -= points
        party.append(id_)
    return actions + new_rate * max(needed, 0), party


def _smoothed_actions(moves: float) -> float:
    """A blend of the whole actions that a trip takes and its exact length, so that any progress counts."""
    return (max(math.ceil(moves), 1) + moves + 0.5) / 2
