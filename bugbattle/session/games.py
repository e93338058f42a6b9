"""The games in the box, by name."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import Game
from bugbattle.war.game import WAR
from bugbattle.war.model import Setup as WarSetup

GAMES: dict[str, Game] = {game.name: game for game in (CARDS, WAR)}


def race_names(setup: Any) -> list[str]:
    """The races that a seat can name in the lobby. A card game has none."""
    return [race.name for race in setup.races] if isinstance(setup, WarSetup) else []


def with_races(setup: Any, picks: Sequence[int | None]) -> Any:
    """The setup, suggesting to each seat the race that was named for it."""
    if not isinstance(setup, WarSetup):
        return setup
    pairs = zip(picks, setup.suggested, strict=True)
    known = range(len(setup.races))
    return replace(setup, suggested=tuple(pick if pick in known else usual for pick, usual in pairs))
