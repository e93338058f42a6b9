"""The dialogs that give a bug a picture: a shipped species' art, or the player's own file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.labels import draw_caption
from bugbattle.client.kit.theme import NOTICE, PAPER, QUIET, TEAMS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.background import Background, Job
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content import drawings, picture_files
from bugbattle.engine.content.pictures import shipped_species
from bugbattle.engine.messages import Text, capitalized, content, msg, msg_in

Choose = Callable[[str], object]  # gets the picture as a deck or a race holds it

_COLUMNS = 8


class PictureChooser(Dialog):
    _last_folder: Path | None = None  # a child's drawings are likely to lie together

    def __init__(self, window: Window, bug: Text, choose: Choose) -> None:
        super().__init__(window)
        self._bug, self._choose = bug, choose

    def draw(self, ui: Ui) -> None:
        title = msg("A picture for {bug}", bug=self._bug)
        footer, grid = self.frame(ui, title, 1160, 640).cut_bottom(56, gap=20)
        names = shipped_species()
        for name, cell in zip(names, grid.grid(_COLUMNS, -(-len(names) // _COLUMNS), 10), strict=False):
            label, picture = ui.pad(Control(name, cell, partial(self._pick, name))).inset(4, 7).cut_bottom(22)
            ui.art(art.species(name), picture, TEAMS[0])
            draw_caption(ui, capitalized(content(name)), label.inset(-2, 0))
        own, footer = footer.cut_right(280, gap=16)
        none, hint = footer.cut_left(220, gap=16)
        ui.button(msg("Go by its name"), none, partial(self._pick, ""), size=20)
        ui.paragraph(
            msg("You can also drop a drawing or a photo on this window."),
            hint,
            17,
            QUIET,
            align="center",
            down=0.5,
        )
        ui.button(msg("My own picture…"), own, self._browse, primary=True, icon="folder", size=22)

    def uses_dropped(self, path: Path) -> bool:
        return offer_drawing(self.window, path, self._pick)

    def _browse(self) -> None:
        usual = platformdirs.user_pictures_path()
        folder = self._last_folder or (usual if usual.is_dir() else Path.home())
        self.window.push(
            FileBrowser(self.window, msg("Choose a picture"), folder, picture_files.SUFFIXES, self._open)
        )

    def _open(self, path: Path) -> None:
        PictureChooser._last_folder = path.parent
        self.window.push(DrawingDialog(self.window, path, self._pick))

    def _pick(self, picture: str) -> None:
        self.close_and(self._choose, picture)


def offer_drawing(window: Window, dropped: Path, choose: Choose) -> bool:
    """Returns whether the file is a picture."""
    if found := picture_files.is_picture(dropped):
        window.push(DrawingDialog(window, dropped, choose))
    return found


class DrawingDialog(Dialog):
    """Shows a file as the bug will look, and lets the player turn it."""

    def __init__(self, window: Window, path: Path, choose: Choose) -> None:
        super().__init__(window)
        self._path, self._choose = path, choose
        self._treatment = drawings.Treatment()
        self._background = Background()

    @property
    def _job(self) -> Job:
        return Job(drawings.from_file, (self._path, self._treatment))

    def update(self, seconds: float) -> None:
        if self._background.update([self._job], seconds):
            self.redraw()

    def closed(self) -> None:
        self._background.close()

    def uses_dropped(self, path: Path) -> bool:
        if found := picture_files.is_picture(path):
            self._path, self._treatment = path, drawings.Treatment()
            self.redraw()
        return found

    def draw(self, ui: Ui) -> None:
        side, view = self.frame(ui, msg("Your picture"), 860, 420).cut_right(320, gap=24)
        picture = self._background.answers.get(self._job)
        self._draw_view(ui, view, picture)
        treatment = self._treatment
        cut, mirror, turn = side.rows(3, 10, 48)
        ui.toggle(msg("Cut it out of the paper"), cut, treatment.cut_out, lambda on: self._treat(cut_out=on))
        ui.toggle(
            msg_in("a picture", "Mirror"), mirror, treatment.mirrored, lambda on: self._treat(mirrored=on)
        )
        way = -1 if treatment.mirrored else 1
        clockwise = partial(self._treat, turns=(treatment.turns + way) % 4)
        ui.button(msg_in("a picture", "Turn"), turn, clockwise, icon="redo", repeats=True, size=20)
        use, note = side.cut_top(186)[1].cut_bottom(56, gap=8)
        hint = msg(
            "For a battle, let the bug look to the right. The border takes the color of its team or card."
        )
        ui.paragraph(hint, note.inset(8, 0), 17, QUIET)
        ui.button(
            msg("Use this picture"),
            use,
            partial(self.close_and, self._choose, picture or ""),
            primary=True,
            icon="check",
            refusal=None if picture else msg("There is no picture yet."),
            size=22,
        )

    def _draw_view(self, ui: Ui, box: Box, picture: str | None) -> None:
        failed = not picture and self._job in self._background.answers
        ui.rounded(box, PAPER, 14, NOTICE if failed else None)
        if picture:
            ui.art(art.species(picture), box.inset(24), TEAMS[0])
        else:
            words = self._background.failure if failed else msg("Reading the picture…")
            ui.paragraph(words, box.inset(30), 20, align="center", down=0.5)

    def _treat(self, **changes: Any) -> None:
        self._treatment = self._treatment._replace(**changes)
