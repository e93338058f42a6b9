"""The bots' trial of a deck, and the manual's example deck."""

import re
from pathlib import Path

from bugbattle.cards import trial
from bugbattle.cards.deck import SIX_COLORS, Card, load_deck
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.matching import reasons

MANUAL = Path(__file__).parents[2] / "docs" / "makers" / "files.md"


def verdict(deck, preset):
    return trial.play(deck, preset, 0, 20).verdict


def test_the_manuals_deck_is_the_three_times_table(tmp_path):
    rows = re.search(r"three times table:\s+```csv\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    (path := tmp_path / "threes.csv").write_text(rows)
    deck = load_deck(path)
    cards = {card.number: card for card in deck if card.number}
    assert sorted(cards) == [3 * factor for factor in range(1, 13)]
    house = CARDS.setup(2, 1, {**CARDS.preset("times-3").values, "deck": str(path)}).house
    assert all("table-3" in reasons(cards[n + 3], cards[n], "", house) for n in range(3, 36, 3))
    assert trial.presets_for(deck)[-1] == "times-3"
    assert verdict(deck, "times-3") == "suits"
    assert trial.play(deck, "math", 0, 3).unfinished


def test_a_seven_times_deck_stalls_with_math_and_suits_its_table():
    deck = times_deck((7,))
    assert (verdict(deck, "math"), verdict(deck, "times-7")) == ("ties", "suits")


def test_a_deck_whose_bugs_have_nothing_in_common_suits_no_preset():
    bugs = zip(
        SIX_COLORS, ("ant", "bee", "moth", "fly", "cicada", "weevil"), (11, 13, 17, 19, 29, 31), strict=True
    )
    deck = tuple(Card(*bug, copies=2) for bug in bugs)
    assert {verdict(deck, preset) for preset in trial.presets_for(deck)} <= {"ties", "unfinished"}


def test_a_deck_without_numbers_cannot_be_played_with_math():
    deck = tuple(Card(color, "ant", copies=4) for color in SIX_COLORS)
    assert trial.presets_for(deck)[-1] == "math"
    assert (verdict(deck, "math"), verdict(deck, "standard")) == ("no-match", "suits")


def test_a_hand_that_hardly_moves_is_given_up():
    deck = tuple(Card("red", f"bug {n}", 101 + 2 * n, copies=10) for n in range(30))
    tally = trial.play(deck, "math", 0, 2)
    assert (tally.turns, tally.unfinished, tally.verdict) == (2 * trial.LONGEST_HAND, 2, "few-plays")
