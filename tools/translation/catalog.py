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
from bugbattle.cards.deck import DECKS
from bugbattle.engine.files import asset
from bugbattle.engine.messages import CONTENT, english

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
_NAMED_BY_KEY = ("kinds",)  # objects whose keys are shown
_TEXT_COLUMNS = ("species", "kind", "legs", "wings", "fact")  # of the field guide


@functools.cache
def template() -> Catalog:
    catalog = Catalog(project="Bug Battle", version=version("bugbattle"), charset="utf-8")
    source = Path(bugbattle.__file__).parent
    with contextlib.redirect_stderr(io.StringIO()):  # Babel warns of f-strings even in a message's arguments
        found = list(extract_from_dir(source, keywords=MARKERS, comment_tags=["Translators:"]))
    for file, line, message, comments, context in found:
        catalog.add(message, None, [(f"bugbattle/{file}", line)], auto_comments=comments, context=context)
    for path, text in _shipped_text():
        catalog.add(text, None, [(f"assets/{path.parent.name}/{path.name}", 0)], context=CONTENT)
    for entry in catalog:
        entry.flags.discard("python-format")  # Babel takes "100% or" for a placeholder
    return catalog


def _shipped_text() -> Iterator[tuple[Path, str]]:
    for folder in ("lessons", "maps", "races", "missions", "campaigns", "expedition"):
        for path in sorted(asset(folder).glob("*.json")):
            yield from ((path, text) for text in _text_in(json.loads(path.read_bytes())) if text)
    for name, deck in DECKS.shipped.items():
        yield DECKS.file(name), english(DECKS.title(name, deck))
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
