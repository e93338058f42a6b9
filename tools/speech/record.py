"""What each shipped clip was rendered from, and what Whisper made of it."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

_RECORD = Path(__file__).with_name("record.csv")
_RESPELLINGS = Path(__file__).with_name("respellings.csv")


class Entry(NamedTuple):
    script: str  # as Piper got it
    takes: int
    misheard: str = ""  # the transcript, if it matched in no take


def read_record() -> dict[str, Entry]:
    return {name: Entry(script, int(takes), misheard) for name, script, takes, misheard in _rows(_RECORD)}


def write_record(record: dict[str, Entry]) -> None:
    with _RECORD.open("w", encoding="utf-8", newline="") as file:
        rows = [("clip", *Entry._fields), *((name, *entry) for name, entry in sorted(record.items()))]
        csv.writer(file, lineterminator="\n").writerows(rows)


def respelled(lines: dict[str, str]) -> dict[str, str]:
    """With the words that Piper says wrong in another spelling, or as [[phonemes]]."""
    table = {word.casefold(): spelling for word, spelling in _rows(_RESPELLINGS)}
    return {
        name: re.sub(r"[\w’]+", lambda word: table.get(word[0].casefold(), word[0]), words)
        for name, words in lines.items()
    }


def _rows(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]
