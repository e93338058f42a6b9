"""The gallery's scenes of War of Bugs for a group: teams, handicaps, pings and the secret muster."""

import pygame

from bugbattle.client.war.battlefield.effects import Armies
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.options import Value
from bugbattle.session.table.orders import Ping
from bugbattle.war.analysis.default_army import ready_made
from bugbattle.war.game import WAR
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.model.state import Bug, EndTurn, Recruit, Resign, Turn
from bugbattle.war.rules.rules import WarRules
from tools.scenes.driver import Driver
from tools.scenes.lan import lan_table
from tools.scenes.registry import Scenes
from tools.scenes.war import THREE_ACTIONS, show

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = ()


def mustering(seats: int, **options: Value) -> AnyMatch:
    map_ = "playroom" if seats <= 4 else "kitchen-table"
    return Match(WAR, WAR.setup(seats, 1, {"map": map_, "races": "colony,wing,meadow,shell", **options}), 1)


def begun(seats: int = 4, teams: str = "1,2,1,2", **options: Value) -> AnyMatch:
    """The ready-made armies are out, and it is the first seat's turn."""
    match = mustering(seats, teams=teams, **options)
    for seat, race in enumerate(match.setup.suggested):
        match.play(seat, ready_made(WarRules(match.setup), match.state.battle, seat, race))
    match.state.battle.turn = Turn(0, THREE_ACTIONS)
    return match


def _add(match: AnyMatch, name: str, owner: int, x: int, y: int) -> Bug:
    index, kind = next(each for each in enumerate(match.setup.kinds) if each[1].name == name)
    level = terrain_for(match.setup.map, kind.size).footing(x, y).level
    bug: Bug = match.state.battle.add(index, owner, kind.size, Recruit(index, x, y, level))
    return bug


def _setup_of_eight(driver: Driver) -> None:
    driver.click("Play War of Bugs")
    for _ in range(6):
        driver.click("Add a player")


SCENES.clicks("group-teams-dialog", "Teams", "People against bots", after=_setup_of_eight)
SCENES.clicks("group-setup", "Cake", "Teams", "Two teams", "Done", after=_setup_of_eight)
SCENES.clicks("group-handicap", "Extra coins", "Seat 1: next", after=_setup_of_eight)


@SCENES.add
def group_cake_refused(driver: Driver) -> None:
    driver.click("Play War of Bugs")
    driver.click("Cake")


@SCENES.add
def group_lobby(driver: Driver) -> None:
    session = lan_table(driver, "war")
    changes: dict[str, Value] = {"cake": True, "teams": "1,1,1,2,2,2,2,1", "extra_dice": "0,1,0,0,0,0,0,0"}
    session.apply(session.arranger.reconfigure(session.table, WAR, None, changes))
    driver.window.redraw()


@SCENES.add
def group_handover(driver: Driver) -> None:
    show(driver, mustering(4, teams="1,2,1,2"), people=3)


@SCENES.add
def group_given_army(driver: Driver) -> None:
    show(driver, mustering(2, armies="ant+ant+bee,auto"))


def _show_armies(driver: Driver, match: AnyMatch) -> None:
    screen = show(driver, match)
    driver.wait_until(lambda: screen.latest.waiting_for == (0,) and driver.can_press("Ready"))
    driver.click("Ready")
    driver.wait_until(lambda: isinstance(screen.scene.effect, Armies) and screen.progress > 0.3, step=0.1)


@SCENES.add
def group_armies(driver: Driver) -> None:
    _show_armies(driver, mustering(2))


@SCENES.add
def group_armies_of_eight(driver: Driver) -> None:
    _show_armies(driver, mustering(8, teams="1,2,1,2,1,2,1,2", budget=40))


@SCENES.add
def group_teams(driver: Driver) -> None:
    show(driver, begun(extra_coins="0,0,4,0", extra_dice="0,0,1,0"))
    driver.hover("Player 3")


@SCENES.add
def group_teams_of_eight(driver: Driver) -> None:
    screen = show(driver, begun(8, "1,2,3,0,1,2,3,1"))
    driver.hover(f"{bug_control(screen.scene.battle.army(4)[-1])} badge")


@SCENES.add
def group_pings(driver: Driver) -> None:
    screen = show(driver, begun(teams="1,2,1,1"), people=4)
    battle, camera_input = screen.scene.battle, screen.camera_input
    home, far = (battle.sites[battle.artefact(seat)] for seat in (0, 2))
    camera_input.zoom(3)
    camera_input.approach((home.x, home.y))
    driver.hover(camera_input.camera.clear.center)
    driver.press(pygame.K_p)
    screen.session.order(Ping(2, far.x, far.y))
    driver.wait(0.4)


@SCENES.add
def group_sharing(driver: Driver) -> None:
    match = begun()
    home = match.state.battle.sites[match.state.battle.artefact(0)]
    x, y = (home.x + match.setup.map.size[0] // 2) // 2, home.y
    _add(match, "centipede", 0, x, y)
    _add(match, "grasshopper", 2, x + 10, y + 20)
    attackers = _add(match, "wasp", 1, x + 30, y).id, _add(match, "moth", 1, x + 30, y + 30).id
    match.state.battle.turn = Turn(1, THREE_ACTIONS, acted=attackers, engaged=attackers)
    match.play(1, EndTurn())
    driver.window.settings.always_share = True
    show(driver, match)
    driver.wait_until(lambda: "Best split" in driver.controls)


@SCENES.add
def group_fight(driver: Driver) -> None:
    group_sharing(driver)
    driver.click("Fight!")
    driver.wait_until(lambda: "Takes" in driver.text, step=0.1)
    driver.wait(0.5, step=0.1)


@SCENES.add
def group_result(driver: Driver) -> None:
    screen = show(driver, begun(8, "1,1,1,2,1,1,1,1"), people=8)
    screen.act(3, Resign())
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
