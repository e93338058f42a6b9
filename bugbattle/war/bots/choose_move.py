"""Where each level of bot picks its move. A bot gets one seat's view and returns one action."""

import functools
from collections import Counter
from collections.abc import Callable

from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.fight_forecast import best_shares
from bugbattle.war.bots import armies, candidate_moves
from bugbattle.war.bots.beam_search import BeamSearch
from bugbattle.war.bots.distances import gap
from bugbattle.war.bots.heuristics import GreedyPlanner
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.geometry.contact import meets
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Bug,
    Buy,
    EndTurn,
    Leg,
    Mode,
    Move,
    Produce,
    Share,
    Strike,
    View,
)
from bugbattle.war.rules.fights import fight_of
from bugbattle.war.rules.rules import WarRules

EASY_FIRST_RAID_ROUND = 15  # the round from which the easy bot goes for artefacts

_Decider = Callable[[WarRules, Battle, int, Rng], Action]
_MODES: tuple[Mode, ...] = ("crawl", "jump", "fly", "fall")


def random_bot(rules: WarRules, view: View, rng: Rng) -> Action:
    """Does anything that is allowed, short of resigning, and ends its turn when nothing is."""
    battle, seat = view.battle, view.seat or 0
    if battle.round == 0:
        return armies.muster(rules, battle, seat, rng)
    if battle.pending:
        return Answer(rng.below(2) == 1)
    if battle.sharing:
        return _random_shares(rules, battle, seat, rng)
    candidates: list[Action] = [Produce(base) for base in battle.bases(seat)]
    candidates += [*_purchases(rules, battle, seat), *(Attack(bug.id) for bug in battle.army(seat))]
    choices: list[Action | Bug] = [a for a in candidates if not rules.referee.refusal(battle, seat, a)]
    choices += [bug for bug in battle.army(seat) if not rules.referee.bug_refusal(battle, seat, bug.id)]
    choice = rng.choice(choices or [EndTurn()])
    return _random_move(rules, battle, choice, rng) if isinstance(choice, Bug) else choice


def _random_move(rules: WarRules, battle: Battle, bug: Bug, rng: Rng) -> Move:
    mobility = rules.mobilities[bug.kind]
    modes = [mode for mode in _MODES if mobility.can(mode)]
    route = [
        Leg(rng.choice(modes), *(at + rng.between(-mobility.reach, mobility.reach) for at in (bug.x, bug.y)))
        for _ in range(rng.between(1, 2))
    ]
    return rules.measure(battle, bug, route).move


def _random_shares(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Share:
    points = Counter(
        (bug.id, rng.choice(opponents).id)
        for bug, opponents in fight_of(battle).items()
        if bug.owner == seat
        for _ in range(rules.kinds[bug.kind].attack)
    )
    return Share(tuple(Strike(*pair, count) for pair, count in points.items()))


def _with_default_army_and_shares(decide: _Decider) -> Callable[[WarRules, View, Rng], Action]:
    """Makes a bot of `decide`: it musters a good army, and shares out attacks with `best_shares`."""

    @functools.wraps(decide)
    def bot(rules: WarRules, view: View, rng: Rng) -> Action:
        battle, seat = view.battle, view.seat or 0
        if battle.round == 0:
            return armies.muster(rules, battle, seat, rng)
        if battle.sharing:
            return Share(best_shares(rules.kinds, fight_of(battle), seat))
        return decide(rules, battle, seat, rng)

    return bot


@_with_default_army_and_shares
def easy_bot(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Action:
    """Builds, buys small bugs and picks one fight a turn. It keeps no guard, and goes for artefacts late."""
    if battle.pending:
        return Answer(seat == battle.turn.seat and not battle.turn.engaged)
    allowed = [buy for buy in _purchases(rules, battle, seat) if not rules.referee.refusal(battle, seat, buy)]
    if allowed:
        return rng.choice(allowed)
    if not battle.turn.actions_left:
        return EndTurn()
    ready = candidate_moves.ready_bugs(battle)
    rng.shuffle(ready)
    bases = _idle_bases(rules, battle, seat)
    if bases and (not ready or not battle.turn.bases):
        return Produce(rng.choice(bases))
    move = next(filter(None, (_easy_move(rules, battle, bug, rng) for bug in ready)), None)
    return move.action(rules, battle) if move else EndTurn()


def _easy_move(rules: WarRules, battle: Battle, bug: Bug, rng: Rng) -> candidate_moves.CandidateMove | None:
    """An attack, whatever the odds, or a march toward one of the two nearest sites."""
    spares_artefacts = battle.round < EASY_FIRST_RAID_ROUND
    artefacts = [
        site for site in battle.sites if site.is_artefact and not battle.allied(site.owner, bug.owner)
    ]
    for enemy in [] if battle.turn.engaged else candidate_moves.enemy_stacks(battle, bug.owner):
        at_home = any(meets(enemy, site) for site in artefacts)
        if not (spares_artefacts and at_home) and (move := candidate_moves.attack(rules, battle, bug, enemy)):
            return move
    goals = [site for site in battle.sites if site.tier and not battle.allied(site.owner, bug.owner)]
    goals += [site for site in artefacts if site.owner is not None and not spares_artefacts]
    goals.sort(key=lambda site: gap(bug, site))
    return candidate_moves.march(rules, battle, bug, rng.choice(goals[:2])) if goals else None


@_with_default_army_and_shares
def normal_bot(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Action:
    """Greedily spends each action on whatever gains most: a base, a march or a joint attack."""
    planner = GreedyPlanner(Outlook(rules, battle, seat))
    return Answer(planner.wants_fight(battle.pending)) if battle.pending else planner.next_action()


@_with_default_army_and_shares
def hard_bot(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Action:
    """Plans the whole turn by beam search, and weighs what the enemy could do with the next throw."""
    search = BeamSearch(rules, battle, seat)
    return Answer(search.wants_fight(battle.pending)) if battle.pending else search.next_action()


def _idle_bases(rules: WarRules, battle: Battle, seat: int) -> list[int]:
    return [base for base in battle.bases(seat) if not rules.referee.refusal(battle, seat, Produce(base))]


def _purchases(rules: WarRules, battle: Battle, seat: int) -> list[Buy]:
    return [
        Buy(base, kind) for base in battle.turn.bases for kind in rules.setup.roster(battle.races[seat] or 0)
    ]
