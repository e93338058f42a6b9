"""The players' first actions, written out, for a solution that no bot finds. Steps are parted by ; or lines.

    earn SITE                    buy SITE KIND
    move BUG X,Y                 as far as it gets on the best route
    touch BUG SITE               the same, to a site
    attack BUG ENEMY             go to the enemy and engage it
    cling BUG X,Y,LEVEL,DX,DY    on the wall there that faces DX,DY
    route BUG MODE:X,Y ...       exact legs: crawl, jump, fly or fall. A last word "fight" attacks
    end [BUG>ENEMY:POINTS ...]   without shares, the best split is made

A bug or a site is given by its number. A bot musters, answers bumps, and plays on after the last step.
"""

import re
from collections import deque

from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Bot
from bugbattle.engine.rng import Rng
from bugbattle.war.analysis import steering
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.contact import touches
from bugbattle.war.model import state
from bugbattle.war.model.state import Action, Battle, Bug, Leg, Pending, Strike, View
from bugbattle.war.routing.routes import Route
from bugbattle.war.rules.moves import in_question
from bugbattle.war.rules.rules import WarRules


class ScriptedPlayer:
    """Plays for all the players' seats."""

    def __init__(self, script: str, bot: Bot[View, Action]) -> None:
        self._steps = deque(step.split() for step in re.split("[;\n]", script) if step.strip())
        self._bot = bot
        self._prey: set[int] | None = None  # whom the move under way attacks; None if it is the bot's
        self._strikes: list[Strike] = []

    def __call__(self, rules: WarRules, view: View, rng: Rng) -> Action:
        battle = view.battle
        if battle.pending and battle.turn.seat == view.seat and self._prey is not None:
            return state.Answer(self._wants_fight(battle, battle.pending))
        if battle.sharing and (mine := [s for s in self._strikes if battle.bug(s.bug).owner == view.seat]):
            self._strikes = [strike for strike in self._strikes if strike not in mine]
            return state.Share(tuple(mine))
        self._prey = None
        if battle.round == 0 or battle.pending or battle.sharing or not self._steps:
            return self._bot(rules, view, rng)
        step = self._steps.popleft()
        try:
            return self._action(rules, battle, step[0], step[1:])
        except (ValueError, IndexError, AssertionError) as error:
            raise UserError(f"{' '.join(step)}: {error}") from None

    def _wants_fight(self, battle: Battle, pending: Pending) -> bool:
        return any(bug.id in (self._prey or ()) for bug in in_question(battle, pending))

    def _action(self, rules: WarRules, battle: Battle, verb: str, words: list[str]) -> Action:
        if verb == "end":
            self._strikes = [Strike(*_numbers(word)) for word in words]
            return state.EndTurn()
        if verb == "earn":
            return state.Produce(int(words[0]))
        if verb == "buy":
            roster = rules.setup.roster(battle.races[battle.turn.seat] or 0)
            names = [rules.kinds[kind].name for kind in roster]
            return state.Buy(int(words[0]), roster[names.index(" ".join(words[1:]))])
        bug = battle.bug(int(words[0]))
        self._prey = {int(words[1])} if verb == "attack" else set()
        if verb == "attack" and touches(battle, bug, battle.bug(int(words[1]))):
            return state.Attack(bug.id)
        if verb == "route":
            self._prey = {enemy.id for enemy in battle.bugs if words[-1] == "fight"}
            legs = [Leg(word.split(":")[0], *_numbers(word)) for word in words[1:] if word != "fight"]  # type: ignore[arg-type]
            return rules.measure(battle, bug, legs).move
        if not (route := _route(rules, battle, bug, verb, _numbers(words[1]))):
            raise ValueError("there is no route")
        return steering.follow(rules, battle, bug, route).now.move


def _route(rules: WarRules, battle: Battle, bug: Bug, verb: str, numbers: list[int]) -> Route | None:
    match verb, numbers:
        case "move", [x, y]:
            return steering.routes(rules, bug).to(x, y)
        case "touch", [site]:
            return steering.route_to_touch(rules, battle, bug, battle.sites[site])
        case "attack", [enemy]:
            return steering.route_to_touch(rules, battle, bug, battle.bug(enemy))
        case "cling", [x, y, level, dx, dy]:
            return steering.route_to_cling(rules, battle, bug, Spot(x, y, level, (dx, dy)))
    raise ValueError("there is no such step")


def _numbers(word: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d+", word)]
