"""What is asked between picking a card and playing it: the quiz, then a hunter's color or a jump's target."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.model import Play, View
from bugbattle.client.cards.learning import QuizDialog
from bugbattle.client.cards.table.prompts import ColorPrompt, PlayerPrompt
from bugbattle.client.common.seating import Look
from bugbattle.client.shell.window import Window


class BeforePlay:
    def __init__(self, window: Window, cards: Mapping[str, Card]) -> None:
        self._window, self._cards = window, cards
        self._reviewed_turn = -1  # only the first card picked in a turn brings a review question

    def ask(
        self, card: Card, view: View, learner: Learner, looks: Sequence[Look], play: Callable[[Play], None]
    ) -> None:
        """Calls `play` with the complete action, unless the player closes one of the dialogs."""
        review = self._reviewed_turn != view.table.turns
        self._reviewed_turn = view.table.turns
        top, reasons = self._cards[view.table.top], view.playable[card.name]
        choose = partial(self._choose, card, view, looks, play)
        if questions := quiz.before_playing(card, top, reasons, learner, self._cards, review=review):
            self._window.push(QuizDialog(self._window, learner, questions, choose))
        else:
            choose()

    def _choose(self, card: Card, view: View, looks: Sequence[Look], play: Callable[[Play], None]) -> None:
        window = self._window
        others = {seat: (looks[seat], view.cards_left(seat)) for seat in view.jump_targets}
        if card.power == "hunter":
            hand = [self._cards[name] for name in view.hand]
            window.push(ColorPrompt(window, hand, lambda color: play(Play(card.name, color=color))))
        elif card.power == "jump" and len(others) > 1:
            window.push(PlayerPrompt(window, others, lambda seat: play(Play(card.name, target=seat))))
        else:
            play(Play(card.name, target=next(iter(others)) if card.power == "jump" else None))
