"""Opening, saving and closing maps. Unsaved work is never dropped without asking."""

import contextlib
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL.Image import Image

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.shell import desktop
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.editor import drafts
from bugbattle.client.war.editor.campaigns.screen import CampaignEditor
from bugbattle.client.war.editor.dialogs.chooser import Chooser, draw_thumbnail
from bugbattle.client.war.editor.dialogs.photo import PhotoDialog
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, content, joined, msg, msg_in
from bugbattle.file_kinds import kind_of, wrong_kind
from bugbattle.war.campaign.problems import errors_of
from bugbattle.war.mapping import edits, photos
from bugbattle.war.model.maps import Symmetry
from bugbattle.war.model.mission_map import MissionMap


def map_or_photo(path: Path) -> Document | Image:
    """Any other file raises UserError."""
    match kind := kind_of(path):
        case "map" | "mission":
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
        self._window.push(Chooser(self._window, self._switch, self.open))

    def choose_photo(self) -> None:
        self._window.push(
            FileBrowser(self._window, msg("Choose a photo"), Path.home(), photos.SUFFIXES, self.open)
        )

    def make_mission(self) -> None:
        """The map's own file stays as it is, and its unsaved changes go on in the mission."""
        self._load(Document(MissionMap.on(self._commands.map), unsaved=True))

    def save_as(self) -> None:
        document = self._commands.document
        path = document.path or document.library.free_path(document.map.name)
        with contextlib.suppress(OSError):  # the browser then says that the folder cannot be read
            path.parent.mkdir(parents=True, exist_ok=True)
        save = partial(self._save_to, None)
        self._window.push(
            FileBrowser(
                self._window,
                msg("Save as"),
                path.parent,
                (".json",),
                save,
                thumbnail=draw_thumbnail,
                save_as=path.stem,
            )
        )

    def show_in_folder(self) -> None:
        if path := self._commands.document.path:
            desktop.show(self._window, path.parent)

    def open(self, path: Path) -> None:
        """Open a map, a mission, a campaign, or a photo to trace."""
        try:
            if kind_of(path) == "campaign":
                self._window.push(CampaignEditor.of_file(self._window, path))
                return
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
        self._save_to(then, document.library.free_path(document.map.name) if as_copy else None)

    def _save_to(self, then: Callback | None, path: Path | None) -> None:
        document = self._commands.document
        try:
            path = document.save(path)
        except UserError as error:
            text = msg("{reason}. The file is as it was, and your work is still here.", reason=error.message)
            copy = (
                [Answer(msg("Save a copy"), partial(self.save, then, as_copy=True))] if document.path else []
            )
            self._window.push(
                MessageDialog(self._window, msg("It was not saved"), text, [*copy, Answer(msg("OK"))])
            )
            return
        self._draft.write(document)
        if path.parent.resolve() != document.library.folder.resolve():
            status = msg("To have the game offer it, save a copy.")
        elif errors_of(document.map):
            status = msg("It can be played once its errors are mended.")
        elif isinstance(document.map, MissionMap):
            status = msg("It is now under Campaign, in My missions.")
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
            self._question = MessageDialog(self._window, msg("Save your work?"), text, answers)
            self._window.push(self._question)

    def for_battle(self, name: str) -> Path | None:
        """Write the map to a temporary file for a battle. On failure, tell the player and return None."""
        if errors := errors_of(self._commands.map):
            self._notify(msg("It cannot be played yet"), errors[0].text)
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
