"""Writes a report of the children's work, as CSV or as PDF. Neither needs a window."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bugbattle.client.adults.records.summary import ChildSummary, summaries
from bugbattle.engine.content.writer import csv_bytes
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import english, msg
from bugbattle.engine.system.files import write_atomically
from bugbattle.profiles.players import Profile

_COLUMNS = (  # untranslated: other programs read them
    *("child", "level", "fact", "stars", "learned", "right", "wrong"),
    *("practice_right", "practice_wrong", "seconds", "last_day", "next_review"),
)
# Where a spreadsheet would see a formula begin. Some start a new cell at a semicolon or a tab, too.
_FORMULA = re.compile(r"^(?=[\t\r\n])|(?:^|(?<=[;\t\r\n]))(?=[\s\"]{0,99}[=+\-@\uff1d\uff0b\uff0d\uff20])")


def write_report(players: Mapping[str, Profile], out: Path, paper: str = "a4") -> int:
    """The ending of `out` picks the kind of file. Returns the number of children."""
    ending, today = out.suffix.lower(), datetime.date.today()
    if ending == ".csv":
        data = csv_bytes([_COLUMNS, *_rows(summaries(players, today))])
    elif ending == ".pdf":
        from bugbattle.client.adults.records import report_pages  # it imports fpdf2, which is slow to load

        data = report_pages.pdf(summaries(players, today), paper, today)
    else:
        raise FileError(out, msg("the file's name must end in .csv or .pdf"))
    try:
        write_atomically(out, data)
    except OSError as error:
        raise FileError(out, error) from None
    return len(players)


def _rows(children: Sequence[ChildSummary]) -> Iterator[Sequence[object]]:
    for child in children:
        who = _as_text(child.name), _as_text(english(child.level))
        if not child.facts:
            yield (*who, *[""] * (len(_COLUMNS) - len(who)))
        for fact in child.facts:
            standing = fact.standing
            yield (
                *(*who, _as_text(fact.id), standing.stars, "yes" if standing.learned else "no"),
                *(standing.right, standing.wrong, fact.practice_right, fact.practice_wrong),
                *(standing.seconds and round(standing.seconds, 1), fact.last_day, standing.due),
            )


def _as_text(words: str) -> str:
    return _FORMULA.sub("'", words)
