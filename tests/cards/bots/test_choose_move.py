"""What each level of bot does with a hand."""

import itertools
import json
import os
import subprocess
import sys

import pytest

from bugbattle.cards.bots.turns_needed import estimator_for
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import End, Play
from bugbattle.cards.options import PRESETS
from bugbattle.cards.rules.chains import chains, is_one_chain
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng


def deal(hand, top="green termite", seats=2, **rules):
    """A match in which seat 0 is to play this hand."""
    match = Match(CARDS, CARDS.setup(seats, 1, rules), 1)
    state = match.state
    state.hands[0], state.table.discards, state.table.color = list(hand), [top], top.split()[0]
    return match


def play_turn(match, level):
    """The cards that seat 0 plays until somebody else's turn comes."""
    while match.waiting_for == (0,) and not match.state.table.hand_over:
        match.play(0, CARDS.bots[level](match.rules, match.view(0), Rng.of(len(match.log))))
    return [entry.action.card for entry in match.log if isinstance(entry.action, Play)]


def test_easy_stops_at_two_cards_and_holds_back_its_ladybug():
    match = deal(["green bee", "green moth", "green fly", "red ladybug"])
    played = play_turn(match, "easy")
    assert len(played) == 2
    assert "red ladybug" not in played
    assert match.log[-1].action == End()


def test_easy_does_not_draw_while_it_can_play():
    assert play_turn(deal(["blue stag beetle", "red ant"]), "easy") == ["blue stag beetle"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_finds_the_one_order_that_empties_its_hand(level):
    hand = ["blue ant", "green fly", "blue fly"]
    assert play_turn(deal(hand), level) == ["green fly", "blue fly", "blue ant"]


def test_hard_ends_on_a_water_strider_to_play_again_and_go_out():
    hand = ["green cicada", "brown cicada", "brown water strider", "brown weevil", "blue weevil", "blue ant"]
    match = deal(hand)
    play_turn(match, "hard")
    assert match.state.table.hand_winner == 0


def test_hard_blocks_a_last_card_that_it_can_see():
    for last, kept in (("red ant", "red termite"), ("blue ant", "blue termite")):
        match = deal(["red termite", "blue termite", "yellow moth"], open_hands=True)
        match.state.hands[1] = [last]
        assert play_turn(match, "hard")[-1] != kept


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(("seats", "preset"), list(zip((2, 3, 5, 8), PRESETS.values(), strict=False)))
def test_a_bot_plays_a_hand_by_the_rules(level, seats, preset):
    match, rng = Match(CARDS, CARDS.setup(seats, 2, {**preset.values, "hands_to_win": 1}), 2), Rng(2)
    while not match.result:
        seat = match.waiting_for[0]
        match.play(seat, CARDS.bots[level](match.rules, match.view(seat), rng))
    assert not match.state.hands[match.result.winner]


def test_hard_copes_with_half_the_deck_in_its_hand():
    match = deal([])
    match.state.hands[0] = [card for card in match.rules.deck[::2] if card != "green termite"]
    assert len(play_turn(match, "hard")) >= 3


def test_the_bit_mask_search_finds_chains_as_long_as_the_plain_search():
    rng = Rng(7)
    for _ in range(50):
        match = deal([])
        rng.shuffle(deck := match.rules.deck.copy())
        estimator, hand = estimator_for(match.rules.matcher, 2), deck[:4]
        ends = estimator.chain_ends(estimator.cards(hand), estimator.tops["green termite", "green"])
        longest = max(map(len, chains(match.rules.matcher, hand, match.state.table)), default=0)
        assert max((4 - end.rest.bit_count() for end in ends), default=0) == longest


def test_one_chain_agrees_with_trying_every_order():
    rules, rng, answers = deal([]).rules, Rng(1), set()
    for _ in range(200):
        rng.shuffle(deck := rules.deck.copy())
        orders = itertools.permutations(deck[:5])
        truth = any(
            all(b in rules.matcher.after(a) for a, b in itertools.pairwise(order)) for order in orders
        )
        assert is_one_chain(rules.matcher, deck[:5]) == truth
        answers.add(truth)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("game", "rule"),
    [("cards", "hands_to_win=2"), pytest.param("war", "round_limit=5", marks=pytest.mark.slow)],
)
@pytest.mark.slow
def test_easy_and_hard_repeat_under_another_hash_seed(game, rule):
    command = [sys.executable, "-m", "bugbattle", "play", game, "--headless", "--seed=4", f"--rule={rule}"]
    first, second = (
        subprocess.check_output([*command, "--seats=me,easy,hard"], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert json.loads(first.splitlines()[-1])["entries"] > 30
    assert first == second
