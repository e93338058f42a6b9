"""Collects every message: those marked in the source, and the text of the shipped files."""

import contextlib
import csv
import functools
import io
import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

import bugbattle
from bugbattle.cards import lessons as card_lessons
from bugbattle.cards.decks.library import DECKS, STANDARD, standard_deck
from bugbattle.commands.translate import GUESSED_FLAGS, write_catalog
from bugbattle.engine.languages import entries_of
from bugbattle.engine.messages import CONTENT, SWAPS, english
from bugbattle.engine.system.files import asset
from bugbattle.swarm import lessons as swarm_lessons

# Which arguments of each marking function are templates, in Babel's notation.
MARKERS = {"msg": (1,), "msg_in": ((1, "c"), 2), "plural": (1, 2)}

_TEXT_KEYS = (
    "name",
    "title",
    "motto",
    "say",
    "text",
    "moral",
    "description",
    "hello",
    "won",
    "lost",
)  # in the shipped JSON files
_ABOUT_SWAPS = 'Other bugs for this lesson, by their English names, as "flea=bee, fly=ant"; or "-" for none.'
_NAMED_BY_KEY = ("kinds",)  # objects whose keys are shown
_TEXT_COLUMNS = ("species", "kind", "legs", "wings", "fact")  # of the field guide


@functools.cache
def template() -> Catalog:
    catalog = Catalog(project="Bug Battle", version=version("bugbattle"), charset="utf-8")
    source = Path(bugbattle.__file__).parent
    with contextlib.redirect_stderr(io.StringIO()):  # Babel warns of f-strings even in a message's arguments
        found = list(
            extract_from_dir(source, keywords=MARKERS, comment_tags=["Translators:"], strip_comment_tags=True)
        )
    for file, line, message, comments, context in found:
        catalog.add(message, None, [(f"bugbattle/{file}", line)], auto_comments=comments, context=context)
    for path, text in _shipped_text():
        catalog.add(text, None, [(f"assets/{path.parent.name}/{path.name}", 0)], context=CONTENT)
    for lesson in (*card_lessons.lessons(), *swarm_lessons.lessons()):
        assert isinstance(lesson, card_lessons.CardLesson | swarm_lessons.SwarmLesson)
        catalog.add(lesson.id, None, [("assets/lessons", 0)], auto_comments=[_ABOUT_SWAPS], context=SWAPS)
    for entry in catalog:
        entry.flags -= GUESSED_FLAGS
    return catalog


def update(path: Path) -> Catalog:
    """Give a catalog the game's messages. A reworded one keeps its old translation, marked as fuzzy."""
    catalog = (
        entries_of(path)
        if path.exists()
        else Catalog(path.stem, project="Bug Battle", version="", header_comment="", fuzzy=False)
    )
    catalog.update(template(), update_creation_date=False)
    write_catalog(path, catalog, keep_obsolete=False)
    return catalog


def _shipped_text() -> Iterator[tuple[Path, str]]:
    for folder in ("lessons", "maps", "races", "missions", "campaigns", "expedition"):
        for path in sorted(asset(folder).glob("*.json")):
            yield from ((path, text) for text in _text_in(json.loads(path.read_bytes())) if text)
    yield DECKS.file(STANDARD), english(DECKS.title(STANDARD, standard_deck()))
    guide = asset("lessons", "field-guide.csv")
    for row in csv.DictReader(guide.read_text(encoding="utf-8").splitlines()):
        yield from ((guide, row[column]) for column in _TEXT_COLUMNS if not row[column].isdecimal())


def _text_in(data: object) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from _text_in(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in _TEXT_KEYS and isinstance(value, str):
                yield value
            elif key in _NAMED_BY_KEY:
                yield from value
            else:
                yield from _text_in(value)
