"""The player's own decks, races and maps: where they are, what is wrong with them, and starting a new one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bugbattle.client.common.seating import counted
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.shell import desktop
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import UserError

_HOW = {
    "deck": "Make a copy, open it in a spreadsheet, and save it as CSV. Each row is a bug: change its name, "
    "number or colors, or add rows. Then choose it under Deck.",
    "race": "Make a copy and open it in a text editor. Give it a name, and change its bugs and numbers. "
    "Then choose it under Extra race.",
    "map": "Maps are made in the map editor, from the main menu. Those that are ready appear under Map.",
}
_LOOK_EVERY = 0.5  # seconds


def draw_homemade_button(
    ui: Ui, window: Window, libraries: Sequence[ContentLibrary[Any]], box: Box, across: float = 1
) -> None:
    """It speaks up when a file is left out of the choices, and then leads to that file."""
    faults = {library: len(library.faults()) for library in libraries}
    first, count = max(libraries, key=lambda library: bool(faults[library])), sum(faults.values())
    label = f"My {libraries[0].noun}s"
    ui.button(
        f"{counted(count, 'file')} cannot be used" if count else label,
        box.place(340 if count else 210, box.h, across),
        lambda: window.push(HomemadeDialog(window, libraries, first)),
        icon="warning" if count else "folder",
        id=label,
        size=22,
    )


class HomemadeDialog(Dialog):
    def __init__(
        self, window: Window, libraries: Sequence[ContentLibrary[Any]], library: ContentLibrary[Any]
    ) -> None:
        super().__init__(window)
        self._shelves, self._waited = libraries, 0.0
        self._files: dict[Path, str] = {}
        self._turn_to(library)

    def update(self, seconds: float) -> None:
        """A file that is saved in another program is judged at once."""
        self._waited += seconds
        if self._waited >= _LOOK_EVERY:
            self._waited = 0
            if (files := self._verdicts()) != self._files:
                self._files = files
                self.redraw()

    def draw(self, ui: Ui) -> None:
        title = "My " + " and ".join(f"{library.noun}s" for library in self._shelves)
        footer, content = self.frame(ui, title, 900, 540).cut_bottom(56, gap=16)
        if len(self._shelves) > 1:
            tabs, content = content.cut_top(48, gap=10)
            names = {library: f"{library.noun.capitalize()}s" for library in self._shelves}
            ui.tabs(tabs.place(360, tabs.h), self.library, names, self._turn_to, size=21)
        how, files = content.cut_top(54, gap=10)
        ui.paragraph(_HOW[self.library.noun], how, align="center", down=0.5)
        self._draw_files(ui, files)
        folder, footer = footer.cut_right(256, gap=24)
        ui.button("Open the folder", folder, self._open_folder, icon="folder", size=22)
        copy, model = footer.cut_right(220, gap=10)
        models = {name: self.library.title(name, held) for name, held in self.library.shipped.items()}
        ui.choice("Start from", model, self._model, models, partial(setattr, self, "_model"), width=250)
        ui.button("Make a copy", copy, self._copy, primary=True, icon="plus", size=22)

    def _draw_files(self, ui: Ui, box: Box) -> None:
        if not self._files:
            ui.rounded(box, PAPER, 14)
            nothing = f"There is nothing in your folder yet:\n{self.library.folder}"
            ui.paragraph(nothing, box.inset(30), 19, QUIET, align="center", down=0.5)
            return
        across = box.w - SCROLLBAR - 200
        heights = [46 + ui.height(fault or "Ready", across, 17) for fault in self._files.values()]
        with ui.scrolling("Files", box, sum(heights) + 8 * (len(heights) - 1)) as room:
            for (path, fault), height in zip(self._files.items(), heights, strict=True):
                row, room = room.cut_top(height, gap=8)
                ui.rounded(row, PAPER, 14, NOTICE if fault else None)
                ui.icon(
                    "warning" if fault else "check",
                    (row.x + 30, row.center[1]),
                    28,
                    NOTICE if fault else GOOD,
                )
                name, words = Box(row.x + 60, row.y + 8, across, row.h - 14).cut_top(28)
                ui.text(path.name, name, 20, weight=Weight.BLACK)
                ui.paragraph(fault or "Ready to play.", words, 17, INK if fault else QUIET)
                button = row.inset(12, 0).place(116, 44, 1)
                show = partial(desktop.show, self.window, path)
                ui.button("Open", button, show, icon="pencil", id=f"Open {path.name}", size=19)

    def _turn_to(self, library: ContentLibrary[Any]) -> None:
        self.library, self._model = library, next(iter(library.shipped))
        self._files = self._verdicts()

    def _verdicts(self) -> dict[Path, str]:
        """Each file's fault, if it has one; those that do come first."""
        faults = {
            path: str(held).removeprefix(str(path)).lstrip(":, ") if isinstance(held, UserError) else ""
            for path, held in self.library.own().items()
        }
        ordered = sorted(faults.items(), key=lambda entry: not entry[1])
        return {path: fault[:1].upper() + fault[1:] for path, fault in ordered}

    def _copy(self) -> None:
        try:
            self.window.toast(f"{self.library.copy(self._model).name} is yours to change.")
        except UserError as error:
            self.window.push(MessageDialog(self.window, "The copy cannot be made", str(error)))
        self._files = self._verdicts()

    def _open_folder(self) -> None:
        try:
            self.library.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            text = f"{self.library.folder}: {error.strerror}"
            self.window.push(MessageDialog(self.window, "The folder cannot be made", text))
        else:
            desktop.show(self.window, self.library.folder)
