"""Print and play, measured in the PDF itself."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from bugbattle.cards.deck import load_deck, size_of
from bugbattle.cards.decks.library import DECKS, standard_deck
from bugbattle.cli import main
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.printing import card_rules, cards, war, war_rules
from bugbattle.client.printing.pdf_writer import PdfWriter
from bugbattle.client.printing.print_job import team_colors
from bugbattle.engine import languages
from bugbattle.war import library
from tools import gallery
from tools.scenes import homemade
from tools.translation import pseudo

FIXTURES = Path(__file__).parents[2] / "fixtures"
DECK, RACE = str(FIXTURES / "deck-1.csv"), str(FIXTURES / "race-1.json")
MM = 25.4 / 72
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def pictures_and_lines(page):
    """Where a page's pictures are, and the ends of its lines."""
    pictures, lines = [], []
    for operands, operator in page.get_contents().operations:
        at = [round(float(number) * MM, 1) for number in operands] if operator in (b"cm", b"m", b"l") else []
        if operator == b"cm":
            pictures.append(Box(at[4], at[5], at[0], at[3]))
        elif operator == b"m":
            start = at
        elif operator == b"l":
            lines.append((*start, *at))
    return pictures, lines


def of_size(page, size):
    return [box for box in pictures_and_lines(page)[0] if (box.w, box.h) == size]


@pytest.fixture
def printed(window, tmp_path):
    def run(*arguments):
        assert main(["print", *arguments, "--out", str(tmp_path / "out.pdf")]) == 0
        return PdfReader(tmp_path / "out.pdf").pages

    return run


@pytest.mark.parametrize("paper", PAPERS)
def test_every_card_has_crop_marks_and_a_back_behind_it(paper, printed):
    *pages, rules, _ = printed("cards", "--deck", DECK, "--paper", paper)
    width, height = PAPERS[paper]
    assert (rules.mediabox.width * MM, rules.mediabox.height * MM) == pytest.approx((width, height), abs=0.1)
    assert sum(len(of_size(page, cards.CARD)) for page in pages[::2]) == size_of(load_deck(Path(DECK)))
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        lines = pictures_and_lines(front)[1]
        for card, behind in zip(of_size(front, cards.CARD), of_size(back, cards.CARD), strict=True):
            assert (width - behind.right, behind.y) == pytest.approx((card.x, card.y), abs=0.11)
            for x in (card.x, card.right):
                assert any(x1 == x2 and abs(x1 - x) < 0.11 for x1, _, x2, _ in lines)
            for y in (card.y, card.bottom):
                assert any(y1 == y2 and abs(y1 - y) < 0.11 for _, y1, _, y2 in lines)
        assert any(abs(x2 - x1 - 100) < 0.11 for x1, _, x2, _ in lines)
    assert "Facing a penalty" in rules.extract_text()


def test_a_battle_is_printed_at_true_size_within_a_printers_reach(printed):
    pages = printed("war", "--race", RACE, "--paper", "letter")
    sizes = Counter((box.w, box.h) for page in pages for box in pictures_and_lines(page)[0])
    wanted = {(64, 64): 9 + 9, (40, 56): 8, (30, 42): 12, (32, 44): 12, (21, 21): 36, (187, 20): 2}
    assert {size: sizes[size] for size in wanted} == wanted
    reach = Box(0, 0, *PAPERS["letter"]).inset(5)
    for page in pages:
        pictures, lines = pictures_and_lines(page)
        assert all(reach.holds(line[:2]) and reach.holds(line[2:]) for line in lines)
        assert not any(a.inset(0.2).overlap(b) for a in pictures for b in pictures if a is not b)


@pytest.mark.parametrize("language", ["en", *gallery.TRANSLATED])
def test_the_rule_sheets_hold_all_their_text(language, window):
    languages.use(language)
    homemade.stock()
    decks = standard_deck(), DECKS.find("big-numbers")
    for sheet in (
        war_rules.rule_sheet(),
        *map(card_rules.rule_sheet, decks),
        *map(card_rules.more_ways_sheet, decks),
    ):
        assert [writing.text for writing in sheet.writings if writing.shortened] == []
        assert all(writing.box.bottom < sheet.box.bottom for writing in sheet.writings)


@pytest.mark.slow
def test_all_text_on_the_war_pages_is_marked_for_translation(driver):
    teams = [(library.races()["wing"], TEAMS[0])]
    with pseudo.spoken():
        drawn = driver.text_drawn_by(lambda: war.lay_out(PdfWriter("a4", ""), teams))
    assert len(drawn) > 30
    assert [text for text in drawn if pseudo.unmarked(text)] == []


def test_two_teams_of_one_race_get_two_colors():
    first, second, third = team_colors(["wing", "wing", "colony"])
    assert len({first, second, third}) == 3
    assert team_colors(["wing"]) == [first]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("cards --out deck.csv", "must end in .pdf"),
        ("cards --race wing --out a.pdf", "--race is for war"),
        ("war --race wasps --out a.pdf", "there is no race called 'wasps'"),
    ],
)
def test_a_bad_option_prints_one_line_and_writes_nothing(
    arguments, words, window, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main(["print", *arguments.split()]) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.glob("*.*"))


def test_a_rule_sheet_says_only_what_holds_for_its_deck(window):
    def words(deck):
        sheets = card_rules.rule_sheet(deck), card_rules.more_ways_sheet(deck)
        return " ".join(writing.text for sheet in sheets for writing in sheet.writings)

    plain = tuple(card for card in standard_deck() if not card.power)
    usual, small, tiny = words(standard_deck()), words(plain[:48]), words(plain[:12])
    for phrase in ("2 to 8 players", "black or gold card lifts", "no power", "Powers", "Party, for up to 8"):
        assert (phrase in usual, phrase in small) == (True, False)
    assert "2 to 5 players" in small
    assert "Swarm, for up to 3" in small
    assert "by a sum" not in words(tuple(replace(card, number=None) for card in plain))
    assert "too few cards for Swarm" in tiny
    assert "For 2 players" in tiny
    assert "Deal 5 cards each. The rest" in tiny
    assert "A gold card lifts" in words((*plain, standard_deck()[-1]))


def test_the_command_needs_no_display(tmp_path):
    command = [sys.executable, "-m", "bugbattle", "print", "cards", "--deck", DECK, "--no-backs"]
    environment = os.environ | {"SDL_VIDEODRIVER": "x11", "DISPLAY": ""}
    subprocess.run([*command, "--out", tmp_path / "a.pdf"], env=environment, check=True)
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 5


def test_the_menu_asks_where_and_prints_in_the_background(driver, home):
    homemade.stock()
    driver.window.push(MainMenu(driver.window))
    for label in ("Print", "Deck: next", "Make the PDF"):
        driver.click(label)
    assert driver.find("File name").field.value == "bug-battle-1"
    driver.fill("File name", "mine")
    driver.click("Save")
    assert "Drawing the pages" in driver.text
    driver.wait_until(lambda: "Your PDF is ready" in driver.text)
    assert len(PdfReader(home / "print" / "mine.pdf").pages) == 8
