"""Genders, signs, figures and decks in Spanish and German."""

import datetime
import random
import re

import pytest

from bugbattle.cards import wording
from bugbattle.cards.deck import Card, load_deck, pictured
from bugbattle.cards.decks.library import DECKS, specimen, standard_deck
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.cards.learning.placement import riddle_for
from bugbattle.cards.learning.quiz import name_solution, recognizable
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import Sum
from bugbattle.cards.worksheets import worksheet
from bugbattle.client.kit.audio.system_voice import with_signs_as_words
from bugbattle.endless.model import Lay
from bugbattle.endless.progress import Progress
from bugbattle.engine import languages
from bugbattle.engine.messages import capitalized, english, figure, isolated, msg
from bugbattle.engine.rng import Rng
from bugbattle.expedition import puzzles
from bugbattle.session.table.seats import ALL_AVATARS, Seat, all_named, fit_name


def card(name, language=""):
    return next(each for each in standard_deck(language) if each.name == name)


@pytest.mark.parametrize(
    ("language", "name", "words"),
    [
        ("es", "red ladybug", "mariquita roja"),
        ("es", "red weevil", "gorgojo rojo"),
        ("de", "red ladybug", "roter Marienkäfer"),
        ("de", "red bee", "rote Biene"),
        ("de", "red firefly", "rotes Glühwürmchen"),
        ("de", "red termite", "rote Hummel"),
    ],
)
def test_a_cards_color_agrees_with_its_bug(language, name, words):
    languages.use(language)
    assert str(wording.card_name(card(name))) == words


def test_a_deck_keeps_its_names_for_a_reader_of_another_language():
    assert str(wording.card_name(card("red bee", "de"))) == "red Biene"
    languages.use("de")
    assert str(wording.card_name(card("red bee", "es"))) == "rote abeja"
    assert str(wording.card_name(Card("red", "drache"))) == "roter drache"
    assert "eine Biene" in str(name_solution(card("red bee")))


@pytest.mark.parametrize(
    ("language", "product", "quotient", "number"),
    [
        ("en", "6 × 7 = 42", "42 ÷ 7 = 6", "1,234.5"),
        ("es", "6 × 7 = 42", "42 : 7 = 6", "1.234,5"),
        ("de", "6 · 7 = 42", "42 : 7 = 6", "1.234,5"),
    ],
)
def test_sums_and_figures_are_written_as_that_countrys_schools_do(language, product, quotient, number):
    languages.use(language)
    sums = Sum(6, "×", 7, 42), Sum(42, "÷", 7, 6)
    assert [str(wording.equation(each)) for each in sums] == [product, quotient]
    assert str(figure(1234.5, 1)) == number
    assert str(wording.short_rule("half"))[0] == quotient[3]


def test_a_capital_follows_an_opening_mark_and_players_text_is_never_a_gender_or_a_choice():
    languages.use("es")
    assert str(capitalized(msg("{card}!", card="mosca"))) == "¡Mosca!"
    assert str(msg("{card}!", card="{card:f=a|b} [f]")) == "¡{card:f=a|b} [f]!"


def test_letters_match_without_capitals_and_an_accent_makes_another_letter(tmp_path):
    house = HouseRules()
    assert reasons(card("red fly", "de"), card("blue flea", "de"), "blue", house) == ("first-letter",)
    (path := tmp_path / "deck.csv").write_text(
        "species,colors,copies\nÑu,red,9\nnuß,blue,9\nÄs,green,9\nai,brown,9\n", "utf-8"
    )
    deck = load_deck(path)
    assert not any(reasons(one, other, other.color, house) for one in deck for other in deck if one != other)


