"""After an unexpected error: save what is open, apologize, and go back to the main menu."""

import contextlib
import threading

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine import error_log
from bugbattle.engine.messages import joined, msg, sentence

TITLE = msg("Sorry, something went wrong")


class _Apology(MessageDialog):
    narrowest = 900  # for a path on one line

    def back(self) -> None:
        self.close()


def run_guarded(window: Window) -> None:
    """Run the window until it is closed. Only an error in the apology itself is raised."""

    def on_thread(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value:
            window.toast(joined(" ", [sentence(TITLE), error_log.report(failure.exc_value)]))

    usual, threading.excepthook = threading.excepthook, on_thread
    try:
        while window.screens:
            try:
                window.run()
            except Exception as error:
                if isinstance(window.top, _Apology):
                    raise
                recover(window, error)
    finally:
        threading.excepthook = usual
        window.destroy()


def recover(window: Window, error: Exception) -> None:
    log = error_log.report(error)
    saved = any(screen.saves_a_match for screen in window.screens)
    while window.screens:  # closing is what finishes a save and keeps the editor's draft
        with contextlib.suppress(Exception):
            window.quit()
    sentences = [msg("It is the game’s fault, not yours.")]
    if saved:
        sentences.append(msg("Your match is saved up to its last move."))
    text, answers = (
        joined("\n", [joined(" ", sentences), log]),
        [Answer(msg("Main menu")), Answer(msg("Quit"), window.quit)],
    )
    window.push(MainMenu(window))
    window.push(_Apology(window, TITLE, text, answers))
