"""Screens that lie over another: the dialog's frame, and a message with answers."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from bugbattle.client.kit.audio import clips
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, in_turn, msg


class Dialog(Screen):
    is_dialog = True
    down = 0.5  # where its panel is, from 0 at the top of the window to 1 at the bottom

    def frame(self, ui: Ui, title: Text, w: float, h: float, *, closable: bool = True) -> Box:
        """Draw the dialog's panel around a content box of this size, and return that box."""
        panel = ui.box.place(w + 56, h + 112, down=self.down)
        ui.panel(panel, radius=24)
        heading, content = panel.inset(28, 0).moved(0, 20).cut_top(48, gap=12)
        ui.text(title, heading.inset(48 if closable else 0, 0), 30, weight=Weight.BLACK, align="center")
        if closable:
            ui.icon_button(msg("Close"), "cross", heading.place(44, 44, 1, 0), self.back)
        return content._replace(h=h)


class Answer(NamedTuple):
    label: Text
    then: Callback | None = None


_OK = Answer(msg("OK"))


class MessageDialog(Dialog):
    """A message with a row of answers. The first is the default, and Escape picks the last if allowed."""

    narrowest = 520

    def __init__(
        self,
        window: Window,
        title: Text,
        text: Text,
        answers: Sequence[Answer] = (_OK,),
        *,
        escapable: bool = True,
    ) -> None:
        super().__init__(window)
        self.title, self.text, self.answers, self.escapable = title, text, answers, escapable

    @cached_property
    def narration(self) -> Text:
        """What a child may meet has clips. The rest is for adults, and tells of files and faults."""
        return in_turn(*filter(clips.has_clips, (self.title, self.text)))

    def draw(self, ui: Ui) -> None:
        w = max(self.narrowest, 230 * len(self.answers))
        content = self.frame(ui, self.title, w, min(ui.height(self.text, w, 21), 480) + 84, closable=False)
        buttons, words = content.cut_bottom(58, gap=24)
        ui.paragraph(self.text, words, 21, align="center")
        buttons = buttons.place(min(w, 260 * len(self.answers)), buttons.h)
        for answer, box in zip(self.answers, buttons.columns(len(self.answers), 16), strict=True):
            ui.button(answer.label, box, partial(self._answer, answer), primary=answer is self.answers[0])

    def back(self) -> None:
        if self.escapable:
            self._answer(self.answers[-1])

    def _answer(self, answer: Answer) -> None:
        self.close()
        if answer.then:
            answer.then()
