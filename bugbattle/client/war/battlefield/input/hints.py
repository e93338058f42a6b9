"""What the strongest bot would do in the player's place, put as a click that the player could make."""

from concurrent.futures import Future
from typing import NamedTuple

from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.geometry.contact import Card, enemies_touching
from bugbattle.war.model.state import Action, Answer, Attack, Battle, Bug, Buy, Move, Produce
from bugbattle.war.rules.rules import WarRules

_SAME_SPOT = 3  # millimeters: a move that ends this near a bump counts as an attack


class BattleHint(NamedTuple):
    text: Text
    base: int | None = None  # whose shop to open
    bug: Bug | None = None  # to select
    target: tuple[int, int] | Card | None = None  # to point it at


class HintRequest(NamedTuple):
    battle: Battle  # the answer is for this position alone
    answer: Future[Action]


def hint_for(rules: WarRules, battle: Battle, action: Action) -> BattleHint:
    match action:
        case Produce(base):
            return BattleHint(msg("Let this base earn."), base)
        case Buy(base, kind):
            return BattleHint(msg("Buy the {bug} at this base.", bug=content(rules.kinds[kind].name)), base)
        case Answer(fight):
            return BattleHint(msg("Fight here.") if fight else msg("Do not fight here."))
        case Attack(id_):
            return _attack(rules, battle.bug(id_), enemies_touching(battle, battle.bug(id_))[0])
        case Move(id_, route, bumps, end):
            bug = battle.bug(id_)
            if bumps and end.along - bumps[-1].at.along <= _SAME_SPOT:
                return _attack(rules, bug, battle.bug(bumps[-1].enemies[0]))
            goal = (route[-1].x, route[-1].y) if route else (bug.x, bug.y)
            text = msg("Move your {bug} this way.", bug=content(rules.kinds[bug.kind].name))
            return BattleHint(text, None, bug, goal)
    return BattleHint(msg("End your turn, and fight.") if battle.turn.engaged else msg("End your turn."))


def _attack(rules: WarRules, bug: Bug, enemy: Bug) -> BattleHint:
    mine, theirs = (content(rules.kinds[one.kind].name) for one in (bug, enemy))
    return BattleHint(msg("Attack the {enemy} with your {bug}.", enemy=theirs, bug=mine), None, bug, enemy)
