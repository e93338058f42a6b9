"""The dialog that saves a report of the children's work."""

import datetime
from functools import partial
from pathlib import Path

import platformdirs

from bugbattle.client.adults.records.report import write_report
from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.kit.theme import QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.printing.dialog import PAPERS, usual_paper
from bugbattle.client.shell import desktop
from bugbattle.client.shell.background import Job
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.job_dialog import JobDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, joined, msg, msg_in, plural

_KINDS: dict[str, Text] = {".pdf": msg("To print (PDF)"), ".csv": msg("Spreadsheet (CSV)")}
_CONTENTS = {
    ".pdf": msg(
        "An overview of the class, and then each child’s own pages to hand to a parent: "
        "the level, what to practice, and every fact with its stars."
    ),
    ".csv": msg(
        "A row for each fact of each child: the level, stars, right and wrong answers, speed, "
        "the last day and the next review."
    ),
}


class ReportDialog(JobDialog):
    guided = False
    start_label, busy_label = msg("Save the report"), msg("Writing the report…")
    how_long = msg("It takes about a second for each child.")
    failure_title = msg("The report cannot be saved")

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._ending, self._paper = ".pdf", usual_paper()

    def draw(self, ui: Ui) -> None:
        button, content = self.frame(ui, msg("Reports"), 620, 290).cut_bottom(60, gap=16)
        tabs, content = content.cut_top(50, gap=14)
        paper, about = content.cut_bottom(48)
        ui.tabs(tabs, self._ending, _KINDS, partial(setattr, self, "_ending"), size=21)
        ui.paragraph(_CONTENTS[self._ending], about, 20, QUIET, align="center", down=0.3)
        if self._ending == ".pdf":
            change = partial(setattr, self, "_paper")
            ui.choice(msg_in("print option", "Paper"), paper, self._paper, PAPERS, change, width=300)
        nobody = None if self.window.profiles.value.players else msg("Nobody has played here yet.")
        self.draw_start(ui, button.place(360, button.h), self._ask_where, "save", nobody)

    def _ask_where(self) -> None:
        documents = platformdirs.user_documents_path()
        folder, name = documents if documents.is_dir() else Path.home(), f"report-{datetime.date.today()}"
        title = self.start_label
        self.window.push(FileBrowser(self.window, title, folder, [self._ending], self._start, save_as=name))

    def _start(self, out: Path) -> None:
        players = dict(self.window.profiles.value.players)
        self.start(Job(partial(write_report, players), (out, self._paper)))

    def success(self, job: Job, answer: int) -> MessageDialog:
        out, children = job.arguments[0], answer
        text = joined("\n", [plural("It covers {n} child.", "It covers {n} children.", children), str(out)])
        answers = Answer(msg("Open it"), partial(desktop.show, self.window, out)), Answer(msg("Later"))
        return MessageDialog(self.window, msg("Your report is ready"), text, answers)
