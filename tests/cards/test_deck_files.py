"""Decks with pictures, read and written."""

import csv
from pathlib import Path

import pytest
from PIL import Image

from bugbattle.cards.deck import Card, load_deck, pictured
from bugbattle.cards.decks.files import deck_bytes, give_picture
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.engine.codec import pack
from bugbattle.engine.content import pictures
from bugbattle.engine.errors import FileError, UserError

RED = pictures.embed(Image.new("RGB", (8, 8), "red"))
DECK = """My pond
species;colors;copies;notes
# remember the newts
Snail;red blue;3;"slow; very"

жук;green;5
snail;yellow;2
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "pond.csv"
    path.write_text(DECK, encoding="utf-8")
    return path


def test_a_picture_joins_the_file_and_all_else_stays(path):
    before = load_deck(path)
    give_picture(path, "snail", RED, path)
    give_picture(path, "жук", "weevil", path)
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=";"))
    assert rows[:4] == [
        ["My pond"],
        ["species", "colors", "copies", "notes", "picture"],
        ["# remember the newts"],
        ["Snail", "red blue", "3", "slow; very", RED],
    ]
    assert [card.picture for card in pictured(load_deck(path))] == [RED, RED, RED, "weevil"]
    for species in ("snail", "жук"):
        give_picture(path, species, "", path)
    assert pack(load_deck(path)) == pack(before)
    assert b"picture" not in pack(before)


def test_a_setup_holds_a_picture_once_and_can_be_written_back(path, tmp_path):
    give_picture(path, "snail", RED, path)
    setup = CARDS.setup(2, 1, {"deck": str(path), "hand_size": "5"})
    assert pack(setup).count(RED.encode()) == 1
    assert CARDS.rules(setup).cards["blue snail"].picture == RED
    for deck in (setup.deck, standard_deck()):
        (tmp_path / "kept.csv").write_bytes(deck_bytes(deck))
        assert load_deck(tmp_path / "kept.csv") == deck


def test_a_workbook_becomes_a_csv_file(path):
    book = Path(__file__).parents[1] / "samples" / "class.ods"
    deck = load_deck(book)
    give_picture(book, deck[0].species, RED, path)
    assert (load_deck(path)[0].picture, load_deck(path)[1:]) == (RED, deck[1:])


def test_a_peers_deck_cannot_put_a_formula_or_a_broken_picture_in_a_file():
    assert b"webp" not in deck_bytes((Card("red", "snail", picture="webp:AAAA"),))
    with pytest.raises(UserError, match="must begin and end with a letter"):
        deck_bytes((Card("red", "=1+1"),))


@pytest.mark.parametrize(
    ("second", "cause"), [("bee", "another picture"), ("x" * 32_001, "at most 32,000")], ids=["two", "long"]
)
def test_a_bad_picture_is_refused_with_its_row(path, second, cause):
    path.write_text(f"species,colors,copies,picture\nsnail,red,9,Ant\nsnail,blue,9,{second}")
    with pytest.raises(FileError, match=f"row 3: .*{cause}"):
        load_deck(path)


def test_a_picture_too_many_leaves_the_file_as_it_was(path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 1)
    give_picture(path, "snail", RED, path)
    with pytest.raises(UserError, match="at most 1 pictures"):
        give_picture(path, "жук", RED, path)
    assert load_deck(path)
