"""What the strongest bot would do in the player's place, put as a click that the player could make."""

from concurrent.futures import Future
from typing import NamedTuple

from bugbattle.war.geometry.contact import Card, enemies_touching
from bugbattle.war.model.state import Action, Answer, Attack, Battle, Bug, Buy, Move, Produce
from bugbattle.war.rules.rules import WarRules

_SAME_SPOT = 3  # millimeters: a move that ends this near a bump was made for it


class Hint(NamedTuple):
    words: str
    base: int | None = None  # whose shop to open
    bug: Bug | None = None  # to select
    target: tuple[int, int] | Card | None = None  # to point it at


class HintRequest(NamedTuple):
    battle: Battle  # the answer is for this position alone
    answer: Future[Action]


def hint_for(rules: WarRules, battle: Battle, action: Action) -> Hint:
    match action:
        case Produce(base):
            return Hint("Let this base earn.", base)
        case Buy(base, kind):
            return Hint(f"Buy the {rules.kinds[kind].name} at this base.", base)
        case Answer(fight):
            return Hint("Fight here." if fight else "Do not fight here.")
        case Attack(id_):
            return _attack(rules, battle.bug(id_), enemies_touching(battle, battle.bug(id_))[0])
        case Move(id_, route, bumps, end):
            bug = battle.bug(id_)
            if bumps and end.along - bumps[-1].at.along <= _SAME_SPOT:
                return _attack(rules, bug, battle.bug(bumps[-1].enemies[0]))
            goal = (route[-1].x, route[-1].y) if route else (bug.x, bug.y)
            return Hint(f"Move your {rules.kinds[bug.kind].name} this way.", None, bug, goal)
    return Hint("End your turn, and fight." if battle.turn.engaged else "End your turn.")


def _attack(rules: WarRules, bug: Bug, enemy: Bug) -> Hint:
    mine, theirs = (rules.kinds[one.kind].name for one in (bug, enemy))
    return Hint(f"Attack the {theirs} with your {mine}.", None, bug, enemy)
