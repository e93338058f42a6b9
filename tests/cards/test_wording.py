import pytest

from bugbattle.cards.deck import Card
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.examples import matching_pairs, power_cards
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import MATCH_RULES, card_name, mismatch, penalty_answers
from tools.translation import pseudo

CARDS = {card.name: card for card in standard_deck()}


def test_a_cards_color_is_translated_but_its_species_and_its_id_are_not():
    card = CARDS["red ant"]
    with pseudo.spoken():
        assert (str(card_name(card)), card.name, card.species_id) == ("ŕéď ant", "red ant", "ant")


@pytest.mark.parametrize(
    ("switched_off", "sentence"),
    [
        ((), "It is not green, it does not start with T or end in E, and 7 does not follow 12."),
        (("color", "last_letter"), "It does not start with T, and 7 does not follow 12."),
        (("color", "first_letter"), "It does not end in E, and 7 does not follow 12."),
        (("color", "first_letter", "last_letter"), "It is no termite, and 7 does not follow 12."),
    ],
)
def test_a_mismatch_names_only_the_rules_in_play(switched_off, sentence):
    house = HouseRules(**{f"match_{rule}": False for rule in switched_off})
    assert str(mismatch(CARDS["red ant"], CARDS["green termite"], "green", house)) == sentence


def test_the_answers_to_a_penalty_are_named_by_species_unless_that_is_ambiguous():
    deck = [Card("red", "bee", power="reverse"), Card("red", "ant", power="penalty", strength=1)]
    assert str(penalty_answers(deck)) == "an ant or bee"
    assert str(penalty_answers([*deck, Card("blue", "bee")])) == "a penalty, reverse, skip, jump or King card"


@pytest.mark.parametrize(
    ("strengths", "drawn"), [((1,), "a card"), ((2,), "2 cards"), ((1, 3), "1 or 3 cards")]
)
def test_the_rulebook_lists_the_strengths_of_the_decks_penalties(strengths, drawn):
    deck = tuple(Card("red", f"bug {strength}", power="penalty", strength=strength) for strength in strengths)
    (example,) = power_cards(deck)
    assert f"must draw {drawn}, or answer" in str(example.description)


@pytest.mark.parametrize("reason", MATCH_RULES)
def test_the_rulebooks_examples_are_true(reason):
    top, card = matching_pairs(standard_deck())[reason]
    assert reason in reasons(card, top, top.color, HouseRules(neighbors=True))
