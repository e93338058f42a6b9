"""What the window does with a file that is dropped on it, on any screen."""

from pathlib import Path
from typing import Any

from bugbattle.cards.deck import DECKS
from bugbattle.client.common.open_match import watch_replay
from bugbattle.client.match.screen import SessionScreen
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, capitalized, joined, msg
from bugbattle.file_kinds import kind_of
from bugbattle.war.model.races import RACES

_AFTER_THE_MATCH = {
    "save": msg("That is a saved match. To watch it, leave this match and drop it again."),
    "map": msg("That is a map. To edit it, leave this match and drop it again."),
    "photo": msg("That is a photo. To trace a map over it, leave this match and drop it again."),
}


def open_dropped(window: Window, path: Path) -> None:
    """A deck or a race joins the player's own, a save is replayed, and a map or a photo is edited."""
    try:
        match kind := kind_of(path):
            case "deck":
                where = msg("Choose it under Deck when you set up a match.")
                _add(window, DECKS, path, msg("It is in My decks"), where)
            case "race":
                where = msg("Choose it under Extra race when you set up a battle.")
                _add(window, RACES, path, msg("It is in My races"), where)
            case _ if any(isinstance(screen, SessionScreen) for screen in window.screens):
                window.toast(_AFTER_THE_MATCH[kind])
            case "save":
                watch_replay(window, path)
            case "map" | "photo":
                window.routes.open_editor(path)
    except UserError as error:
        window.push(MessageDialog(window, msg("That cannot be opened"), error.message))


def _add(window: Window, library: ContentLibrary[Any], path: Path, title: Text, where: Text) -> None:
    copy = library.add(path)
    notes = map(capitalized, library.notes().get(copy, ()))
    text = joined("\n", [msg("A copy is in your folder as {file}.", file=copy.name), where, *notes])
    window.push(MessageDialog(window, title, text))
