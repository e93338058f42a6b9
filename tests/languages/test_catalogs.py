"""The shipped languages are whole, and the checks that say so can fail."""

import shutil

import pytest
from babel.messages import Message

from bugbattle.cards.decks.library import standard_deck
from bugbattle.engine import languages
from tools.translation import catalog, checks

SHIPPED = languages.folders()[0]
CODES = [path.stem for path in sorted(SHIPPED.glob("*.po"))]


def test_spanish_and_german_are_shipped():
    assert {"de", "es"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_a_shipped_language_has_every_message_a_fair_deck_and_lessons_that_work(code):
    faults = [*checks.catalog_faults(languages.entries_of(SHIPPED / f"{code}.po")), *checks.game_faults(code)]
    assert faults == []  # python tools/messages.py updates the catalogs


def test_in_english_44_percent_of_the_deck_follows_a_plain_card():
    assert round(checks.matching_share(standard_deck()), 2) == 0.44


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{name} wins", "", "not translated"),
        ("{name} wins", "Sieg", "{name} is missing"),
        ("{name} wins", "{name} {nom}", "no placeholder {nom}"),
        ("{name} wins", "{name} {gewinnt", "a brace"),
        ("The {bug}", "{bug:die|der} {bug}", "choice by gender"),
        ("The {bug}", "{bee:f=die|der} {bug}", "no placeholder {bee}"),
        (("{n} card", "{n} cards"), ("eine Karte", "Karten"), "{n} is missing"),
        (("{n} card", "{n} cards"), ("{n} Karte",), "not translated"),
    ],
)
def test_a_wrong_entry_is_found(english, translation, fault):
    (found,) = checks.entry_faults(Message(english), Message(english, translation), plurals=2)
    assert fault in found


def test_a_deck_whose_names_match_too_often_and_lessons_that_no_longer_work_are_found(home):
    (folder := home / "languages").mkdir(parents=True)
    (folder / "gl.po").write_text("# Begun")
    deck = (SHIPPED / "es.csv").read_text("utf-8").replace("grillo", "cigarra").replace("pulgón", "pulga")
    (folder / "gl.csv").write_text(deck, "utf-8")
    faults = "\n".join(checks.game_faults("gl"))
    assert "choose other names" in faults
    assert "the lesson letters" in faults
    assert "the catalog calls it ant" in faults


@pytest.mark.slow
def test_updating_begins_a_new_catalog_and_leaves_a_current_one_as_it_is(tmp_path):
    polish = catalog.update(tmp_path / "pl.po")
    assert polish.num_plurals == 3
    assert len(list(checks.catalog_faults(polish))) == len(catalog.template())
    shutil.copy(SHIPPED / "de.po", copy := tmp_path / "de.po")
    catalog.update(copy)
    assert list(checks.catalog_faults(languages.entries_of(copy))) == []
