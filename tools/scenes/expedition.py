"""The gallery's scenes of the Expedition."""

from unittest import mock

from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.common.people.players import play_as
from bugbattle.client.expedition.result import Finale
from bugbattle.client.expedition.visit import Visit
from bugbattle.client.shell.screen import Screen
from bugbattle.expedition.regions import stops
from bugbattle.profiles.players import Profile
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ("Maya", "Queen Luna")  # a seat's name is worded once, when its match begins


def explorer(driver: Driver, passed: int, level: str = "counting") -> Profile:
    """Maya opens the map, with this many stops behind her."""
    maya = driver.window.profiles.value.add("Maya", child=True, avatar="ant")
    maya.level, maya.level_fixed = level, True
    for index, stop in enumerate(stops()[:passed]):
        maya.expedition.stars[stop.id] = set(range(3 - index * 2 % 5 // 2))
    maya.earned.update(maya.expedition.gifts())
    play_as(driver.window, "Maya")
    driver.window.redraw()
    driver.click("Play the Expedition")
    return maya


def at_table(driver: Driver, passed: int, level: str = "counting") -> CardTable:
    explorer(driver, passed, level)
    driver.click(stops()[passed].id)
    with mock.patch("secrets.token_hex", return_value="00"):  # the same deal in every run
        driver.click("Play")
    table = driver.screen
    assert isinstance(table, CardTable)
    driver.wait_until(lambda: table.ready and table.my_turn, step=0.5)
    return table


@SCENES.add
def expedition_map(driver: Driver) -> None:
    explorer(driver, 18)


SCENES.clicks("expedition-briefing", "pond-8", after=expedition_map)
SCENES.clicks("expedition-album", "Album", after=expedition_map)
SCENES.clicks("expedition-tables", "Album", "Tables", after=expedition_map)


@SCENES.add
def expedition_rescue(driver: Driver) -> None:
    at_table(driver, 13)


@SCENES.add
def expedition_puzzle_rules(driver: Driver) -> None:
    expedition_puzzle(driver)
    driver.click("Rules")


@SCENES.add
def expedition_puzzle(driver: Driver) -> None:
    at_table(driver, 24, "table-7")


@SCENES.add
def expedition_rival(driver: Driver) -> None:
    at_table(driver, 65, "doubles")


@SCENES.add
def expedition_result(driver: Driver, passed: int = 21) -> None:
    explorer(driver, passed)
    driver.window.push(screen := Screen(driver.window))
    visit = Visit(driver.window, "Maya", stops()[passed])
    visit.record({0, 2})
    visit.show_result(screen)
    driver.wait(1.5, step=0.25)


@SCENES.add
def expedition_gift(driver: Driver) -> None:
    expedition_result(driver)
    driver.click("Go on")
    driver.wait(1, step=0.25)


@SCENES.add
def expedition_finale(driver: Driver) -> None:
    expedition_result(driver, len(stops()) - 1)
    while not isinstance(driver.screen, Finale):
        driver.click("Go on")
    driver.wait(1, step=0.25)
