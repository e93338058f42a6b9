"""Tells a host how a friend gets the game, and saves a copy of a stand-alone build for them."""

from functools import partial
from pathlib import Path

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby import own_copy
from bugbattle.client.shell import desktop
from bugbattle.client.shell.background import Job
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.job_dialog import JobDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, joined, msg

_WIDTH = 680
_LOOK_EVERY = 1.0  # seconds between looks for a stick that was just put in


def draw_share_button(ui: Ui, window: Window, content: Box) -> None:
    """At the end of a page's heading, above its `content`."""
    tip = msg("For a friend who has no copy of the game, or an older one.")
    box = content.place(230, 54, 1, 0).moved(0, -75)
    ui.button(
        msg("Share the game"), box, lambda: window.push(ShareDialog(window)), icon="save", tip=tip, size=21
    )


class ShareDialog(JobDialog):
    start_label, busy_label = msg("Save a copy"), msg("Saving the copy…")
    how_long = msg("It takes up to a minute.")
    failure_title = msg("The copy cannot be saved")

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._build = own_copy.stand_alone_folder()
        self._places = own_copy.places() if self._build else []
        self._folder = str(self._places[0].path) if self._places else ""
        self._since_look = 0.0

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._build and self._since_look > _LOOK_EVERY:
            self._since_look, before, self._places = 0, self._places, own_copy.places()
            if self._places != before:
                self._folder = str(self._places[0].path)
                self.redraw()
        super().update(seconds)

    def draw(self, ui: Ui) -> None:
        text = self._instructions()
        words = ui.height(text, _WIDTH, 20)
        content = self.frame(ui, msg("Share the game"), _WIDTH, words + (218 if self._build else 80))
        button, content = content.cut_bottom(58, gap=18)
        ui.paragraph(text, content, 20)
        if not self._build:
            ui.button(msg("OK"), button.place(240, button.h), self.close, primary=True)
            return
        places, typed = content.cut_bottom(104)[0].rows(2, 12)
        names: dict[str, Text] = {str(place.path): place.label for place in self._places[:4]}
        change = partial(setattr, self, "_folder")
        ui.tabs(places, self._folder, names, change)
        label, field = typed.cut_left(90, gap=8)
        ui.text(msg("Folder"), label, 19, QUIET, Weight.BOLD)
        ui.field(msg("Folder"), field, self._folder, change, limit=260, submit=self._save)
        self.draw_start(ui, button.place(320, button.h), self._save, "save")

    def _instructions(self) -> Text:
        if self._build:
            return msg(
                "Save a copy to a USB stick, or to a folder that you share. Your friend unpacks the zip, "
                "starts bugbattle in it, and opens LAN play. The copy runs on {system} only, "
                "and holds none of your saves.",
                system=own_copy.system(),
            )
        if source := own_copy.source_folder():
            return msg(
                "1. Give your friend a copy of this folder, without its .venv:\n{folder}\n"
                "2. They install Python 3.11 or newer, from python.org.\n"
                "3. In their copy they run python3 run.py, or py run.py on Windows. "
                "The first start needs the internet.",
                folder=source,
            )
        return msg(
            "Give your friend the folder or the file from which you installed the game. "
            "They need Python 3.11 or newer, from python.org, and install it as you did."
        )

    def _save(self) -> None:
        self.start(Job(own_copy.save_zip, (self._build, self._folder)))

    def success(self, job: Job, answer: Path) -> MessageDialog:
        text = joined("\n", [msg("Eject a stick before you pull it out."), str(answer)])
        answers = (
            Answer(msg("OK")),
            Answer(msg("Show it"), partial(desktop.show, self.window, answer.parent)),
        )
        return MessageDialog(self.window, msg("The copy is saved"), text, answers)
