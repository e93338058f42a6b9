"""The program with a window."""

from bugbattle.client import screens
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.window import Window
from bugbattle.session.session import Session


def run(session: Session | None = None) -> None:
    """Show the main menu, with the screen for a session on top if one is given."""
    window = Window()
    window.push(MainMenu(window))
    if session:
        window.push(screens.for_session(window, session))
    window.run()
