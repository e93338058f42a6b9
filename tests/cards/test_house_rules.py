import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bugbattle.cards import scenario
from bugbattle.cards.bots.choose_move import normal_bot, random_bot
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import NUMBER_REASONS, SWITCHES, Play
from bugbattle.cards.options import PRESETS
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng

# For each match rule, a top card and a card that follows it.
PAIRS = {
    "color": ("blue ant", "blue weevil"),
    "species": ("blue ant", "red ant"),
    "first-letter": ("blue flea", "red fly"),
    "last-letter": ("blue termite", "red bee"),
    "same-number": ("blue ant", "red ant"),
    "next-number": ("blue ant", "red moth"),
    "times-2": ("blue ant", "red flea"),
    "times-4": ("blue bee", "red cicada"),
    "half": ("blue weevil", "red fly"),
    "quarter": ("blue cicada", "red bee"),
}
NO_MATCHES = dict.fromkeys(SWITCHES.values(), False)


def playable(top, card, rules):
    return scenario.run({"hands": [[card], ["green moth"]], "top": top, "rules": rules})["playable"]


@pytest.mark.parametrize("reason", SWITCHES)
def test_each_match_rule_has_a_switch_of_its_own(reason):
    top, card = PAIRS[reason]
    assert playable(top, card, NO_MATCHES | {SWITCHES[reason]: True}) == {card: [reason]}
    assert reason not in playable(top, card, {SWITCHES[reason]: False}).get(card, [])


def test_the_color_named_for_a_hunter_matches_even_without_color_matches():
    hands = [["black wasp", "red ant", "blue ant"], ["green moth"]]
    case = {"hands": hands, "top": "green bee", "rules": NO_MATCHES, "steps": ["play black wasp > red"]}
    assert scenario.run(case)["playable"] == {"red ant": ["color"]}


@pytest.mark.parametrize(
    ("preset", "reasons", "refusal"),
    [
        ("little-bugs", {"color", "species"}, "It is not blue, and it is no ant."),
        ("math", set(NUMBER_REASONS), "18 does not follow 7."),
    ],
)
def test_a_preset_plays_and_refuses_by_its_own_rules_only(preset, reasons, refusal):
    setup = scenario.CardPosition([["red weevil"], ["red ant"]], "blue ant").setup()
    state, _ = CardRules(setup).start(0)
    house = CARDS.setup(2, 0, PRESETS[preset].values).house
    assert set(filter(house.allows, SWITCHES)) == reasons
    rules = CardRules(type(setup)(2, setup.deck, house))
    assert str(rules.refusal(state, 0, Play("red weevil"))) == refusal


def test_hands_are_shown_only_when_they_are_open():
    assert Match(CARDS, CARDS.setup(3, 0, {}), 0).view(0).open_hands == ()
    match = Match(CARDS, CARDS.setup(3, 0, {"open_hands": True}), 0)
    assert list(map(list, match.view(None).open_hands)) == match.state.hands
    assert match.rules.sample(match.view(1), Rng.of(1)).hands == match.state.hands


@pytest.mark.slow
@settings(max_examples=80)
@given(st.sets(st.sampled_from(sorted(NO_MATCHES))), st.integers(2, 8), st.integers(0, 99), st.booleans())
@example(set(), 2, 0, False)
@example(set(), 8, 0, True)
def test_no_combination_of_match_rules_hangs_a_hand(switched_on, seats, seed, careful):
    match = Match(CARDS, CARDS.setup(seats, seed, NO_MATCHES | dict.fromkeys(switched_on, True)), seed)
    bot, rng, state = normal_bot if careful else random_bot, Rng.of(seed), match.state
    while not state.table.hand_over:
        (seat,) = match.waiting_for
        match.play(seat, bot(match.rules, match.view(seat), rng))
        assert len(match.log) < 3000
    assert len(state.pile) + len(state.table.discards) + sum(map(len, state.hands)) == 108
