"""A player's learning options, and the dialog in which their questions are asked."""

from collections.abc import Sequence
from functools import partial

from bugbattle.cards.learning.quiz import Question
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Callback, Control
from bugbattle.client.kit.inputs import Digit
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, QUIET, TINTS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.profiles import Profile
from bugbattle.client.shell.window import Window

_OPTIONS = (
    ("name_cards", "Name each card", "Your cards hide their names. You pick the name before you play one."),
    (
        "give_reasons",
        "Say why it matches",
        "You pick what matches, or finish the sum, before you play a card.",
    ),
    ("highlights", "Show playable cards", "They rise and glow. Switch this off to find them yourself."),
)
_PRAISE_SECONDS = 1.0


class LearningDialog(Dialog):
    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window)
        self.name = name
        self.learning = window.profiles.value.of(name).learning

    def draw(self, ui: Ui) -> None:
        done, content = self.frame(ui, f"Learning for {self.name}", 640, 400).cut_bottom(58, gap=14)
        note, content = content.cut_bottom(50)
        for (option, label, help_), row in zip(_OPTIONS, content.rows(len(_OPTIONS), 8), strict=True):
            switch, words = row.cut_top(46)
            ui.toggle(label, switch, getattr(self.learning, option), partial(setattr, self.learning, option))
            ui.text(help_, words.inset(8, 0).cut_top(24)[0], 17, QUIET, Weight.BOLD)
        ui.rounded(note, PAPER, 12)
        ui.text(
            "A wrong answer costs nothing. It just comes back sooner.", note, 18, align="center", icon="learn"
        )
        ui.button("Done", done.place(240, done.h), self.close, primary=True)

    def closed(self) -> None:
        self.window.profiles.save()


class QuizDialog(Dialog):
    """Asks its questions and then goes on, whatever the answers were. Closing it puts the card back."""

    def __init__(
        self, window: Window, profile: Profile, questions: Sequence[Question], then: Callback
    ) -> None:
        super().__init__(window)
        self.question, *self._later = questions
        self.given: str | None = None
        self._profile, self._then = profile, then
        self._praised = 0.0

    @property
    def _right(self) -> bool:
        return self.given in self.question.answers

    def update(self, seconds: float) -> None:
        if self._right:
            self._praised += seconds
            if self._praised > _PRAISE_SECONDS:
                self._go_on()

    def draw(self, ui: Ui) -> None:
        question = self.question
        title = f"Once more: {question.prompt.lower()}" if question.review else question.prompt
        footer, content = self.frame(ui, title, 760, 390).cut_bottom(62, gap=18)
        exhibit, choices = content.cut_left(420, gap=24)
        self._draw_exhibit(ui, exhibit)
        for index, (choice, box) in enumerate(
            zip(question.choices, choices.rows(len(question.choices), 12), strict=True)
        ):
            self._draw_choice(ui, choice, box, index)
        if self.given is None:
            ui.text("Have a go. A wrong answer costs nothing.", footer, 19, QUIET, Weight.BOLD, "center")
            return
        button, words = footer.cut_right(200, gap=16)
        verdict = "Yes!" if self._right else "Not quite."
        ui.text(
            f"{verdict} {question.lesson}", words, 28, GOOD if self._right else INK, Weight.BLACK, "center"
        )
        ui.button("Go on", button, self._go_on, primary=True, icon="play")

    def _draw_exhibit(self, ui: Ui, box: Box) -> None:
        question = self.question
        ui.rounded(box, PAPER, 18)
        if question.sum:
            ui.text(
                question.lesson if self.given else question.sum,
                box.inset(16),
                64,
                weight=Weight.BLACK,
                align="center",
            )
        elif len(question.cards) == 1:
            faces.draw_card(ui, question.cards[0], box.center, 190, naming="full" if self.given else "none")
        else:
            for card, across in zip(question.cards, (0.23, 0.77), strict=True):
                faces.draw_card(ui, card, box.at(across, 0.5), 168)
            ui.icon("right", box.center, 34)

    def _draw_choice(self, ui: Ui, choice: str, box: Box, index: int) -> None:
        if self.given is None:
            key: Digit | None = Digit(index + 1)
            if choice.isdecimal():  # whoever types 3 means the answer 3, and not the third one
                key = Digit(int(choice)) if len(choice) == 1 else None
            press = partial(self._answer, choice)
            face = ui.pad(Control(choice, box, press, hotkey=key, default=index == 0, sound=None))
            ui.text(choice, face.inset(10, 0), 28, weight=Weight.BLACK, align="center")
        elif choice in self.question.answers:
            ui.rounded(box, GOOD, 16, INK, lip=TINTS["green"].dark)
            ui.text(choice, box.inset(10, 0).moved(0, -2), 28, WHITE, Weight.BLACK, "center", "check")
        else:
            ui.rounded(box, CREAM, 16, EDGE)
            ui.text(
                choice,
                box.inset(10, 0),
                28,
                QUIET,
                Weight.BLACK,
                "center",
                "cross" if choice == self.given else None,
            )

    def _answer(self, choice: str) -> None:
        self.given = choice
        self.controls.focus(None)
        self.window.sounds.play("right" if self._right else "wrong")
        if self.question.fact:
            self._profile.note_answer(self.question.fact, self._right)
            self.window.profiles.save()

    def _go_on(self) -> None:
        if self._later:
            self.question, self.given, self._praised = self._later.pop(0), None, 0
            self.controls.focus(None)
            self.redraw()
        else:
            self.close_and(self._then)
