"""The program with a window."""

from bugbattle.client import screens
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.recovery import run_guarded
from bugbattle.client.shell.window import Window
from bugbattle.session.session import Session


def run(session: Session | None = None) -> None:
    """Show the main menu, with the screen for a session on top if one is given."""
    window = Window()
    window.push(MainMenu(window))
    if session:
        window.push(screens.for_session(window, session))
    run_guarded(window)


def edit(map_name: str | None) -> None:
    """Show the map editor. A map that cannot be read raises UserError before any window opens."""
    from bugbattle.client.war.editor.document import Document
    from bugbattle.client.war.editor.screen import open_editor

    document = Document.open(map_name) if map_name else None
    window = Window()
    window.push(MainMenu(window))
    open_editor(window, document)
    run_guarded(window)
