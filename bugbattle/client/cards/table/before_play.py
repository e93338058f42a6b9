"""What is asked between picking a card and playing it: the quiz, then a hunter's color or a jump's target."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.quiz import QuizQuestion
from bugbattle.cards.learning.tutor import Tutor
from bugbattle.cards.model import Play, View
from bugbattle.client.cards.coaching.questions import QuestionDialog
from bugbattle.client.cards.table.prompts import ColorPrompt, PlayerPrompt
from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.shell.window import Window


class BeforePlay:
    def __init__(self, window: Window, cards: Mapping[str, Card]) -> None:
        self._window, self._cards = window, cards
        self._reviewed_turn = -1  # only the first card picked in a turn brings a review question
        self._passed: set[tuple[int, str, str | None]] = set()  # by turn, card and subject: answered right
        self._shown: Counter[tuple[int, str | None]] = Counter()  # by turn and fact

    def ask(
        self,
        card: Card,
        view: View,
        tutor: Tutor,
        looks: Sequence[Look],
        play: Callable[[Play], None],
        miss: Callback,
    ) -> None:
        """Calls `play` with the complete action, unless an answer is wrong or the player closes a dialog."""
        turn, top, reasons = view.table.turns, self._cards[view.table.top], view.playable[card.name]
        review, self._reviewed_turn = self._reviewed_turn != turn, turn
        questions = quiz.before_playing(card, top, reasons, tutor.coach, self._cards, review=review)

        def answered(question: QuizQuestion, right: bool, seconds: float) -> None:
            if question.fact and self._shown[turn, question.fact] == 1:  # else it may have been looked up
                tutor.coach.answered(card, question.fact, right=right, seconds=seconds)
                tutor.save()
            if right:
                self._passed.add((turn, card.name, _subject(question)))
            else:
                miss()

        def go_on() -> None:
            left = (each for each in questions if (turn, card.name, _subject(each)) not in self._passed)
            if (question := next(left, None)) and not tutor.is_helping(turn):
                self._shown[turn, question.fact] += 1
                noted = partial(answered, question)
                self._window.push(QuestionDialog(self._window, question, noted, go_on, tutor.miss_cost))
            else:
                self._choose(card, view, looks, play)

        go_on()

    def _choose(self, card: Card, view: View, looks: Sequence[Look], play: Callable[[Play], None]) -> None:
        window = self._window
        others = {seat: (looks[seat], view.cards_left(seat)) for seat in view.jump_targets}
        if view.choice_for(card) == "color":
            hand = [self._cards[name] for name in view.hand]
            window.push(ColorPrompt(window, hand, lambda color: play(Play(card.name, color=color))))
        elif view.choice_for(card) == "player":
            window.push(PlayerPrompt(window, others, lambda seat: play(Play(card.name, target=seat))))
        else:
            play(view.plain_play(card))


def _subject(question: QuizQuestion) -> str | None:
    """One right sum is enough for a card, although the next would be another."""
    return "sum" if question.sum else question.fact
