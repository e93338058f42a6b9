"""Bot battles that show whether a map favors a seat, and how hard a mission is."""

from pathlib import Path

from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.campaign.progress import Medals, medals_won
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.mission_map import read_mission


def trial(path: Path, seats: int, number: int) -> int | None:
    """The winner of one battle of a series. All seats play the same race, so only their starts differ."""
    races = list(library.races())
    setup = WAR.setup(seats, number, {"map": str(path), "races": races[number % len(races)]})
    return play_out(Match(WAR, setup, number), [WAR.bots["normal"]] * seats, Rng.of(number, "trial")).winner


def mission_trial(path: Path, level: str, seed: int) -> Medals | None:
    """What bots of this level win in the players' seats. None if they lose."""
    mission = read_mission(path)
    match = Match(WAR, setup_of(mission), seed)
    play_out(match, [WAR.bots[role.bot or level] for role in mission.sides], Rng.of(seed, "trial"))
    return medals_won(match.setup, match.state.battle)
