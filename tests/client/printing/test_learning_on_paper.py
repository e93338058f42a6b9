"""Times tables on paper and in the rulebook, low ink, and worksheets."""

import datetime
from pathlib import Path

import msgspec
import pytest
from pypdf import PdfReader

from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.examples import match_examples
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.matching import reasons
from bugbattle.cards.sums import TABLES
from bugbattle.cards.worksheets import worksheet
from bugbattle.cli import main
from bugbattle.client.cards.rulebook import card_rulebook
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.printing import card_rules, print_job, worksheets
from bugbattle.client.printing.print_job import PrintJob, cards_of, matches_of
from bugbattle.client.swarm.rulebook import swarm_rulebook
from bugbattle.engine import languages
from bugbattle.profiles.players import Profile, Profiles
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.wording import steps
from tools import gallery
from tools.ink import ink
from tools.scenes import family, paper

FIXTURES = Path(__file__).parents[2] / "fixtures"
TODAY = datetime.date(2026, 3, 10)
EVERY_TABLE = ",".join(map(str, TABLES))


def printed_cards(deck="", **matches):
    return cards_of(PrintJob("cards", Path(), deck=deck, matches=tuple(matches.items())))


def words_of(sheet):
    assert not any(writing.shortened or writing.box.bottom >= sheet.box.bottom for writing in sheet.writings)
    return " ".join(writing.text for writing in sheet.writings)


@pytest.fixture
def job_of(monkeypatch):
    def run(arguments):
        jobs = []
        monkeypatch.setattr(print_job, "make_pdf", jobs.append)
        assert main(["print", *arguments.split(), "--o", "a.pdf"]) == 0
        return jobs[0]

    return run


def test_released_abbreviations_keep_their_meaning(job_of):
    assert job_of("cards --p letter --n") == job_of("cards --pa letter --no-backs") != job_of("cards")
    assert job_of("war --r wing --ra colony --r=wing").races == ("wing", "colony", "wing")
    assert job_of("war") == PrintJob("war", Path("a.pdf"))


def test_a_preset_and_a_rule_print_the_same_table(job_of):
    assert cards_of(job_of("cards --preset times-7")) == cards_of(job_of("cards --rule Times=7"))
    assert printed_cards()[0] == standard_deck()


@pytest.mark.parametrize("tables", ["2", "7", "3,12", EVERY_TABLE])
def test_the_examples_for_a_times_deck_are_true(tables):
    deck, house = printed_cards(times=tables)
    examples = match_examples(deck, house)
    titles = ["Same color", "Equal value", "Double", "Half", "Next in the table"]
    assert [str(each.title) for each in examples] == titles
    for reason, _, (top, card) in examples:
        assert {top, card} <= set(deck)
        assert reason in reasons(card, top, top.color, house)
    assert examples[1].pair[0].sum


def test_a_rule_sheet_names_only_the_matches_in_play(window):
    words = words_of(card_rules.rule_sheet(*printed_cards(times=EVERY_TABLE)))
    assert all(part in words for part in ("Next in the table", "counts as its result", "132 144"))
    assert not any(part in words for part in ("Same bug", "letter", "One more", "Times 4", "Powers"))
    every_match = matches_of("standard") | {"times": "2", "neighbors": True}
    _, house = printed_cards(**every_match)
    assert "One less" in words_of(card_rules.rule_sheet(standard_deck(), house))


def test_the_steps_of_both_rulebooks_fit_a_times_deck(driver):
    driver.window.push(swarm_rulebook(driver.window, SWARM.setup(2, 1, matches_of("times-7"))))
    driver.wait()
    assert "equal value does not" in driver.text
    assert driver.blemishes() == []
    driver.window.push(card_rulebook(driver.window, *printed_cards(times="7")))
    driver.click("Your turn")
    assert "Work it out first" in driver.text
    assert driver.blemishes() == []
    assert len(steps(*printed_cards(**matches_of("little-bugs")))) == 4


def test_the_rulebook_has_room_for_every_match_and_a_table(driver):
    every_match = matches_of("standard") | {"times": "3,7", "neighbors": True}
    driver.window.push(card_rulebook(driver.window, *printed_cards(**every_match)))
    driver.wait()
    assert "Next in the table" in driver.text
    assert driver.blemishes() == []


