"""The gallery's scenes of Swarm."""

from bugbattle.client.match.result import ResultScreen
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine.options import Value
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from bugbattle.swarm.game import SWARM
from tools.scenes.cards import NAMES
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = ("Q", "W", "E", "R")


def swarm_table(driver: Driver, seats: int, seconds: float = 3.1, **options: Value) -> SwarmTable:
    """A round against bots, so many seconds after its countdown began."""
    players = [SeatRequest("normal" if seat else ME, NAMES[seat]) for seat in range(seats)]
    table = SwarmTable(driver.window, Session.offline(MatchPlan(SWARM, players, options, seed=3)))
    driver.window.push(table)
    driver.wait(seconds, step=max(0.1, seconds / 40))
    return table


def throw(driver: Driver, slot: int, pile: int) -> None:
    driver.click(card_id(slot))
    driver.click(pile_id(pile))


def play_a_card(driver: Driver, table: SwarmTable) -> None:
    """Throw a card that fits, by a sum if there is one. Waits a little if nothing can be thrown."""
    fits, live = table.scene.view.fits, table.session.live
    if fits and live and not live.pause_left(0) and table.on_top:
        play = max(fits, key=lambda fit: "-" in fit.reasons[0]).play
        throw(driver, play.slot, play.pile)
    driver.wait(0.4, step=0.2)


SCENES.clicks("swarm-countdown", after=lambda driver: swarm_table(driver, 2, 0.2))
SCENES.clicks("swarm-rules", "Rules", after=lambda driver: swarm_table(driver, 4))
SCENES.clicks("swarm-powers", "Powers", after=SCENES["swarm-rules"])
SCENES.clicks("swarm-lesson", "Learn", "Swarm")


@SCENES.add
def swarm_8(driver: Driver) -> None:
    table = swarm_table(driver, 8, 30)
    for _ in range(3):
        play_a_card(driver, table)
    driver.click(card_id(1))


@SCENES.add
def swarm_miss(driver: Driver) -> None:
    view = swarm_table(driver, 5).scene.view
    fitting = {(fit.play.slot, fit.play.pile) for fit in view.fits}
    throw(driver, *next((slot, 1) for slot in range(5) if (slot, 1) not in fitting))


@SCENES.add
def swarm_alone(driver: Driver) -> None:
    table = swarm_table(driver, 1)
    for _ in range(5):
        play_a_card(driver, table)


@SCENES.add
def swarm_result(driver: Driver) -> None:
    table = swarm_table(driver, 4, reserve=6)
    while not isinstance(driver.screen, ResultScreen):
        play_a_card(driver, table)
