"""Tells which of several lines a transcript has right."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher


def agreement(lines: Sequence[str], transcript: str, phonemes: Callable[[str], str]) -> list[float]:
    """For each line, from 0 to 1. Words may agree in spelling or in sound, as "bee" and "B" do."""

    def spelled(words: str) -> str:
        return "".join(_words(words))

    def sounded(words: str) -> str:
        return re.sub(r"[ˈˌ\s]", "", "".join(map(phonemes, _words(words))))

    shares = (_shares(list(map(form, lines)), form(transcript)) for form in (spelled, sounded))
    return list(map(max, *shares))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold().replace("’", "'"))


def _shares(lines: Sequence[str], transcript: str) -> list[float]:
    """What was heard between two lines, and is in neither, counts against both."""
    owners = [index for index, line in enumerate(lines) for _ in line]
    faults = [0] * len(lines)
    matcher = SequenceMatcher(None, "".join(lines), transcript, autojunk=False)
    for kind, start, end, heard_start, heard_end in matcher.get_opcodes():
        if kind == "insert":
            for owner in set(owners[max(0, start - 1) : start + 1]):
                faults[owner] += heard_end - heard_start
        elif kind != "equal":
            for owner in owners[start:end]:
                faults[owner] += 1
    return [max(0, 1 - count / len(line)) for count, line in zip(faults, lines, strict=True)]
