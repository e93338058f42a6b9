"""What the strongest bot would do in the player's place and why, put as a click that they could make."""

from concurrent.futures import Future
from typing import NamedTuple

from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.input import prompts, shop
from bugbattle.client.war.battlefield.input.hint_text import HintText
from bugbattle.engine.messages import Text, english
from bugbattle.war.geometry.contact import Card, enemies_touching
from bugbattle.war.model.state import Action, Answer, Attack, Battle, Bug, Buy, Move, Produce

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


def hint_for(text: BattleText, battle: Battle, seat: int, action: Action) -> BattleHint:
    say = HintText(text, battle, seat)
    match action:
        case Produce(base):
            return BattleHint(say.earn(battle.sites[base]), base, control=shop.EARN)
        case Buy(base, index):
            kind = text.rules.kinds[index]
            return BattleHint(say.buy(battle.sites[base], kind), base, control=shop.buy_control(kind))
        case Answer(True):
            return BattleHint(say.fight())
        case Answer(False):
            return BattleHint(say.do_not_fight(), control=english(prompts.no_fight_label(battle)))
        case Attack(id_):
            bug = battle.bug(id_)
            enemy = enemies_touching(battle, bug)[0]
            return BattleHint(say.attack(bug, None, enemy), None, bug, enemy, FOLLOW_HINT)
        case Move(id_, route, bumps, end):
            bug = battle.bug(id_)
            if bumps and end.along - bumps[-1].at.along <= _SAME_SPOT:
                enemy = battle.bug(bumps[-1].enemies[0])
                return BattleHint(say.attack(bug, bumps[-1].at, enemy), None, bug, enemy, FOLLOW_HINT)
            goal = (route[-1].x, route[-1].y) if route else (bug.x, bug.y)
            return BattleHint(say.move(bug, end), None, bug, goal, FOLLOW_HINT)
    return BattleHint(say.end_turn())
