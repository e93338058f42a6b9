"""A player's hand as their level shows it: what glows, what they may try, and what that counts for."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.tutor import HINTS_A_HAND, Tutor
from bugbattle.cards.model import Action, Play, View
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import equation, explain, mismatch, power_text
from bugbattle.engine.messages import Text, joined, msg


class Offer(NamedTuple):
    """What a player is told of a card in their hand."""

    glows: bool | None  # None if they are not told whether it matches
    refusal: Text | None  # without one it can be tried, even if it will be a miss
    about: Text = ""
    why: Text = ""  # it matches


class LearnersTurn(NamedTuple):
    tutor: Tutor
    rules: CardRules
    view: View

    @property
    def top(self) -> Card:
        return self.rules.cards[self.view.table.top]

    @property
    def _is_helped(self) -> bool:
        return self.tutor.is_helping(self.view.table.turns)

    @property
    def must_search(self) -> bool:
        """Whether a card that does not glow may match all the same."""
        coach = self.tutor.coach
        return not self._is_helped and (self.tutor.is_learning or not coach.learner.learning.highlights)

    @property
    def lit(self) -> list[str]:
        coach, cards = self.tutor.coach, self.rules.cards
        return [
            name
            for name, why in self.view.playable.items()
            if self._is_helped or coach.glows(cards[name], self.top, why)
        ]

    @property
    def may_have_a_play(self) -> bool:
        """As far as the player is told."""
        if not self.must_search:
            return bool(self.view.playable)
        return any(
            not self.rules.restriction(self.view.table, self.rules.cards[name]) for name in self.view.hand
        )

    @property
    def prompt(self) -> Text:
        """What there is to do in the player's own turn."""
        table, can_play = self.view.table, self.may_have_a_play
        if table.facing_penalty:
            return msg("Answer it or take it") if can_play else msg("Take the penalty")
        if table.turn.played or table.turn.drew:
            return msg("Play or end the turn") if can_play else msg("End your turn")
        return msg("Play a card or draw") if can_play else msg("No match: draw")

    @property
    def hint_refusal(self) -> Text | None:
        used_up = self.tutor.is_learning and self.tutor.hints >= HINTS_A_HAND
        return msg("That was the last hint for this hand. You can do it!") if used_up else None

    @property
    def advice(self) -> Text:
        """What the player should look for among the cards that do not glow."""
        if self._is_helped:
            return msg("Here is some help: every card that matches glows now.")
        return self.tutor.advice if self.may_have_a_play else ""

    @property
    def to_look_for(self) -> list[str]:
        """The reasons for matches that the advice names."""
        return self.tutor.coach.to_look_for() if self.may_have_a_play and not self._is_helped else []

    def faces(self, names: Sequence[str]) -> list[Card]:
        return self.tutor.coach.faces([self.rules.cards[name] for name in names])

    def offer(self, card: Card, refusal: Text | None, *, my_turn: bool) -> Offer:
        power, reasons = power_text(card), self.view.playable.get(card.name)
        if not my_turn or (self.must_search and card.name not in self.lit):
            coach, is_barred = self.tutor.coach, self.rules.restriction(self.view.table, card)
            if refusal and my_turn and not is_barred and coach.is_left_out(card, self.top):
                return Offer(None, msg("Well spotted! But that match does not count at this table."), power)
            is_settled = is_barred or coach.has_missed(card, self.top)
            is_a_try = my_turn and self.tutor.is_learning and not is_settled
            return Offer(None, None if is_a_try else refusal, power)
        if refusal or not reasons:
            return Offer(bool(reasons), refusal)
        plain = [reason for reason in reasons if self.tutor.coach.glows(card, self.top, [reason])] or reasons
        asks = self.tutor.coach.learner.learning.give_reasons and quiz.has_reason_to_ask(reasons)
        why = msg("Can you tell why?") if asks else explain(plain[0], card, self.top)
        playable = msg("You can play it.")
        return Offer(True, None, joined(" ", [playable, power]) if power else playable, why)

    def hinted(self, action: Action) -> Action:
        """Count a bot's hint. Returns it, or another play if that one's match is above the level."""
        self.tutor.hints += 1
        if isinstance(action, Play):
            coach, cards = self.tutor.coach, self.rules.cards
            plain = [name for name, why in self.view.playable.items() if any(map(coach.understands, why))]
            if action.card not in plain:
                action = next((Play(name) for name in plain if not cards[name].power), action)
            coach.aided(cards[action.card])
        return action

    def found(self, card: Card) -> Text:
        """Note a play. Returns the cheer for it, if the player had to find it."""
        if self._is_helped:
            return ""
        found = self.tutor.coach.found(card, self.top, self.view.playable[card.name], self.tutor.thinking)
        if found:
            self.tutor.save()
        return equation(found) if isinstance(found, Sum) else explain(found, card, self.top) if found else ""

    def missed(self, card: Card) -> tuple[Text, Sum | None]:
        """Note a try with a card that does not match. Returns why, and the sum that explains it best."""
        coach, top = self.tutor.coach, self.top
        why = mismatch(card, top, self.view.table.color, coach.understood_rules)
        if card.species_id == top.species_id:
            why = joined(" ", [why, msg("The same bug does not count here.")])
        return why, coach.missed(card, top)
