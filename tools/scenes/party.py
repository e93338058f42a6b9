"""The gallery's scenes of Party."""

from collections.abc import Sequence
from typing import Any

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import State
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.match.result import ResultScreen
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import Player
from tools.scenes import staging
from tools.scenes.cards import NAMES
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = ()
CHAIN = ("green firefly", "red termite", "red stag beetle", "gold dragonfly", "blue moth")


def party_table(
    driver: Driver, seats: int, hand: Sequence[str] = CHAIN, reserves: Sequence[int] = (), **options: Any
) -> CardTable:
    """A table at which seat 0 is to play on a green termite, with the race under way."""
    setup = CARDS.setup(seats, 3, {**CARDS.presets["party"].values, **options})
    state: State = Match(CARDS, setup, 3).state
    table = state.table
    state.hands[0], table.discards, table.color, table.turn.seat = list(hand), ["green termite"], "green", 0
    table.reserves = list(reserves or (8, 10, 3, 6, 6, 0, 9, 5))[:seats]
    bots = [Player(name, bot="normal") for name in NAMES[1:seats]]
    screen = CardTable(driver.window, staging.staged(CARDS, setup, state, NAMES[:1], bots))
    driver.window.push(screen)
    driver.wait(0.2)
    return screen


def _play(driver: Driver, cards: Sequence[str]) -> None:
    for card in cards:
        driver.wait(1)
        driver.click(card)
    driver.hover((0, 0))


SCENES.clicks("party-2", after=lambda driver: party_table(driver, 2))
SCENES.clicks("party-rules", "Rules", "Your turn", after=lambda driver: party_table(driver, 4))


@SCENES.add
def party_8_teams(driver: Driver) -> None:
    party_table(driver, 8, teams="1,2,1,2,1,2,1,2")
    _play(driver, CHAIN[:4])


@SCENES.add
def party_big_chain(driver: Driver) -> None:
    party_table(driver, 6)
    _play(driver, CHAIN)
    driver.wait(0.3)


@SCENES.add
def party_out(driver: Driver) -> None:
    party_table(driver, 5, ["green bee"], [0, 10, 10, 10, 10])
    _play(driver, ["green bee"])
    driver.wait(1.2)


def _to_the_end(driver: Driver, hands: int) -> CardTable:
    table = party_table(driver, 8, CHAIN[:3], [0] * 8, teams="1,2,1,2,1,2,1,2", hands_to_win=hands)
    _play(driver, CHAIN[:3])
    driver.wait_until(lambda: driver.can_press("Skip to the end"))
    driver.click("Skip to the end")
    driver.wait_until(lambda: table.scene.hand_result, step=0.1)
    return table


SCENES.clicks("party-podium", after=lambda driver: _to_the_end(driver, 3))


@SCENES.add
def party_result(driver: Driver) -> None:
    _to_the_end(driver, 1)
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))


SCENES.clicks("party-lesson", "Learn", "Party: places")
