"""Bot battles that show whether a map favors a seat."""

from pathlib import Path

from bugbattle.engine.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.engine.selfplay import play_out
from bugbattle.war import library
from bugbattle.war.game import WAR


def trial(path: Path, seats: int, number: int) -> int | None:
    """The winner of one battle of a series. All seats play the same race, so only their starts differ."""
    races = list(library.races())
    setup = WAR.setup(seats, number, {"map": str(path), "races": races[number % len(races)]})
    return play_out(Match(WAR, setup, number), [WAR.bots["normal"]] * seats, Rng.of(number, "trial")).winner
