"""Opening, saving and leaving, none of which may lose work unasked."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bugbattle.client.kit.controls import Callback
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.editor import drafts
from bugbattle.client.war.editor.dialogs.chooser import Chooser
from bugbattle.client.war.editor.dialogs.photo import PhotoDialog
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.engine.errors import UserError
from bugbattle.war import library
from bugbattle.war.mapping import edits, map_errors, photos
from bugbattle.war.model.maps import Symmetry, write_map

_PICTURES = (".png", ".jpg", ".jpeg", ".heic", ".heif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")


class Files:
    def __init__(self, window: Window, commands: EditCommands, take: Callable[[Document], None]) -> None:
        self._window, self._commands, self._take = window, commands, take
        self._draft = drafts.Draft(window.toast)
        self._abandoned: Document | None = None
        self._question: MessageDialog | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def update(self, seconds: float) -> None:
        self._draft.update(self._commands.document, seconds)

    def close(self) -> None:
        if self._commands.document is self._abandoned:
            drafts.discard(self._draft.file)
        else:
            self._draft.keep(self._commands.document)
        if self._scratch:
            self._scratch.cleanup()

    def offer_recovery(self, otherwise: Callback) -> None:
        found = drafts.leftover()
        if found is None:
            otherwise()
            return

        def recover() -> None:
            self._draft.file = found.file
            self._take(found.document)

        def discard() -> None:
            drafts.discard(found.file)
            otherwise()

        text = f"The editor was closed with unsaved changes to “{found.document.map.name}”."
        answers = [Answer("Recover", recover), Answer("Discard", discard), Answer("Not now", otherwise)]
        self._window.push(MessageDialog(self._window, "Go on where you left off?", text, answers))

    def choose(self) -> None:
        self._window.push(Chooser(self._window, self._switch, self.open))

    def open(self, path: Path) -> None:
        """A map, or a photo to trace."""
        try:
            if path.suffix.lower() in _PICTURES:
                picture = photos.read_photo(path)
                self._window.push(
                    PhotoDialog(self._window, picture, self._commands.map.size[0], self._lay_photo)
                )
            else:
                self._switch(Document.open(str(path)))
        except UserError as error:
            self._notify("That cannot be opened", str(error))

    def save(self, then: Callback | None = None, *, as_copy: bool = False) -> None:
        document = self._commands.document
        try:
            path = document.save(as_copy=as_copy)
        except UserError as error:
            text = f"{error}. The file is as it was, and your work is still here."
            copy = [Answer("Save a copy", partial(self.save, then, as_copy=True))] if document.path else []
            self._window.push(
                MessageDialog(self._window, "The map was not saved", text, [*copy, Answer("OK")])
            )
            return
        self._draft.keep(document)
        if path.parent.resolve() != library.maps_folder().resolve():
            news = "To have it offered in match setup, save a copy."
        elif map_errors.errors(document.map):
            news = "It can be played once its errors are mended."
        else:
            news = "It is now offered in match setup."
        self._window.toast(f"Saved as {path.name}. {news}")
        if then:
            then()

    def unless_unsaved(self, then: Callback) -> None:
        """Do something that drops the map in hand, asking first if that would lose work."""
        document = self._commands.document
        if not document.unsaved:
            then()
        elif self._question not in self._window.screens:

            def abandon() -> None:
                self._abandoned = document
                then()

            answers = [
                Answer("Save", partial(self.save, then)),
                Answer("Don’t save", abandon),
                Answer("Cancel"),
            ]
            text = f"“{document.map.name}” has changes that are not saved."
            self._question = MessageDialog(self._window, "Save your map?", text, answers)
            self._window.push(self._question)

    def for_battle(self, name: str) -> Path | None:
        """The map in a passing file for a battle to be set up from; or the player is told why not."""
        if faults := map_errors.faults(self._commands.map):
            self._notify("The map cannot be played yet", faults[0].text)
            return None
        self._draft.keep(self._commands.document)
        try:
            self._scratch = self._scratch or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            path = Path(self._scratch.name, f"{name}.json")
            write_map(path, self._commands.map)
        except (OSError, UserError) as error:
            self._notify("The battle cannot be set up", str(error))
            return None
        return path

    def _switch(self, document: Document) -> None:
        self.unless_unsaved(partial(self._take, document))

    def _lay_photo(self, photo: str, size: tuple[int, int]) -> None:
        # A real table is not symmetric, so what is traced on it must get no twins.
        self._commands.put(replace(edits.resize(self._commands.map, size), photo=photo, symmetry=Symmetry()))

    def _notify(self, title: str, text: str) -> None:
        self._window.push(MessageDialog(self._window, title, text))
