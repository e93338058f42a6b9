"""What the strongest bot would do in the player's place and why, put as a click that they could make."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.input import shop
from bugbattle.client.war.battlefield.input.hint_text import HintText
from bugbattle.engine.messages import Text, english, msg
from bugbattle.war.bots.reasons import reason_to_fight
from bugbattle.war.geometry.contact import Card, enemies_touching
from bugbattle.war.model.state import Action, Answer, Attack, Battle, Bug, Buy, Move, Produce
from bugbattle.war.wording import questions

FOLLOW_HINT = "Follow the hint"  # untranslated: an id

_TOPIC = frozenset({"hint"})
_SAME_SPOT = 3  # millimeters: a move that ends this near a bump counts as an attack


class BattleHint(NamedTuple):
    text: Text
    base: int | None = None  # whose shop to open
    bug: Bug | None = None  # to select
    target: tuple[int, int] | Card | None = None  # to point it at
    control: str | None = None  # the id of the one that carries the hint out, if that is not the default


class Hints:
    """Asks for a hint, and shows its sentence only while the position is the one that it is for."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._asked_in: Battle | None = None
        self._answer: Future[Action] | None = None
        self.advised: Action | None = None

    def ask(self, battle: Battle, request: Callable[[], Future[Action]]) -> None:
        if self._answer is None:
            self._asked_in, self._answer = battle, request()
            self._window.toast(msg("Thinking of a hint…"), _TOPIC)

    def collect(self, battle: Battle) -> Action | None:
        """The advised action, once, when it is ready."""
        if self._asked_in is not None and self._asked_in is not battle:
            self._asked_in = self._answer = self.advised = None
            self._window.drop_toasts(_TOPIC)
        if self._answer is None or not self._answer.done():
            return None
        answer, self._answer = self._answer, None
        self.advised = None if answer.exception() else answer.result()
        return self.advised

    def say(self, hint: BattleHint) -> None:
        self._window.toast(msg("Hint: {advice}", advice=hint.text), _TOPIC)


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
            return BattleHint(say.do_not_fight(), control=english(questions.no_fight_label(battle)))
        case Attack(id_):
            bug = battle.bug(id_)
            enemy = enemies_touching(battle, bug)[0]
            return BattleHint(say.attack(bug, None, enemy), None, bug, enemy, FOLLOW_HINT)
        case Move(id_, route, bumps, end):
            bug = battle.bug(id_)
            if bumps and end.along - bumps[-1].at.along <= _SAME_SPOT:
                enemy = battle.bug(bumps[-1].enemies[0])
                # A march may end at an enemy too, and is then no attack.
                if reason_to_fight(text.rules, battle, seat, bug, bumps[-1].at, enemy).does != "nothing":
                    return BattleHint(say.attack(bug, bumps[-1].at, enemy), None, bug, enemy, FOLLOW_HINT)
            goal = (route[-1].x, route[-1].y) if route else (bug.x, bug.y)
            return BattleHint(say.move(bug, end), None, bug, goal, FOLLOW_HINT)
    return BattleHint(say.end_turn())
