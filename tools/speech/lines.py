"""Collects all that the voice needs a clip for."""

import contextlib
import csv
import io
import json
import string
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from babel.messages.extract import extract_from_file

import bugbattle
from bugbattle.cards import wording
from bugbattle.cards.deck import SIX_COLORS
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.learning.levels import LADDER
from bugbattle.cards.learning.quiz import name_solution
from bugbattle.cards.sums import FACTORS, TABLES
from bugbattle.client.cards.table.chain import BIG_CHAIN
from bugbattle.client.kit.audio.clips import MAGNITUDES, NUMBERS, SIGNS, SOMEBODY, clip_name, sentences
from bugbattle.engine.messages import PLACEHOLDER, Message, Text, english, msg
from bugbattle.engine.system.files import asset
from bugbattle.session.table.seats import BOT_NAMES
from tools.translation.catalog import MARKERS

# Every message of these modules gets clips. One with arguments gets a clip for each stretch between them.
SPOKEN = (
    "expedition/*",
    "endless/*",
    "client/expedition/*",
    "client/endless/*",
    "client/menus/main.py",
    "client/menus/setup.py",
    "client/cards/coaching/*",
    "client/cards/guide.py",
    "client/cards/lessons.py",
    "client/cards/table/buttons.py",
    "client/cards/table/hint.py",
    "client/cards/table/prompts.py",
    "client/cards/table/screen.py",
    "client/common/people/who_plays.py",
    "client/match/result.py",
    "client/swarm/lessons.py",
    "client/swarm/player.py",
    "client/swarm/scene.py",
    "client/swarm/screen.py",
    "cards/learning/*",
    "cards/rules/rules.py",
    "cards/wording.py",
)
# Of these, only the messages that are short enough to be a button's label.
LABELED = (
    "client/cards/*",
    "client/swarm/*",
    "client/common/people/avatar_dialog.py",
    "client/common/course.py",
    "client/common/people/seating.py",
    "client/common/choices/option_rows.py",
    "client/common/page.py",
    "client/common/choices/settings_dialog.py",
    "client/common/choices/ways.py",
    "client/match/lesson_overlay.py",
    "client/match/menu.py",
    "client/match/pad_seats.py",
    "client/match/screen.py",
    "client/shell/dialogs.py",
    "client/shell/keyboard.py",
    "cards/game.py",
    "cards/options.py",
    "swarm/game.py",
)
_LONGEST_LABEL = 4  # words
# From modules whose other messages are never spoken.
_ALSO = (
    "There is nothing that you can undo.",
    "It is saved. Continue it from the main menu.",
    "The others will play on without you.",
    "That is all for today",
    "Team {number}",
    "Cancel",
    "My decks",
    "Language",
    "Play with phones",
    "{n} file cannot be used",
    "{n} files cannot be used",
    "Find the table",
    "Host it again",
    "On this screen",
    "A chain of {n}!",
)

_FILES = ("expedition/*.json", "lessons/cards.json", "lessons/swarm.json")  # under assets/
_KEYS = ("say", "name", "title", "hello", "won", "lost", "moral")


def collect() -> dict[str, str]:
    """The words to render, by their clip's name."""
    stretches: dict[str, str] = {}
    whole: dict[str, str] = {}
    for line in (*_marked(), *_ALSO, *_in_files(), *_about_cards(), *_about_numbers()):
        if isinstance(line, str) and (holes := PLACEHOLDER.findall(line)):
            for parts in sentences(Message(line, tuple((hole, 0) for hole in holes))):
                stretches |= {clip_name(part): part for part in parts}
        else:
            whole |= {clip_name(words): words for words in map(" ".join, sentences(line))}
    endings = {name: _ended(words, ",") for name, words in stretches.items()}
    return dict(sorted((endings | {name: _ended(words, ".") for name, words in whole.items()}).items()))


def _ended(words: str, mark: str) -> str:
    """The voice falls before a full stop, and stays up before a comma."""
    return words + mark if words[-1].isalnum() else words


def _marked() -> Iterator[str]:
    source = Path(bugbattle.__file__).parent
    for path in sorted(source.rglob("*.py")):
        module = path.relative_to(source).as_posix()
        if any(fnmatch(module, pattern) for pattern in SPOKEN):
            yield from _templates(path)
        elif any(fnmatch(module, pattern) for pattern in LABELED):
            short = (each for each in _templates(path) if len(each.split()) <= _LONGEST_LABEL)
            yield from (each for each in short if not PLACEHOLDER.search(each))


def _templates(path: Path) -> Iterator[str]:
    with contextlib.redirect_stderr(io.StringIO()):  # Babel warns of f-strings even in a message's arguments
        found = extract_from_file("python", path, keywords=MARKERS)
    for _, message, _, _ in found:
        yield from [message] if isinstance(message, str) else message


def _in_files() -> Iterator[str]:
    for pattern in _FILES:
        for path in sorted(asset().glob(pattern)):
            yield from _strings(json.loads(path.read_bytes()), spoken=False)
    for row in csv.DictReader(asset("lessons", "field-guide.csv").read_text(encoding="utf-8").splitlines()):
        yield from (row["species"], row["fact"])


def _strings(data: object, *, spoken: bool) -> Iterator[str]:
    if isinstance(data, str) and spoken:
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from _strings(item, spoken=spoken)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _strings(value, spoken=spoken or key in _KEYS)


def _about_cards() -> Iterator[Text]:
    """Sentences and clauses whose arguments are few enough for a clip of each."""
    deck = standard_deck()
    for card in (*deck, *times_deck(tuple(TABLES))):
        yield from (wording.card_name(card), wording.power_text(card), name_solution(card))
    for color in SIX_COLORS:
        yield from (f"Both are {color}", f"The color is {color}", f"It is not {color},")
    for letter in sorted({card.first_letter.upper() for card in deck}):
        yield from (f"Both start with {letter}", f"it does not start with {letter},")
    for letter in sorted({card.last_letter.upper() for card in deck}):
        yield from (f"Both end in {letter}", f"or end in {letter},")
    yield msg("Only {answers} answers a penalty.", answers=wording.penalty_answers(deck))
    yield from (f"A chain of {length}!" for length in range(BIG_CHAIN, 13))
    yield from string.ascii_uppercase
    yield from (*BOT_NAMES, SOMEBODY)
    yield from (english(level.title) for level in LADDER)


def _about_numbers() -> Iterator[str]:
    """A word as short as "is" is hard to make out alone, so it gets a clip with each usual number."""
    yield from map(str, NUMBERS)
    yield from (f"{word}," for word in (*SIGNS.values(), *MAGNITUDES.values(), "and"))
    yield from (f"{sign} {table}," for sign in "×÷+" for table in TABLES)
    yield from ("+ 1,", "− 1,", "= what?")
    yield from (f"= {factor * table}" for factor in FACTORS for table in (1, *TABLES))
