"""What the window does with a file that is dropped on it, on any screen."""

from functools import partial
from pathlib import Path
from typing import Any

from bugbattle.cards.decks.library import DECKS
from bugbattle.client.common.open_match import watch_replay
from bugbattle.client.match.screen import SessionScreen
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.campaign.page import MissionsPage
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import Editor
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, capitalized, joined, msg
from bugbattle.file_kinds import kind_of
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS
from bugbattle.war.library import MAPS
from bugbattle.war.model.races import RACES

_AFTER_THE_MATCH = {
    "save": msg("That is a saved match. To watch it, leave this match and drop it again."),
    "photo": msg("That is a photo. To trace a map over it, leave this match and drop it again."),
    "records": msg("Those are children’s records. To gather them, leave this match and drop them again."),
}
_WAR_FILES: dict[str, tuple[ContentLibrary[Any], Text, Text]] = {  # each with a title, and where to find it
    "map": (MAPS, msg("It is in My maps"), msg("Choose it under Map when you set up a battle.")),
    "mission": (MISSIONS, msg("It is in My missions"), msg("You find those under Campaign.")),
    "campaign": (CAMPAIGNS, msg("The campaign is installed"), msg("You find it under Campaign.")),
}


def open_dropped(window: Window, path: Path) -> None:
    """A save is replayed, a photo traced, records gathered, and any other file installed or edited."""
    in_match = any(isinstance(screen, SessionScreen) for screen in window.screens)
    try:
        match kind := kind_of(path):
            case "deck":
                where = msg("Choose it under Deck when you set up a match.")
                _add(window, DECKS, path, msg("It is in My decks"), where)
            case "race":
                where = msg("Choose it under Extra race when you set up a battle.")
                _add(window, RACES, path, msg("It is in My races"), where)
            case "map" | "mission" if isinstance(window.home, Editor) and not in_match:
                window.routes.open_editor(path)
            case "map" | "mission" | "campaign":
                _install(window, kind, path, in_match=in_match)
            case _ if in_match:
                window.toast(_AFTER_THE_MATCH[kind])
            case "save":
                watch_replay(window, path)
            case "records":
                window.push(window.routes.dropped_records(path))
            case "photo":
                window.routes.open_editor(path)
    except UserError as error:
        window.push(MessageDialog(window, msg("That cannot be opened"), error.message))


def _install(window: Window, kind: str, path: Path, *, in_match: bool) -> None:
    library, title, where = _WAR_FILES[kind]
    try:
        copy = library.add(path)
    except UserError as error:
        if in_match or kind == "campaign":
            raise
        Document.open(str(path.absolute()))  # raises if the editor cannot mend it either
        answers = [Answer(msg("Mend it"), partial(window.routes.open_editor, path)), Answer(msg("OK"))]
        window.push(MessageDialog(window, msg("It cannot be played yet"), error.message, answers))
        return

    def play() -> None:
        if isinstance(window.home, MissionsPage):
            window.home.close()
        window.push(window.routes.missions(library.name_of(copy)))

    onward = (
        Answer(msg("Edit it"), partial(window.routes.open_editor, copy))
        if kind == "map"
        else Answer(msg("Show it"), play)
    )
    text = joined("\n", [msg("A copy is in your folder as {file}.", file=copy.name), where])
    window.push(MessageDialog(window, title, text, [*[onward] * (not in_match), Answer(msg("OK"))]))


def _add(window: Window, library: ContentLibrary[Any], path: Path, title: Text, where: Text) -> None:
    copy = library.add(path)
    notes = map(capitalized, library.notes().get(copy, ()))
    text = joined("\n", [msg("A copy is in your folder as {file}.", file=copy.name), where, *notes])
    window.push(MessageDialog(window, title, text))
