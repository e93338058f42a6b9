"""The decks and matches of the times tables, and the cost of a miss."""

from collections import Counter

import pytest

from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.learning.coach import spreads_numbers
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import Draw, Miss
from bugbattle.cards.sums import FACTORS, TABLES
from bugbattle.cards.wording import mismatch
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.swarm.game import SWARM
from tools import children


@pytest.mark.parametrize("table", TABLES)
def test_each_product_is_there_in_every_color_and_half_of_them_as_a_sum(table):
    setup = CARDS.setup(8, 0, CARDS.preset(f"times-{table}").values)
    assert Counter((card.number, bool(card.sum)) for card in setup.deck) == {
        (factor * table, as_sum): 3 for factor in FACTORS for as_sum in (False, True)
    }
    assert spreads_numbers(setup.deck)
    assert SWARM.setup(8, 0, SWARM.preset(f"times-{table}").values).deck == setup.deck


@pytest.mark.parametrize("tables", [(3, 7), (2, 5, 10), (6, 7, 8, 9), tuple(TABLES)])
def test_mixed_tables_share_a_deck(tables):
    deck = times_deck(tables)
    assert {card.sum[2] for card in deck if card.sum} == set(tables)
    assert spreads_numbers(deck)


def test_what_follows_42():
    setup = CARDS.setup(2, 0, CARDS.preset("times-7").values)
    top = next(card for card in setup.deck if card.number == 42)
    found = {
        (card.number, *why)
        for card in setup.deck
        if card.color != top.color and (why := reasons(card, top, top.color, setup.house))
    }
    assert found == {(42, "same-number"), (49, "table-7"), (84, "times-2"), (21, "half")}


def test_tables_are_read_in_any_order_and_a_wrong_one_is_refused():
    assert CARDS.setup(2, 0, {"times": "7, 3,7"}).house.tables == (3, 7)
    with pytest.raises(UserError, match="times cannot be '13'"):
        CARDS.setup(2, 0, {"times": "13"})


def test_a_peers_card_cannot_show_a_wrong_sum():
    data = plain(CARDS.setup(2, 0, {"times": "7"}))
    data["deck"][0]["sum"] = [5, "×", 5]
    with pytest.raises(UserError, match="must give its number"):
        CARDS.read_setup(data)


def test_a_miss_costs_a_card_and_leaves_the_turn_as_it_was():
    match = Match(CARDS, CARDS.setup(2, 0, {}), 0)
    assert match.refusal(1, Miss())
    match.play(0, Miss())
    assert (match.view(0).counts, match.refusal(0, Draw())) == ((8, 7), None)


def test_a_simulated_child_who_knows_the_table_beats_one_who_plays_colors():
    assert children.wins_against(7, range(30), guesses=False).rate > 0.8


def test_the_rule_brings_the_matches_of_the_preset_unless_others_are_asked_for():
    party = CARDS.preset("party").values
    assert CARDS.setup(2, 0, {**party, "times": "7"}) == CARDS.setup(2, 0, CARDS.preset("times-7").values)
    for given in ({"match_color": False, "times": "7"}, {"times": "7", "match_color": False}):
        assert not CARDS.setup(2, 0, given).house.allows("color")


def test_a_refusal_names_the_numbers_that_follow_on_every_top_card():
    setup = CARDS.setup(2, 0, {"times": "3,7"})
    for top in setup.deck:
        assert f"can follow {top.number}" in str(mismatch(setup.deck[0], top, top.color, setup.house))
