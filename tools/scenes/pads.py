"""The gallery's scenes with gamepads."""

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import PILES
from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.menus.setup import SetupScreen
from bugbattle.client.shell.keyboard import PAGES
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine.options import Value
from bugbattle.games import GAMES
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MOST_HANDS, MatchPlan, SeatRequest
from bugbattle.swarm.game import SWARM
from tools.scenes.cards import NAMES
from tools.scenes.driver import Driver
from tools.scenes.pad_driver import PadDriver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = (*PAGES, *PAGES["abc"], *PAGES["abc"].upper())


def shared_swarm(
    driver: Driver, people: int, pads: int, bots: int = 0, **options: Value
) -> tuple[SwarmTable, list[PadDriver]]:
    """The first people have taken pads, and the countdown is over."""
    seats = [SeatRequest(ME if seat < people else "easy", NAMES[seat]) for seat in range(people + bots)]
    session = Session.offline(MatchPlan(SWARM, seats, options, seed=3), autosave=True, hands=MOST_HANDS)
    table, plugged = SwarmTable(driver.window, session), [PadDriver(driver) for _ in range(pads)]
    driver.window.push(table)
    driver.wait()
    for pad in plugged:
        pad.press(Pad.A)
    driver.wait(5, step=1)
    return table, plugged


def throw_by_pad(table: SwarmTable, seat: int, pad: PadDriver) -> None:
    """Throw a card that fits, if there is one."""
    player = table.players[seat]
    if player.hand.view.fits:
        play = player.hand.view.fits[0].play
        for _ in player.cards:
            if player.selected != play.slot:
                pad.press(Pad.RIGHT)
        pad.press(inputs.pad_buttons(PILES[play.pile])[0])


@SCENES.add
def pads_setup(driver: Driver) -> None:
    driver.window.push(SetupScreen(driver.window, GAMES["cards"]))
    first, second, _ = (PadDriver(driver) for _ in range(3))
    first.press(Pad.A)
    second.press(Pad.A)
    driver.wait(5, step=5)


@SCENES.add
def pads_keyboard(driver: Driver) -> None:
    pads_setup(driver)
    driver.click("Seat 2: name")
    if "Type your name" not in driver.controls:
        driver.click("New player")
    PadDriver(driver).choose("Type your name")
    driver.wait(5, step=5)


@SCENES.add
def pads_swarm(driver: Driver) -> list[PadDriver]:
    table, pads = shared_swarm(driver, people=4, pads=3, bots=2)
    for seat, pad in enumerate(pads[:2]):
        throw_by_pad(table, seat, pad)
        driver.wait(0.6, step=0.3)
    pads[2].press(Pad.LEFT, Pad.X)
    return pads


@SCENES.add
def pads_unplugged(driver: Driver) -> None:
    pads_swarm(driver)[1].unplug()
