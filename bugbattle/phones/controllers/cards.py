"""Cards and Party on a phone."""

import time
from typing import Literal

from msgspec import Struct

from bugbattle.cards.bots.choose_move import normal_bot
from bugbattle.cards.deck import SIX_COLORS, Card
from bugbattle.cards.learning.turn import LearnersTurn
from bugbattle.cards.learning.tutor import Tutor, new_level_news
from bugbattle.cards.model import Action, Deal, Draw, Drew, End, Miss, Play, Played, Take, View
from bugbattle.cards.order import ORDERS
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.rules.standings import hand_standings
from bugbattle.cards.rules.turn_order import next_turn
from bugbattle.cards.wording import COLOR_NAMES, explain, instruction
from bugbattle.engine.messages import Text, msg, msg_in, plural
from bugbattle.engine.rng import Rng
from bugbattle.phones.commands import Short
from bugbattle.phones.controllers.base import (
    Controller,
    Json,
    PhoneSeat,
    button,
    color_tag,
    face,
    looks,
    rows_of_bugs,
)
from bugbattle.session.update_feed import Update


class Lay(Struct, frozen=True, tag="lay"):
    card: Short
    entries: int  # that the phone had seen, so that a doubled or a late tap does nothing
    color: Short | None = None
    target: int | None = None


class Press(Struct, frozen=True, tag="press"):
    button: Literal["draw", "take", "end", "deal", "hint", "go-on"]
    entries: int


_ACTIONS: dict[str, Action] = {"draw": Draw(), "take": Take(), "end": End(), "deal": Deal()}


