import itertools

import pygame
import pytest

from bugbattle.cards.deck import Card, standard_deck
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.learner import Learning
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.client.cards import faces
from bugbattle.client.cards.guide import read_guide
from bugbattle.client.cards.learning import QuizDialog
from bugbattle.client.cards.progress import sums_by_reason
from bugbattle.client.shell.profiles import Profile, Profiles
from bugbattle.client.shell.store import Store
from bugbattle.engine import disk_thread
from tests.support.card_table import settle, sit_down

CARDS = {card.name: card for card in standard_deck()}


def toggle_option(driver, option):
    for label in ("Menu", "Learning", option, "Done"):
        driver.click(label)


def test_a_wrong_name_shows_the_right_one_and_the_card_is_still_played(driver):
    table = sit_down(driver, "green termite", ["green firefly", "red ant"])
    toggle_option(driver, "Name each card")
    driver.click("green firefly")
    driver.click("Fly")
    assert "It is a firefly." in driver.text
    driver.wait(10, step=1)
    driver.click("Go on")
    assert (table.view.table.top, table.view.hand) == ("green firefly", ("red ant",))
    disk_thread.run_round()
    assert Store("profiles.json", Profiles, pytest.fail).value.of("maya").facts["firefly"].wrong == 1


def test_a_sums_result_is_hidden_until_it_is_answered(driver):
    table = sit_down(driver, "green termite", ["blue butterfly", "red ant"])
    toggle_option(driver, "Say why it matches")
    driver.hover("blue butterfly")
    assert "÷" not in driver.text
    driver.click("blue butterfly")
    assert "12 ÷ 4 = ?" in driver.text
    driver.press(pygame.K_3)
    driver.wait(2)  # a right answer goes on by itself
    assert table.view.table.top == "blue butterfly"

    settle(driver, table)
    driver.window.go_home()
    driver.click("Progress")
    while driver.screen.name != "Maya":
        driver.click("Player: next")
    driver.click("Sums")
    driver.hover("12 ÷ 4 = 3")
    assert "1 right, 0 wrong" in driver.text


def test_a_parent_and_a_child_share_a_table_with_their_own_options(driver):
    driver.window.profiles.value.of("Maya").learning.give_reasons = True
    driver.window.profiles.value.of("Dad").learning.highlights = False
    hands = ["green ant", "red fly"], ["blue weevil", "red moth"]
    table = sit_down(driver, "green termite", *hands, people=("Maya", "Dad"))
    driver.click("Show my cards")
    driver.click("green ant")
    driver.click("The color")
    driver.press(pygame.K_RETURN, pygame.K_e)
    settle(driver, table)

    driver.click("Show my cards")
    for card in hands[1]:
        driver.hover(card)
        assert not any(giveaway in driver.text for giveaway in ("You can play", "It is not"))
    driver.click("blue weevil")
    assert "It is not green" in driver.text
    driver.click("red moth")
    assert not isinstance(driver.screen, QuizDialog)
    assert table.view.table.top == "red moth"


def test_the_progress_screen_lists_every_sum_that_the_quiz_can_ask():
    learner, asked = Profile(Learning(give_reasons=True)), set()
    for top, card in itertools.product(CARDS.values(), repeat=2):
        why = reasons(card, top, top.color, HouseRules(neighbors=True))
        questions = quiz.before_playing(card, top, why, learner, CARDS, review=False)
        asked |= {question.fact for question in questions if question.sum}
    assert set() < asked <= {sum_.fact for sums in sums_by_reason().values() for sum_ in sums}


@pytest.mark.parametrize(
    "species", ["ant", "stag beetle", "stag-beetle", "woodlouse", "generic", "../card/back"]
)
def test_the_quiz_asks_for_exactly_the_species_that_have_a_picture(species):
    card = Card("red", species)
    assert quiz.recognizable(card) == (faces.picture_of(card) != "species/generic")


def test_the_field_guide_knows_every_species_and_which_are_not_insects():
    guide = read_guide()
    assert guide.keys() == {card.species_id for card in CARDS.values()}
    assert {name for name, entry in guide.items() if entry.not_an_insect} == {"spider", "centipede"}
