"""Where a bot could send a bug this turn, and the position that this would lead to."""

from typing import NamedTuple

from bugbattle.war.analysis.fight_forecast import forecast, suppose
from bugbattle.war.bots.distances import bearings, bumped, gap
from bugbattle.war.geometry.contact import contact_cards, touches
from bugbattle.war.model.state import Attack, Battle, Bug, Move, Site, Stop
from bugbattle.war.rules import seizing
from bugbattle.war.rules.moves import take_post
from bugbattle.war.rules.rules import WarRules


class CandidateMove(NamedTuple):
    bug: Bug
    move: Move | None  # none for an attack on the spot
    stop: Stop | None
    fights: bool

    def carried_out(self, battle: Battle) -> Battle:
        after = suppose(battle, self.bug, self.stop, engaged=self.fights)
        if not self.fights:
            take_post(after, after.bug(self.bug.id))
        return after

    def intercepted(self) -> list["CandidateMove"]:
        """What the enemy could turn it into on the way."""
        bumps = self.move.bumps if self.move and not self.fights else ()
        return [CandidateMove(self.bug, self.move, bump.at, True) for bump in bumps]

    def action(self, rules: WarRules, battle: Battle) -> Move | Attack:
        """Plans may overlook a bump, so what is sent is measured in full."""
        return rules.measure(battle, self.bug, self.move.route).move if self.move else Attack(self.bug.id)


def ready_bugs(battle: Battle) -> list[Bug]:
    turn = battle.turn
    return [bug for bug in battle.army(turn.seat) if bug.id not in turn.acted and bug.id not in turn.bought]


def stacks(battle: Battle, seat: int) -> list[Bug]:
    """One bug from each heap of this seat's enemies."""
    return list({(bug.x, bug.y, bug.owner): bug for bug in battle.bugs if bug.owner != seat}.values())


def attack(rules: WarRules, battle: Battle, bug: Bug, enemy: Bug) -> CandidateMove | None:
    """If the bug can engage this enemy now."""
    if touches(battle, bug, enemy):
        return CandidateMove(bug, None, None, True)
    reach = rules.mobilities[bug.kind].reach
    if gap(bug, enemy) > reach + 2 * max(enemy.size):
        return None
    for card in reversed(contact_cards(battle, enemy, bug.owner)):  # a site is wider than its guards
        if gap(bug, card) <= reach and (way := bearings(rules, bug).toward(rules, bug, card)):
            move = rules.measure(battle, bug, way.route).move
            if stop := next((bump.at for bump in move.bumps if enemy.id in bump.enemies), None):
                return CandidateMove(bug, move, stop, True)
    return None


def march(rules: WarRules, battle: Battle, bug: Bug, site: Site, share: float = 1) -> CandidateMove | None:
    """If the bug can get nearer to this site."""
    return _going(rules, battle, bug, bearings(rules, bug).toward(rules, bug, site, share))


def perch(rules: WarRules, battle: Battle, bug: Bug) -> CandidateMove | None:
    """If there is high ground in reach."""
    return _going(rules, battle, bug, bearings(rules, bug).upward(rules, bug))


def played_out(rules: WarRules, battle: Battle) -> Battle:
    """The position after this turn's fight and seizing, if everyone shares out their attack at its best."""
    after = battle.copy()
    if battle.turn.engaged:
        dead = forecast(rules.kinds, battle).dead
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
    seizing.seize(after)
    return after


def _going(rules: WarRules, battle: Battle, bug: Bug, move: Move | None) -> CandidateMove | None:
    return CandidateMove(bug, bumped(rules, battle, bug, move), move.end, False) if move else None
