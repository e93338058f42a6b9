import datetime

import pygame
import pytest

from bugbattle.cards.deck import Card
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning import memory, quiz
from bugbattle.cards.order import ORDERS
from bugbattle.client.cards import faces
from bugbattle.client.cards.coaching.placement import PlacementDialog
from bugbattle.client.cards.coaching.questions import QuestionDialog
from bugbattle.client.cards.guide import read_guide
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from tests.support.card_table import OTHER_HAND, PILE, settle, sit_down

CARDS = {card.name: card for card in standard_deck()}


def maya(driver):
    return driver.window.profiles.value.of("Maya")


def tally(fact):
    """As the profile's file has it."""
    disk_thread.run_round()
    return memory.standing(Store("profiles.json", Profiles, pytest.fail).value.of("maya"), fact)[1:3]


def test_a_wrong_name_costs_a_card_and_only_the_first_answer_counts(driver):
    maya(driver).learning.name_cards = True
    table = sit_down(driver, "green termite", ["green firefly", "red ant"])
    for label in ("green firefly", "Fly"):
        driver.click(label)
    assert "It is a firefly." in driver.text
    driver.click("Go on")
    settle(driver, table)
    assert (table.view.table.top, len(table.view.hand)) == ("green termite", 3)
    for label in ("green firefly", "Firefly", "Go on"):
        driver.click(label)
    assert table.view.table.top == "green firefly"
    assert tally("firefly") == (0, 1)


def test_a_sum_is_typed_with_any_number_of_digits_and_escaping_earns_nothing(driver):
    maya(driver).learning.give_reasons = True
    maya(driver).note("12 × 12 = 144", datetime.date(2020, 1, 1), right=False)
    table = sit_down(driver, "green termite", ["blue butterfly", "red ant"])
    driver.click("blue butterfly")
    assert "12 × 12 = ?" in driver.text
    driver.press(
        pygame.K_1, pygame.K_4, pygame.K_5, pygame.K_BACKSPACE, pygame.K_4, pygame.K_RETURN, pygame.K_ESCAPE
    )
    driver.click("blue butterfly")
    assert table.view.table.top == "blue butterfly"
    assert tally("12 × 12 = 144") == (1, 1)


def test_only_what_is_below_the_level_glows_and_a_find_is_cheered_and_counted(driver):
    maya(driver).level = "doubles"
    table = sit_down(driver, "green termite", ["green ant", "blue firefly", "red moth"])
    assert table.turn.lit == ["green ant"]
    for card in ("blue firefly", "red moth"):
        driver.hover(card)
        assert not any(giveaway in driver.text for giveaway in ("You can play", "It is not", "12 ÷"))
    driver.click("blue firefly")
    driver.wait_until(lambda: table.scene.effects.cheer, step=0.1)
    assert tally("12 ÷ 2 = 6") == (1, 0)


def test_a_wrong_try_is_explained_and_costs_a_card_until_help_comes(driver):
    maya(driver).level = "doubles"
    table = sit_down(
        driver, "green termite", ["blue firefly", "red moth"], pile=["blue moth", "brown moth", "red fly"]
    )
    for held, color in enumerate(("red", "blue", "brown"), start=3):
        assert not table.turn.lit
        driver.click(f"{color} moth")
        assert "2 rows of 12 make 24." in driver.text
        driver.click("Go on")
        settle(driver, table)
        assert not driver.can_press(f"{color} moth")  # a second click costs nothing
        assert len(table.view.hand) == held
    assert table.turn.lit == ["blue firefly"]
    assert not driver.can_press("Undo")
    driver.click("blue firefly")
    assert (tally("12 × 2 = 24"), tally("12 ÷ 2 = 6")) == ((0, 1), (0, 0))


def test_a_hinted_card_counts_for_nothing(driver):
    maya(driver).level = "doubles"
    table = sit_down(driver, "green termite", ["blue firefly", "red moth"])
    driver.click("Hint")
    driver.wait_until(lambda: table.tutor.hints)
    driver.click("blue firefly")
    assert tally("12 ÷ 2 = 6") == (0, 0)


