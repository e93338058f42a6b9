"""The gallery's scenes of War of Bugs."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from bugbattle.client.war.battlefield.effects import Triumph, Tumble
from bugbattle.client.war.battlefield.field.piece_painter import bug_control, site_control
from bugbattle.client.war.battlefield.input.prompts import LookAway
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import Player
from bugbattle.war.game import WAR
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.library import shipped_maps
from bugbattle.war.model.state import Battle, Recruit, Turn
from tools.scenes import staging
from tools.scenes.driver import Driver

NAMES = ("Player 1", "Dot", "Соня", "Flit", "Grandmother", "Zip", "Nib", "Glow")
THREE_ACTIONS = (True, False, True, True, False)


def played(map_: str, rounds: int) -> AnyMatch:
    """A battle that bots have played for some rounds, or not begun."""
    seats, rng = len(shipped_maps()[map_].starts), Rng(0)
    match = Match(WAR, WAR.setup(seats, 1, {"map": map_, "races": "colony,wing,meadow,shell"}), 1)
    moves = bot_moves(match, [WAR.bots["normal"]] * seats, rng)
    while match.state.battle.round < rounds and not match.result:
        next(moves)
    if rounds:
        match.state.battle.turn = Turn(0, THREE_ACTIONS)
    return match


def show(driver: Driver, match: AnyMatch, people: int = 1) -> Battlefield:
    bots = [Player(name, bot="normal") for name in NAMES[people : match.rules.seats]]
    screen = Battlefield(driver.window, staging.staged(WAR, match.setup, match.state, NAMES[:people], bots))
    driver.window.push(screen)
    driver.wait(0.2)
    return screen


def skirmish(driver: Driver, people: int = 1) -> tuple[Battlefield, str]:
    """On the desk, with a strong bug beside a book and a few enemies on it. Returns that bug's control id."""
    match = played("desk", 2)
    battle: Battle = match.state.battle
    kinds = match.setup.kinds

    def add(name: str, owner: int, x: int, y: int) -> str:
        kind = next(index for index, kind in enumerate(kinds) if kind.name == name)
        level = terrain_for(match.setup.map, kinds[kind].size).footing(x, y).level
        return bug_control(battle.add(kind, owner, kinds[kind].size, Recruit(kind, x, y, level)))

    battle.bugs = [bug for bug in battle.bugs if not (380 < bug.x < 820 and 250 < bug.y < 650)]
    battle.sites[battle.bases(0)[0]] = replace(battle.sites[battle.bases(0)[0]], money=3)
    for name in ("wasp", "butterfly", "moth"):
        add(name, 1, 560, 480)
    control = add("centipede", 0, 415, 500)
    screen = show(driver, match, people)
    driver.click("On to bugs")
    return screen, control


def hint(driver: Driver) -> None:
    screen = show(driver, played("desk", 1))
    driver.click("Hint")
    driver.wait_until(lambda: screen.battle_input.aim or screen.battle_input.base is not None, step=0)


def hint_in_a_skirmish(driver: Driver) -> None:
    skirmish(driver)
    driver.click("Hint")
    driver.wait_until(lambda: "Hint:" in driver.text, step=0)


def point(driver: Driver, screen: Battlefield, x: float, y: float) -> None:
    driver.hover(screen.camera_input.camera.on_ground((x, y)))


def aiming(driver: Driver, x: float, y: float, people: int = 1) -> Battlefield:
    screen, bug = skirmish(driver, people)
    driver.click(bug)
    point(driver, screen, x, y)
    return screen


def clicked(driver: Driver, x: float, y: float, people: int = 1) -> Battlefield:
    screen = aiming(driver, x, y, people)
    driver.click(screen.camera_input.camera.on_ground((x, y)))
    driver.wait(3, step=0.5)
    return screen


def shop(driver: Driver) -> None:
    screen, _ = skirmish(driver)
    driver.click(site_control(screen.scene.battle.bases(0)[0]))
    driver.hover("Buy termite")


def stack(driver: Driver) -> None:
    point(driver, skirmish(driver)[0], 560, 480)


