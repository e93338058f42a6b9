"""The `random` level, a yardstick for the others."""

from collections import Counter

from bugbattle.engine.rng import Rng
from bugbattle.war.bots import armies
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
    roster = rules.setup.roster(battle.races[seat] or 0)
    purchases = [Buy(base, kind) for base in battle.turn.bases for kind in roster]
    candidates += [*purchases, *(Attack(bug.id) for bug in battle.army(seat))]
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
    move = rules.measure(battle, bug, route).move
    return rules.measure(battle, bug, []).move if rules.referee.strays(bug, move.end) else move


def _random_shares(rules: WarRules, battle: Battle, seat: int, rng: Rng) -> Share:
    points = Counter(
        (bug.id, rng.choice(opponents).id)
        for bug, opponents in fight_of(battle).items()
        if bug.owner == seat
        for _ in range(rules.kinds[bug.kind].attack)
    )
    return Share(tuple(Strike(*pair, count) for pair, count in points.items()))
