"""The dialog in which a guest keeps the deck, map, mission or races that the host brought."""

from collections.abc import Sequence
from functools import partial

from bugbattle.client.kit.theme import GOOD, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.library import Brought
from bugbattle.engine.content.validation import NOUNS
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import capitalized, content, msg, msg_in, sentence

KEEP = msg("Keep a copy")
_ROW = 64
_MOST_ROWS = 6


class KeepDialog(Dialog):
    guided = False

    def __init__(self, window: Window, files: Sequence[Brought]) -> None:
        super().__init__(window)
        self._files, self._kept = files, set[int]()

    def draw(self, ui: Ui) -> None:
        rows = min(len(self._files), _MOST_ROWS)
        about, listing = self.frame(ui, KEEP, 600, 42 + rows * (_ROW + 8)).cut_top(34, gap=8)
        ui.text(
            msg("The host brought these. What you keep is yours to play and change."),
            about,
            18,
            QUIET,
            align="center",
        )
        for index, row in ui.listing("Files", listing, len(self._files), _ROW, 8):
            file = self._files[index]
            ui.rounded(row, PAPER, 14)
            button, words = row.inset(14, 8).cut_right(140, gap=10)
            title, noun = words.cut_top(27)
            ui.text(content(file.title), title, 20, weight=Weight.BLACK)
            ui.text(capitalized(NOUNS[file.library.noun]), noun, 16, QUIET)
            if index in self._kept:
                ui.text(msg("Kept"), button, 20, GOOD, Weight.BLACK, "center", "check")
            else:
                keep = msg_in("save a copy", "Keep")
                ui.button(keep, button, partial(self._keep, index), icon="save", id=f"keep.{index}")

    def _keep(self, index: int) -> None:
        library, title, contents = self._files[index]
        try:
            library.keep(title, contents())
        except UserError as error:
            cause = error.detail if isinstance(error, FileError) else error.message
            self.window.push(MessageDialog(self.window, msg("The copy cannot be made"), sentence(cause)))
        else:
            self._kept.add(index)
