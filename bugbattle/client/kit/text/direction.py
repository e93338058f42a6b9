"""The order of letters in text that runs from right to left, or both ways."""

import re
import unicodedata
from collections.abc import Sequence

from bugbattle.engine.letters import END_ISOLATE, ISOLATE, has_right_to_left

# By whether the text runs leftward: what sets a line's direction, and what opens an isolate.
_LINE_MARKS = "\u200e\u200f"
_ISOLATES = "\u2066\u2067"
MARKS = frozenset(_LINE_MARKS + _ISOLATES + ISOLATE + END_ISOLATE)

_ISOLATED = re.compile(f"{ISOLATE}([^{END_ISOLATE}]*){END_ISOLATE}")
_UNMARK = dict.fromkeys(map(ord, MARKS))


def unmarked(text: str) -> str:
    return text if text.isprintable() else text.translate(_UNMARK)


def runs_leftward(text: str) -> bool:
    """The direction of the text as a whole, which is that of its first letter outside any isolate."""
    kinds = map(unicodedata.bidirectional, _ISOLATED.sub("", text))
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def line_of(paragraph: str, start: int, end: int) -> str:
    """A part of a paragraph, marked so that it keeps the direction that it has in the whole."""
    if not has_right_to_left(paragraph):
        return paragraph[start:end]
    reopened = (
        _ISOLATES[runs_leftward(found[1])]
        for found in _ISOLATED.finditer(paragraph)
        if found.start() < start < found.end()
    )
    return _LINE_MARKS[runs_leftward(paragraph)] + "".join(reopened) + paragraph[start:end]


def visual_order(letters: Sequence[str]) -> list[tuple[int, int]]:
    """From left to right: each letter's index, and its level, which is odd where text runs leftward."""
    # A letter that is newer than this Python has no direction, and is most likely an emoji.
    bases = "".join(letter[0] if unicodedata.bidirectional(letter[0]) else "?" for letter in letters)
    if not has_right_to_left(bases):
        return [(index, 0) for index in range(len(letters))]
    from fpdf.bidi import BidiParagraph  # slow to load

    ordered = BidiParagraph(bases).get_reordered_characters()
    return [(char.character_index, char.embedding_level) for char in ordered]
