"""Swarm on a phone."""

import math
import time

from msgspec import Struct

from bugbattle.cards.learning.tutor import Tutor
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import explain, mismatch
from bugbattle.engine.messages import Text, msg
from bugbattle.phones.commands import Short
from bugbattle.phones.controllers.base import (
    Controller,
    Json,
    PhoneSeat,
    color_tag,
    face,
    looks,
    rows_of_bugs,
)
from bugbattle.session.update_feed import Update
from bugbattle.swarm import coaching
from bugbattle.swarm.model import Frozen, Missed, Played, TooLate, View
from bugbattle.swarm.rules import JUMPED, SwarmRules

_RECENT_TOPS = 3  # of a pile, at which a phone may still have been aiming


class Throw(Struct, frozen=True, tag="throw"):
    slot: int
    card: Short
    pile: int
    on: Short  # the top card that the phone showed


class SwarmController(Controller[View]):
    moves = Throw

    def __init__(self, own: PhoneSeat, first: Update[View]) -> None:
        super().__init__(own, first)
        assert isinstance(first.rules, SwarmRules)
        self._rules = first.rules
        self._tutor = Tutor(own.profile, self._rules.matcher, self._rules.setup.house, own.save)
        self._tutor.follow(first.match)
        self._why_paused: Text = ""
        self._missed_sum: Sum | None = None
        self._in_the_air: set[int] = set()  # slots
        self._threw_at = time.monotonic()

    def follow(self, update: Update[View]) -> None:
        super().follow(update)
        cards, seat = self._rules.cards, self.own.seat
        for event in update.events:
            if isinstance(event, Played | TooLate | Missed) and event.seat == seat:
                self._in_the_air.discard(event.play.slot)
            match event:
                case Played(by, play, on, reasons) if by == seat and reasons != JUMPED:
                    self.own.tell(explain(reasons[0], cards[play.card], cards[on]), "good")
                case TooLate(by) if by == seat:
                    self.own.tell(msg("Too late!"), "")
                case Missed(by, play) if by == seat:
                    top, color = cards[play.on], self.view.table.piles[play.pile].color
                    self._why_paused = mismatch(
                        cards[play.card], top, color, self._tutor.coach.understood_rules
                    )
                    self.own.tell(msg("No match!"), "bad")
                case Frozen(_, seats) if seat in seats:
                    self._why_paused = msg("Frozen by a water strider!")

    def handle(self, move: Throw) -> None:
        view = self.view
        if time.monotonic() - self._threw_at > 1:  # what was in the air has been refused
            self._in_the_air.clear()
        is_held = move.slot in range(len(view.hand)) and view.hand[move.slot] == move.card
        if not is_held or move.slot in self._in_the_air or move.pile not in range(len(view.table.piles)):
            return
        seen = {move.on} & {*view.table.piles[move.pile].cards[-_RECENT_TOPS:]}
        play = self._rules.aim(view, move.slot, move.pile, seen)
        if self.own.act(play):
            seconds, self._threw_at = time.monotonic() - self._threw_at, time.monotonic()
            self._in_the_air.add(move.slot)
            self._missed_sum = coaching.note_throw(self._tutor, self._rules, view, play, seconds)

    def show(self) -> Json:
        view, own, cards, coach = self.view, self.own, self._rules.cards, self._tutor.coach
        live = own.session.live
        count, pause = (math.ceil(live.countdown_left), live.pause_left(own.seat)) if live else (0, 0)
        held = {slot: cards[name] for slot, name in enumerate(view.hand) if name}
        faces = dict(zip(held, coach.faces(list(held.values())), strict=True))
        lit = set() if count else coaching.lit_slots(self._tutor, self._rules, view)
        racers = zip(looks(own.session.seats, own.files), view.table.racers, strict=True)
        return {
            "screen": "swarm",
            "heading": str(count) if count else msg("Wait!") if pause else msg("Go!"),
            "isPaused": bool(count or pause),
            "prompt": self._why_paused if pause and not count else self._advice(),
            "piles": [
                None
                if count
                else {
                    "id": pile.top,
                    "color": pile.color,
                    "named": pile.color != cards[pile.top].color and color_tag(pile.color),
                    "face": face(cards[pile.top], own.files, dots=coach.counts_dots),
                }
                for pile in view.table.piles
            ],
            "hand": [
                {
                    "id": faces[slot].name,
                    "face": face(faces[slot], own.files, dots=coach.counts_dots),
                    "glows": slot in lit,
                }
                if slot in faces
                else None
                for slot in range(len(view.hand))
            ],
            "racers": [look | {"cards": racer.cards_left} for look, racer in racers],
            "reserve": view.table.racers[own.seat].reserve,
            "sum": rows_of_bugs(self._missed_sum) if pause else None,
        }

    def _advice(self) -> Text:
        racer = self.view.table.racers[self.own.seat]
        if racer.jumping:
            return msg("Your next card goes on any pile!")
        return self._tutor.advice if racer.last_play else msg("Tap a card, then a pile that it matches.")
