import pygame
import pytest

from bugbattle.client.match.overlay import Overlay
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine.codec import typed
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.lessons import lessons
from bugbattle.swarm.scenario import SwarmPosition, parse_step
from tests.support.speech import said_and_offered, without_clip
from tools.scenes.coaching import learner_swarm_miss
from tools.scenes.swarm import play_a_card, swarm_table, throw

HAND = ["red moth", "green ant", "green weevil", "blue ant"]


@pytest.fixture(autouse=True)
def menu(window):
    window.push(MainMenu(window))


class FirstSeatOnly(Overlay):
    def people(self, usual):
        return usual[:1]


@pytest.fixture
def table(driver):
    """The rival in seat 1 does only what a test tells it to."""
    case = {
        "hands": [HAND, ["red fly", "red flea", "red bee"]],
        "tops": ["red ant", "blue bee"],
        "stock": ["brown earwig"],
    }
    session = Session.of_match(
        Match(SWARM, typed(case, SwarmPosition).setup(), 0), [Player("Maya"), Player("Dot")]
    )
    driver.window.push(table := SwarmTable(driver.window, session, FirstSeatOnly()))
    driver.wait(3.1, step=3.1)
    return table


def rival_plays(driver, table, card):
    assert table.session.act(*parse_step(f"1: play {card} > 0", table.session.table.match.state)) is None
    driver.wait(0.4)


def tops(table):
    return [pile.cards[-1] for pile in table.scene.piles]


@pytest.mark.parametrize("how", ["clicks", "drag", "keys"])
def test_a_card_gets_to_its_pile(driver, table, how):
    card, pile = driver.find(card_id(3)).box, driver.find(pile_id(1)).box
    if how == "clicks":
        driver.double_click(card_id(3))
        driver.double_click(pile_id(1))
    elif how == "keys":
        driver.press(pygame.K_4, pygame.K_w)
    else:
        driver.drag(card.center, pile.center)
    driver.wait(0.4)
    assert (tops(table), table.latest.entries) == (["red ant", "blue ant"], 1)
    assert "Both are blue" in driver.text


def test_a_card_that_is_let_go_of_away_from_the_piles_is_not_thrown(driver, table):
    for at in (driver.find("Menu").box.center, (5, 400), driver.find(card_id(0)).box.at(0.5, -0.02)):
        driver.drag(driver.find(card_id(0)).box.center, at)
    assert (table.latest.entries, table.selected) == (0, 0)


def test_a_drag_ends_when_a_dialog_takes_the_release(driver, table):
    table.controls.held, table.controls.dragging = card_id(0), True
    driver.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert (table.controls.held, table.controls.dragging) == (None, False)


def test_a_sum_is_shown_only_while_its_card_is_on_top(driver):
    table = swarm_table(driver, 2, 40)
    table.scene.cheer = None
    while not table.scene.cheer:
        play_a_card(driver, table)
    pile = table.scene.cheer.pile
    table.scene._cover(pile, table.scene.piles[pile])
    assert table.scene.cheer is None


def test_a_card_moves_before_the_table_answers_and_comes_back_if_it_never_does(driver, table):
    link, slot = table.session.link, driver.find(card_id(0)).box
    link.send = lambda order: setattr(link, "sending", True)
    before = driver.pixels(slot)
    throw(driver, 0, 0)
    driver.wait(0.5)
    assert driver.pixels(slot) != before
    assert card_id(0) not in driver.controls
    throw(driver, 3, 1)
    assert len(table.scene.throws) == 2
    link.sending = False
    driver.wait(0.6)
    assert (table.scene.throws, driver.pixels(slot)) == ([], before)


def test_a_card_that_is_too_late_is_ready_for_another_pile_at_once(driver, table):
    driver.click(card_id(3))
    rival_plays(driver, table, "red fly")
    driver.click(pile_id(0))
    driver.wait(0.2)
    assert "Too late!" in driver.text
    driver.click(pile_id(1))
    driver.wait(0.4)
    assert tops(table) == ["red fly", "blue ant"]


def test_a_card_that_was_covered_long_ago_is_no_excuse(driver, table):
    rival_plays(driver, table, "red fly")
    driver.wait(1.2)
    throw(driver, 1, 0)
    driver.wait(0.2)
    assert "No match!" in driver.text


def test_a_miss_says_why_and_pauses(driver, table):
    throw(driver, 2, 1)
    assert "It is not blue" in driver.text
    throw(driver, 0, 0)
    assert ("Wait until your pause is over" in driver.text, table.latest.entries) == (True, 1)
    driver.wait(2.1)
    driver.click(pile_id(0))
    assert table.latest.entries == 2


def test_a_card_is_pointed_out_only_after_a_while(driver, table):
    slot = driver.find(card_id(0)).box
    driver.wait(5, step=1)
    before = driver.pixels(slot)
    driver.wait(3, step=1)
    assert driver.pixels(slot) != before


def test_a_dialog_stops_the_bots_offline(driver):
    table = swarm_table(driver, 3)
    driver.click("Menu")
    driver.wait(20, step=2)
    assert table.latest.entries == 0
    driver.click("Back to the game")
    driver.wait(2.5)
    assert (table.session.live.countdown_left > 0, table.session.live.elapsed < 1) == (True, True)
    driver.wait(20, step=2)
    assert table.latest.entries > 2


def test_alone_the_best_time_is_kept_for_each_setup(driver):
    def finish(table, dawdle):
        driver.wait(dawdle, step=1)
        while not isinstance(driver.screen, ResultScreen):
            play_a_card(driver, table)

    table = swarm_table(driver, 1, reserve=1)
    finish(table, 0)
    assert "your best time" in driver.text
    driver.click("Rematch")
    finish(table, 30)
    assert "Your best is 0:0" in driver.text
    assert len(driver.window.profiles.value.of("Player 1").best_times) == 1


def test_a_round_is_continued_from_the_menu(driver):
    for label in ("Play Bug Battle", "Swarm", "Start"):
        driver.click(label)
    driver.wait(12, step=1)
    played = driver.screen.session.table.match.hash
    for label in ("Menu", "Leave", "Leave", "Continue Bug Battle"):
        driver.click(label)
    assert (type(driver.screen), driver.screen.session.table.match.hash) == (SwarmTable, played)
    assert driver.screen.latest.entries > 0
    assert not driver.can_press(pile_id(0))  # it counts down again


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_a_lesson_can_be_completed_with_the_mouse(driver, lesson):
    driver.click("Learn")
    driver.click(lesson.title)
    table, said = driver.screen, ""
    for step in lesson.steps:
        driver.wait(0.5)
        assert step.say in driver.text
        assert driver.blemishes() == []
        wanted = table.overlay.hint()
        throw(driver, wanted.slot, 1 - wanted.pile)
        assert f"asks for the {wanted.card} on the {wanted.on}" in driver.text
        driver.click(pile_id(wanted.pile))
        driver.wait(0.3)
        said += driver.text
    driver.wait(1)
    assert lesson.moral in driver.text
    assert lesson.moral in str(driver.window.voice.recent[-1])
    assert without_clip(said_and_offered(driver)) == []
    assert ("No match!" in said, "Too late! That" in said) == (False, lesson.id == "swarm")
    assert driver.window.profiles.value.peek("Player 1").lessons == {lesson.id}


def test_a_learners_miss_shows_its_rows_of_bugs(driver):
    learner_swarm_miss(driver)
    assert "8 rows of 7 make 56." in driver.text
