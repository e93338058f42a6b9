"""The dialog that gives the species of a player's deck their pictures. Each is saved at once."""

import math
from functools import partial
from pathlib import Path

from bugbattle.cards.deck import Card, load_deck
from bugbattle.cards.decks.files import give_picture
from bugbattle.cards.decks.library import DECKS
from bugbattle.cards.wording import species_label
from bugbattle.client.cards import faces
from bugbattle.client.cards.guide import specimens
from bugbattle.client.common.files.picture_chooser import PictureChooser, offer_drawing
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.notes import collected_notes
from bugbattle.engine.content.picture_files import is_picture
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg

_COLUMNS = 7


class DeckPictures(Dialog):
    def __init__(self, window: Window, path: Path) -> None:
        """Raises UserError if the deck cannot be read."""
        super().__init__(window)
        self._dropped: Path | None = None  # a picture that waits for its bug
        self._load(path)

    def draw(self, ui: Ui) -> None:
        title = msg("Pictures in {file}", file=self._path.name)
        how, grid = self.frame(ui, title, 1060, 560).cut_top(32, gap=10)
        if self._dropped:
            ui.text(msg("Click the bug that gets the picture."), how, 21, align="center", icon="pointer")
        else:
            ui.text(
                msg("Click a bug to give it a picture. It is saved in the deck’s file."),
                how,
                19,
                align="center",
            )
        for index, row in ui.listing("Species", grid, math.ceil(len(self._cards) / _COLUMNS), 208, 8):
            for card, cell in zip(self._cards[index * _COLUMNS :], row.columns(_COLUMNS, 8), strict=False):
                control = Control(f"Picture of {card.species}", cell, partial(self._choose_for, card))
                if ui.add(control):
                    ui.glow(cell.place(128, 128 * faces.ASPECT), 10)
                faces.draw_card(ui, card, cell.center, 128)
                ui.focus_ring(control, 12, cell.inset(6))

    def uses_dropped(self, path: Path) -> bool:
        if found := is_picture(path):
            self._dropped = path
            self.redraw()
        return found

    def _load(self, path: Path) -> None:
        with collected_notes() as notes:
            self._cards = specimens(load_deck(path))
        # Writing over a file that was read by guesswork could spoil its letters for good.
        self._path, self._writable = path, path.suffix.lower() == DECKS.suffix and not notes

    def _choose_for(self, card: Card) -> None:
        give, dropped, self._dropped = partial(self._give, card.species), self._dropped, None
        if not (dropped and offer_drawing(self.window, dropped, give)):
            self.window.push(PictureChooser(self.window, species_label(card), give))

    def _give(self, species: str, picture: str) -> None:
        source = self._path
        target = (
            source if self._writable else DECKS.free_path(str(msg("{deck} with pictures", deck=source.stem)))
        )
        try:
            with collected_notes():
                give_picture(source, species, picture, target)
            self._load(target)
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("The picture was not saved"), error.message))
            return
        if target != source:
            text = msg(
                "The game does not change {file}. The pictures go into {copy}, a copy of the deck.",
                file=source.name,
                copy=target.name,
            )
            self.window.push(MessageDialog(self.window, msg("The deck has a copy now"), text))
