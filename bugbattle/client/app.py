"""Opens the window, and tells it where every screen is.

Most screens are imported on first use, so that the main menu opens quickly.
"""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.recovery import run_guarded
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.routes import GameUi, Routes
from bugbattle.client.shell.window import Window
from bugbattle.engine.saves import Summary
from bugbattle.games import GAMES

if TYPE_CHECKING:
    from bugbattle.session.session import Session

gc.freeze()  # modules never become garbage, and each search through them would take several frames


def run(session: "Session | None" = None, *, phones: bool = False) -> None:
    """Show the main menu, with the screen for a session on top if one is given."""
    window = new_window()
    window.push(MainMenu(window))
    if session and phones:
        from bugbattle.client.match.screen import show_with_phones

        show_with_phones(window, session)
    elif session:
        window.push(window.routes.for_session(session))
    run_guarded(window)


def edit(map_name: str | None) -> None:
    """Show the editor on a file. One of another kind raises UserError before a window opens."""
    from bugbattle.client.war.editor.files import map_or_photo
    from bugbattle.client.war.editor.screen import open_editor
    from bugbattle.file_kinds import kind_of

    path = _file_called(map_name) if map_name else None
    found = path if path is None or kind_of(path) == "campaign" else map_or_photo(path)
    window = new_window()
    window.push(MainMenu(window))
    open_editor(window, found)
    run_guarded(window)


def _file_called(name: str) -> Path:
    from bugbattle.war.campaign.library import MISSIONS
    from bugbattle.war.library import MAPS

    is_mission = name in MISSIONS.playable() and name not in MAPS.playable()
    return (MISSIONS if is_mission else MAPS).file(name)


def new_window(size: tuple[int, int] | None = None) -> Window:
    """A window with no screen yet."""
    return Window(_routes, size)


def _routes(window: Window) -> Routes:
    return Routes(
        game=lambda name: _GAME_UIS[name](window),
        for_session=partial(_for_session, window),
        setup=partial(_setup, window),
        saved_matches=partial(_saved_matches, window),
        continue_match=partial(_continue_match, window),
        lobby=partial(_lobby, window),
        expedition=partial(_expedition, window),
        lan_browser=partial(_lan_browser, window),
        print_and_play=partial(_print_and_play, window),
        missions=partial(_missions, window),
        open_editor=partial(_open_editor, window),
        open_dropped=partial(_open_dropped, window),
        race_editor=partial(_race_editor, window),
        deck_pictures=partial(_deck_pictures, window),
        placement=partial(_placement, window),
        endless=partial(_endless, window),
        adults_corner=partial(_adults_corner, window),
        dropped_records=partial(_dropped_records, window),
    )


def _cards_ui(window: Window) -> GameUi:
    from bugbattle.client.cards.table.screen import CardTable
    from bugbattle.client.match.replay_overlay import ReplayOverlay
    from bugbattle.client.swarm.lessons import CardCourse

    return GameUi(
        match=partial(CardTable, window),
        replay=lambda replay: CardTable(window, replay, ReplayOverlay(replay)),
        lessons=partial(CardCourse, window),
    )


def _swarm_ui(window: Window) -> GameUi:
    from bugbattle.client.match.replay_overlay import ReplayOverlay
    from bugbattle.client.swarm.lessons import CardCourse
    from bugbattle.client.swarm.screen import SwarmTable

    return GameUi(
        match=partial(SwarmTable, window),
        replay=lambda replay: SwarmTable(window, replay, ReplayOverlay(replay)),
        lessons=partial(CardCourse, window),
    )


def _war_ui(window: Window) -> GameUi:
    from bugbattle.client.war.battlefield.screen import Battlefield
    from bugbattle.client.war.campaign.overlay import battle_screen
    from bugbattle.client.war.lessons import WarCourse
    from bugbattle.client.war.map_preview import draw_map_preview
    from bugbattle.client.war.replay import BattleReplay

    return GameUi(
        match=partial(battle_screen, window),
        replay=lambda replay: Battlefield(window, replay, BattleReplay(replay)),
        lessons=partial(WarCourse, window),
        setup_picture=draw_map_preview,
    )


_GAME_UIS = {"cards": _cards_ui, "swarm": _swarm_ui, "war": _war_ui}


def _for_session(window: Window, session: "Session") -> Layer:
    from bugbattle.session.replay import Replay

    game = window.routes.game(session.game.name)  # a slow import, so not while a LAN table waits for the lock
    if isinstance(session, Replay):
        return game.replay(session)
    with session.lock:  # so that the match does not end between choosing its screen and building it
        return game.match(session) if session.started else window.routes.lobby(session)


def _setup(window: Window, game: str) -> Layer:
    from bugbattle.client.menus.setup import SetupScreen

    return SetupScreen(window, GAMES[game])


def _saved_matches(window: Window) -> Layer:
    from bugbattle.client.menus.matches import MatchList

    return MatchList(window)


def _continue_match(window: Window, save: Summary) -> None:
    from bugbattle.client.menus.matches import continue_match

    continue_match(window, save)


def _lobby(window: Window, session: "Session") -> Layer:
    from bugbattle.client.lobby.lobby import Lobby

    return Lobby(window, session)


def _expedition(window: Window) -> Layer:
    from bugbattle.client.expedition.map import ExpeditionMap

    return ExpeditionMap(window)


def _lan_browser(window: Window) -> Layer:
    from bugbattle.client.lobby.browser import TableBrowser

    return TableBrowser(window)


def _print_and_play(window: Window) -> Layer:
    from bugbattle.client.printing.dialog import PrintDialog

    return PrintDialog(window)


def _missions(window: Window, shown: str) -> Layer:
    from bugbattle.client.war.campaign.page import MissionsPage

    return MissionsPage(window, shown)


def _race_editor(window: Window, path: Path | None) -> Layer:
    from bugbattle.client.war.race_editor.screen import RaceEditor

    return RaceEditor(window, path)


def _deck_pictures(window: Window, path: Path) -> Layer:
    from bugbattle.client.cards.deck_pictures import DeckPictures

    return DeckPictures(window, path)


def _placement(window: Window, name: str) -> Layer:
    from bugbattle.client.cards.coaching.placement import PlacementDialog

    return PlacementDialog(window, name)


def _endless(window: Window) -> Layer:
    from bugbattle.client.endless.screen import EndlessTable

    return EndlessTable(window)


def _dropped_records(window: Window, path: Path) -> Layer:
    from bugbattle.client.adults.gathering import DroppedRecords

    return DroppedRecords(window, path)


def _adults_corner(window: Window) -> Layer:
    from bugbattle.client.adults.corner import AdultsCorner

    return AdultsCorner(window)


def _open_editor(window: Window, dropped: Path | None) -> None:
    from bugbattle.client.war.editor.screen import open_editor

    open_editor(window, dropped)


def _open_dropped(window: Window, path: Path) -> None:
    from bugbattle.client.dropped import open_dropped

    open_dropped(window, path)
