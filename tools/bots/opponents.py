"""Opponents that test whether a war bot can finish a battle. None of them ever attacks."""

from dataclasses import dataclass

from bugbattle.engine.game import Bot
from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.default_army import guard, placed_army
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.choose_move import BOTS
from bugbattle.war.geometry.contact import meets
from bugbattle.war.model.state import Action, Answer, Buy, EndTurn, Muster, Produce, Share, View
from bugbattle.war.rules.rules import WarRules

IDLE_BUG, IDLE_ARMY = "ladybug", 5
IDLE_EXTRA_COINS = 10  # a handicap with which it can afford that army


def sitter_bot(rules: WarRules, view: View, rng: Rng) -> Action:
    """A purely defensive opponent. It buys the most defence for its money, and only guards its artefact."""
    battle, seat = view.battle, view.seat or 0
    if battle.round == 0 or battle.pending or battle.sharing:
        return BOTS["normal"](rules, view, rng)
    roster, kinds = rules.setup.roster(battle.races[seat] or 0), rules.kinds
    guard = max(roster, key=lambda kind: kinds[kind].defence / kinds[kind].price)
    for base in battle.bases(seat):
        for action in (Buy(base, guard), Produce(base)):
            if not rules.referee.refusal(battle, seat, action):
                return action
    artefact = battle.sites[battle.artefact(seat)]
    for bug in candidate_moves.ready_bugs(battle) if battle.turn.actions_left else ():
        if not meets(bug, artefact) and (move := candidate_moves.march(rules, battle, bug, artefact)):
            return move.action(rules, battle)
    return EndTurn()


@dataclass(frozen=True)
class IdleBot:
    """It musters five ladybugs, or as many as it can afford, and then only ends its turns."""

    stacked: bool  # all on the artefact; otherwise one guards it, and the rest stand around
    strikes_back: bool  # whether it intercepts, and shares out its attack in a fight

    def __call__(self, rules: WarRules, view: View, rng: Rng) -> Action:
        battle, seat = view.battle, view.seat or 0
        if battle.round == 0:
            kind = next(index for index, kind in enumerate(rules.kinds) if kind.name == IDLE_BUG)
            army = [kind] * min(IDLE_ARMY, rules.setup.budget_of(seat) // rules.kinds[kind].price)
            if self.stacked:
                return Muster(rules.setup.race_of(kind), (guard(battle, seat, kind),) * len(army))
            return placed_army(rules, battle, seat, army)
        if battle.pending:
            return Answer(self.strikes_back)
        if battle.sharing:
            return BOTS["normal"](rules, view, rng) if self.strikes_back else Share(())
        return EndTurn()


OPPONENTS: dict[str, Bot[View, Action]] = {
    "sitter": sitter_bot,
    "idle": IdleBot(stacked=False, strikes_back=True),
    "stack": IdleBot(stacked=True, strikes_back=True),
    "meek-idle": IdleBot(stacked=False, strikes_back=False),
    "meek-stack": IdleBot(stacked=True, strikes_back=False),
}
