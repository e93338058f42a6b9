"""Where each level of bot picks its move. A bot gets one seat's view and returns one action."""

from dataclasses import dataclass

from bugbattle.engine.game import Bot
from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.fight_forecast import side_shares
from bugbattle.war.bots import armies
from bugbattle.war.bots.beam_search import BeamSearch
from bugbattle.war.bots.heuristics import GreedyPlanner
from bugbattle.war.bots.levels import LEVELS, Level
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.bots.random_bot import random_bot
from bugbattle.war.model.state import (
    Action,
    Answer,
    Share,
    View,
)
from bugbattle.war.rules.rules import WarRules


@dataclass(frozen=True)
class LevelBot:
    level: Level

    def __call__(self, rules: WarRules, view: View, rng: Rng) -> Action:
        battle, seat = view.battle, view.seat or 0
        if battle.round == 0:
            return armies.muster(rules, battle, seat, rng)
        if battle.sharing:
            return Share(side_shares(rules.setup, battle, seat))
        outlook = Outlook(rules, battle, seat, self.level)
        planner = BeamSearch(outlook) if self.level.searches else GreedyPlanner(outlook)
        return Answer(planner.wants_fight(battle.pending)) if battle.pending else planner.next_action()


BOTS: dict[str, Bot[View, Action]] = {
    "random": random_bot,
    **{name: LevelBot(level) for name, level in LEVELS.items()},
}
