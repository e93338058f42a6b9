"""A hand in which nobody can play and nothing is left to draw."""

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Deal, Dealt, Draw, End, HandEnded, HouseRules
from bugbattle.cards.scenario import CardPosition
from bugbattle.engine.matches.match import Match


def block(counts, hands_to_win=3):
    """A match in which everyone has passed, holding this many unplayable cards, and its last events."""
    hands = [["red ant"] * count for count in counts]
    position = CardPosition(hands, "green termite", rules=HouseRules(hands_to_win=hands_to_win))
    match = Match(CARDS, position.setup(), 0)
    for seat in range(len(counts)):
        assert not match.state.table.hand_over
        match.play(seat, Draw())
        events = match.play(seat, End())
    return match, list(events)


def test_the_fewest_cards_win_even_if_others_are_tied():
    match, events = block([2, 1, 2])
    assert events == [HandEnded(1, blocked=True)]
    assert match.state.table.won == [0, 1, 0]


@pytest.mark.parametrize("counts", [(1, 1), (2, 1, 1), (1, 2, 1), (2, 2, 2)])
def test_a_tie_for_the_fewest_cards_gives_nobody_the_hand(counts):
    match, events = block(counts)
    assert events == [HandEnded(None, blocked=True)]
    assert (match.state.table.hand_winner, match.state.table.won) == (None, [0] * len(counts))
    assert not match.rules.sim_result(match.state).winners


def test_after_a_tie_the_next_hand_is_dealt_even_if_one_hand_wins_the_match():
    match, _ = block([1, 1], hands_to_win=1)
    assert (match.result, match.waiting_for) == (None, (0,))
    assert list(match.play(0, Deal())) == [Dealt(0)]
    table = match.state.table
    assert (table.hand_number, table.hand_over, table.won, table.turn.seat) == (2, False, [0, 0], 1)
