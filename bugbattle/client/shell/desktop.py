"""Handing a file or a folder to the program that this computer opens it with."""

import os
import subprocess
import sys
from pathlib import Path

import pygame

from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg


def show(window: Window, path: Path) -> None:
    """A toast gives the path too, since a desktop may fail to open it without saying so."""
    try:
        _launch(path)
    except OSError:
        window.toast(
            msg("This computer has no program to open it with. You will find it here:\n{path}", path=path)
        )
    else:
        window.toast(msg("Opening {path}", path=path))


def _launch(path: Path) -> None:
    if pygame.display.get_driver() == "dummy":
        raise OSError  # there is no desktop
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        subprocess.Popen([opener, path.resolve()], stdout=quiet, stderr=quiet, env=_environment())


def _environment() -> dict[str, str]:
    """A stand-alone build puts its own libraries first, and other programs must not load those."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment
