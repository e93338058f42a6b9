"""The gallery's scenes of players' own pictures, the file browser and the race editor."""

import functools
import tempfile
from pathlib import Path

import pygame

from bugbattle.cards.decks.library import DECKS
from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.race_editor.screen import RaceEditor
from bugbattle.engine.content import drawings
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.messages import msg
from bugbattle.engine.rng import Rng
from bugbattle.engine.system.files import home, write_atomically
from bugbattle.war.game import WAR
from bugbattle.war.model.races import RACES, Kind, Race
from bugbattle.war.model.state import Turn
from bugbattle.war.race_making import trial
from tools.scenes import swarm, war
from tools.scenes.drawings import DRAWINGS, photograph
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
MOTTO = "Skate, leap and dive."
PLAYERS_TEXT = (
    *DRAWINGS,
    *(f"{name}.jpg" for name in DRAWINGS),
    *(name[1:-1] for name in DRAWINGS),
    *(
        "Pond Life",
        MOTTO,
        "pond.csv",
        "pond.json",
        "pond-life",
        "My Colony",
        "bug 6",
        str(RACES.shipped["colony"].motto),
        "class 3",
        "school",
        ".jpg",
        ".png",
    ),
)


@functools.cache
def drawn(name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return drawings.from_file(photograph(name, Path(folder, "photo.jpg")), drawings.Treatment())


def pond_race() -> Race:
    bugs = (
        Kind("snail", 5, 2, 6, 4, climb=False, picture=drawn("snail")),
        Kind("mayfly", 11, 3, 2, 3, fly=True, picture=drawn("mayfly")),
        Kind("newt", 8, 5, 4, 7, (48, 60), picture=drawn("newt")),
    )
    return Race(1, "Pond Life", bugs, MOTTO, "meadow")


def stock() -> None:
    write_json(RACES.folder / "pond.json", pond_race())
    rows = [f"{name},{2**index},red blue green yellow,4,{drawn(name)}" for index, name in enumerate(DRAWINGS)]
    table = ["species,number,colors,copies,picture", *rows, "ant,8,red black,2,"]
    write_atomically(DECKS.folder / "pond.csv", "\n".join(table).encode())


def pond_battle(rounds: int) -> AnyMatch:
    armies = "snail+mayfly+newt,snail+mayfly+newt" if rounds else "auto"
    match = Match(WAR, WAR.setup(2, 1, {"map": "desk", "races": "pond", "armies": armies}), 1)
    moves = bot_moves(match, [WAR.bots["normal"]] * 2, Rng(0))
    while match.state.battle.round < rounds:
        next(moves)
    return match


@SCENES.add
def pictures_battle(driver: Driver) -> None:
    stock()
    match = pond_battle(2)
    match.state.battle.turn = Turn(0, war.THREE_ACTIONS)
    war.show(driver, match)
    driver.click("On to bugs")
    driver.click(bug_control(match.state.battle.army(0)[-1]))


@SCENES.add
def pictures_army(driver: Driver) -> None:
    stock()
    war.show(driver, pond_battle(0))


@SCENES.add
def pictures_swarm(driver: Driver) -> None:
    stock()
    swarm.swarm_table(driver, 2, deck="pond")


@SCENES.add
def pictures_browser(driver: Driver) -> None:
    folder = home() / "school"
    for name in DRAWINGS:
        photograph(name, folder / f"{name}.jpg")
    (folder / "class 3").mkdir()
    (folder / "snail.png").touch()
    browser = FileBrowser(driver.window, msg("Choose a picture"), folder, (".jpg", ".png"), lambda path: None)
    driver.window.push(browser)
    driver.wait()
    driver.wait_until(lambda: not browser.awaited, step=0.1)


def _my_files(driver: Driver, *controls: str) -> None:
    stock()
    for control in controls:
        driver.click(control)


SCENES.clicks("pictures-my-decks", after=lambda driver: _my_files(driver, "Play Bug Battle", "My decks"))
SCENES.clicks("pictures-deck", "Pictures of pond.csv", after=SCENES["pictures-my-decks"])
SCENES.clicks("pictures-chooser", "Picture of newt", after=SCENES["pictures-deck"])
SCENES.clicks("pictures-my-races", after=lambda driver: _my_files(driver, "Play War of Bugs", "My races"))
SCENES.clicks("race-editor", "Edit pond.json", after=SCENES["pictures-my-races"])
SCENES.clicks("race-editor-copy", "Play War of Bugs", "My races", "Make a copy", "Add a bug", "Attack: next")
SCENES.clicks("race-editor-save-as", "Save as…", after=SCENES["race-editor"])


@SCENES.add
def race_editor_drawing(driver: Driver) -> None:
    SCENES["race-editor"](driver)
    driver.post(pygame.DROPFILE, file=str(photograph("snail", home() / "snail.jpg")))
    driver.wait_until(lambda: driver.can_press("Use this picture"), step=0.1)


@SCENES.add
def race_editor_trial(driver: Driver) -> None:
    """With made-up results, since the battles take half a minute."""
    SCENES["race-editor"](driver)
    driver.click("Let bots try it")
    driver.click("Stop")
    assert isinstance(driver.screen, RaceEditor)
    driver.screen.trial.points = [float(number % 3 > 0) for number in range(trial.BATTLES)]
    driver.window.redraw()
    driver.hover((0, 0))
