"""The player's own decks, races and maps: where they are, what is wrong with them, and starting a new one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bugbattle.client.common.files.deck_trials import DeckTrials, Finding
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.shell import desktop
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.library import MINE, ContentLibrary
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import Text, capitalized, english, joined, msg, msg_in, plural


class _Wording(NamedTuple):
    button: Text
    tab: Text
    how: Text


class _Status(NamedTuple):
    playable: bool
    words: Text
    noted: bool  # whether the reader had to guess
    warns: bool = False
    tried: float = 1  # the share of the bots' trial that is done


_WORDING = {
    "deck": _Wording(
        msg("My decks"),
        msg("Decks"),
        msg(
            "Make a copy and open it in a spreadsheet. Each row is a bug: change its name, number or colors, "
            "or add rows. Save it as .xlsx, .ods or CSV, and choose it under Deck."
        ),
    ),
    "race": _Wording(
        msg("My races"),
        msg("Races"),
        msg(
            "Make a new race, or start from a copy. Give its bugs names, numbers and your own drawings. "
            "Then choose it under Extra race."
        ),
    ),
    "map": _Wording(
        msg("My maps"),
        msg("Maps"),
        msg("Maps are made in the map editor, from the main menu. Those that are ready appear under Map."),
    ),
    "mission": _Wording(
        msg("My files"),
        msg("Missions"),
        msg("Missions are made in the editor. A friend installs one by dropping its file on the game."),
    ),
    "campaign": _Wording(
        msg("My files"),
        msg("Campaigns"),
        msg("Campaigns are made in the editor. Each is one file, with all its missions inside."),
    ),
}
_READY = msg("Ready to play.")
_LOOK_EVERY = 0.5  # seconds


def draw_homemade_button(
    ui: Ui, window: Window, libraries: Sequence[ContentLibrary[Any]], box: Box, across: float = 1
) -> None:
    """The button to the player's own files. It warns when one of them cannot be played."""
    faults = {library: len(library.faults()) for library in libraries}
    first, count = max(libraries, key=lambda library: bool(faults[library])), sum(faults.values())
    label = _WORDING[libraries[0].noun].button
    ui.button(
        plural("{n} file cannot be used", "{n} files cannot be used", count) if count else label,
        box.place(340 if count else 210, box.h, across),
        lambda: window.push(HomemadeDialog(window, libraries, first)),
        icon="warning" if count else "folder",
        id=english(label),
        size=22,
    )


