"""Homemade decks and races on the screen."""

import datetime

import pygame
import pytest

from bugbattle.cards.deck import load_deck
from bugbattle.cards.decks.library import DECKS
from bugbattle.cards.examples import matching_pairs
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.learner import Learning
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.client.menus.main import MainMenu
from bugbattle.profiles.players import Profile
from tools.scenes import homemade, paper


def test_a_copy_is_made_broken_mended_and_played(driver):
    driver.window.push(MainMenu(driver.window))
    for label in ("Play Bug Battle", "My decks", "Make a copy"):
        driver.click(label)
    (path,) = DECKS.own()
    text = path.read_text()
    path.write_text(text.replace("bee,5", "bee,five"))
    driver.wait(1)
    assert 'Row 10: number must be a whole number from 1 to 999, not "five"' in driver.text
    driver.press(pygame.K_ESCAPE)
    assert "1 file cannot be used" in driver.text
    path.write_text(text.replace("bee,5", "bumblebee,30"))
    driver.click("Deck: next")
    driver.click("Start")
    assert driver.screen.rules.cards["red bumblebee"].number == 30


def test_the_folder_is_named_when_it_cannot_be_opened(driver):
    driver.window.push(MainMenu(driver.window))
    for label in ("Play Bug Battle", "My decks", "Open the folder"):
        driver.click(label)
    assert DECKS.folder.is_dir()
    assert "You will find it here" in driver.text


def coach_for(deck, learning):
    return Coach(Profile(learning=learning), deck, HouseRules(), datetime.date(2026, 1, 5))


def test_the_rulebook_and_the_quizzes_keep_to_the_deck():
    homemade.stock()
    deck = load_deck(DECKS.file("big-numbers"))
    cards, coach = {card.name: card for card in deck}, coach_for(deck, Learning(True, True))
    pairs = matching_pairs(deck)
    assert [reason for reason, pair in pairs.items() if not pair] == ["next-number", "previous-number"]
    for reason, (top, card) in ((reason, pair) for reason, pair in pairs.items() if pair):
        why = reasons(card, top, top.color, HouseRules())
        assert reason in why
        for question in quiz.before_playing(card, top, why, coach, cards, review=True):
            assert question.sum or set(question.answers) <= set(question.choices)
            assert question.answers


def test_only_bugs_with_a_picture_have_to_be_named():
    homemade.stock()
    cards = {card.name: card for card in DECKS.find("big-numbers")}
    coach, top = coach_for(cards.values(), Learning(name_cards=True)), cards["red woodlouse"]
    asked = {c.species for c in cards.values() if quiz.before_playing(c, top, (), coach, cards, review=True)}
    assert asked == {"ant", "snail"}


@pytest.mark.slow
def test_bots_try_a_deck_and_try_it_again_when_it_changes(driver):
    driver.window.push(MainMenu(driver.window))
    paper.homemade_trial(driver)
    assert "Play it with Standard, Sums or the 7 times table." in driver.text
    assert "It stalls with Math" in driver.text
    assert "Ready to play" not in driver.text
    (DECKS.folder / "sevens.csv").write_text("species,colors,copies\nant,red blue,6\n")
    driver.wait(0.6)
    assert "Bots are trying" in driver.text
    driver.wait_until(lambda: "It cannot be played with Math" in driver.text)
    assert "only enough cards for hands of 5" in driver.text
