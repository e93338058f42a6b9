"""The hard bot's judgment of a position at the end of a turn, in coins.

It adds up three things: what each side has, what each side could take with its next throw, and how many
actions each side is from the sites that it wants.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from bugbattle.war.analysis.attack_odds import Band, Fighter, expected_gain
from bugbattle.war.bots.distances import bearings, gap
from bugbattle.war.geometry.contact import LEVEL_GAP, meets
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.rules import WarRules

WIN = 1000
ARTEFACT = 100  # to take or to lose, while that is only a chance
BASES = (0, 3.5, 7.5, 13)  # by tier
SAVINGS = 1.0
SMALL_FRY = 0.6  # a bug is worth this share of its price, and more the dearer it is, since actions are scarce
HEFT = 0.06

RETAKEN = 0.6  # what is left of a base's worth when it may change hands again
TO_MOVE = 1.0  # the weight of threats by whoever throws next
TO_WAIT = 0.35  # and of those that can still be answered

HORIZON = 4  # moves, beyond which a bug takes no notice of a site
FADE = 0.7  # of a site's pull, for each action that it takes to seize it
PULL = 0.9
SIEGE = 30  # an artefact's pull
ALARM = 60  # and how the others' designs on our own artefact count,
ALARM_FADE = 0.78  # which are heeded from further off, since guards are slow to raise
WARY = 0.7  # the weight of the others' designs
DRIVE = 1.0  # for each action nearer to a strong enough army at the enemy's artefact
IMPATIENCE = 0.06  # added to the drive each round
RECRUITING = 2.2  # actions to buy and bring up one point of attack
MARGIN = 3  # defence that an artefact will have gained by the time that the army arrives
TRADE = 0.4  # how much more the side that is ahead likes to trade bugs


class Piece(NamedTuple):
    """A bug on a spot, with all that is asked about it."""

    bug: Bug
    fighter: Fighter
    trips: dict[int, float]  # the actions to each site within its horizon
    strikes: list[int]  # the sites that it can get at in one
    meets: list[int]


class Side(NamedTuple):
    pieces: list[Piece]
    afield: dict[tuple[int, int], list[Piece]]  # those that guard nothing, by spot


class Evaluator:
    """It holds to one seat's point of view, and to the aims that suit the position it was made in."""

    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self._rules, self._seat, self._sites = rules, seat, battle.sites
        self._fighters = [
            Fighter(kind.attack, kind.defence, kind.price * (SMALL_FRY + HEFT * min(kind.price, 12)))
            for kind in rules.kinds
        ]
        self._pieces: dict[Bug, Piece] = {}
        self._in_reach: dict[tuple[Bug, Bug], bool] = {}
        self._home = home = battle.artefact(seat)
        rivals = [other for other in battle.alive if other != seat]
        self._rivals = len(rivals)
        self.target = min(
            map(battle.artefact, rivals), key=lambda index: _apart(battle.sites[index], battle.sites[home])
        )
        mine, theirs = (self._wealth(battle, side) + 5 for side in (seat, battle.sites[self.target].owner))
        self._spite: float = min(max(mine / theirs, 0.7), 6) ** TRADE / math.sqrt(len(rivals))
        self._drive: float = (DRIVE + IMPATIENCE * min(battle.round, 30)) * min(
            max(mine / theirs, 0.5), 2
        ) ** 0.5

    def worth(self, battle: Battle) -> float:
        if self._seat not in battle.alive:
            return -WIN
        if len(battle.alive) == 1:
            return WIN
        sides = {seat: Side([], {}) for seat in battle.alive}
        garrisons: defaultdict[int, list[Fighter]] = defaultdict(list)
        for piece in map(self.piece, battle.bugs):
            bug = piece.bug
            sides[bug.owner].pieces.append(piece)
            posts = [index for index in piece.meets if battle.sites[index].owner == bug.owner]
            for index in posts:
                garrisons[index].append(piece.fighter)
            if not posts:
                sides[bug.owner].afield.setdefault((bug.x, bug.y), []).append(piece)
        guards = {index: tuple(sorted(fighters)) for index, fighters in garrisons.items()}
        own = sides.pop(self._seat)
        my_threats, their_threats = (
            (TO_WAIT, TO_MOVE) if battle.turn.seat == self._seat else (TO_MOVE, TO_WAIT)
        )
        worth = self._wealth(battle, self._seat) + 2 * ARTEFACT * (self._rivals - len(sides))
        worth += self._designs(battle, self._seat, own, guards) - self._drive * self._invasion(
            battle, own, guards
        )
        for seat, side in sides.items():
            worth -= self._spite * self._wealth(battle, seat)
            worth += my_threats * self._threats(battle, own, side, seat, guards)
            worth -= their_threats * self._threats(battle, side, own, self._seat, guards)
            worth -= WARY * self._designs(battle, seat, side, guards)
        return worth

    def piece(self, bug: Bug) -> Piece:
        if bug not in self._pieces:
            reach, ways = max(self._rules.mobilities[bug.kind].reach, 1), bearings(self._rules, bug)
            costs = {
                index: ways.cost(site) / reach
                for index, site in enumerate(self._sites)
                if (index == self.target and bug.owner == self._seat) or gap(bug, site) < HORIZON * reach
            }
            self._pieces[bug] = Piece(
                bug,
                self._fighters[bug.kind],
                {index: _actions(moves) for index, moves in costs.items() if moves < math.inf},
                [index for index, moves in costs.items() if moves <= 1],
                [index for index in costs if meets(bug, self._sites[index])],
            )
        return self._pieces[bug]

    def can_strike(self, bug: Bug, enemy: Bug) -> bool:
        """As the crow flies, but counting the height between them."""
        if (found := self._in_reach.get((bug, enemy))) is None:
            mobility, rise = self._rules.mobilities[bug.kind], enemy.level - bug.level
            if abs(rise) <= LEVEL_GAP or mobility.fly or (mobility.jump and rise <= mobility.ceiling("jump")):
                climb = 0.0 if rise <= mobility.reach else math.inf
            else:
                climb = abs(rise) if mobility.climb else math.inf
            found = self._in_reach[bug, enemy] = gap(bug, enemy) + climb <= mobility.reach
        return found

    def _wealth(self, battle: Battle, seat: int | None) -> float:
        bugs = sum(self._fighters[bug.kind].worth for bug in battle.bugs if bug.owner == seat)
        return bugs + sum(
            BASES[site.tier] + SAVINGS * site.money for site in battle.sites if site.owner == seat
        )

    def _threats(self, battle: Battle, side: Side, victim: Side, seat: int, guards: dict[int, Band]) -> float:
        """What one side could gain from another with one throw. It will not have the actions for all."""
        dice, raiders = self._rules.setup.dice, defaultdict[int, list[Fighter]](list)
        for piece in side.pieces:
            for index in piece.strikes:
                if battle.sites[index].owner == seat:
                    raiders[index].append(piece.fighter)
        gains = [
            expected_gain(tuple(sorted(band)), guards.get(index, ()), _loot(battle.sites[index]), dice)
            for index, band in raiders.items()
        ]
        for stack in victim.afield.values():
            if band := [piece.fighter for piece in side.pieces if self.can_strike(piece.bug, stack[0].bug)]:
                prey = tuple(sorted(piece.fighter for piece in stack))
                gains.append(expected_gain(tuple(sorted(band)), prey, 0, dice))
        return sum(gain / (1 << rank) for rank, gain in enumerate(sorted(gains, reverse=True)))

    def _designs(self, battle: Battle, seat: int, side: Side, guards: dict[int, Band]) -> float:
        """The pull of the sites that a side could go and take. A bug counts in full toward one of them."""
        designs = []
        for index in {index for piece in side.pieces for index in piece.trips}:
            site = battle.sites[index]
            ours = seat == self._seat or site.owner in (self._seat, None)
            if ours and site.owner != seat and (site.tier or site.owner is not None):
                actions, party = _lan(side.pieces, index, guards.get(index, ()), 0)
                pull = ALARM * ALARM_FADE**actions if index == self._home else prize(site) * FADE**actions
                designs.append((pull, index, party))
        total, busy = 0.0, set[int]()
        for pull, _, party in sorted(designs, reverse=True):
            total += pull if busy.isdisjoint(party) else pull / 4
            busy.update(party)
        return PULL * total

    def _invasion(self, battle: Battle, side: Side, guards: dict[int, Band]) -> float:
        """The actions that it would take to overrun the nearest artefact."""
        if battle.sites[self.target].owner is None:
            return 0
        return _lan(side.pieces, self.target, guards.get(self.target, ()), MARGIN)[0]


