"""The dialog for a player's learning options, and the dialog that asks the quiz's questions."""

from collections.abc import Sequence
from functools import partial

from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.quiz import ChoiceValue, QuizQuestion
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Digit
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, QUIET, TINTS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import english, joined, msg

_OPTIONS = (
    (
        "name_cards",
        msg("Name each card"),
        msg("Your cards hide their names. You pick the name before you play one."),
    ),
    (
        "give_reasons",
        msg("Say why it matches"),
        msg("You pick what matches, or finish the sum, before you play a card."),
    ),
    (
        "highlights",
        msg("Show playable cards"),
        msg("They rise and glow. Switch this off to find them yourself."),
    ),
)
_PRAISE_SECONDS = 1.0  # for which a right answer is shown before the dialog goes on by itself


class LearningDialog(Dialog):
    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window)
        self.name = name
        self.learning = window.profiles.value.of(name).learning

    def draw(self, ui: Ui) -> None:
        done, content = self.frame(ui, msg("Learning for {name}", name=self.name), 640, 400).cut_bottom(
            58, gap=14
        )
        note, content = content.cut_bottom(50)
        for (option, label, help_), row in zip(_OPTIONS, content.rows(len(_OPTIONS), 8), strict=True):
            switch, words = row.cut_top(46)
            ui.toggle(label, switch, getattr(self.learning, option), partial(setattr, self.learning, option))
            ui.text(help_, words.inset(8, 0).cut_top(24)[0], 17, QUIET, Weight.BOLD)
        ui.rounded(note, PAPER, 12)
        ui.text(
            msg("A wrong answer costs nothing. It just comes back sooner."),
            note,
            18,
            align="center",
            icon="learn",
        )
        ui.button(msg("Done"), done.place(240, done.h), self.close, primary=True)

    def closed(self) -> None:
        self.window.profiles.save()


class QuizDialog(Dialog):
    """Asks its questions and calls `then`, whatever the answers were. Closing it cancels the play."""

    def __init__(
        self, window: Window, learner: Learner, questions: Sequence[QuizQuestion], then: Callback
    ) -> None:
        super().__init__(window)
        self.question, *self._later = questions
        self.given: ChoiceValue | None = None
        self._learner, self._then = learner, then
        self._seconds_praised = 0.0

    @property
    def _right(self) -> bool:
        return self.given in self.question.answers

    def update(self, seconds: float) -> None:
        if self._right:
            self._seconds_praised += seconds
            if self._seconds_praised > _PRAISE_SECONDS:
                self._go_on()

    def draw(self, ui: Ui) -> None:
        question = self.question
        footer, content = self.frame(ui, question.prompt, 760, 390).cut_bottom(62, gap=18)
        subject, choices = content.cut_left(420, gap=24)
        self._draw_subject(ui, subject)
        for index, (choice, box) in enumerate(
            zip(question.choices, choices.rows(len(question.choices), 12), strict=True)
        ):
            self._draw_choice(ui, choice, box, index)
        if self.given is None:
            ui.text(msg("Have a go. A wrong answer costs nothing."), footer, 19, QUIET, Weight.BOLD, "center")
            return
        button, words = footer.cut_right(200, gap=16)
        verdict = msg("Yes!") if self._right else msg("Not quite.")
        ui.text(
            joined(" ", [verdict, question.solution]),
            words,
            28,
            GOOD if self._right else INK,
            Weight.BLACK,
            "center",
        )
        ui.button(msg("Go on"), button, self._go_on, primary=True, icon="play")

    def _draw_subject(self, ui: Ui, box: Box) -> None:
        question, answered = self.question, self.given is not None
        ui.rounded(box, PAPER, 18)
        if question.sum:
            ui.text(
                question.solution if answered else question.sum,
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

    def _draw_choice(self, ui: Ui, choice: ChoiceValue, box: Box, index: int) -> None:
        label = self.question.choices[choice]
        if self.given is None:
            key: Digit | None = Digit(index + 1)
            if isinstance(choice, int):  # the key 3 must pick the answer 3, not the third choice
                key = Digit(choice) if choice < 10 else None
            press = partial(self._answer, choice)
            face = ui.pad(Control(english(label), box, press, hotkey=key, default=index == 0, sound=None))
            ui.text(label, face.inset(10, 0), 28, weight=Weight.BLACK, align="center")
        elif choice in self.question.answers:
            ui.rounded(box, GOOD, 16, INK, lip=TINTS["green"].dark)
            ui.text(label, box.inset(10, 0).moved(0, -2), 28, WHITE, Weight.BLACK, "center", "check")
        else:
            ui.rounded(box, CREAM, 16, EDGE)
            icon = "cross" if choice == self.given else None
            ui.text(label, box.inset(10, 0), 28, QUIET, Weight.BLACK, "center", icon)

    def _answer(self, choice: ChoiceValue) -> None:
        self.given = choice
        self.controls.focus(None)
        self.window.sounds.play("right" if self._right else "wrong")
        if self.question.fact:
            self._learner.note_answer(self.question.fact, self._right)
            self.window.profiles.save()

    def _go_on(self) -> None:
        if self._later:
            self.question, self.given, self._seconds_praised = self._later.pop(0), None, 0
            self.controls.focus(None)
            self.redraw()
        else:
            self.close_and(self._then)
