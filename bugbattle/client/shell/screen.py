"""What every screen and dialog is."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVarTuple

import pygame

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Callback, Controls
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.tweens import Tweens
from bugbattle.client.kit.ui import Ui

if TYPE_CHECKING:
    from bugbattle.client.shell.window import Window

Ts = TypeVarTuple("Ts")


class Screen:
    is_dialog = False  # a dialog leaves the screens under it in view, darkened
    home_label = ""  # if it has one, a match that was begun from this screen comes back to it
    extra_height = 0  # units that it needs beyond those that every screen can count on

    def __init__(self, window: Window) -> None:
        self.window = window
        self.controls = Controls(window.sounds)
        self.tweens = Tweens()

    @property
    def on_top(self) -> bool:
        return self.window.top is self

    @property
    def unfinished(self) -> bool:
        """Whether the latest frame put off slow work, and the next will show more."""
        return False

    def draw(self, ui: Ui) -> None:
        """Paint the whole screen, and with that say what can be pressed."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Called at least 20 times a second while in view. Call `redraw` if anything has changed."""

    def idle_work(self) -> Iterator[object]:
        """Work that can wait, in small steps. The window takes as many as fit after each frame."""
        return iter(())

    def handle(self, event: pygame.Event) -> bool:
        """Take a mouse event that no control wanted, a key before the controls get it, or any other event.

        Mouse positions are in units. Return True to use the event up and have the screen drawn again.
        """
        return False

    def back(self) -> None:
        """The Escape key."""
        self.close()

    def holds_up(self, quitting: Callback) -> bool:
        """The window is to be closed. Return True to keep it open, and call `quitting` if it may go."""
        return False

    def uncovered(self) -> None:
        """Called when the screen on top of this one has closed."""

    def closed(self) -> None:
        """Called once when the screen leaves the stack, also when the window closes."""

    def close(self) -> None:
        self.window.remove(self)

    def close_and(self, then: Callable[[*Ts], object], *args: *Ts) -> None:
        self.close()
        then(*args)

    def redraw(self) -> None:
        self.window.redraw()


class Dialog(Screen):
    is_dialog = True

    def frame(self, ui: Ui, title: str, w: float, h: float, *, closable: bool = True) -> Box:
        """Draw the dialog's panel around a content box of this size, and return that box."""
        panel = ui.box.place(w + 56, h + 112)
        ui.panel(panel, radius=24)
        heading, content = panel.inset(28, 0).moved(0, 20).cut_top(48, gap=12)
        ui.text(title, heading.inset(48 if closable else 0, 0), 30, weight=Weight.BLACK, align="center")
        if closable:
            ui.icon_button("Close", "cross", heading.place(44, 44, 1, 0), self.back)
        return content._replace(h=h)


class Answer(NamedTuple):
    label: str
    then: Callback | None = None


class MessageDialog(Dialog):
    """A message with a row of answers. The first is the default, and Escape picks the last if allowed."""

    narrowest = 520

    def __init__(
        self,
        window: Window,
        title: str,
        text: str,
        answers: Sequence[Answer] = (Answer("OK"),),
        *,
        escapable: bool = True,
    ) -> None:
        super().__init__(window)
        self.title, self.text, self.answers, self.escapable = title, text, answers, escapable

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