def threats(driver: Driver) -> None:
    screen, _ = skirmish(driver)
    driver.press(pygame.K_t, pygame.K_r)
    camera = screen.camera_input.camera
    driver.drag(camera.to_screen((150, 300)), camera.to_screen((520, 200)))
    driver.wait(1)


def sharing(driver: Driver) -> None:
    clicked(driver, 560, 480)
    driver.click("End turn")
    driver.click("End turn")
    driver.wait_until(lambda: "Best split" in driver.controls)


def look_away(driver: Driver) -> None:
    skirmish(driver, people=2)
    driver.window.push(LookAway(driver.window, NAMES[0]))


def fight(driver: Driver) -> None:
    sharing(driver)
    driver.click("Fight!")
    driver.wait_until(lambda: "Takes" in driver.text, step=0.1)
    driver.wait(0.5, step=0.1)


def watching(driver: Driver) -> None:
    """The bot has moved, and the pointer is on one of its bugs."""
    screen = show(driver, played("desk", 2))
    for label in ("On to bugs", "End turn", "End turn"):
        driver.click(label)
    driver.wait_until(lambda: screen.battle_input.in_turn and screen.scene.missed)
    driver.click("Recent plays")
    driver.hover(bug_control(min(screen.scene.battle.army(1), key=lambda bug: bug.x)))


def throw(driver: Driver) -> None:
    screen, _ = skirmish(driver)
    driver.click("End turn")
    driver.click("End turn")
    driver.wait_until(lambda: isinstance(screen.scene.effect, Tumble) and screen.progress > 0.6, step=0.05)


def triumph(driver: Driver) -> None:
    screen = show(driver, played("desk", 1))
    screen.session.bots.autopilot = 0
    driver.wait_until(lambda: isinstance(screen.scene.effect, Triumph), step=1, patience=900)
    driver.wait_until(lambda: screen.progress > 0.55, step=0.05)


def first_throw(driver: Driver) -> None:
    screen = show(driver, played("kitchen-table", 0))
    driver.wait_until(lambda: screen.latest.waiting_for == (0,) and driver.can_press("Ready"))
    driver.click("Ready")
    driver.wait(0.6)


def result(driver: Driver) -> None:
    screen = show(driver, played("desk", 1))
    screen.session.bots.autopilot = 0
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult), step=5, patience=300)


def pressing(*labels: str, in_battle: bool = True) -> Callable[[Driver], None]:
    def stage(driver: Driver) -> None:
        if in_battle:
            skirmish(driver)
        for label in labels:
            driver.click(label)
        driver.hover((0, 0))

    return stage


def on_map(name: str, driver: Driver) -> None:
    screen = show(driver, played(name, 2))
    screen.battle_input.pick(screen.battle_input.ready_bugs()[-1])
    driver.hover(screen.camera_input.camera.box.center)


PLAYERS_TEXT: tuple[str, ...] = ("Blue", "Red")
SCENES: dict[str, Callable[[Driver], object]] = {
    "war-muster": lambda driver: show(driver, played("desk", 0)),
    "war-first-throw": first_throw,
    "war-shop": shop,
    "war-route": partial(aiming, x=560, y=290),
    "war-attack": partial(aiming, x=560, y=480),
    "war-hint": hint,
    "war-hint-reason": hint_in_a_skirmish,
    "war-stack": stack,
    "war-threats-and-ruler": threats,
    "war-bump": partial(clicked, x=640, y=430, people=2),
    "war-sharing": sharing,
    "war-look-away": look_away,
    "war-fight": fight,
    "war-watching": watching,
    "war-throw": throw,
    "war-triumph": triumph,
    "war-flat": pressing("From above"),
    "war-result": result,
    "war-orders": pressing("Menu", "Standing orders"),
    **{
        f"war-rules-{n}": pressing("Rules", page)
        for n, page in enumerate(("A turn", "Moving", "Fighting", "Other battles", "Controls"), 1)
    },
    "war-school": pressing("Learn War of Bugs", in_battle=False),
    "war-lesson": pressing("Learn War of Bugs", "Falls and walls", "Bug 1", in_battle=False),
    **{f"war-map-{name}": partial(on_map, name) for name in shipped_maps()},
}