def test_sorting_by_number_does_not_order_the_sums():
    cards = [Card("red", name, n * 7, sum=(n, "×", 7)) for name, n in (("ant", 9), ("bee", 2), ("fly", 5))]
    assert all(sorted(cards, key=order) == cards for order in ORDERS.values())


def test_a_minute_of_play_sets_the_level(driver):
    driver.window.push(MainMenu(driver.window))
    driver.window.push(dialog := PlacementDialog(driver.window, "Maya"))
    while not dialog.placement.level:
        driver.click("I don’t know yet")
        driver.wait(1, step=1)
    assert maya(driver).level == "colors"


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
    assert not isinstance(driver.screen, QuestionDialog)
    assert table.view.table.top == "red moth"


@pytest.mark.parametrize(
    "species", ["ant", "stag beetle", "stag-beetle", "woodlouse", "generic", "../card/back"]
)
def test_the_quiz_asks_for_exactly_the_species_that_have_a_picture(species):
    card = Card("red", species)
    assert quiz.recognizable(card) == (faces.picture_of(card) != "species/generic")


def test_the_field_guide_knows_every_species_and_which_are_not_insects():
    guide = read_guide()
    others = {name for name, entry in guide.items() if entry.not_an_insect}
    standard = {card.species_id for card in CARDS.values()}
    assert standard <= guide.keys()
    assert others & standard == {"spider", "centipede"}
    assert others - standard == {"snail", "pill bug", "millipede", "scorpion"}
    assert others == {name for name, entry in guide.items() if str(entry.legs) != "6"}


def test_at_a_times_table_a_small_child_sees_the_sums_glow_and_pays_nothing_for_the_same_bug(driver):
    maya(driver).level = "letters"
    rules = {"tables": [7], "match_species": False, "match_first_letter": False, "match_last_letter": False}
    table = sit_down(driver, "green ant", ["red flea", "blue weevil", "red stag beetle"], **rules)
    assert table.turn.lit == ["red flea"]
    assert table.turn.offer(CARDS["blue weevil"], "No.", my_turn=True).refusal is None
    assert "Well spotted" in str(table.turn.offer(CARDS["blue ant"], "No.", my_turn=True).refusal)


def test_a_card_that_comes_to_lie_under_a_resting_pointer_does_not_rise(driver):
    maya(driver).level = "colors"
    table = sit_down(driver, "green termite", ["blue firefly", "red moth"])
    driver.wait(1)
    at_rest = dict(table.hand.poses)
    driver.hover("red moth")
    table.controls.rest()
    driver.wait(1)
    assert table.hand.poses == at_rest


def test_what_to_look_for_is_pictured_and_stays_beside_a_chain(driver):
    maya(driver).level = "letters"
    table = sit_down(driver, "green termite", ["green ant", "green moth", "red fly", "blue bee"])
    assert "T– Same first letter –e Same last letter" in driver.text
    for card in ("green ant", "green moth"):
        driver.click(card)
        settle(driver, table)
    assert "M– –h" in driver.text
    assert driver.blemishes() == []


def test_the_name_of_a_played_card_hides_neither_the_piles_nor_the_hand(driver, monkeypatch):
    bubbles = []
    monkeypatch.setattr(
        "bugbattle.client.cards.table.board.draw_bubble", lambda _, box, *__: bubbles.append(box)
    )
    table = sit_down(
        driver, "green termite", ["green caterpillar", *OTHER_HAND, *PILE], ["red ant"], pile=["red fly"]
    )
    driver.click("green caterpillar")
    driver.wait_until(lambda: bubbles, step=0.02)
    kept_clear = [driver.find(id_).box for id_ in ("Draw pile", *table.view.hand)]
    assert not any(map(bubbles[0].overlap, kept_clear))
