"""The endless chain's matches, scores and rounds."""

import pytest
from msgspec.structs import replace

from bugbattle.endless import rules
from bugbattle.endless.helpers import HELPERS, Member
from bugbattle.endless.links import cards
from bugbattle.endless.model import Lay, Pass, Pick, Score, State, Swap, TakeBack, target_of
from bugbattle.endless.wording import explain, ways_to_match
from bugbattle.engine.errors import Refused
from tools.endless import PLAYERS, play

NAMES = {f"{card.color} {card.number}": name for name, card in cards("en").items()}


def names(text):
    return tuple(NAMES[card] for card in text.split(", "))


def holding(text, *team, **changes):
    """The first card is the lead card, and the others are the hand."""
    lead, *hand = names(text)
    return State(1, lead, tuple(hand), team=tuple(map(Member, team)), **changes)


def laid(text, *team, **changes):
    state = holding(text, *team, **changes)
    for card in state.hand:
        state = rules.after(state, Lay(card))
    return state


def tally(text, *team):
    state = laid(text, *team)
    return state.scorer.tally(state.links)


def test_no_card_has_a_power_that_needs_an_opponent():
    assert len(cards("en")) == 96
    assert not any(card.power for card in cards("en").values())


@pytest.mark.parametrize(
    ("chain", "points", "multiplier"),
    [
        ("red 7, red 24", 24, 1),
        ("red 7, blue 7", 7, 2),
        ("red 7, blue 8", 8, 2),
        ("red 1, red 2", 2, 3),  # of three matches, the best counts
        ("red 3, blue 12, green 24, green 6, green 20", 62, 9),
    ],
)
def test_numbers_are_points_and_only_number_matches_multiply(chain, points, multiplier):
    assert tally(chain) == (points, multiplier)


NEW_MATCHES = [
    ("cricket", "red 6, blue 18", "6 × 3 = 18"),
    ("cricket", "red 24, blue 8", "24 ÷ 3 = 8"),
    ("pill-bug", "red 8, blue 7", "8 − 1 = 7"),
    ("dung-beetle", "red 6, blue 14", "6 + 14 = 20"),
    ("damselfly", "red 7, blue 9", "7 + 2 = 9"),
    ("mosquito", "red 14, blue 24", "14 + 10 = 24"),
    ("mosquito", "red 18, blue 8", "18 − 10 = 8"),
    ("stick-insect", "red 9, blue 5", "Both are odd"),
    ("katydid", "red 9, blue 14", "Both start with F"),
]


@pytest.mark.parametrize(("helper", "chain", "why"), NEW_MATCHES)
def test_a_new_match_needs_its_helper_and_is_explained_and_listed(helper, chain, why):
    with pytest.raises(Refused):
        laid(chain)
    state = laid(chain, helper)
    assert str(explain(state.links[0].link)) == why
    assert [gain.helper for _, gain in ways_to_match(state.scorer)] == [""] * 5 + [helper]


PAYMENTS = [
    ("bumblebee", "red 3, blue 6", "red 6, blue 3"),
    ("diving-beetle", "red 6, blue 3", "red 3, blue 6"),
    ("cockroach", "red 7, blue 8", "red 4, blue 8"),
    ("aphid", "red 9, red 6", "red 9, red 7"),
    ("shield-bug", "red 3, red 6", "red 3, blue 6, blue 20"),
    ("antlion", "red 3, blue 6", "red 3, blue 3"),
    ("scorpion", "red 3, blue 6, blue 3", "red 3, blue 6"),
    ("lacewing", "red 1, red 2, red 3, red 4, red 5, red 6", "red 1, red 2, red 3, red 4, red 5, red 7"),
]


@pytest.mark.parametrize(("helper", "paid", "unpaid"), PAYMENTS)
def test_a_helper_pays_only_for_what_its_power_names(helper, paid, unpaid):
    assert tally(paid, helper).score > tally(paid).score
    assert tally(unpaid, helper) == tally(unpaid)


def test_helpers_combine_and_a_factor_comes_last():
    team = "scorpion", "cricket", "bumblebee", "antlion", "rhinoceros-beetle"
    assert tally("red 6, blue 18, green 6", *team) == (18 + 6 + 2 * 6, (1 + 4 + 3 + 4 + 2 * 2) * 3)


def test_the_snail_and_the_millipede_make_room():
    six = "red 1, red 2, red 3, red 4, red 5, red 6, red 7"
    with pytest.raises(Refused, match="full"):
        laid(six)
    assert len(laid(six, "millipede").chain) == 6
    assert len(rules.begin(1, (Member("snail"),)).hand) == 10


def test_each_power_shows_its_amount_and_grows_with_its_level():
    for helper in HELPERS.values():
        assert list(helper.amounts) == sorted(set(helper.amounts))
        assert all(str(amount) in str(helper.power(amount)) for amount in helper.amounts)


def test_a_refusal_names_the_numbers_that_follow_with_the_team():
    why = rules.refusal(holding("red 6, blue 20", "cricket"), Lay(NAMES["blue 20"]))
    assert str(why) == "It is not red, and after 6 comes 2, 3, 6, 7, 12, 18 or 24."


def test_taking_back_a_card_returns_those_after_it_and_a_swap_keeps_the_chain():
    state = rules.after(laid("red 1, red 2, red 3, red 4"), TakeBack(NAMES["red 3"]))
    assert (state.chain, state.hand) == (names("red 2"), names("red 3, red 4"))
    state = rules.after(state, Swap())
    assert (state.chain, len(state.hand), state.swaps) == (names("red 2"), 7, 1)
    assert rules.refusal(replace(state, swaps=0), Swap())


def test_a_round_ends_at_its_target_and_a_run_with_its_last_chain():
    chain = "red 3, blue 12, green 24"  # 36 × 6
    won = rules.after(laid(chain, round_score=target_of(1) - 216), Score())
    assert (won.phase, won.lead, len(won.offers), won.swaps) == ("pick", NAMES["green 24"], 3, 4)
    passed = rules.after(won, Pass())
    assert (passed.round, passed.round_score, passed.chains_left, passed.swaps) == (2, 0, 3, 6)
    assert rules.after(laid(chain, round_score=target_of(1) - 217, chains_left=1), Score()).phase == "over"


def test_a_full_team_takes_a_new_helper_only_in_place_of_another():
    team = "aphid", "cricket", "snail", "antlion", "katydid"
    state = holding("red 1, red 2", *team, round_score=999, offers=(Member("aphid", 2), Member("scorpion")))
    for wrong in (Pick("scorpion"), Pick("scorpion", "lacewing"), Pick("aphid", "snail"), Pick("mosquito")):
        assert rules.refusal(state, wrong)
    assert rules.after(state, Pick("aphid")).team == (Member("aphid", 2), *state.team[1:])
    assert rules.after(state, Pick("scorpion", "aphid")).team == (Member("scorpion"), *state.team[1:])


@pytest.mark.parametrize("seed", range(10))
def test_in_any_run_a_chain_can_always_begin_and_no_card_is_there_twice(seed):
    for _, _, state in play(PLAYERS["careless"], seed):
        everywhere = (state.lead, *state.chain, *state.hand, *state.pile)
        assert len(everywhere) == len(set(everywhere))
        assert state.phase != "chain" or state.chain or state.playable


def test_sums_and_planning_pay():
    def mean_round(player):
        return sum(list(play(PLAYERS[player], seed))[-1][2].round for seed in range(6)) / 6

    colors, careless, greedy, planning = map(mean_round, ("colors", "careless", "greedy", "planning"))
    assert colors + 1 < careless < greedy - 1 < planning - 2
