"""The race editor's screen, and saving from it. Unsaved work is never dropped without asking."""

from functools import partial
from pathlib import Path

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.common.files.picture_chooser import PictureChooser, offer_drawing
from bugbattle.client.common.history import draw_undo_and_redo
from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import NOTICE, QUIET, TEAMS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import desktop
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import sites
from bugbattle.client.war.board.wording import bug_title
from bugbattle.client.war.race_editor import bug_panels
from bugbattle.client.war.race_editor.document import RaceDocument
from bugbattle.client.war.race_editor.trial_panel import TrialPanel
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, content, joined, msg
from bugbattle.war import library
from bugbattle.war.model.races import DEFAULT_ART, MAX_MOTTO, MAX_NAME, RACES


class RaceEditor(Page):
    home_label = msg("Race editor")  # a replay that is dropped on it must lead back here
    guided = False

    def __init__(self, window: Window, path: Path | None) -> None:
        """Raises UserError if the race cannot be read."""
        super().__init__(window)
        self.document, self.trial = RaceDocument(path), TrialPanel()
        self._question: MessageDialog | None = None

    def update(self, seconds: float) -> None:
        if self.trial.update(seconds):
            self.redraw()

    def closed(self) -> None:
        self.trial.stop()

    def back(self) -> None:
        self._unless_unsaved(self.close)

    def delays_quit(self, quitting: Callback) -> bool:
        if unsaved := self.document.unsaved:
            self._unless_unsaved(quitting)
        return unsaved

    def uses_dropped(self, path: Path) -> bool:
        return offer_drawing(self.window, path, self._set_picture)

    def draw(self, ui: Ui) -> None:
        top, rest = self.frame(ui, msg("Race editor")).cut_top(76, gap=12)
        bottom, rest = rest.cut_bottom(76, gap=12)
        bugs, rest = rest.cut_left(340, gap=12)
        trial, form = rest.cut_right(290, gap=12)
        draft = self.document.draft
        self._draw_race(ui, top)
        bug_panels.draw_list(ui, bugs, self.document)
        bug_panels.draw_form(ui, form, self.document, self._choose_picture)
        self.trial.draw(ui, trial, draft.finished(), draft.fault())
        self._draw_commands(ui, bottom, draft.fault())

    def _draw_race(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        race, change = self.document.draft.race, self.document.change_race
        name, rest = box.inset(14).moved(0, -2).cut_left(240, gap=10)
        art, motto = rest.cut_right(300, gap=10)
        ui.field(msg("Race’s name"), name, race.name, partial(change, "name"), limit=MAX_NAME)
        ui.field(msg("Motto"), motto, race.motto, partial(change, "motto"), limit=MAX_MOTTO)
        artefact, choice = art.cut_left(64, gap=6)
        ui.stamp(sites.building(0, ui.px(64), TEAMS[0], race.art), artefact.center)
        arts = {each.art: msg("Like {race}", race=content(each.name)) for each in library.races().values()}
        tip = msg("Whose artefact and bases it has.")
        ui.choice("", choice, race.art or DEFAULT_ART, arts, partial(change, "art"), id="Art", tip=tip)

    def _draw_commands(self, ui: Ui, box: Box, fault: Text | None) -> None:
        ui.panel(box)
        document, rest = self.document, box.inset(14, 12).moved(0, -1)
        (undo, redo), history = rest.place(2 * rest.h + 10, rest.h, 0).columns(2, 10), document.history
        draw_undo_and_redo(ui, history, (undo, redo), history.undo, history.redo)
        rest = rest.cut_left(2 * rest.h + 20)[1]
        save, rest = rest.cut_right(160, gap=10)
        save_as, rest = rest.cut_right(160, gap=10)
        show, status = rest.cut_right(220, gap=10)
        ui.text(fault or self._status(), status, 18, NOTICE if fault else QUIET)
        folder = document.path.parent if document.path else RACES.folder
        ui.button(
            msg("Show in folder"),
            show,
            partial(desktop.show, self.window, folder),
            icon="folder",
            refusal=None if document.path else msg("Save the race first."),
            size=19,
        )
        ui.button(msg("Save as…"), save_as, self._save_as, refusal=fault, hotkey=Input.SAVE_COPY, size=19)
        ui.button(
            msg("Save"),
            save,
            self._save,
            primary=True,
            default=False,
            icon="save",
            refusal=fault,
            hotkey=Input.SAVE,
        )

    def _status(self) -> Text:
        path = self.document.path
        if not path:
            return msg("Not saved yet")
        return msg("{file}, with unsaved changes", file=path.name) if self.document.unsaved else path.name

    def _choose_picture(self) -> None:
        self.window.push(PictureChooser(self.window, bug_title(self.document.bug), self._set_picture))

    def _set_picture(self, picture: str) -> None:
        self.document.change_bug("picture", picture, merge=False)

    def _save(self, then: Callback | None = None) -> None:
        if fault := self.document.draft.fault():
            self._not_saved(fault)
        else:
            self._write(then, self.document.path or self._new_path())

    def _new_path(self) -> Path:
        return RACES.free_path(self.document.draft.race.name)

    def _save_as(self) -> None:
        name, write = self._new_path().stem, partial(self._write, None)
        title, suffixes = msg("Save the race"), (RACES.suffix,)
        self.window.push(FileBrowser(self.window, title, RACES.folder, suffixes, write, save_as=name))

    def _write(self, then: Callback | None, path: Path) -> None:
        try:
            self.document.save(path)
        except UserError as error:
            self._not_saved(error.message)
            return
        if path.parent.resolve() == RACES.folder.resolve():
            status = msg("Choose it under Extra race when you set up a battle.")
        else:
            status = msg("To play it, drop the file on this window.")
        self.window.toast(joined(" ", [msg("Saved as {file}.", file=path.name), status]))
        if then:
            then()

    def _not_saved(self, reason: Text) -> None:
        self.window.push(MessageDialog(self.window, msg("The race was not saved"), reason))

    def _unless_unsaved(self, then: Callback) -> None:
        if not self.document.unsaved:
            then()
        elif self._question not in self.window.screens:
            save = Answer(msg("Save"), partial(self._save, then))
            answers = [save, Answer(msg("Don’t save"), then), Answer(msg("Cancel"))]
            text = msg("“{name}” has changes that are not saved.", name=self.document.draft.race.name)
            self._question = MessageDialog(self.window, msg("Save your race?"), text, answers)
            self.window.push(self._question)
