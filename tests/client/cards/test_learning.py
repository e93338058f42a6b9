import pygame
import pytest

from bugbattle.cards.deck import standard_deck
from bugbattle.cards.examples import matching_pairs
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.learner import Learning
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import MATCH_RULES
from bugbattle.client.cards.guide import read_guide
from bugbattle.client.cards.learning import QuizDialog
from bugbattle.client.cards.progress import sums_by_reason
from bugbattle.client.shell.profiles import Profile, Profiles
from bugbattle.client.shell.store import Store
from tests.support.card_table import settle, sit_down

CARDS = {card.name: card for card in standard_deck()}


def switch(driver, option):
    for label in ("Menu", "Learning", option, "Done"):
        driver.click(label)


def test_a_wrong_name_shows_the_right_one_and_the_card_is_still_played(driver):
    table = sit_down(driver, "green termite", ["green firefly", "red ant"])
    switch(driver, "Name each card")
    driver.click("green firefly")
    driver.click("Fly")
    assert "It is a firefly." in driver.text
    driver.wait(10, step=1)
    driver.click("Go on")
    assert (table.view.table.top, table.view.hand) == ("green firefly", ("red ant",))
    assert Store("profiles.json", Profiles, pytest.fail).value.of("maya").facts["firefly"].wrong == 1


def test_a_sum_is_kept_back_until_it_is_answered(driver):
    table = sit_down(driver, "green termite", ["blue butterfly", "red ant"])
    switch(driver, "Say why it matches")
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


def test_a_missed_fact_comes_back_at_growing_intervals_until_it_is_mastered():
    profile, card = Profile(Learning(name_cards=True)), CARDS["red ant"]
    profile.note_answer("weevil", right=False)
    profile.note_answer("bee", right=True)
    reviews = []
    for turn in range(40):
        for question in quiz.before_playing(card, card, ["color"], profile, CARDS, review=True):
            profile.note_answer(question.fact, right=True)
            reviews += [(turn, question.fact)] * question.review
    assert reviews == [(1, "weevil"), (7, "weevil"), (20, "weevil")]


def test_every_question_that_the_deck_can_raise_has_four_choices_and_a_true_answer():
    profile = Profile(Learning(name_cards=True, give_reasons=True))
    sums = set()
    for top in CARDS.values():
        for card in CARDS.values():
            why = reasons(card, top, top.color, HouseRules(neighbors=True))
            for question in quiz.before_playing(card, top, why, profile, CARDS, review=False) if why else ():
                assert len(set(question.choices)) == 4
                assert set() < set(question.answers) <= set(question.choices)
                if question.sum:
                    assert question.answers == (str(card.number),)
                    sums.add(question.fact)
    assert sums <= {fact for facts in sums_by_reason().values() for fact in facts}


def test_the_field_guide_knows_every_species_and_which_are_not_insects():
    guide = read_guide()
    assert guide.keys() == {card.species for card in CARDS.values()}
    assert {name for name, entry in guide.items() if entry.kind == "not an insect"} == {"spider", "centipede"}


@pytest.mark.parametrize("reason", MATCH_RULES)
def test_the_rulebooks_examples_are_true(reason):
    top, card = matching_pairs(standard_deck())[reason]
    assert reason in reasons(card, top, top.color, HouseRules(neighbors=True))
