"""The gallery's scenes of missions and of Cake."""

from msgspec import to_builtins

from bugbattle.client.war.battlefield.effects import Speech
from bugbattle.client.war.battlefield.field.piece_painter import site_control
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.codec import typed
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.game import WAR
from bugbattle.war.missions.position import WarPosition
from bugbattle.war.model.state import Setup, Turn
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes
from tools.scenes.war import THREE_ACTIONS, show

SCENES = Scenes()
LINE = "Who woke me? Nobody crosses this desk!"
PLAYERS_TEXT = (LINE,)


def escort_setup() -> Setup:
    """A mission on the desk, with wild bugs, an ambush and several goals."""
    desk = library.shipped_maps()["desk"]
    bugs = {
        "beetle": ("stag beetle", 0, 170, 560),
        "ant": ("ant", 0, 260, 620),
        "bee": ("bee", 0, 260, 480),
        "spider": ("spider", 1, 930, 260),
        "ambush": ("flea", 1, 1020, 340),
    }
    goals = [
        {
            "task": {"kind": "escort", "bug": "beetle", "zone": {"x": 1050, "y": 660, "radius": 70}},
            "by_round": 12,
        },
        {"task": {"kind": "hold", "sites": [0], "rounds": 3}},
        {"task": {"kind": "defeat", "bugs": ["spider"]}, "bonus": True},
        {"task": {"kind": "gather", "coins": 8}, "bonus": True},
    ]
    wakes = [{"kind": "say", "speaker": "spider", "text": LINE}, {"kind": "arrive", "bugs": ["ambush"]}]
    position = {
        "map": to_builtins(desk),
        "kinds": {kind.name: to_builtins(kind) for race in library.races().values() for kind in race.bugs},
        "bugs": {name: {"kind": kind, "owner": owner, "at": at} for name, (kind, owner, *at) in bugs.items()},
        "rolls": [3, 2] * 12,
        "mission": {
            "goals": goals,
            "triggers": [{"when": {"kind": "round", "round": 2}, "then": wakes}],
            "sides": [{}, {"artefact": False, "guards": {"x": 950, "y": 280, "radius": 190}}],
        },
    }
    setup: Setup = typed(position, WarPosition).setup()
    return setup


def cake_match(seats: int, rounds: int, teams: str = "") -> AnyMatch:
    match = Match(WAR, WAR.setup(seats, 2, {"cake": True, "teams": teams}), 2)
    moves = bot_moves(match, [WAR.bots["normal"]] * seats, Rng(0))
    while match.state.battle.round < rounds:
        next(moves)
    match.state.battle.turn = Turn(0, THREE_ACTIONS)
    return match


def _end_turn(driver: Driver) -> None:
    for label in ("On to bugs", "End turn", "End turn"):
        driver.click(label)


@SCENES.add
def war_goals(driver: Driver) -> Battlefield:
    return show(driver, Match(WAR, escort_setup(), 1))


@SCENES.add
def war_speech(driver: Driver) -> None:
    screen = war_goals(driver)
    _end_turn(driver)
    driver.wait_until(lambda: isinstance(screen.scene.effect, Speech))


@SCENES.add
def war_cake(driver: Driver) -> None:
    screen = show(driver, cake_match(4, 3))
    driver.hover(site_control(len(screen.scene.rules.setup.map.places)))


@SCENES.add
def war_cake_teams(driver: Driver) -> None:
    show(driver, cake_match(8, 3, "1,2,3,4,1,2,3,4"))


@SCENES.add
def war_cake_result(driver: Driver) -> None:
    show(driver, cake_match(5, 12)).session.bots.autopilot = 0
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult), step=5, patience=300)
