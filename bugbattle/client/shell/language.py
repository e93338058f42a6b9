"""The language in which the window opens: the player's pick, or else the system's."""

import contextlib

import msgspec
import pygame

from bugbattle.cards.decks.library import switch_language
from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import ENGLISH
from bugbattle.engine.system.files import home
from bugbattle.engine.system.output import warn


class _Picked(msgspec.Struct):
    language: str = ""


def use_players_language() -> None:
    """Before there is a window, since a match from the command line needs its deck first."""
    picked = ""
    with contextlib.suppress(OSError, ValueError, RecursionError):  # the window will report the file
        picked = msgspec.json.decode((home() / "settings.json").read_bytes(), type=_Picked).language
    try:
        switch_language(languages.best([picked]) or system_language())
    except UserError as error:
        warn(error.message)


def system_language() -> str:
    wanted = pygame.system.get_pref_locales()
    return languages.best(f"{each['language']}_{each['country'] or ''}" for each in wanted) or ENGLISH
