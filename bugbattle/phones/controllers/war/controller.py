"""What a phone's taps do in a battle, and which answers need no asking."""

import itertools
import time

from bugbattle.engine.messages import Text, msg
from bugbattle.phones.controllers.base import Controller, Json, PhoneSeat
from bugbattle.phones.controllers.war.moves import (
    AimMove,
    Allot,
    AnyMove,
    ArmyMove,
    Go,
    Hire,
    PickRace,
    Place,
    Press,
    Purchase,
    ReadyMade,
    SelectBase,
    SelectBug,
    UsualPlaces,
)
from bugbattle.phones.controllers.war.pad import muster_pad
from bugbattle.phones.controllers.war.panels import Panels
from bugbattle.phones.controllers.war.steering import Steering
from bugbattle.session.update_feed import Update
from bugbattle.war.analysis.preview import standing_answer
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.model.state import Action, Answer, Battle, EndTurn, Produce, Resign, Share, View
from bugbattle.war.planning.army import ArmyPlan
from bugbattle.war.planning.shop import offers
from bugbattle.war.planning.split import Split, plain_share
from bugbattle.war.routing.time_slice import within
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.wording.battle import BattleWords

# Both in seconds.
_SLICE = 0.003  # for searching, in one frame
_UNDER_WAY = 1.0  # after which an action that has had no effect counts as refused


class WarController(Controller[View]):
    moves = AnyMove

    def __init__(self, own: PhoneSeat, first: Update[View]) -> None:
        super().__init__(own, first)
        assert isinstance(first.rules, WarRules)
        self._rules = first.rules
        self._words = BattleWords(first.rules, lambda seat: own.session.seats[seat].shown_name)
        # At most one of these four is set.
        self.steering: Steering | None = None
        self.base: int | None = None  # whose shop is open
        self._army: ArmyPlan | None = None
        self._split: Split | None = None
        self._forecasts = itertools.count()
        self._attack_at: int | None = None  # the bump that the player aimed at
        self._unasked: Action | None = None  # to be sent without a tap
        self._follow_up: Action | None = None  # the purchase for which a base is earning
        self._sent: tuple[object, float] = (None, 0)  # to which question, and when
        self._asked: object = None
        self.follow(first)

    @property
    def _battle(self) -> Battle:
        return self.view.battle

    @property
    def _question(self) -> object:
        """Armies and shares are chosen side by side, so another seat's entry is no new question."""
        battle = self._battle
        if self.own.seat not in self.latest.waiting_for:
            return None
        return ("all", battle.throws) if battle.sharing or not battle.round else self.latest.entries

    def follow(self, update: Update[View]) -> None:
        super().follow(update)
        battle, seat, question = self._battle, self.own.seat, self._question
        if not battle.pending:
            self._attack_at = None
        if question == self._asked:
            return
        self._asked, follow_up, base = question, self._follow_up, self.base
        self.steering = self.base = self._army = self._split = self._unasked = self._follow_up = None
        if question is None:
            return
        if not battle.round:
            self._army = ArmyPlan(self._rules, battle, seat)
        elif battle.pending:
            aimed_at = seat == battle.turn.seat and battle.pending.bump == self._attack_at
            answer = aimed_at or standing_answer(self._rules, battle, seat, "ask")
            self._unasked = None if answer is None else Answer(answer)
        elif battle.sharing:
            self._unasked = plain_share(self._rules, battle, seat)
            self._split = None if self._unasked else Split(self._words, battle, seat)
        elif base in battle.turn.bases:
            self.base, self._unasked = base, follow_up

    def work(self) -> bool:
        if self._unasked and not self._is_under_way:
            self._sent = self._question, time.monotonic()
            self.own.session.act(self.own.seat, self._unasked)  # a paused table refuses, and is asked again
        return self.steering is not None and not within(_SLICE, self.steering.search)

    @property
    def _is_under_way(self) -> bool:
        question, when = self._sent
        return question == self._question and time.monotonic() < when + _UNDER_WAY

    def _act(self, action: Action) -> bool:
        if self._is_under_way or not self.own.act(action):
            return False
        self._sent = self._question, time.monotonic()
        return True

    def handle(self, move: AnyMove) -> None:
        if refusal := self._carry_out(move):
            self.own.tell(refusal, "bad")

    def _carry_out(self, move: AnyMove) -> Text | None:
        """A move that was meant for an earlier view does nothing."""
        if isinstance(move, ArmyMove):
            return _change_army(self._army, move) if self._army else None
        if isinstance(move, AimMove):
            return self.steering.handle(move) if self.steering else None
        match move:
            case SelectBug(bug):
                return self._select(bug)
            case SelectBase(base) if base in self._battle.bases(self.own.seat):
                return self._open_shop(base)
            case Go(number) if self.steering:
                return self._go(self.steering, number)
            case Purchase(index, self.latest.entries) if self.base is not None:
                return self._buy(self.base, index)
            case Allot() if self._split:
                return _allot(self._split, move)
            case Press(button, entries) if entries == self.latest.entries or self._army or self._split:
                self._press(button)
        return None

    def _select(self, id_: int) -> Text | None:
        battle = self._battle
        if refusal := self._rules.referee.bug_refusal(battle, self.own.seat, id_):
            return refusal
        self.steering, self.base = Steering(self._words, battle, battle.bug(id_), self._forecasts), None
        return None

    def _open_shop(self, base: int) -> Text | None:
        if refusal := self._rules.referee.refusal(self._battle, self.own.seat, EndTurn()):
            return refusal
        self.steering, self.base = None, base
        return None

    def _go(self, steering: Steering, number: int) -> Text | None:
        forecast = steering.forecast
        if steering.go_refusal or not forecast:
            return steering.go_refusal
        if forecast.number != number:
            return msg("The route has changed. Look again, and press Go.")
        if self._act(forecast.preview.action):
            self._attack_at = forecast.preview.attack
        return None

    def _buy(self, base: int, index: int) -> Text | None:
        offer = dict(enumerate(offers(self._rules, self._battle, self.own.seat, base))).get(index)
        if offer and not offer.refusal and self._act(offer.actions[0]):
            self._follow_up = next(iter(offer.actions[1:]), None)
        return offer.refusal if offer else None

    def _press(self, button: str) -> None:
        match button:
            case "ready" if self._army:
                self._act(self._army.action)
            case "earn" if self.base is not None:
                self._act(Produce(self.base))
            case "stay" if self.steering:
                self._act(self._rules.measure(self._battle, self.steering.bug, ()).move)
            case "yes" | "no":
                self._act(Answer(button == "yes"))
            case "best" if self._split:
                self._split.use_best()
            case "fight" if self._split:
                self._act(Share(self._split.strikes))
            case "end":
                self._act(EndTurn())
            case "resign":
                self._act(Resign())

    def show(self) -> Json:
        panels = Panels(self.own, self._words, self.latest)
        if self._army:
            return panels.muster(self._army)
        if self._split:
            return panels.share(self._split)
        if self._question is not None and self._battle.pending and not self._unasked:
            return panels.bump()
        return panels.turn(self.steering, self.base)


def _change_army(army: ArmyPlan, move: ArmyMove) -> Text | None:
    refusal = None
    match move:
        case PickRace(race) if race in army.races:
            army.choose_race(race)
        case Hire(kind, change) if kind in army.roster and not army.given:
            if not (refusal := army.add_refusal(kind) if change > 0 else army.remove_refusal(kind)):
                (army.add if change > 0 else army.remove)(kind)
        case Place(index, across, down) if index in range(len(army.army)):
            x, y = map(round, muster_pad(army.home).to_map(across, down))
            level = army.rules.terrain(army.army[index].kind).footing(x, y).level
            refusal = army.place(index, Spot(x, y, level))
        case ReadyMade():
            army.use_ready_made()
        case UsualPlaces():
            army.use_usual_places()
    return refusal


def _allot(split: Split, move: Allot) -> Text | None:
    pairs = {(bug.id, target.id): (bug, target) for bug in split.own for target in split.fight[bug]}
    if not (pair := pairs.get((move.bug, move.target))):
        return None
    if not (refusal := split.refusal(*pair, move.change)):
        split.add(*pair, move.change)
    return refusal
