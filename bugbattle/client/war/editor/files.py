"""Opening, saving and closing maps. Unsaved work is never dropped without asking."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL.Image import Image

from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.editor import drafts
from bugbattle.client.war.editor.dialogs.chooser import MapChooser
from bugbattle.client.war.editor.dialogs.photo import PhotoDialog
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, content, joined, msg, msg_in
from bugbattle.file_kinds import kind_of, wrong_kind
from bugbattle.war import library
from bugbattle.war.mapping import edits, map_errors, photos
from bugbattle.war.model.maps import Symmetry


def map_or_photo(path: Path) -> Document | Image:
    """Any other file raises UserError."""
    match kind := kind_of(path):
        case "map":
            return Document.open(str(path.absolute()))
        case "photo":
            return photos.read_photo(path)
    raise wrong_kind(path, kind)


class FileCommands:
    def __init__(self, window: Window, commands: EditCommands, load: Callable[[Document], None]) -> None:
        self._window, self._commands, self._load = window, commands, load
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
            self._draft.write(self._commands.document)
        if self._scratch:
            self._scratch.cleanup()

    def offer_recovery(self, otherwise: Callback) -> None:
        found = drafts.leftover()
        if found is None:
            otherwise()
            return

        def recover() -> None:
            self._draft.file = found.file
            self._load(found.document)

        def discard() -> None:
            drafts.discard(found.file)
            otherwise()

        text = msg(
            "The editor was closed with unsaved changes to “{name}”.", name=content(found.document.map.name)
        )
        answers = [
            Answer(msg("Recover"), recover),
            Answer(msg_in("unsaved work", "Discard"), discard),
            Answer(msg("Not now"), otherwise),
        ]
        self._window.push(MessageDialog(self._window, msg("Go on where you left off?"), text, answers))

    def choose(self) -> None:
        self._window.push(MapChooser(self._window, self._switch))

    def open(self, path: Path) -> None:
        """Open a map, or a photo to trace."""
        try:
            found = map_or_photo(path)
        except UserError as error:
            self._notify(msg("That cannot be opened"), error.message)
            return
        if isinstance(found, Document):
            self._switch(found)
        else:
            self.trace(found)

    def trace(self, photo: Image) -> None:
        self._window.push(PhotoDialog(self._window, photo, self._commands.map.size[0], self._use_photo))

    def save(self, then: Callback | None = None, *, as_copy: bool = False) -> None:
        document = self._commands.document
        try:
            path = document.save(as_copy=as_copy)
        except UserError as error:
            text = msg("{reason}. The file is as it was, and your work is still here.", reason=error.message)
            copy = (
                [Answer(msg("Save a copy"), partial(self.save, then, as_copy=True))] if document.path else []
            )
            self._window.push(
                MessageDialog(self._window, msg("The map was not saved"), text, [*copy, Answer(msg("OK"))])
            )
            return
        self._draft.write(document)
        if path.parent.resolve() != library.maps_folder().resolve():
            status = msg("To have it offered in match setup, save a copy.")
        elif map_errors.errors(document.map):
            status = msg("It can be played once its errors are mended.")
        else:
            status = msg("It is now offered in match setup.")
        self._window.toast(joined(" ", [msg("Saved as {file}.", file=path.name), status]))
        if then:
            then()

    def unless_unsaved(self, then: Callback) -> None:
        """Call `then`, which drops the current map, but ask first if the map has unsaved changes."""
        document = self._commands.document
        if not document.unsaved:
            then()
        elif self._question not in self._window.screens:

            def abandon() -> None:
                self._abandoned = document
                then()

            answers = [
                Answer(msg("Save"), partial(self.save, then)),
                Answer(msg("Don’t save"), abandon),
                Answer(msg("Cancel")),
            ]
            text = msg("“{name}” has changes that are not saved.", name=content(document.map.name))
            self._question = MessageDialog(self._window, msg("Save your map?"), text, answers)
            self._window.push(self._question)

    def for_battle(self, name: str) -> Path | None:
        """Write the map to a temporary file for a battle. On failure, tell the player and return None."""
        if errors := map_errors.faults(self._commands.map):
            self._notify(msg("The map cannot be played yet"), errors[0].text)
            return None
        self._draft.write(self._commands.document)
        try:
            self._scratch = self._scratch or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            path = Path(self._scratch.name, f"{name}.json")
            write_json(path, self._commands.map)
        except (OSError, UserError) as error:
            reason = error.message if isinstance(error, UserError) else str(error)
            self._notify(msg("The battle cannot be set up"), reason)
            return None
        return path

    def _switch(self, document: Document) -> None:
        self.unless_unsaved(partial(self._load, document))

    def _use_photo(self, photo: str, size: tuple[int, int]) -> None:
        # A real table is not symmetric, so what is traced on it must get no twins.
        self._commands.replace_map(
            replace(edits.resize(self._commands.map, size), photo=photo, symmetry=Symmetry())
        )
        if not self._commands.camera.flat:  # a photo is traced from above
            self._commands.camera.toggle_flat()

    def _notify(self, title: Text, text: Text) -> None:
        self._window.push(MessageDialog(self._window, title, text))
