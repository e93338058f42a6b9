"""A dialog whose main button starts one slow job, such as writing a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.background import Background, Job
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine import languages
from bugbattle.engine.messages import Text, english, locale


def _in_language(code: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """A file that is written has words in it. Other jobs answer with messages, and need no catalog."""
    languages.use(code)
    return work(*arguments)


class JobDialog(Dialog):
    """Closing it stops the job."""

    start_label: Text
    busy_label: Text
    how_long: Text  # told to whoever presses the button again
    failure_title: Text

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._background = Background()
        self._running: Job | None = None

    def start(self, job: Job) -> None:
        self._running = self._running or job._replace(work=partial(_in_language, locale(), job.work))

    def success(self, job: Job, answer: Any) -> MessageDialog:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        if (job := self._running) and self._background.update([job], seconds):
            if (answer := self._background.answers[job]) is None:
                self.window.push(MessageDialog(self.window, self.failure_title, self._background.failure))
            else:
                self.window.push(self.success(job, answer))
            self._stop()

    def closed(self) -> None:
        self._stop()

    def draw_start(self, ui: Ui, box: Box, press: Callback, icon: str, refusal: Text | None = None) -> None:
        ui.button(
            self.busy_label if self._running else self.start_label,
            box,
            press,
            primary=True,
            icon="clock" if self._running else icon,
            id=english(self.start_label),
            refusal=self.how_long if self._running else refusal,
        )

    def _stop(self) -> None:
        self._background.close()
        self._background, self._running = Background(), None
