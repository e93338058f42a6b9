"""The games in the box, by name."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import Game
from bugbattle.war.game import WAR
from bugbattle.war.model.state import Setup as WarSetup

GAMES: dict[str, Game] = {game.name: game for game in (CARDS, WAR)}


def race_names(setup: Any) -> list[str]:
    """The races that a seat can name in the lobby. A card game has none."""
    return [race.name for race in setup.races] if isinstance(setup, WarSetup) else []


def races_by_seat(setup: WarSetup, picks: Sequence[int | None]) -> tuple[int, ...]:
    """The race that was named for each seat, or else the one that the setup suggests."""
    pairs = zip(picks, setup.suggested, strict=True)
    known = len(setup.races)
    return tuple(usual if pick is None or pick >= known else pick for pick, usual in pairs)


def with_races(setup: Any, picks: Sequence[int | None]) -> Any:
    return replace(setup, suggested=races_by_seat(setup, picks)) if isinstance(setup, WarSetup) else setup