@pytest.mark.slow
@pytest.mark.parametrize("thing", ["cards --deck deck-1.csv", "war --race race-1.json"])
def test_low_ink_takes_far_less(thing, window, tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    usual, low = tmp_path / "usual.pdf", tmp_path / "low.pdf"
    assert main(["print", *thing.split(), "--out", str(usual)]) == 0
    assert main(["print", *thing.split(), "--out", str(low), "--low-ink"]) == 0
    assert 0 < ink(low) < 0.4 * ink(usual)


@pytest.mark.parametrize("level", ["colors", "letters", "counting", "table-12"])
def test_only_the_answer_page_has_the_answers(level, window):
    sheet = worksheet(Learner(level=level), TODAY)
    empty, filled = (worksheets.page("Ada", sheet, TODAY, answers=answers) for answers in (False, True))
    sums = [gap.sum for gap in (*sheet.results, *sheet.gaps)] + list(sheet.arrays)
    for sum_ in sums:
        assert sum_.fact in words_of(filled)
    blanks = len(sums) + 2 * len(sheet.arrays) + len(sheet.counts) + len(sheet.names)
    assert len(filled.writings) - len(empty.writings) == blanks
    assert "Which card follows" in words_of(empty)


@pytest.mark.parametrize("language", gallery.TRANSLATED)
@pytest.mark.parametrize("level", ["colors", "letters", "counting", "table-12"])
def test_a_worksheet_holds_all_its_text_in_each_language(level, language, window):
    languages.use(language)
    page = worksheets.page("Ada", worksheet(Learner(level=level), TODAY), TODAY, answers=True)
    assert "Which card follows" not in words_of(page)


def test_each_child_with_a_level_gets_a_page_and_the_answers_come_last(window, home, tmp_path):
    players = {
        "bo": Profile(level="colors", level_fixed=True),
        "Ada": Profile(level="doubles", level_since=TODAY),
        "Cleo": Profile(level="colors"),  # only added so far
        "Player 1": Profile(),
    }
    home.mkdir(exist_ok=True)
    (home / "profiles.json").write_bytes(msgspec.json.encode(Profiles(players=players)))
    assert main(["print", "worksheet", "--out", str(tmp_path / "a.pdf")]) == 0
    texts = [page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages]
    titles = "Ada", "bo", "Answers for Ada", "Answers for bo"
    assert all(text.startswith(title) for text, title in zip(texts, titles, strict=True))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("worksheet", "no child has a level"),
        ("worksheet --name Ada", "nobody has played"),
        ("worksheet --preset times-7", "follows a child's level"),
        ("cards --name Ada", "--name is for a worksheet"),
        ("cards --rule times=13", "times cannot be '13'"),
        ("cards --rule hand_size=5", "the rules are times, match_color"),
        ("cards --preset party", "changes nothing on paper"),
        ("war --preset times-7", "are for cards"),
    ],
)
def test_a_refusal_names_its_cause(arguments, words, window, tmp_path, capsys):
    assert main(["print", *arguments.split(), "--out", str(tmp_path / "a.pdf")]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "a.pdf").exists()


@pytest.mark.slow
def test_the_dialog_prints_a_worksheet_once_a_child_has_a_level(driver, home):
    driver.window.push(MainMenu(driver.window))
    driver.click("Print")
    driver.click("Worksheets")
    family.pass_gate(driver)
    assert not driver.can_press("Make the PDF")
    assert "No child has a level yet" in driver.text
    paper.enroll(driver)
    driver.click("For: next")
    assert "8 × 7 = 56" in driver.text
    driver.click("Make the PDF")
    driver.click("Save")
    driver.wait_until(lambda: "Your PDF is ready" in driver.text)
    assert len(PdfReader(home / "print" / "worksheet-1.pdf").pages) == 2


def test_a_german_name_is_answered_with_its_capital(window):
    languages.use("de")
    sheet = worksheet(Learner(level="letters"), TODAY)
    written = [writing.text for writing in worksheets.page("Ada", sheet, TODAY, answers=True).writings]
    assert {card.species[0] for card in sheet.names} <= set(written)
    assert not any(len(text) == 1 and text.islower() for text in written)
