"""Letters as a reader counts them. A letter is a grapheme, such as a consonant with its vowel sign."""

import bisect
import functools
import itertools
import unicodedata
from collections.abc import Iterator, Sequence

# Invisible, but part of how a word or an emoji is spelled: the two joiners, and the tags in some flags.
JOINERS = frozenset(map(chr, (0x200C, 0x200D, *range(0xE0020, 0xE0080))))
# Text between these two takes its own direction, and has no effect on the order of what is around it.
ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def letters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex  # slow to load

    return regex.findall(r"\X", text)


def boundaries(text: str) -> Sequence[int]:
    """The indexes at which the text can be cut, with both of its ends."""
    return [0, *itertools.accumulate(map(len, letters(text)))]


def cut(text: str, limit: int) -> str:
    """As many whole letters as fit in `limit` code points, the unit in which stored text is limited."""
    if len(text) <= limit:
        return text
    stops = boundaries(text[: limit + 1])
    return text[: stops[bisect.bisect_right(stops, limit) - 1]]


@functools.lru_cache(maxsize=1024)
def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


def numbered(name: str, limit: int) -> Iterator[str]:
    """The name, and then "name 2", "name 3" and so on, none longer than the limit."""
    yield name
    for number in itertools.count(2):
        yield f"{cut(name, limit - len(str(number)) - 1).strip()} {number}"
