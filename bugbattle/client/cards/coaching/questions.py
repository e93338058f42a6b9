"""The dialog that asks a question before a card is played."""

from collections.abc import Callable
from functools import partial

from bugbattle.cards.learning.quiz import ChoiceValue, QuizQuestion
from bugbattle.cards.wording import equation
from bugbattle.client.cards import faces
from bugbattle.client.cards.coaching.explanation import draw_sum
from bugbattle.client.common.backgrounds import draw_meadow
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Digit, Input
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, QUIET, TINTS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, in_turn, joined, msg

_PRAISE_SECONDS = 1.0  # for which a right answer is shown before the dialog goes on by itself
_MOST_DIGITS = 4
_KEYS = (7, 8, 9, 4, 5, 6, 1, 2, 3)


class QuestionDialog(Dialog):
    def __init__(
        self,
        window: Window,
        question: QuizQuestion,
        answered: Callable[[bool, float], None],
        then: Callback,
        cost: Text,
    ) -> None:
        """`answered` gets whether the answer is right, and its seconds. Only a right one leads to `then`."""
        super().__init__(window)
        self.question, self._answered, self._then, self._cost = question, answered, then, cost
        self.given: ChoiceValue | None = None
        self._typed = ""
        self._seconds = 0.0  # since the question was asked, or answered

    @property
    def _right(self) -> bool:
        return self.given in self.question.answers

    @property
    def _verdict(self) -> Text:
        return joined(" ", [msg("Yes!") if self._right else msg("Not quite."), self.question.solution])

    @property
    def narration(self) -> Text:
        if self.given is not None:
            return self._verdict
        return in_turn(self.question.prompt, equation(self.question.sum, "?") if self.question.sum else "")

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._right and self._seconds > _PRAISE_SECONDS and not self.window.voice.speaking:
            self._go_on()

    def draw(self, ui: Ui) -> None:
        question = self.question
        if question.sum:
            draw_meadow(ui)  # the answer may be on a card of the table
        footer, content = self.frame(ui, question.prompt, 780, 440).cut_bottom(62, gap=18)
        subject, choices = content.cut_left(440, gap=24)
        self._draw_subject(ui, subject)
        if question.sum:
            self._draw_keypad(ui, choices)
        for index, (choice, box) in enumerate(
            zip(question.choices, choices.rows(len(question.choices), 12), strict=True)
        ):
            self._draw_choice(ui, choice, box, index)
        if self.given is None:
            ui.text(self._cost, footer, 19, QUIET, Weight.BOLD, "center")
            return
        button, words = footer.cut_right(200, gap=16)
        ui.text(self._verdict, words, 28, GOOD if self._right else INK, Weight.BLACK, "center")
        ui.button(msg("Go on"), button, self._go_on, primary=True, icon="play")

    def _draw_subject(self, ui: Ui, box: Box) -> None:
        question, answered = self.question, self.given is not None
        ui.rounded(box, PAPER, 18)
        if question.sum and answered:
            draw_sum(ui, box, question.sum)
        elif question.sum:
            ui.text(
                equation(question.sum, self._typed or "?"),
                box.inset(16),
                64,
                weight=Weight.BLACK,
                align="center",
            )
        elif len(question.cards) == 1:
            faces.draw_card(ui, question.cards[0], box.center, 190, naming="full" if answered else "none")
        else:
            for card, across in zip(question.cards, (0.23, 0.77), strict=True):
                faces.draw_card(ui, card, box.at(across, 0.5), 168)
            ui.icon("right", box.center, 34)

    def _draw_keypad(self, ui: Ui, box: Box) -> None:
        *digits, erase, zero, done = box.grid(3, 4, 10)
        over = None if self.given is None else msg("That one is answered.")
        for digit, cell in zip((*_KEYS, 0), (*digits, zero), strict=True):
            press = partial(self._type, str(digit))
            ui.button(str(digit), cell, press, hotkey=Digit(digit), refusal=over, size=34, repeats=True)
        empty = over or (None if self._typed else msg("Type a number first."))
        ui.icon_button(
            msg("Take a digit back"),
            "left",
            erase.place(64, 64),
            self._erase,
            refusal=empty,
            hotkey=Input.DELETE_BEFORE,
            repeats=True,
        )
        ui.button(
            msg("OK"), done, lambda: self._answer(int(self._typed)), primary=not over, refusal=empty, size=26
        )

    def _draw_choice(self, ui: Ui, choice: ChoiceValue, box: Box, index: int) -> None:
        label = self.question.choices[choice]
        if self.given is None:
            press = partial(self._answer, choice)
            face = ui.pad(
                Control(english(label), box, press, hotkey=Digit(index + 1), default=index == 0, sound=None)
            )
            ui.text(label, face.inset(10, 0), 28, weight=Weight.BLACK, align="center")
        elif choice in self.question.answers:
            ui.rounded(box, GOOD, 16, INK, lip=TINTS["green"].dark)
            ui.text(label, box.inset(10, 0).moved(0, -2), 28, WHITE, Weight.BLACK, "center", "check")
        else:
            ui.rounded(box, CREAM, 16, EDGE)
            icon = "cross" if choice == self.given else None
            ui.text(label, box.inset(10, 0), 28, QUIET, Weight.BLACK, "center", icon)

    def _type(self, digit: str) -> None:
        self._typed = (self._typed.lstrip("0") + digit)[:_MOST_DIGITS]
        self.controls.focus(None)  # so that Enter answers

    def _erase(self) -> None:
        self._typed = self._typed[:-1]
        self.controls.focus(None)

    def _answer(self, choice: ChoiceValue) -> None:
        self.given = choice
        self.controls.focus(None)
        self.window.sounds.play("right" if self._right else "wrong")
        self._answered(self._right, self._seconds)
        self._seconds = 0

    def _go_on(self) -> None:
        self.close()
        if self._right:
            self._then()