class CardsController(Controller[View]):
    moves = Lay | Press

    def __init__(self, own: PhoneSeat, first: Update[View]) -> None:
        super().__init__(own, first)
        assert isinstance(first.rules, CardRules)
        self._rules = first.rules
        self._tutor = Tutor(own.profile, self._rules.matcher, self._rules.house, own.save)
        self._reason: Text = ""  # for which the top card was played
        self._miss: Json | None = None  # until the player goes on
        self._hinted: Play | None = None
        self._acted_after: tuple[int, float] = (-1, 0)  # entries, and when
        self.follow(first)
        for name in self.view.hand if first.entries > self._rules.seats else ():
            self._tutor.coach.aided(self._rules.cards[name])  # it may have been tried at another computer

    @property
    def _turn(self) -> LearnersTurn:
        return LearnersTurn(self._tutor, self._rules, self.view)

    @property
    def _my_turn(self) -> bool:
        return self.own.seat in self.latest.waiting_for and not self.view.table.hand_over

    @property
    def _is_out(self) -> bool:
        return self.view.table.hand_over or self.own.seat not in self.view.table.playing

    def follow(self, update: Update[View]) -> None:
        super().follow(update)
        self._hinted, self._changed_at, cards = None, time.monotonic(), self._rules.cards
        if level := self._tutor.follow((update.match, self.view.table.hand_number)):
            self.own.tell(new_level_news(self.own.session.seats[self.own.seat].shown_name, level), "good")
        for event in update.events:
            match event:
                case Played(_, play, on, reasons):
                    self._reason = explain(reasons[0], cards[play.card], cards[on])
                case Drew(seat, count, penalty=True) if seat == self.own.seat:
                    self.own.tell(plural("You take {n} card.", "You take {n} cards.", count), "")

    def handle(self, move: Lay | Press) -> None:
        if isinstance(move, Press) and move.button == "go-on":
            self._miss = None
            return
        entries, when = self._acted_after
        is_doubled = entries == move.entries and time.monotonic() - when < 1  # later, the first was refused
        if move.entries != self.latest.entries or is_doubled:
            return
        if isinstance(move, Lay):
            self._lay(move)
        elif move.button == "hint":
            self._hint()
        else:
            self._act(_ACTIONS[move.button])

    def _act(self, action: Action) -> bool:
        if sent := self.own.act(action):
            self._acted_after = self.latest.entries, time.monotonic()
        return sent

    def _lay(self, move: Lay) -> None:
        turn = self._turn
        card = next((card for card in turn.faces(self.view.hand) if card.name == move.card), None)
        if card is None:
            return
        self._tutor.thinking = time.monotonic() - self._changed_at
        if refusal := turn.offer(card, self._refusal(Play(card.name)), my_turn=self._my_turn).refusal:
            self.own.tell(refusal, "bad")
        elif card.name in self.view.playable:
            play = (
                Play(card.name, move.color, move.target)
                if self.view.choice_for(card)
                else self.view.plain_play(card)
            )
            if self._act(play) and (cheer := turn.found(card)):
                self.own.tell(cheer, "good")
        elif self._act(Miss()):
            why, sum_ = turn.missed(card)
            self._tutor.missed(self.view.table.turns)
            pair = [self._face(turn.top), self._face(card)]
            self._miss = {"cards": pair, "why": why, "sum": rows_of_bugs(sum_), "cost": self._tutor.miss_cost}

    def _hint(self) -> None:
        if refusal := self._turn.hint_refusal if self._my_turn else self._refusal(End()):
            self.own.tell(refusal, "bad")
            return
        action = self._turn.hinted(normal_bot(self._rules, self.view, Rng.of(self.latest.entries)))
        self._hinted = action if isinstance(action, Play) else None
        names = [seat.shown_name for seat in self.own.session.seats]
        self.own.tell(instruction(action, self._rules.cards, names), "")

    def _refusal(self, action: Action) -> Text | None:
        table = self.view.table
        if not self._my_turn:
            return msg("This hand is over.") if table.hand_over else msg("Wait for your turn.")
        if isinstance(action, Play):
            return self._rules.card_refusal(table, self.view.hand, action.card)
        return self._rules.turn_refusal(table, action)

    def _face(self, card: Card) -> Json:
        return face(card, self.own.files, dots=self._tutor.coach.counts_dots)

    def show(self) -> Json:
        view, table, turn = self.view, self.view.table, self._turn
        everyone = looks(self.own.session.seats, self.own.files)
        players = [
            look
            | {
                "seat": seat,
                "cards": view.cards_left(seat),
                "hasTurn": seat == table.turn.seat and not table.hand_over,
                "isNext": seat == next_turn(table).next_seat and not table.hand_over,
                "canBeNamed": seat in view.jump_targets,
            }
            for seat, look in enumerate(everyone)
        ]
        heading, subject = self._heading(everyone)
        named = table.color != turn.top.color
        return {
            "screen": "cards",
            "entries": self.latest.entries,
            "myTurn": self._my_turn,
            "heading": heading,
            "subject": None if subject is None else everyone[subject],
            "prompt": self._prompt(everyone),
            "standings": self._standings(everyone) if self._is_out else None,
            "top": self._face(turn.top),
            "reason": self._reason if len(table.discards) > 1 else "",
            "named": named and color_tag(table.color, msg("Match {color}", color=COLOR_NAMES[table.color])),
            "penalty": 0 if table.hand_over else table.penalty,
            "others": players[self.own.seat + 1 :] + players[: self.own.seat],
            "hand": [self._held(card) for card in sorted(turn.faces(view.hand), key=ORDERS["color"])],
            "reserve": table.reserve(self.own.seat),
            "colors": [color_tag(color) for color in SIX_COLORS],
            "buttons": self._buttons(),
            "miss": self._miss,
        }

    def _heading(self, everyone: list[Json]) -> tuple[Text, int | None]:
        """With the seat that it names."""
        table = self.view.table
        if table.hand_over:
            if (winner := table.hand_winner) is None:
                return msg("It is a draw"), None
            return msg("{name} wins the hand", name=everyone[winner]["name"]), winner
        if self._is_out:
            return msg("You have finished!"), None
        if self._my_turn:
            return msg("Your turn!"), None
        return msg("{name}’s turn", name=everyone[table.turn.seat]["name"]), table.turn.seat

    def _prompt(self, everyone: list[Json]) -> Text:
        if self._my_turn:
            return self._turn.advice or self._turn.prompt
        if not self._is_out:
            return ""
        seat = self.latest.waiting_for[0]
        if not self.view.table.hand_over:
            return msg("{name}’s turn", name=everyone[seat]["name"])
        if seat == self.own.seat:
            return msg("You deal the next hand")
        return msg("{name} deals the next hand", name=everyone[seat]["name"])

    def _standings(self, everyone: list[Json]) -> list[Json]:
        left = [self.view.cards_left(seat) for seat in range(len(everyone))]
        return [
            everyone[seat] | {"place": place or None, "score": score}
            for seat, place, score in hand_standings(self.view.table, left)
        ]

    def _held(self, card: Card) -> Json:
        offer = self._turn.offer(card, self._refusal(Play(card.name)), my_turn=self._my_turn)
        is_hinted = self._hinted is not None and self._hinted.card == card.name
        return {
            "id": card.name,
            "face": self._face(card),
            **offer._asdict(),
            "glows": is_hinted or offer.glows,
            "asks": self.view.choice_for(card),
        }

    def _buttons(self) -> list[Json]:
        table, turn = self.view.table, self._turn

        def press(name: str) -> Json:
            return {"type": "press", "button": name, "entries": self.latest.entries}

        if self._is_out:
            deals = self.own.seat in self.latest.waiting_for
            return [button(msg_in("card game", "Deal"), "cards", press("deal"), primary=True)] * deals
        takes = table.facing_penalty and self._my_turn
        label = msg("Take {count}", count=table.penalty) if takes else msg_in("card game", "Draw")
        draw, stuck = "take" if takes else "draw", not turn.may_have_a_play
        return [
            button(label, "cards", press(draw), self._refusal(_ACTIONS[draw]), primary=stuck),
            button(msg("End turn"), "check", press("end"), self._refusal(End()), primary=stuck),
        ]
