"""What both planners take from a position before they weigh any move. Worth is counted in coins."""

import functools
import math
from collections.abc import Iterable

from bugbattle.engine.rng import Rng
from bugbattle.war.bots.distances import gap, moves_to, reach_of
from bugbattle.war.bots.levels import Level
from bugbattle.war.bots.objectives import Objectives
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.rules import WarRules

ARTEFACT_WORTH = 100  # the loss if the bot's artefact falls; taking an enemy's counts double
ALLY_SHARE = 0.7  # the part of an ally's loss that the bot counts as its own
BASE_WORTH = (0, 4.5, 8.5, 13)  # by tier
FURTHER_BASE = 0.8  # actions are scarce, so each base is worth this much of the one before
OWN_BASE = 1.5  # losing a base costs more than its worth, because an enemy gains it
LEFT_TO_AN_ALLY = 0.1  # multiplies the worth of a site that an ally will reach first
ARTEFACT_GOAL = 16  # an enemy artefact's worth as a goal that is still some turns away
FIRST_HASTE = 0.4
HASTE_PER_ROUND = 0.07
DEFENCE_PER_MOVE = 5  # in choosing a target, this much defence puts it as far off as one more move


class Outlook:
    """One seat's aims: which artefacts to guard, which to invade, and how boldly."""

    def __init__(self, rules: WarRules, battle: Battle, seat: int, level: Level) -> None:
        self.rules, self.battle, self.seat = rules, battle, seat
        self._level = level
        self.side = [one for one in battle.alive if battle.allied(one, seat)]
        self.rivals = [one for one in battle.alive if one not in self.side]
        self.overlooked = {
            bug.id
            for bug in battle.bugs
            if level.oversight and _luck(battle, bug.id, bug.kind) < level.oversight
        }
        self.enemies = [bug for bug in battle.enemies(seat) if bug.id not in self.overlooked]
        # Sites are given by their indexes. A seat may have no artefact, so there may be no home or target.
        self.homes = self._artefacts(self.side)
        self.objectives = Objectives(rules, battle, seat)
        usual = self.objectives.wins_by_artefacts
        targets = self._artefacts(self.rivals) if usual else self.objectives.artefacts_wanted
        self.target = min(targets, key=self._effort_to_invade, default=None)
        # What an artefact counts for, as a part of its worth in a battle that its loss ends.
        self.stakes = (self.objectives.artefact_worth or ARTEFACT_WORTH) / ARTEFACT_WORTH
        # Haste grows each round, so that few players are out early and battles still end.
        self.haste = FIRST_HASTE + HASTE_PER_ROUND * min(battle.round, 40)
        self.lead = self._lead()
        self._site_worths: dict[Site, float] = {}

    def site_worth(self, site: Site) -> float:
        """What seizing a site is worth to the bot. For one of its side's own, what keeping it is worth."""
        if site not in self._site_worths:
            whim = (
                self._level.whim ** (2 * _luck(self.battle, site.x, site.y) - 1)
                if self._level.whim > 1
                else 1
            )
            self._site_worths[site] = whim * self._site_worth(site)
        return self._site_worths[site]

    def share(self, site: Site) -> float:
        """How much of the loss of one of its side's sites the bot counts as its own."""
        return 1 if site.owner == self.seat else ALLY_SHARE

    def moves_to(self, bug: Bug, site: Site) -> float:
        return moves_to(self.rules, bug, site)

    def moves_to_target(self, base: Site) -> float:
        """About how many moves a bug that is bought at this base is from the target."""
        if self.target is None:
            return 0
        target, roster = (
            self.battle.sites[self.target],
            self.rules.setup.roster(self.battle.races[self.seat] or 0),
        )
        reach = max(sum(self.rules.mobilities[kind].reach for kind in roster) / len(roster), 1)
        return math.dist((base.x, base.y), (target.x, target.y)) / reach

    def reach(self, bug: Bug) -> int:
        return reach_of(self.rules, bug)

    def raiders(self, site: Site, moves: int = 1) -> list[Bug]:
        """The enemies that can touch a site within so many moves."""
        near = (bug for bug in self.enemies if gap(bug, site) <= moves * self.reach(bug) + 1)
        return [bug for bug in near if self.moves_to(bug, site) <= moves + 1 / self.reach(bug)]

    def dice_of(self, bugs: Iterable[Bug]) -> int:
        """The most dice cards that an owner of these bugs throws."""
        return max((self.rules.setup.dice_of(bug.owner) for bug in bugs), default=0)

    def defence(self, site: Site) -> int:
        return sum(self.rules.kinds[guard.kind].defence for guard in guards(self.battle, site))

    def _artefacts(self, seats: list[int]) -> list[int]:
        return [i for i in map(self.battle.artefact, seats) if self.battle.sites[i].owner is not None]

    def _effort_to_invade(self, index: int) -> float:
        """Measured from the whole side's bugs, so that allies agree on one target."""
        site, kinds = self.battle.sites[index], self.rules.kinds
        bugs = [bug for bug in self.battle.bugs if bug.owner in self.side]
        moves = sum(kinds[bug.kind].attack * gap(bug, site) / self.reach(bug) for bug in bugs)
        attack = sum(kinds[bug.kind].attack for bug in bugs)
        return moves / max(attack, 1) + self.defence(site) / DEFENCE_PER_MOVE

    def _lead(self) -> float:
        """The side's wealth as a multiple of its target's side's, or of all its rivals' without a target."""
        battle, opponents = self.battle, self.rivals
        if self.target is not None:
            opponents = [one for one in opponents if battle.allied(one, battle.sites[self.target].owner)]
        ours, theirs = (5 + sum(map(self._wealth, seats)) for seats in (self.side, opponents))
        return ours / theirs

    def _wealth(self, seat: int) -> float:
        bases = [self.battle.sites[base] for base in self.battle.bases(seat)]
        army = self.rules.setup.price_of(self.battle.army(seat))
        return army + bases_worth(base.tier for base in bases) + sum(base.money for base in bases)

    def _site_worth(self, site: Site) -> float:
        if self.battle.is_wild(self.seat):
            return 0
        if site.is_artefact and site.owner in self.side:
            return ARTEFACT_WORTH * self.stakes
        if site.is_artefact:
            return 0 if site.owner is None else self.objectives.artefact_worth or ARTEFACT_GOAL * self.haste
        for_goals = self.objectives.site_worth(site)
        if site.is_crumb:
            return for_goals
        loss = 0 if site.owner is None else self._base_worth(site, site.owner) + site.money
        if site.owner in self.side:
            return OWN_BASE * loss + for_goals
        worth = self._base_worth(site, self.seat) + loss / (1 + len(self.rivals)) + for_goals
        return LEFT_TO_AN_ALLY * worth if self._ally_is_nearer(site) else worth

    def _ally_is_nearer(self, site: Site) -> bool:
        """Whether the side's nearest bug is an ally's, and within two moves of the site."""
        if len(self.side) == 1:
            return False
        trips = ((gap(bug, site) / self.reach(bug), bug.owner) for bug in self.battle.friends(self.seat))
        moves, owner = min(trips, default=(math.inf, self.seat))
        return owner != self.seat and moves <= 2

    def _base_worth(self, base: Site, seat: int) -> float:
        """What a base adds to a seat's other bases."""
        held = (self.battle.sites[index] for index in self.battle.bases(seat))
        others = [other.tier for other in held if (other.x, other.y) != (base.x, base.y)]
        return bases_worth([*others, base.tier]) - bases_worth(others)


def _luck(battle: Battle, *about: int) -> float:
    """A random number below 1. A bot has no memory, so it is made of values that hold for a whole turn."""
    turn = battle.throws, sum(battle.turn.dice), battle.first
    return Rng.of("luck", *turn, *about).below(1000) / 1000


def bases_worth(tiers: Iterable[int]) -> float:
    """The worth of holding bases of these tiers."""
    return _bases_worth(tuple(sorted(tiers, reverse=True)))


@functools.lru_cache(maxsize=1024)
def _bases_worth(best_first: tuple[int, ...]) -> float:
    return sum(BASE_WORTH[tier] * FURTHER_BASE**rank for rank, tier in enumerate(best_first))
