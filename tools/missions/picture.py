"""A mission's first screen, as a picture."""

from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.mission_map import MissionMap
from tools.gallery import sealed_window
from tools.scenes.war import show


def draw_start(mission: MissionMap, path: Path) -> None:
    """The armies have mustered, and there is no briefing to cover the field."""
    match = Match(WAR, replace(setup_of(mission), story=UNSET), 0)
    moves = bot_moves(match, [WAR.bots["hard"]] * len(mission.sides), Rng(0))
    while not match.state.battle.round:
        next(moves)
    with sealed_window("1600x900") as driver:
        show(driver, match, people=len(mission.sides))
        driver.wait(4, step=0.5)
        driver.screenshot(path)
