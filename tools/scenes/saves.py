"""The gallery's scenes of saved matches: Continue, the list, the replay viewer and the apology."""

import functools
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bugbattle.client import recovery
from bugbattle.client.match.replay_overlay import ReplayOverlay
from bugbattle.client.match.screen import MatchScreen
from bugbattle.engine import saves
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.options import Value
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.session.saving import save_folder
from tools.scenes.driver import Driver
from tools.scenes.war import NAMES

_OPTIONS: dict[str, dict[str, Value]] = {
    "cards": {"hands_to_win": 1},
    "swarm": {"reserve": 10},
    "war": {"round_limit": 6},
}


@functools.cache
def _played_out(game: str, seats: int) -> AnyMatch:
    match, rng = Match(GAMES[game], GAMES[game].setup(seats, 1, _OPTIONS[game]), 1), Rng(0)
    play_out(match, [match.game.bots["normal"]] * seats, rng)
    return match


def saved(
    game: str, seats: int = 2, share: float = 1, hours_ago: float = 0, keeper: str | None = None
) -> Path:
    """Put this share of a match between a person and some bots into the save folder."""
    whole, path = _played_out(game, seats), save_folder.new_path(game)
    match = Match(whole.game, whole.setup, whole.seed)
    players = (
        saves.Player(NAMES[0], peer=keeper),
        *(saves.Player(name, "normal") for name in NAMES[1:seats]),
    )
    recorder = saves.Recorder.create(path, match, players, keeper)
    for entry in whole.log[: round(len(whole.log) * share)]:
        match.play(entry.seat, entry.action)
        recorder.played()
    recorder.close()
    os.utime(path, (time.time() - hours_ago * 3600,) * 2)
    return path


def pressing(driver: Driver, *labels: str) -> None:
    driver.window.home.uncovered()
    for label in labels:
        driver.click(label)
    driver.hover((0, 0))


def archived(driver: Driver, labels: tuple[str, ...]) -> None:
    saved("war", share=0.6)
    saved("cards", 8, share=0.5, hours_ago=1, keeper="a")
    saved("war", hours_ago=24)
    torn = saved("cards", 4, share=0.8)
    torn.write_bytes(torn.read_bytes()[:-2000])
    os.utime(torn, (time.time() - 50 * 3600,) * 2)
    junk = save_folder.folder() / "holiday.save"
    junk.write_text("Dear Granny")
    os.utime(junk, (time.time() - 60 * 3600,) * 2)
    for days in range(3, 7):
        saved("cards", 4, hours_ago=24 * days)
    pressing(driver, *labels)


def replay(driver: Driver, game: str, seats: int, share: float) -> None:
    saved(game, seats)
    pressing(driver, "Matches", "Watch match 1", "Play or pause")
    assert isinstance(driver.screen, MatchScreen)
    overlay = driver.screen.overlay
    assert isinstance(overlay, ReplayOverlay)
    overlay.seek(round(overlay.replay.timeline.last * share))


def apology(driver: Driver) -> None:
    saved("cards", share=0.5)
    pressing(driver, "Continue Bug Battle")
    recovery.recover(driver.window, RuntimeError("staged for the gallery"))


PLAYERS_TEXT: tuple[str, ...] = ()
SCENES: dict[str, Callable[[Driver], object]] = {
    "menu-continue": partial(archived, labels=()),
    "menu-continue-lan": partial(archived, labels=("Continue Bug Battle",)),
    "matches": partial(archived, labels=("Matches",)),
    "matches-delete": partial(archived, labels=("Matches", "Delete finished matches")),
    "matches-none": lambda driver: pressing(driver, "Matches"),
    "replay-cards": partial(replay, game="cards", seats=8, share=0.5),
    "replay-swarm": partial(replay, game="swarm", seats=8, share=0.5),
    "replay-cards-end": partial(replay, game="cards", seats=4, share=1),
    "replay-war": partial(replay, game="war", seats=2, share=0.7),
    "apology": apology,
}
