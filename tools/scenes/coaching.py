"""The gallery's scenes of learners at a card table."""

from bugbattle.cards.game import CARDS
from bugbattle.cards.learning.coach import sum_on
from bugbattle.client.cards.coaching.placement import PlacementDialog
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ()


def sit_down(driver: Driver, level: str, preset: str, seed: int = 5) -> CardTable:
    driver.window.profiles.value.of("Player 1").level = level
    plan = MatchPlan(CARDS, [SeatRequest(ME), SeatRequest("easy")], CARDS.preset(preset).values, seed)
    driver.window.push(table := CardTable(driver.window, Session.offline(plan)))
    driver.wait_until(lambda: table.ready, step=1)
    return table


@SCENES.add
def learner_times(driver: Driver) -> CardTable:
    return sit_down(driver, "table-7", "times-7")


@SCENES.add
def learner_miss(driver: Driver) -> None:
    table = learner_times(driver)
    wrong = (
        card
        for card in table.turn.faces(table.view.hand)
        if sum_on(card) and card.name not in table.view.playable
    )
    driver.click(max(wrong, key=lambda card: card.number or 0).name)


@SCENES.add
def learner_counting(driver: Driver) -> None:
    sit_down(driver, "counting", "standard")


@SCENES.add
def learner_standard(driver: Driver) -> None:
    sit_down(driver, "table-3", "standard")


@SCENES.add
def learner_placement(driver: Driver) -> None:
    driver.window.push(PlacementDialog(driver.window, "Player 1"))


SCENES.clicks("learner-tables", "Play Bug Battle", "Times tables", "7", "3")
