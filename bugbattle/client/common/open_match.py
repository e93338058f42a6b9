"""Opens a saved match's screen, or says why it cannot."""

from collections.abc import Callable
from pathlib import Path

from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg
from bugbattle.session.replay import Replay


def watch_replay(window: Window, path: Path) -> None:
    open_match(window, lambda: window.routes.for_session(Replay(path)))


def open_match(window: Window, screen: Callable[[], Layer]) -> None:
    try:
        window.push(screen())
    except UserError as error:
        window.push(MessageDialog(window, msg("That match cannot be opened"), error.message))