class HomemadeDialog(Dialog):
    guided = False

    def __init__(
        self, window: Window, libraries: Sequence[ContentLibrary[Any]], library: ContentLibrary[Any]
    ) -> None:
        super().__init__(window)
        self._libraries, self._waited = libraries, 0.0
        self._files: dict[Path, _Status] = {}
        self._trials = DeckTrials()
        self._show_library(library)

    def update(self, seconds: float) -> None:
        """A file that is saved in another program is checked again at once."""
        self._waited += seconds
        if self._trials.update(seconds) or self._waited >= _LOOK_EVERY:
            self._waited = 0
            if (files := self._statuses()) != self._files:
                self._files = files
                self.redraw()

    def closed(self) -> None:
        self._trials.close()

    def draw(self, ui: Ui) -> None:
        title = (
            msg("My races and maps")
            if self.library.noun in ("race", "map")
            else _WORDING[self.library.noun].button
        )
        footer, content = self.frame(ui, title, 1060, 540).cut_bottom(56, gap=16)
        if len(self._libraries) > 1:
            tabs, content = content.cut_top(48, gap=10)
            names = {library: _WORDING[library.noun].tab for library in self._libraries}
            ui.tabs(tabs.place(360, tabs.h), self.library, names, self._show_library, size=21)
        how, files = content.cut_top(54, gap=10)
        ui.paragraph(_WORDING[self.library.noun].how, how, align="center", down=0.5)
        self._draw_files(ui, files)
        folder, footer = footer.cut_right(256, gap=24)
        ui.button(msg("Open the folder"), folder, self._open_folder, icon="folder", size=22)
        if self.library.noun == "race":
            new, footer = footer.cut_right(150, gap=10)
            ui.button(msg_in("race", "New"), new, partial(self._edit_race, None), icon="plus", size=22)
        copy, model = footer.cut_right(220, gap=10)
        titles = {str(each.value): each.label for each in self.library.choices()}
        models = {name: title for name, title in titles.items() if not name.startswith(MINE)}
        model = model.place(390, model.h, 1)
        ui.choice(
            msg("Start from"), model, self._template, models, partial(setattr, self, "_template"), width=250
        )
        ui.button(msg("Make a copy"), copy, self._copy, primary=True, icon="plus", size=22)

    def _draw_files(self, ui: Ui, box: Box) -> None:
        if not self._files:
            ui.rounded(box, PAPER, 14)
            nothing = msg("There is nothing in your folder yet:\n{folder}", folder=self.library.folder)
            ui.paragraph(nothing, box.inset(30), 19, QUIET, align="center", down=0.5)
            return
        across = box.w - SCROLLBAR - 360
        heights = [46 + ui.height(status.words, across, 17) for status in self._files.values()]
        with ui.scrolling("Files", box, sum(heights) + 8 * (len(heights) - 1)) as room:
            for (path, status), height in zip(self._files.items(), heights, strict=True):
                fault = not status.playable or status.warns
                row, room = room.cut_top(height, gap=8)
                ui.rounded(row, PAPER, 14, NOTICE if fault else None)
                ui.icon(
                    "warning" if fault else "check",
                    (row.x + 30, row.center[1]),
                    28,
                    NOTICE if fault else GOOD,
                )
                name, words = Box(row.x + 60, row.y + 8, across, row.h - 14).cut_top(28)
                if status.tried < 1:
                    meter, name = name.cut_right(160, gap=10)
                    ui.meter(meter.inset(0, 8), status.tried)
                ui.text(path.name, name, 20, weight=Weight.BLACK)
                ui.paragraph(status.words, words, 17, INK if fault or status.noted else QUIET)
                self._draw_buttons(ui, row.inset(12, 0).place(280, 44, 1), path, status)

    def _draw_buttons(self, ui: Ui, box: Box, path: Path, status: _Status) -> None:
        last, first = box.cut_right(116, gap=10)
        if status.playable and self.library.noun == "race":
            edit = partial(self._edit_race, path)
            ui.button(msg_in("a race", "Edit"), last, edit, icon="pencil", id=f"Edit {path.name}", size=19)
            return
        if status.playable and self.library.noun == "deck":
            pictures = partial(self._open_screen, partial(self.window.routes.deck_pictures, path))
            ui.button(msg("Pictures"), first, pictures, icon="bug", id=f"Pictures of {path.name}", size=19)
        show = partial(desktop.show, self.window, path)
        ui.button(msg_in("open a file", "Open"), last, show, icon="pencil", id=f"Open {path.name}", size=19)

    def _edit_race(self, path: Path | None) -> None:
        self._open_screen(partial(self.window.routes.race_editor, path))

    def _open_screen(self, screen: Callable[[], Layer]) -> None:
        try:
            self.window.push(screen())
        except UserError as error:  # the file has changed since it was listed
            self.window.push(MessageDialog(self.window, msg("That cannot be opened"), error.message))

    def _show_library(self, library: ContentLibrary[Any]) -> None:
        self.library, self._template = library, next(iter(library.shipped))
        self._files = self._statuses()

    def _statuses(self) -> dict[Path, _Status]:
        """The files that cannot be played come first."""
        statuses, notes = {}, self.library.notes()
        own = self.library.own()
        playable = {path: held for path, held in own.items() if not isinstance(held, FileError)}
        self._trials.keep_to(playable if self.library.noun == "deck" else {})
        for path, held in own.items():
            usual = Finding([held.detail if isinstance(held, FileError) else _READY])
            finding = self._trials.finding(path) or usual
            words = joined("\n", map(capitalized, [*finding.lines, *notes.get(path, ())]))
            statuses[path] = _Status(
                path in playable, words, bool(notes.get(path)), finding.warns, finding.tried
            )
        return dict(sorted(statuses.items(), key=lambda entry: entry[1].playable))

    def _copy(self) -> None:
        if self.library.noun == "race":
            self._edit_race(self.library.file(self._template))
            return
        try:
            self.window.toast(msg("{name} is yours to change.", name=self.library.copy(self._template).name))
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("The copy cannot be made"), error.message))
        self._files = self._statuses()

    def _open_folder(self) -> None:
        try:
            self.library.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            text = FileError(self.library.folder, error).message
            self.window.push(MessageDialog(self.window, msg("The folder cannot be made"), text))
        else:
            desktop.show(self.window, self.library.folder)
