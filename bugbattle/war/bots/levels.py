"""Bots for the wargame. Each gets one seat's view and gives one action."""

import functools
from collections import Counter
from collections.abc import Callable

from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.default_army import ready_made
from bugbattle.war.analysis.fight_forecast import best_shares
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.beam_search import Planner
from bugbattle.war.bots.distances import gap
from bugbattle.war.bots.heuristics import Tactics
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
from bugbattle.war.rules.moves import in_question
from bugbattle.war.rules.rules import WarRules

EASY_TRUCE = 15  # the round from which the easy bot goes for artefacts

_Decider = Callable[[WarRules, Battle, int, Rng], Action]
_MODES: tuple[Mode, ...] = ("crawl", "jump", "fly", "fall")


def random_bot(rules: WarRules, view: View, rng: Rng) -> Action:
    """Does anything that is allowed, short of resigning, and ends its turn when nothing is."""
    battle, seat = view.battle, view.seat or 0
    if battle.round == 0:
        return ready_made(rules, battle, seat, rules.setup.suggested[seat])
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


def _routine(decide: _Decider) -> Callable[[WarRules, View, Rng], Action]:
    """A bot that takes the ready-made army and shares out its attack at its best."""

    @functools.wraps(decide)
    def bot(rules: WarRules, view: View, rng: Rng) -> Action:
        battle, seat = view.battle, view.seat or 0
        if battle.round == 0:
            return ready_made(rules, battle, seat, rules.setup.suggested[seat])
        if battle.sharing:
            return Share(best_shares(rules.kinds, fight_of(battle), seat))
        return decide(rules, battle, seat, rng)

    return bot


@_routine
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
    sortie = next(filter(None, (_whim(rules, battle, bug, rng) for bug in ready)), None)
    return sortie.action(rules, battle) if sortie else EndTurn()


def _whim(rules: WarRules, battle: Battle, bug: Bug, rng: Rng) -> candidate_moves.CandidateMove | None:
    """An attack, whatever the odds, or a stroll toward one of the two nearest sites."""
    spared = battle.round < EASY_TRUCE
    artefacts = [site for site in battle.sites if site.is_artefact and site.owner != bug.owner]
    for enemy in [] if battle.turn.engaged else candidate_moves.stacks(battle, bug.owner):
        at_home = any(meets(enemy, site) for site in artefacts)
        if not (spared and at_home) and (sortie := candidate_moves.attack(rules, battle, bug, enemy)):
            return sortie
    goals = [site for site in battle.sites if site.owner != bug.owner and site.tier]
    goals += [site for site in artefacts if site.owner is not None and not spared]
    goals.sort(key=lambda site: gap(bug, site))
    return candidate_moves.march(rules, battle, bug, rng.choice(goals[:2])) if goals else None


@_routine
def normal_bot(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Action:
    """Gives each action to whatever gains most for it: a base, an errand or a joint attack."""
    if pending := battle.pending:
        mover, enemies = battle.bug(pending.move.bug), in_question(battle, pending)
        return Answer(Tactics(rules, battle, seat).wants_fight(mover, enemies, pending.move.end))
    if purchase := _wanted_purchase(rules, battle, seat):
        return purchase
    left = battle.turn.actions_left
    if not left:
        return EndTurn()
    plans = Tactics(rules, battle, seat).plans()
    worths = [plan.worth for plan in plans for _ in plan.sorties]
    if bases := _idle_bases(rules, battle, seat):
        base = max(bases, key=lambda base: (battle.sites[base].tier, battle.sites[base].money))
        # Bases come first, so one takes part if it beats the last action that the bugs would have had.
        if len(worths) < left or _earning_worth(battle, seat, base) > worths[left - 1]:
            return Produce(base)
    return plans[0].sorties[0].action(rules, battle) if plans else EndTurn()


@_routine
def hard_bot(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Action:
    """Plans the turn as a whole, and weighs what the enemy could do with the next throw."""
    planner = Planner(rules, battle, seat)
    return Answer(planner.wants_fight(battle.pending)) if battle.pending else planner.next_action()


def _idle_bases(rules: WarRules, battle: Battle, seat: int) -> list[int]:
    return [base for base in battle.bases(seat) if not rules.referee.refusal(battle, seat, Produce(base))]


def _earning_worth(battle: Battle, seat: int, base: int) -> float:
    """Coins are worth less to a player who already has more bugs than actions."""
    return battle.sites[base].tier * 8 / (3 + len(battle.army(seat)))


def _purchases(rules: WarRules, battle: Battle, seat: int) -> list[Buy]:
    return [
        Buy(base, kind) for base in battle.turn.bases for kind in rules.setup.roster(battle.races[seat] or 0)
    ]


def _wanted_purchase(rules: WarRules, battle: Battle, seat: int) -> Buy | None:
    """Bases save up for one kind at a time, more often a dear one. A small army takes what it can get."""
    allowed = [buy for buy in _purchases(rules, battle, seat) if not rules.referee.refusal(battle, seat, buy)]
    if len(battle.army(seat)) < 3:
        return max(allowed, key=lambda buy: rules.kinds[buy.kind].price, default=None)
    roster = rules.setup.roster(battle.races[seat] or 0)
    tickets = [kind for kind in roster for _ in range(rules.kinds[kind].price)]
    # A bot has no memory: the lot hangs on what stays the same while it saves, yet differs between battles.
    lot = Rng.of("wish", battle.next_id, battle.first, rules.setup.map.name, *map(str, battle.races))
    wish = lot.choice(tickets)
    return next((buy for buy in allowed if buy.kind == wish), None)
