"""The language in which the window opens: the player's pick, or else the system's."""

import contextlib

import pygame

from bugbattle.client.shell.settings import SETTINGS_FILE, Settings
from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import ENGLISH
from bugbattle.engine.system.files import home
from bugbattle.engine.system.output import warn
from bugbattle.language import switch_language
from bugbattle.profiles.store import DAMAGED, NewerFormat, read_stored


def use_players_language() -> None:
    """Before there is a window, since a match from the command line needs its deck first."""
    settings = None
    with contextlib.suppress(OSError, NewerFormat, *DAMAGED):  # the window will report the file
        settings = read_stored(home() / SETTINGS_FILE, Settings)
    try:
        switch_language(languages.best([settings.language] if settings else []) or system_language())
    except UserError as error:
        warn(error.message)


def system_language() -> str:
    wanted = pygame.system.get_pref_locales()
    return languages.best(f"{each['language']}_{each['country'] or ''}" for each in wanted) or ENGLISH
