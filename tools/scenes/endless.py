"""The gallery's scenes of the endless chain."""

from collections.abc import Callable

from bugbattle.client.common.people.players import player_name
from bugbattle.client.endless.screen import EndlessTable
from bugbattle.endless.model import Move, Score, State
from tools.endless import PLAYERS, play
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = ()


def endless_table(
    driver: Driver, until: Callable[[State, Move, State], object], seed: int = 5
) -> EndlessTable:
    """A simulated player's stored run, continued before the first move that `until` accepts."""
    window = driver.window
    progress = window.profiles.value.of(player_name(window)).endless
    progress.begin(seed)
    for before, move, after in play(PLAYERS["planning"], seed):
        if until(before, move, after):
            break
        progress.play(before, move)
    window.push(table := EndlessTable(window))
    driver.wait()
    return table


@SCENES.add
def endless_first(driver: Driver) -> None:
    endless_table(driver, lambda *_: True)


@SCENES.add
def endless_count(driver: Driver) -> None:
    table = endless_table(driver, lambda state, move, _: state.round > 7 and isinstance(move, Score))
    driver.click("Score")
    driver.wait_until(lambda: table.count and table.count.step and table.count.step.place == 4, step=0.1)


@SCENES.add
def endless_offers(driver: Driver) -> None:
    endless_table(
        driver, lambda state, *_: state.round > 3 and any(offer.level > 1 for offer in state.offers)
    )


@SCENES.add
def endless_over(driver: Driver) -> None:
    endless_table(driver, lambda _, __, after: after.phase == "over")
    driver.click("Score")
    driver.click("Skip the count")
