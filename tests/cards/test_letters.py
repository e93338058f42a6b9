from pathlib import Path

import pytest
from msgspec import UNSET

from bugbattle.cards.deck import Card, load_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import explain
from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import file_format


@pytest.fixture
def card(tmp_path):
    def read(species, color="red"):
        path = tmp_path / "deck.csv"
        path.write_text(f"species,colors,copies\n{species},{color},12\n", encoding="utf-8")
        return load_deck(path)[0]

    return read


@pytest.mark.parametrize(
    ("species", "first", "last"),
    [
        ("चींटी", "चीं", "टी"),
        ("मधुमक्खी", "म", "क्खी"),
        ("जूँ", "जूँ", "जूँ"),
        ("வண்டு", "வ", "டு"),
        ("প্রজাপতি", "প্র", "তি"),
        ("กิ้งกือ", "กิ้", "อ"),
        ("کفش\u200cدوزک", "ک", "ک"),
        ("कि" * 20, "कि", "कि"),
    ],
)
def test_a_letter_is_a_grapheme(card, species, first, last):
    read = card(species)
    assert (read.species, read.first_letter, read.last_letter) == (species, first, last)


@pytest.mark.parametrize(
    ("species", "why"),
    [
        ("कि" * 21, "at most 20 letters, not 21"),
        ("ab" + "\u0334" * 200, "too many accents"),
        ("ant!\u0301", "begin and end with a letter"),
        ("\u093fकक", "begin and end with a letter"),
        ("a\u202eb", "begin and end with a letter"),
    ],
)
def test_a_name_that_is_unfit_for_a_card_is_refused(card, species, why):
    with pytest.raises(UserError, match=why):
        card(species)


def test_whole_letters_match(card):
    top = card("तितली")
    found = {
        species: reasons(card(species, "blue"), top, "red", HouseRules())
        for species in ("चींटी", "तुलना", "तिलचट्टा", "इल्ली", "मछली")
    }
    assert {species: why for species, why in found.items() if why} == {
        "तिलचट्टा": ("first-letter",),
        "मछली": ("last-letter",),
    }
    assert str(explain("last-letter", card("मछली"), top)) == "Both end in ली"


def test_the_turkish_capital_i_matches_its_small_letter(card):
    assert reasons(card("İnci", "blue"), card("iğne"), "red", HouseRules()) == ("first-letter",)
    assert reasons(card("KEDİ", "blue"), card("inci"), "red", HouseRules()) == ("last-letter",)


def test_a_card_stores_its_ends_only_if_it_must_and_only_true_ones(card):
    assert card("жук").ends is UNSET
    with pytest.raises(UserError, match="must be those of its species"):
        Card("red", "ant", ends=("b", "t"))


def test_a_save_from_before_graphemes_still_matches_by_code_points():
    """Release 0.1.0 wrote it. In it किरण and कुमार start alike."""
    contents = file_format.read(Path(__file__).parents[1] / "fixtures" / "cards-vowel-signs-1.save")
    match = Match(CARDS, CARDS.read_setup(contents.header.setup), contents.header.seed)
    given = set()
    for record in contents.played:
        events = match.play(record.seat, typed(record.action, CARDS.action_type))
        given.update(getattr(event, "reasons", ()) for event in events)
        assert match.hash == record.hash
    assert ("first-letter",) in given
