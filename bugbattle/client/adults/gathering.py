"""The dialog that gathers the records of several computers, and its way by file."""

import contextlib
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bugbattle.client.adults.arrivals import Arrival, draw_arrivals, gains, gather
from bugbattle.client.adults.gathering_lan import CollectDialog, SendDialog
from bugbattle.client.adults.records import file
from bugbattle.client.adults.records.combining import combined
from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import INK, NOTICE, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby.own_copy import places
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import Text, capitalized, joined, msg, plural, sentence
from bugbattle.file_kinds import kind_of
from bugbattle.session.lan.collecting import computer_name

MAX_FILES = 40  # at a time


class GatherDialog(Dialog):
    """A file first shows what it would bring, since gathering cannot be undone."""

    guided = False

    def __init__(self, window: Window, files: Sequence[Path] = ()) -> None:
        super().__init__(window)
        self._folder: Path | None = None
        self._unread = list(files)
        self._waiting: dict[Path, tuple[Arrival, file.Players]] = {}
        self._finished: list[Arrival] = []

    @property
    def unfinished(self) -> bool:
        return bool(self._unread)

    def uses_dropped(self, path: Path) -> bool:
        if is_ours := holds_records(path):
            self._unread.append(path)
        return is_ours

    def update(self, seconds: float) -> None:
        if self._unread:  # one for each frame
            self._read(self._unread.pop(0))
            self.redraw()

    def back(self) -> None:
        if not self._waiting:
            self.close()
            return
        answers = Answer(msg("Gather"), self._gather), Answer(msg("Leave it"), self.close)
        text = msg("What you opened has not been gathered yet.")
        self.window.push(MessageDialog(self.window, msg("Gather it first?"), text, answers))

    def draw(self, ui: Ui) -> None:
        about, content = self.frame(ui, msg("Gather records"), 860, 560).cut_top(54, gap=8)
        words = msg(
            "Bring the children’s work from several computers together, and give each of them the names, "
            "the levels and the table of the week. Gathering twice counts nothing twice."
        )
        ui.paragraph(words, about, 19, QUIET, align="center")
        ways, content = content.cut_top(154, gap=16)
        self._draw_ways(ui, ways)
        if self._waiting:
            buttons, content = content.cut_bottom(56, gap=12)
            take, forget = buttons.place(560, buttons.h).columns(2, 14)
            label = plural("Gather {n} file", "Gather {n} files", len(self._waiting))
            ui.button(label, take, self._gather, id="Gather files", primary=True, icon="check")
            ui.button(msg("Cancel"), forget, self._waiting.clear)
        arrivals = [*self._finished, *(arrival for arrival, _ in self._waiting.values())]
        draw_arrivals(ui, content, arrivals, msg("You can also drop records files on this window."))

    def _draw_ways(self, ui: Ui, box: Box) -> None:
        nobody = None if self.window.profiles.value.players else msg("Nobody has played here yet.")
        columns = box.columns(2, 24)
        titles = msg("By file, such as on a USB stick"), msg("Over the network")
        for title, column in zip(titles, columns, strict=True):
            ui.text(title, column.cut_top(32)[0], 21, weight=Weight.BLACK, align="center")
        (load, save), (collect, send) = (column.cut_top(32, gap=4)[1].rows(2, 10) for column in columns)
        button = partial(ui.button, size=20)
        button(msg("Open records files"), load, self._ask_what, icon="folder", default=not self._waiting)
        button(msg("Save this computer’s records"), save, self._ask_where, icon="save", refusal=nobody)
        button(msg("Collect on this computer"), collect, partial(self._open, CollectDialog), icon="down")
        button(msg("Send to another computer"), send, partial(self._open, SendDialog), icon="lan")

    def _open(self, dialog: Callable[[Window], Layer]) -> None:
        try:
            self.window.push(dialog(self.window))
        except UserError as error:
            self._refuse(msg("The network cannot be used"), error)

    def _browse(self, title: Text, then: Callable[[Path], None], name: str | None = None) -> None:
        folder = self._folder or places()[0].path  # a stick, if there is one
        self.window.push(FileBrowser(self.window, title, folder, [file.SUFFIX], then, save_as=name))

    def _ask_where(self) -> None:
        name = re.sub(r"\W+", "-", f"records-{computer_name()}")  # untranslated: a file's name
        self._browse(msg("Save this computer’s records"), self._save, name)

    def _save(self, path: Path) -> None:
        self._folder = path.parent
        try:
            file.save(path, self.window.profiles.value.players)
        except UserError as error:
            self._refuse(msg("The records cannot be saved"), error)
        else:
            text = joined("\n", [msg("Eject a stick before you pull it out."), str(path)])
            self.window.push(MessageDialog(self.window, msg("The records are saved"), text))

    def _ask_what(self) -> None:
        self._browse(msg("Open records files"), self._picked)

    def _picked(self, path: Path) -> None:
        self._folder, beside = path.parent, []
        with contextlib.suppress(OSError):
            beside = [each for each in sorted(path.parent.glob(f"*{file.SUFFIX}")) if each.name[0] != "."]
        if not 1 < len(beside) <= MAX_FILES:
            self._unread.append(path)
            return
        answers = (
            Answer(msg("All of them"), partial(self._unread.extend, beside)),
            Answer(msg("Only this one"), partial(self._unread.append, path)),
        )
        text = plural("This folder has {n} records file.", "This folder has {n} records files.", len(beside))
        self.window.push(MessageDialog(self.window, msg("Open them all?"), text, answers))

    def _read(self, path: Path) -> None:
        name, ours = path.name, self.window.profiles.value.players
        try:
            if len(self._waiting) >= MAX_FILES:
                raise FileError(path, msg("at most {count} files can be open at a time", count=MAX_FILES))
            players = file.load(path)
        except FileError as error:
            self._finished.append(Arrival(name, sentence(capitalized(error.detail)), NOTICE))
        else:
            outcome = joined(" ", [msg("Not gathered yet."), gains(ours, combined(ours, players))])
            self._waiting[path] = Arrival(name, outcome, INK), players
            self.controls.focus(None)  # so that Enter gathers

    def _gather(self) -> None:
        self._finished += [gather(self.window, path.name, each) for path, (_, each) in self._waiting.items()]
        self._waiting.clear()

    def _refuse(self, title: Text, error: UserError) -> None:
        self.window.push(MessageDialog(self.window, title, error.message))


class DroppedRecords(Gate):
    """The gate before dropped files. Several that are dropped together come one by one."""

    def __init__(self, window: Window, path: Path) -> None:
        self._files = [path]
        super().__init__(window, lambda: window.push(GatherDialog(window, self._files)))

    def uses_dropped(self, path: Path) -> bool:
        if is_ours := holds_records(path):
            self._files.append(path)
        return is_ours


def holds_records(path: Path) -> bool:
    with contextlib.suppress(UserError):
        return path.suffix.lower() == file.SUFFIX or kind_of(path) == "records"
    return False
