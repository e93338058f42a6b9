"""The gallery's scenes of learners at a card table."""

import datetime

from bugbattle.cards.game import CARDS
from bugbattle.cards.learning.levels import sums_of
from bugbattle.cards.sums import sum_on
from bugbattle.client.cards.coaching.placement import PlacementDialog
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from bugbattle.swarm.game import SWARM
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ()


def sit_down(driver: Driver, level: str, preset: str, seed: int = 5) -> CardTable:
    driver.window.profiles.value.of("Player 1").level = level
    plan = MatchPlan(CARDS, [SeatRequest(ME), SeatRequest("easy")], CARDS.preset(preset).values, seed)
    driver.window.push(table := CardTable(driver.window, Session.offline(plan)))
    driver.wait_until(lambda: table.ready and table.my_turn, step=1)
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
def learner_swarm_miss(driver: Driver) -> None:
    maya = driver.window.profiles.value.of("Player 1")
    maya.level = "table-7"
    for sum_ in sums_of(7)[:9]:  # so that their divisions show
        maya.note(sum_.fact, datetime.date.today() - datetime.timedelta(1), right=True, seconds=3)
    plan = MatchPlan(SWARM, [SeatRequest(ME), SeatRequest("easy")], SWARM.preset("times-7").values, 5)
    driver.window.push(table := SwarmTable(driver.window, Session.offline(plan)))
    driver.wait(3.5, step=0.5)
    fitting = {fit.play.slot for fit in table.scene.view.fits}
    driver.click(card_id(max(set(range(5)) - fitting)))
    driver.click(pile_id(0))
    driver.wait(1, step=0.5)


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
