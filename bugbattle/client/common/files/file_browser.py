"""The dialog that picks a file to open, or a name and a folder to save under."""

import bisect
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from bugbattle.client.common.files.folder_listing import Entry, FolderListing
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import EDGE, NOTICE, PAPER, QUIET, SUN_LIP, WHITE, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import desktop
from bugbattle.client.shell.background import Background, Job
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content import picture_files
from bugbattle.engine.letters import boundaries
from bugbattle.engine.messages import Text, joined, msg, msg_in
from bugbattle.engine.system.files import home

Thumbnail = Callable[[Ui, Box, Path], object]

_COLUMNS = 5
_THUMBNAIL_SIDE = 256  # pixels
_KEPT_THUMBNAILS = 120
_NAME_LETTERS = 60
# What Windows refuses is refused everywhere, since files are passed on.
_BAD_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


class FileBrowser(Dialog):
    """One click opens a folder or picks a file. `on_pick` is called after the dialog has closed.

    `thumbnail` draws a file that is not a picture. It is called in every frame, so it should cache its work;
    each frame brings it at most one file that it has not seen.
    """

    guided = False

    def __init__(
        self,
        window: Window,
        title: Text,
        folder: Path,
        suffixes: Sequence[str],
        on_pick: Callable[[Path], object],
        *,
        thumbnail: Thumbnail | None = None,
        save_as: str | None = None,
    ) -> None:
        super().__init__(window)
        self._title, self._suffixes, self._on_pick = title, suffixes, on_pick
        self._thumbnail, self._name = thumbnail, save_as
        self._shortcuts = _shortcuts(folder.absolute())
        self._background = Background()
        self._pictures: dict[Path, pygame.Surface | None] = {}  # None for a picture that cannot be read
        self.awaited: list[Path] = []  # pictures in view that have no thumbnail yet
        self._drawn: set[Path] = set()
        self._may_draw_another = True
        self._enter(folder.absolute())
        self.controls.caret.select_all(save_as or "")

    @property
    def folder(self) -> Path:
        return self._listing.folder

    @property
    def unfinished(self) -> bool:
        return not self._listing.done

    def update(self, seconds: float) -> None:
        if not self._listing.done:
            self.window.budget.run(self._listing.steps)
            self.redraw()
        jobs = [Job(picture_files.read_limited, (path, _THUMBNAIL_SIDE)) for path in self.awaited]
        if self._background.update(jobs, seconds):
            for job, picture in self._background.answers.items():
                self._pictures[job.arguments[0]] = picture and art.from_pillow(picture)
            self._pictures = dict(list(self._pictures.items())[-_KEPT_THUMBNAILS:])
            self.redraw()

    def closed(self) -> None:
        self._background.close()

    def handle(self, event: pygame.Event) -> bool:
        up = event.type == pygame.KEYDOWN and inputs.triggers(event, Input.DELETE_BEFORE)
        if up:
            self._enter(self.folder.parent)
        return up

    def draw(self, ui: Ui) -> None:
        side, main = self.frame(ui, self._title, 1100, 620).cut_left(220, gap=20)
        bar, main = main.cut_top(48, gap=12)
        up, where = bar.cut_left(110, gap=14)
        top = msg("This is the top folder.") if self.folder.parent == self.folder else None
        parent = partial(self._enter, self.folder.parent)
        ui.button(msg_in("to the parent folder", "Up"), up, parent, icon="up", refusal=top, size=20)
        ui.text(_tail(ui, _legible(str(self.folder)), where.w, 18), where, 18, QUIET)
        self._draw_shortcuts(ui, side)
        if self._name is not None:
            footer, main = main.cut_bottom(54, gap=14)
            self._draw_name(ui, footer, self._name)
        self._draw_entries(ui, main)

    def _draw_shortcuts(self, ui: Ui, box: Box) -> None:
        rows = box.rows(len(self._shortcuts), 10, 48)
        for (folder, (label, icon)), row in zip(self._shortcuts.items(), rows, strict=True):
            ui.button(label, row, partial(self._enter, folder), icon=icon, size=19)
        ui.button(
            msg("Show in folder"),
            box.cut_bottom(54)[0],
            partial(desktop.show, self.window, self.folder),
            icon="eye",
            refusal=None if _is_folder(self.folder) else msg("This folder is not there yet."),
            size=19,
        )

    def _draw_name(self, ui: Ui, box: Box, name: str) -> None:
        button, field = box.cut_right(180, gap=14)
        change = partial(setattr, self, "_name")
        ui.field(msg("File name"), field, name, change, limit=_NAME_LETTERS, submit=self._save, default=True)
        ui.button(msg("Save"), button, self._save, primary=True, icon="save", refusal=self._name_fault())

    def _draw_entries(self, ui: Ui, box: Box) -> None:
        self.awaited, self._may_draw_another = [], True
        if notice := self._notice():
            ui.rounded(box, PAPER, 14, NOTICE if self._listing.fault else None)
            ui.paragraph(notice, box.inset(40), 21, QUIET, align="center", down=0.5)
            return
        entries = self._listing.entries
        for index, row in ui.listing("Files", box, math.ceil(len(entries) / _COLUMNS), 160, 10):
            shown = entries[index * _COLUMNS : (index + 1) * _COLUMNS]
            for entry, cell in zip(shown, row.columns(_COLUMNS, 10), strict=False):
                self._draw_entry(ui, entry, cell)

    def _notice(self) -> Text | None:
        if not self._listing.done:
            return msg("Reading the folder…")
        if self._listing.fault:
            return msg("This folder cannot be read: {cause}.", cause=self._listing.fault)
        if not self._listing.entries:
            return msg("No file here ends in {endings}.", endings=joined(", ", self._suffixes))
        return None

    def _draw_entry(self, ui: Ui, entry: Entry, box: Box) -> None:
        path, name = self.folder / entry.name, _legible(entry.name)
        control = Control(f"File: {name}", box, partial(self._choose if entry.is_file else self._enter, path))
        control.default = self._name is None and entry is self._listing.entries[0]
        active = ui.add(control)
        ui.rounded(box, mix(PAPER, WHITE, 0.55) if active else PAPER, 14, EDGE, 1.5)
        words, picture = box.inset(8).cut_bottom(24, gap=4)
        # An ending that every file here has would take the room of what tells them apart.
        drops_ending = entry.is_file and len(self._suffixes) == 1 and ui.measure(name, 16) > words.w
        shown = _tail(ui, _legible(path.stem) if drops_ending else name, words.w, 16)
        ui.text(shown, words, 16, align="center")
        if active and shown != name:
            ui.tooltip(name, box)
        ui.focus_ring(control, 14, box.inset(4))
        if not entry.is_file:
            ui.icon("folder", picture.center, 84, SUN_LIP)
        elif not box.overlap(ui.visible):
            return
        elif path.suffix.lower() in picture_files.SUFFIXES:
            self._draw_picture(ui, picture, path)
        elif not self._thumbnail:
            ui.icon("log", picture.center, 64, QUIET)
        elif path in self._drawn or self._may_draw_another:
            self._may_draw_another &= path in self._drawn
            self._drawn.add(path)
            self._thumbnail(ui, picture, path)
        else:
            self.redraw()

    def _draw_picture(self, ui: Ui, box: Box, path: Path) -> None:
        if path not in self._pictures:
            self.awaited.append(path)
            ui.icon("clock", box.center, 40, EDGE)
        elif picture := self._pictures[path]:
            ui.stamp(art.fitted(picture, ui.rect(box).size), box.center)
        else:
            ui.icon("warning", box.center, 56, NOTICE)

    def _enter(self, folder: Path) -> None:
        self._listing = FolderListing(folder, self._suffixes)
        self.window.budget.run(self._listing.steps)
        self.controls.scrolls.clear()
        self.controls.focus(None)

    def _choose(self, path: Path) -> None:
        if self._name is None:
            self.close_and(self._on_pick, path)
        else:
            self._name = _legible(path.name)

    def _name_fault(self) -> Text | None:
        name = (self._name or "").strip()
        if not name:
            return msg("Type a name for the file.")
        if _BAD_NAME.search(name):
            signs = '\\ / : * ? " < > |'
            return msg("A file cannot have this name. Leave out {signs} and a dot at the start.", signs=signs)
        if _is_folder(self._target()):
            return msg("A folder here has this name.")
        return None

    def _target(self) -> Path:
        name = (self._name or "").strip()
        return self.folder / (name if name.lower().endswith(self._suffixes[0]) else name + self._suffixes[0])

    def _save(self) -> None:
        if self._name_fault():
            self.controls.refuse("Save")
            return
        path = self._target()
        pick = partial(self.close_and, self._on_pick, path)
        if not os.path.lexists(path):
            pick()
            return
        text = msg("There is a file called {name} here already.", name=path.name)
        answers = [Answer(msg("Replace it"), pick), Answer(msg("Cancel"))]
        self.window.push(MessageDialog(self.window, msg("Replace the file?"), text, answers))