def prize(site: Site) -> float:
    """A base taken from another player is also one less for them."""
    return SIEGE if site.is_artefact else BASES[site.tier] * (1 if site.owner is None else 1.5)


def _loot(site: Site) -> float:
    return ARTEFACT if site.is_artefact else 2 * RETAKEN * BASES[site.tier] + SAVINGS * site.money


def _lan(pieces: list[Piece], site: int, guards: Band, margin: int) -> tuple[float, list[int]]:
    """The actions that it takes to bring enough attack to a site, and the bugs that would go."""
    needed = float(margin + sum([guard.defence for guard in guards]))
    if not needed:
        trip, id_ = min((piece.trips.get(site, math.inf), piece.bug.id) for piece in pieces)
        return trip, [id_]
    offers = sorted(
        (piece.trips[site] / piece.fighter.attack, piece.fighter.attack, piece.bug.id)
        for piece in pieces
        if site in piece.trips and piece.fighter.attack
    )
    actions, party = 0.0, []
    for rate, attack, id_ in offers:
        if needed <= 0 or rate > RECRUITING:
            break
        # A bug that is only partly needed still has to come, but the sum must not jump at one point more.
        actions += min(rate * (attack + min(attack, needed)) / 2, RECRUITING * needed)
        needed -= attack
        party.append(id_)
    return actions + RECRUITING * max(needed, 0), party


def _actions(moves: float) -> float:
    """Between the whole actions that a trip takes and its length, so that every step nearer counts."""
    return (max(math.ceil(moves), 1) + moves + 0.5) / 2


def _apart(a: Site, b: Site) -> float:
    return math.dist((a.x, a.y), (b.x, b.y))
