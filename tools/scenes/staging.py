"""Sessions at any position, also one that no play leads to, for scenes, benchmarks and tests."""

from collections.abc import Sequence
from typing import Any

from bugbattle.engine.game import AnyGame
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session


def staged(
    game: AnyGame, setup: Any, state: Any, people: Sequence[str], bots: Sequence[Player] = ()
) -> Session:
    """The people get the first seats. The match cannot be saved, since its setup does not lead to `state`."""
    match = Match(game, setup, 0)
    match.state, match.opening = state, []
    match.origin = match.bookmark()
    return Session.of_match(match, [*map(Player, people), *bots])
