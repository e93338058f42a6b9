"""Bots for the wargame. Each gets one seat's view and gives one action."""

from collections import Counter

from bugbattle.engine.rng import Rng
from bugbattle.war.fights import fight_of
from bugbattle.war.forecast import best_shares
from bugbattle.war.model import (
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
from bugbattle.war.moves import in_question
from bugbattle.war.muster import ready_made
from bugbattle.war.rules import WarRules
from bugbattle.war.tactics import Tactics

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
    gait = rules.gaits[bug.kind]
    modes = [mode for mode in _MODES if gait.can(mode)]
    route = [
        Leg(rng.choice(modes), *(at + rng.between(-gait.reach, gait.reach) for at in (bug.x, bug.y)))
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


def normal_bot(rules: WarRules, view: View, rng: Rng) -> Action:
    """Gives each action to whatever gains most for it: a base, an errand or a joint attack."""
    battle, seat = view.battle, view.seat or 0
    if battle.round == 0:
        return ready_made(rules, battle, seat, rules.setup.suggested[seat])
    if battle.sharing:
        return Share(best_shares(rules.kinds, fight_of(battle), seat))
    tactics = Tactics(rules, battle, seat)
    if pending := battle.pending:
        mover = battle.bug(pending.move.bug)
        return Answer(tactics.wants_fight(mover, in_question(battle, pending), pending.move.end))
    if purchase := _wanted_purchase(rules, battle, seat):
        return purchase
    left = battle.turn.actions_left
    if not left:
        return EndTurn()
    plans = tactics.plans()
    worths = [plan.worth for plan in plans for _ in plan.bugs]
    bases = [base for base in battle.bases(seat) if not rules.referee.refusal(battle, seat, Produce(base))]
    if bases:
        base = max(bases, key=lambda base: (battle.sites[base].tier, battle.sites[base].money))
        # Bases come first, so one takes part if it beats the last action that the bugs would have had.
        if len(worths) < left or _earning_worth(battle, seat, base) > worths[left - 1]:
            return Produce(base)
    return plans[0].first if plans else EndTurn()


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
    wish = Rng.of("wish", battle.next_id).choice(tickets)
    return next((buy for buy in allowed if buy.kind == wish), None)
