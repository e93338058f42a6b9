"""The question that stands before what is meant for adults. It is no sum, since the game teaches those."""

import random
from functools import partial

from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import joined, msg

_WORDS = {
    1: msg("one"), 2: msg("two"), 3: msg("three"), 4: msg("four"), 5: msg("five"),
    6: msg("six"), 7: msg("seven"), 8: msg("eight"), 9: msg("nine"),
}  # fmt: skip
_LENGTH = 4


class Gate(Dialog):
    guided = False

    def __init__(self, window: Window, then: Callback) -> None:
        super().__init__(window)
        self._then, self._missed = then, False
        self._ask()

    def draw(self, ui: Ui) -> None:
        about, body = self.frame(ui, msg("For adults only"), 620, 250).cut_top(58, gap=8)
        words, body = body.cut_top(70, gap=14)
        row, note = body.cut_top(56, gap=10)
        task = msg("To confirm that you are an adult, enter these as digits, in reverse order.")
        ui.paragraph(task, about, 20, QUIET, align="center")
        ui.rounded(words, PAPER, 14)
        spelled = joined("   ", [_WORDS[digit] for digit in self.digits])
        ui.text(spelled, words, 32, weight=Weight.BLACK, align="center")
        button, field = row.place(420, row.h).cut_right(150, gap=12)
        change = partial(setattr, self, "_typed")
        ui.field(msg("Digits"), field, self._typed, change, limit=12, submit=self._check, default=True)
        ui.button(msg("OK"), button, self._check, primary=True, default=False)
        if self._missed:
            ui.text(
                msg("That was not it. Here are new ones: last one first."), note, 18, NOTICE, align="center"
            )

    def _ask(self) -> None:
        self.digits, self._typed = random.sample(sorted(_WORDS), _LENGTH), ""

    def _check(self) -> None:
        if [int(char) for char in self._typed if char.isdecimal()] == self.digits[::-1]:
            self.close_and(self._then)
        else:
            self._missed = True
            self._ask()
            self.controls.focus(None)
