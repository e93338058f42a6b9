"""Finds the shipped clips that say a text in English. `tools/make_speech.py` renders them.

A text is cut into sentences, and a sentence into parts where its arguments begin and end. The longest run of
parts that has a clip is taken first, so a sentence that has a clip of its own is said in one piece.
"""

import functools
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bugbattle.engine.messages import PLACEHOLDER, Message, Text, english
from bugbattle.engine.system.files import asset

SUFFIX = ".opus"
NUMBERS = range(145)  # that have a clip each; larger ones are put together
SIGNS = {  # untranslated: the clips are English
    "×": "times",
    "÷": "divided by",
    "+": "plus",
    "−": "minus",
    "=": "is",
    "·": "or",
    "?": "what",
}
MAGNITUDES = {1000: "thousand", 100: "hundred"}
SOMEBODY = "this player"  # untranslated: stands for a name that has no clip

_SIGN = re.compile(r"[×÷+−=·]|(?<!\S)\?(?!\S)")  # a question mark is a sum's gap only if it stands alone
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…]”)\s+(?![a-z])")
_ENDS_SENTENCE = re.compile(r"[.!?…]”?$")
_LEADING_MARKS = re.compile(r"([\s.!?…,:;”)]*)(.*)", re.DOTALL)
_PEOPLE = ("name", "names")  # the arguments that hold players' names
_ADDRESSING = re.compile(r"(^|[,.!?] )\0($|[,.!?:])")  # a name that its sentence can do without
_LONGEST_NAME = 48  # of a file, since Windows limits the length of a path


class Piece(NamedTuple):
    words: str
    clip: Path | None


def pieces(text: Text) -> list[list[Piece]]:
    """For each sentence, what says it."""
    return [list(_cover(parts)) for parts in sentences(text)]


def has_clips(text: Text) -> bool:
    """Whether the clips say all of it."""
    return all(piece.clip for sentence in pieces(text) for piece in sentence)


def sentences(text: Text) -> list[list[str]]:
    """The parts of each sentence, with signs as words."""
    found: list[list[str]] = [[]]
    for part in _parts(text):
        for chunk in _BETWEEN_SENTENCES.split(part):
            marks, words = _LEADING_MARKS.findall(chunk)[0]
            if found[-1]:
                found[-1][-1] += marks.strip()
            if clip_name(words):
                if found[-1] and _ENDS_SENTENCE.search(found[-1][-1]):
                    found.append([])
                found[-1].append(" ".join(words.split()))
    return [parts for parts in found if parts]


def clip_name(words: str) -> str:
    """Capitals and punctuation make no difference."""
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", words.casefold())))
    if len(name) <= _LONGEST_NAME:
        return name
    digest = hashlib.blake2s(name.encode(), digest_size=4).hexdigest()
    return f"{name[: _LONGEST_NAME - len(digest) - 1]}-{digest}"


@functools.cache
def shipped() -> set[str]:
    """Their names. There are thousands, and a `Path` for each would take several frames."""
    files = os.listdir(asset("speech"))  # noqa: PTH208
    return {file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX)}


def path_of(name: str) -> Path:
    return asset("speech", name + SUFFIX)


def _parts(text: Text | int) -> Iterator[str]:
    if not isinstance(text, Message):
        words = str(text)
        for part in [words] if any(map(str.isalpha, words)) else words.split():
            yield from _number(int(part)) if re.fullmatch("[0-9]{1,6}", part) else [_signs_as_words(part)]
        return
    template = text.plural[0] if text.plural and text.plural[1] != 1 else text.id
    args = dict(text.args)
    parts = PLACEHOLDER.split(_signs_as_words(template))
    for index, part in enumerate(parts):
        if index % 2 == 0 or part not in args:
            yield part
        elif part not in _PEOPLE or _has_clip(args[part]):
            yield from _parts(args[part])
        elif not _ADDRESSING.search(f"{parts[index - 1]}\0{parts[index + 1]}"):
            yield SOMEBODY


def _has_clip(name: Text | int) -> bool:
    return isinstance(name, int) or clip_name(english(name)) in shipped()


def _signs_as_words(words: str) -> str:
    return _SIGN.sub(lambda sign: f" {SIGNS[sign[0]]} ", words)


def _number(number: int) -> list[str]:
    if number in NUMBERS:
        return [str(number)]
    magnitude = next(each for each in MAGNITUDES if number >= each)
    count, rest = divmod(number, magnitude)
    return [*_number(count), MAGNITUDES[magnitude], *(_number(rest) if rest else ())]


def _cover(parts: list[str]) -> Iterator[Piece]:
    while parts:
        for length in range(len(parts), 0, -1):
            words = " ".join(parts[:length])
            if (name := clip_name(words)) in shipped():
                break
        yield Piece(words, path_of(name) if name in shipped() else None)
        parts = parts[length:]