@pytest.mark.parametrize("language", ["es", "de"])
def test_the_standard_deck_is_the_languages_and_the_others_can_be_named(language):
    english = CARDS.setup(2, 1, {})
    languages.use(language)
    own = CARDS.setup(2, 1, {})
    assert (own.deck, own.standard) == (standard_deck(language), True)
    assert [card.name for card in own.deck] == [card.name for card in english.deck]
    assert CARDS.setup(2, 1, {"deck": "standard-en"}) == english
    assert f"standard-{language}" not in [choice.value for choice in DECKS.choices()]
    assert all(map(recognizable, pictured(load_deck(DECKS.copy("standard")))))


@pytest.mark.parametrize("language", ["es", "de"])
def test_generated_cards_have_the_languages_names_and_their_pictures(language):
    languages.use(language)
    cards = list(times_deck((7,)))
    for level in LADDER[:6]:
        cards += riddle_for(level, random.Random(1)).choices
        sheet = worksheet(Learner(level=level.id), datetime.date(2030, 1, 1))
        cards += [each for follows in sheet.follows for each in follows.choices]
    assert {each.species for each in cards} <= {each.species for each in standard_deck()}
    assert all(map(recognizable, cards))


def test_puzzles_about_letters_need_the_letters_of_the_language_in_use():
    level = LEVELS["letters"]
    for language in ("en", "es", "de"):
        languages.use(language)
        whole, without_letters = puzzles.matchers(level)
        for top, hand in puzzles.make_puzzles(level, 4, 3, lambda fact: 0, Rng.of(1)):
            assert puzzles.solution(whole, top, hand)
            assert not puzzles.solution(without_letters, top, hand)


def test_an_endless_run_keeps_its_cards_when_the_language_changes():
    languages.use("de")
    progress = Progress()
    state = progress.begin(3)
    state = progress.play(state, Lay(state.playable[0]))
    languages.use("es")
    assert progress.run.replayed() == state
    assert state.cards["red bee"].species == "Biene"


@pytest.mark.parametrize("language", ["es", "de"])
def test_every_bug_of_the_album_has_a_card_for_the_field_guide(language):
    languages.use(language)
    assert [specimen(bug, "red").species_id for bug in ALL_AVATARS] == list(ALL_AVATARS)


def test_a_copy_of_the_german_deck_keeps_its_genders():
    languages.use("de")
    copy = pictured(load_deck(DECKS.copy("standard")))
    assert "rote Biene" in [str(wording.card_name(each)) for each in copy]
    assert DECKS.find("Standard") == standard_deck()


@pytest.mark.parametrize(
    ("language", "written", "spoken"),
    [("de", "Tipp: ? : 7 = 6 · 1?", "Tipp: wie viel geteilt durch 7 = 6 mal 1?"), ("es", "6 × 7", "6 por 7")],
)
def test_the_systems_voice_gets_a_sums_signs_as_words(language, written, spoken):
    languages.use(language)
    assert with_signs_as_words(written) == spoken


def test_a_player_with_no_name_is_shown_in_the_readers_language_and_stored_in_english():
    languages.use("de")
    seat = Seat(fit_name("", 1, ()), "here")
    turn = msg("{name}’s turn", name=seat.shown_name)
    assert (seat.name, english(turn)) == ("Player 2", "Player 2’s turn")
    assert "Spieler 2" in str(turn)
    assert str(all_named(["Host", "Guest", "Player 2b"])) == "Gastgeber, Gast und Player 2b"


@pytest.mark.parametrize("typed", ["Host", "Guest", "Player 2"])
def test_the_same_words_in_a_chat_line_or_a_field_stay_as_they_are(typed):
    languages.use("de")
    assert (isolated(typed), str(msg("{name}: {line}", name="Ann", line=typed))) == (typed, f"Ann: {typed}")


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_sentence_has_one_card_in_words_since_a_voice_would_give_the_figure_no_gender(language):
    entries = languages.entries_of(languages.folders()[0] / f"{language}.po")
    singulars = [entry.string[0] for entry in entries if entry.pluralizable]
    assert [each for each in singulars if re.search(r" \{n\} (Karte|carta)\b.*[.!]$", each)] == []
