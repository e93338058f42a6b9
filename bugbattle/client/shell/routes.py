"""How a screen opens one that it may not import, because that one lies in a higher layer.

`client/app.py` fills this in and gives it to the window.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.layer import Layer
from bugbattle.engine.saves import Summary
from bugbattle.session.table.seats import MatchPlan

if TYPE_CHECKING:  # the main menu opens without them
    from bugbattle.session.replay import Replay
    from bugbattle.session.session import Session


class GameUi(NamedTuple):
    """One game's own screens."""

    match: Callable[["Session"], Layer]
    replay: Callable[["Replay"], Layer]
    lessons: Callable[[], Layer]
    setup_picture: Callable[[Ui, Box, MatchPlan], None] | None = None  # drawn above the options


class Routes(NamedTuple):
    game: Callable[[str], GameUi]  # by the game's name
    for_session: Callable[["Session"], Layer]  # what fits it now: its replay, its match or its lobby
    setup: Callable[[str], Layer]  # by the game's name
    saved_matches: Callable[[], Layer]
    continue_match: Callable[[Summary], None]
    lobby: Callable[["Session"], Layer]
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
