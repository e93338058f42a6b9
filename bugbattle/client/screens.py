"""Where the shared menus find each game's own screens, and those of LAN play.

Imports are made on first use: that keeps the launch quick, and those screens import this module.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.session.replay import Replay
from bugbattle.session.session import Session
from bugbattle.session.table.seats import MatchPlan


class GameScreens(NamedTuple):
    match: Callable[[Window, Session], Screen]
    setup_picture: Callable[[Ui, Box, MatchPlan], None] | None = None  # drawn above the options, every frame
    learning: Callable[[Window, str], Screen] | None = None  # the options of the person with this name


def of_game(name: str) -> GameScreens:
    if name == "cards":
        from bugbattle.client.cards.learning import LearningDialog
        from bugbattle.client.cards.table.screen import CardTable

        return GameScreens(CardTable, learning=LearningDialog)
    from bugbattle.client.war.battlefield.screen import Battlefield
    from bugbattle.client.war.map_preview import draw_map_preview

    return GameScreens(Battlefield, setup_picture=draw_map_preview)


def war_school(window: Window) -> Screen:
    from bugbattle.client.war.lessons import School

    return School(window)


def open_editor(window: Window, dropped: Path | None = None) -> None:
    from bugbattle.client.war.editor import screen

    screen.open_editor(window, dropped)


def print_and_play(window: Window) -> Screen:
    from bugbattle.client.printing.dialog import PrintDialog

    return PrintDialog(window)


def lan_browser(window: Window) -> Screen:
    from bugbattle.client.lobby.browser import TableBrowser

    return TableBrowser(window)


def lobby(window: Window, session: Session) -> Screen:
    from bugbattle.client.lobby.lobby import Lobby

    return Lobby(window, session)


def viewer(window: Window, replay: Replay) -> Screen:
    if replay.game.name == "cards":
        from bugbattle.client.cards.replay import CardReplay

        return CardReplay(window, replay)
    from bugbattle.client.war.replay import BattleReplay

    return BattleReplay(window, replay)


def for_session(window: Window, session: Session) -> Screen:
    if isinstance(session, Replay):
        return viewer(window, session)
    of_game(session.game.name)  # the first import is slow, and a LAN table waits while we hold the lock
    with session.lock:
        if not session.backlog:
            session.show_again()
        screen = of_game(session.game.name).match if session.started else lobby
        return screen(window, session)
