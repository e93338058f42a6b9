"""The dialog that adds many children at once. It shows the names that it has read before it adds any."""

import contextlib
from collections import Counter
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from bugbattle.client.adults.ticks import draw_ticks
from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.kit.theme import NOTICE, QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.name_lists import SUFFIXES, read_names
from bugbattle.engine.content.notes import collected_notes
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import Text, capitalized, joined, msg, plural, sentence
from bugbattle.session.table.seats import MAX_NAME, shortened

_HERE = msg("There is a player with this name already.")


class NameListDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._names: dict[str, str] = {}  # by their casefolded form
        self._ticked: set[str] = set()
        self._remarks: list[Text] = []
        self._typed = ""

    def uses_dropped(self, path: Path) -> bool:
        if self.on_top:
            self._read(path)
        return self.on_top

    def takes_paste(self) -> bool:
        self._paste()
        return True

    def draw(self, ui: Ui) -> None:
        sources, room = self.frame(ui, msg("Add names"), 1040, 560).cut_top(54, gap=16)
        done, room = room.cut_bottom(58, gap=10)
        remarks, room = room.cut_bottom(72, gap=6)
        paste, file, field = sources.columns(3, 14)
        ui.button(msg("Paste a list"), paste, self._paste, icon="log", default=True)
        ui.button(msg("Open a file"), file, self._browse, icon="folder")
        hint = msg("Or type a name, then Enter")
        ui.field(
            hint,
            field,
            self._typed,
            partial(setattr, self, "_typed"),
            id="Name",
            limit=MAX_NAME,
            submit=self._take_typed,
        )
        names, known = list(self._names.values()), self.window.profiles.value.known_as
        draw_ticks(ui, room, names, self._ticked, {name: _HERE for name in names if known(name)})
        if not names:
            words = msg(
                "Copy a list with one name on each line, or open a text file, a CSV file or a workbook. "
                "Each child finds their level when they first pick their name."
            )
            ui.paragraph(words, room.place(640, 200), 21, QUIET, align="center", down=0.5)
        ui.paragraph(joined(" ", self._remarks), remarks, 17, NOTICE, align="center", down=0.5)
        typed = shortened(self._typed)
        count = len(self._ticked) + bool(typed and typed.casefold() not in self._names and not known(typed))
        ui.button(
            plural("Add {n} child", "Add {n} children", count),
            done.place(340, done.h),
            self._add,
            id="Add them",
            primary=True,
            default=False,
            refusal=None if count else msg("There is no new name yet."),
        )

    def _take_typed(self) -> None:
        self._take([self._typed], [])
        self._typed = ""

    def _browse(self) -> None:
        documents = platformdirs.user_documents_path()
        folder = documents if documents.is_dir() else Path.home()
        self.window.push(FileBrowser(self.window, msg("Open a list of names"), folder, SUFFIXES, self._read))

    def _paste(self) -> None:
        text = ""
        with contextlib.suppress(pygame.error, UnicodeError):  # no clipboard, or no text on it
            text = pygame.scrap.get_text()
        if text.strip():
            self._read(Path(), text)
        else:
            self._remarks = [msg("There is no text to paste. Copy the list first.")]

    def _read(self, path: Path, text: str | None = None) -> None:
        try:
            with collected_notes() as notes:
                names = read_names(path, text)
        except FileError as error:
            self.window.push(
                MessageDialog(self.window, msg("The list cannot be read"), sentence(error.detail))
            )
        else:
            self._take(names, [capitalized(note) for note in notes])

    def _take(self, given: list[str], notes: list[Text]) -> None:
        names = [name for name in map(shortened, given) if name]
        counts = Counter(name.casefold() for name in names)
        fresh = {name.casefold(): name for name in reversed(names)}
        here = [name for name in fresh.values() if self.window.profiles.value.known_as(name)]
        for key in counts:
            if key not in self._names:
                self._names[key] = fresh[key]
                self._ticked |= {fresh[key]} - set(here)
        self._remarks = []
        if twice := [fresh[key] for key, count in counts.items() if count > 1]:
            words = msg(
                "Listed more than once: {names}. If those are different children, add an initial.",
                names=joined(", ", twice[:4] + ["…"] * (len(twice) > 4)),
            )
            self._remarks.append(words)
        if here:
            self._remarks.append(
                plural("{n} name is here already.", "{n} names are here already.", len(here))
            )
        if any(len(name) > MAX_NAME for name in given):
            self._remarks.append(msg("Long names are cut to {most} letters.", most=MAX_NAME))
        self._remarks += notes

    def _add(self) -> None:
        self._take_typed()
        for name in self._names.values():
            if name in self._ticked:
                self.window.profiles.value.add(name, child=True).seen = True
        self.window.profiles.save()
        self.close()