def _shortcuts(start: Path) -> dict[Path, tuple[Text, str]]:
    """Each folder's label and icon."""
    usual: dict[Path, tuple[Text, str]] = {Path.home(): (msg_in("the user's folder", "Home"), "home")}
    for folder, label in _usual_folders():
        if _is_folder(folder):
            usual.setdefault(folder, (label, "folder"))
    first = msg("Game’s folder") if start.is_relative_to(home()) else msg("Starting folder")
    return usual if start in usual else {start: (first, "bug"), **usual}


def _usual_folders() -> Iterator[tuple[Path, Text]]:
    yield platformdirs.user_desktop_path(), msg("Desktop")
    yield platformdirs.user_downloads_path(), msg("Downloads")
    yield platformdirs.user_pictures_path(), msg("Pictures")


def _legible(name: str) -> str:
    """A name on the disk may hold line breaks, and bytes that are no text."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff]", "?", name)


def _tail(ui: Ui, name: str, w: float, size: float) -> str:
    """As much of a name's end as fits, since paths and photos' names differ at their ends."""
    if ui.measure(name, size * 0.9) <= w:
        return name
    cuts = boundaries(name)
    first = bisect.bisect_left(cuts, True, key=lambda cut: ui.measure(f"…{name[cut:]}", size * 0.9) <= w)
    return f"…{name[cuts[first] :]}"


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises an error where it may not look)
