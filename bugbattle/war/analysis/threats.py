"""Which enemies can reach a site, and how likely they are to take it."""

import math
from collections.abc import Iterable, Sequence

from bugbattle.war.analysis.steering import routes
from bugbattle.war.geometry.contact import FURTHEST, Card
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.rules import WarRules


def may_reach(rules: WarRules, bug: Bug, card: Card, turns: int = 1) -> bool:
    """False if the card is too far away even in a straight line. This saves a route search."""
    dx, dy = (max(abs(gap) - FURTHEST, 0) for gap in (bug.x - card.x, bug.y - card.y))
    return math.hypot(dx, dy) <= turns * rules.mobilities[bug.kind].reach


def raiders(rules: WarRules, battle: Battle, site: Site, turns: int = 1) -> list[Bug]:
    """The enemies of a site's owner that can touch it within so many moves."""
    return [
        bug
        for bug in battle.enemies(site.owner)
        if may_reach(rules, bug, site, turns)
        and (route := routes(rules, bug).to_touch(site))
        and route.cost <= turns * rules.mobilities[bug.kind].reach + 1
    ]


def chance_to_fall(
    kinds: Sequence[Kind], dice: int, guards: Iterable[Bug], attackers: Sequence[Bug]
) -> float:
    """The chance that some player throws enough to kill every guard."""
    defence, safe = sum(kinds[guard.kind].defence for guard in guards), 1.0
    for seat in sorted({bug.owner for bug in attackers}):
        attacks = sorted((kinds[bug.kind].attack for bug in attackers if bug.owner == seat), reverse=True)
        needed = next((n for n in range(1, len(attacks) + 1) if sum(attacks[:n]) >= defence), dice + 1)
        safe *= sum(math.comb(dice, thrown) for thrown in range(needed)) / 2**dice
    return 1 - safe
