"""What the strongest bot would do in the player's place, put as a click that the player could make."""

from concurrent.futures import Future
from typing import NamedTuple

from bugbattle.client.war.battlefield.input import prompts, shop
from bugbattle.engine.messages import Text, content, english, msg
from bugbattle.war.geometry.contact import Card, enemies_touching
from bugbattle.war.model.state import Action, Answer, Attack, Battle, Bug, Buy, Move, Produce
from bugbattle.war.rules.rules import WarRules

FOLLOW_HINT = "Follow the hint"  # untranslated: an id

_SAME_SPOT = 3  # millimeters: a move that ends this near a bump counts as an attack


class BattleHint(NamedTuple):
    text: Text
    base: int | None = None  # whose shop to open
    bug: Bug | None = None  # to select
    target: tuple[int, int] | Card | None = None  # to point it at
    control: str | None = None  # the id of the one that carries the hint out, if that is not the default


class HintRequest(NamedTuple):
    battle: Battle  # the answer is for this position alone
    answer: Future[Action]


def hint_for(rules: WarRules, battle: Battle, action: Action) -> BattleHint:
    match action:
        case Produce(base):
            return BattleHint(msg("Let this base earn."), base, control=shop.EARN)
        case Buy(base, kind):
            text = msg("Buy the {bug} at this base.", bug=content(rules.kinds[kind].name))
            return BattleHint(text, base, control=shop.buy_control(rules.kinds[kind]))
        case Answer(True):
            return BattleHint(msg("Fight here."))
        case Answer(False):
            return BattleHint(msg("Do not fight here."), control=english(prompts.no_fight_label(battle)))
        case Attack(id_):
            return _attack(rules, battle.bug(id_), enemies_touching(battle, battle.bug(id_))[0])
        case Move(id_, route, bumps, end):
            bug = battle.bug(id_)
            if bumps and end.along - bumps[-1].at.along <= _SAME_SPOT:
                return _attack(rules, bug, battle.bug(bumps[-1].enemies[0]))
            goal = (route[-1].x, route[-1].y) if route else (bug.x, bug.y)
            text = msg("Move your {bug} this way.", bug=content(rules.kinds[bug.kind].name))
            return BattleHint(text, None, bug, goal, FOLLOW_HINT)
    return BattleHint(msg("End your turn, and fight.") if battle.turn.engaged else msg("End your turn."))


def _attack(rules: WarRules, bug: Bug, enemy: Bug) -> BattleHint:
    mine, theirs = (content(rules.kinds[one.kind].name) for one in (bug, enemy))
    text = msg("Attack the {enemy} with your {bug}.", enemy=theirs, bug=mine)
    return BattleHint(text, None, bug, enemy, FOLLOW_HINT)
