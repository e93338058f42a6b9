"""How a screen opens one that it may not import, because that one lies in a higher layer.

`client/app.py` fills this in and gives it to the window.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.layer import Layer
from bugbattle.session.replay import Replay
from bugbattle.session.session import Session
from bugbattle.session.table.seats import MatchPlan


class GameUi(NamedTuple):
    """One game's own screens."""

    match: Callable[[Session], Layer]
    replay: Callable[[Replay], Layer]
    lessons: Callable[[], Layer]
    setup_picture: Callable[[Ui, Box, MatchPlan], None] | None = None  # drawn above the options


class Routes(NamedTuple):
    game: Callable[[str], GameUi]  # by the game's name
    lobby: Callable[[Session], Layer]
    expedition: Callable[[], Layer]
    lan_browser: Callable[[], Layer]
    print_and_play: Callable[[], Layer]
    missions: Callable[[str], Layer]  # opened at the campaign or the mission with this id, if there is one
    open_editor: Callable[[Path | None], None]  # on a dropped file, if there is one
    open_dropped: Callable[[Path], None]
    race_editor: Callable[[Path | None], Layer]  # on a race's file, or on a new race
    deck_pictures: Callable[[Path], Layer]
    placement: Callable[[str], Layer]  # finds the level of the person with this name
    endless: Callable[[], Layer]  # the endless chain, at the run that the player left
    adults_corner: Callable[[], Layer]
    dropped_records: Callable[[Path], Layer]  # the adults' gate, and then gathering

    def for_session(self, session: Session) -> Layer:
        """The screen that fits a session now: its replay, its match or its lobby."""
        if isinstance(session, Replay):
            return self.game(session.game.name).replay(session)
        self.game(session.game.name)  # the first import is slow, and a LAN table waits while we hold the lock
        with session.lock:  # so that the match does not end between choosing its screen and building it
            return self.game(session.game.name).match(session) if session.started else self.lobby(session)
