"""Where a bot could send a bug this turn, and the position that this would lead to."""

from typing import NamedTuple

from bugbattle.war.analysis.fight_forecast import forecast, suppose
from bugbattle.war.bots.distances import distances_from, gap, with_bumps
from bugbattle.war.geometry.contact import contact_cards, meets, touches
from bugbattle.war.model.state import Attack, Battle, Bug, Move, Site, Stop
from bugbattle.war.rules import seizing
from bugbattle.war.rules.moves import take_post
from bugbattle.war.rules.rules import WarRules


class CandidateMove(NamedTuple):
    """One thing that a bug could do with its action."""

    bug: Bug
    move: Move | None  # none for an attack on the spot
    stop: Stop | None  # where the bug ends up; none if it stays where it is
    fights: bool

    def applied_to(self, battle: Battle) -> Battle:
        """A copy of the battle after this move, and before the turn's fight."""
        after = suppose(battle, self.bug, self.stop, engaged=self.fights)
        if not self.fights:
            take_post(after, after.bug(self.bug.id))
        return after

    def intercepted(self) -> list["CandidateMove"]:
        """What this move becomes if the enemy intercepts it, for each of its bumps."""
        bumps = self.move.bumps if self.move and not self.fights else ()
        return [CandidateMove(self.bug, self.move, bump.at, True) for bump in bumps]

    def action(self, rules: WarRules, battle: Battle) -> Move | Attack:
        """The action to play. A cached move may lack a bump, so the route is measured again."""
        return rules.measure(battle, self.bug, self.move.route).move if self.move else Attack(self.bug.id)


def ready_bugs(battle: Battle) -> list[Bug]:
    turn = battle.turn
    return [bug for bug in battle.army(turn.seat) if bug.id not in turn.acted and bug.id not in turn.bought]


def enemy_stacks(battle: Battle, seat: int) -> list[Bug]:
    """One bug from each group of this seat's enemies that share a spot and an owner."""
    return list({(bug.x, bug.y, bug.level, bug.owner): bug for bug in battle.enemies(seat)}.values())


def attack(rules: WarRules, battle: Battle, bug: Bug, enemy: Bug) -> CandidateMove | None:
    """The move that engages this enemy now, if there is one."""
    if touches(battle, bug, enemy):
        return CandidateMove(bug, None, None, True)
    reach = rules.mobilities[bug.kind].reach
    if not _may_reach(rules, bug, enemy):
        return None
    for card in reversed(contact_cards(battle, enemy, bug.owner)):  # sites first: they are wider than guards
        if gap(bug, card) <= reach and (cached := distances_from(rules, bug).toward(rules, bug, card)):
            move = with_bumps(rules, battle, bug, cached)
            stop = next((bump.at for bump in move.bumps if enemy.id in bump.enemies), None)
            if stop and not rules.referee.strays(bug, move.end):
                return CandidateMove(bug, move, stop, True)
    return None


def may_kill(rules: WarRules, battle: Battle, ready: list[Bug], enemy: Bug) -> bool:
    """False if the bugs near this enemy are too weak to kill anything there. This saves route searches."""
    kinds = rules.kinds
    attacks = sorted((kinds[bug.kind].attack for bug in ready if _may_reach(rules, bug, enemy)), reverse=True)
    if not attacks:
        return False
    attack = sum(attacks[: battle.turn.actions_left])
    attack += sum(kinds[bug.kind].attack for bug in battle.bugs if bug.id in battle.turn.engaged)
    return any(
        kinds[bug.kind].defence <= attack for bug in battle.enemies(battle.turn.seat) if meets(bug, enemy)
    )


def march(rules: WarRules, battle: Battle, bug: Bug, site: Site, fraction: float = 1) -> CandidateMove | None:
    """The move toward a site with this fraction of the bug's reach, if it can get any nearer."""
    return peaceful_move(rules, battle, bug, distances_from(rules, bug).toward(rules, bug, site, fraction))


def climb_to_safety(rules: WarRules, battle: Battle, bug: Bug) -> CandidateMove | None:
    """The move onto high ground, if there is any within reach."""
    return peaceful_move(rules, battle, bug, distances_from(rules, bug).upward(rules, bug))


def after_turn(rules: WarRules, battle: Battle) -> Battle:
    """The position after this turn's fight and seizing, if everyone shares out their attack at its best."""
    after = battle.copy()
    if battle.turn.engaged:
        dead = forecast(rules.kinds, battle).dead
        after.bugs = [bug for bug in battle.bugs if bug not in dead]
    seizing.seize(after)
    return after


def peaceful_move(rules: WarRules, battle: Battle, bug: Bug, move: Move | None) -> CandidateMove | None:
    if move is None or rules.referee.strays(bug, move.end):
        return None
    return CandidateMove(bug, with_bumps(rules, battle, bug, move), move.end, False)


def _may_reach(rules: WarRules, bug: Bug, enemy: Bug) -> bool:
    return gap(bug, enemy) <= rules.mobilities[bug.kind].reach + 2 * max(enemy.size)
