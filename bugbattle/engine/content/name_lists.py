"""A list of people's names, as a teacher has it: in lines of text, in a table, or in a workbook."""

import re
import unicodedata
from pathlib import Path

from bugbattle.engine.content.reader import loose_rows
from bugbattle.engine.content.validation import fold
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg

MAX_NAMES = 200
SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".ods")

# Headings of columns. The last name is added to the first, but not to a whole one.
_FIRST = (
    "first name",
    "firstname",
    "first_name",
    "first",
    "given name",
    "forename",
)  # untranslated: headings
_LAST = ("last name", "lastname", "last_name", "last", "family name", "surname")  # untranslated: headings
_WHOLE = (  # untranslated: headings
    *("name", "names", "full name", "student name", "pupil name", "child name"),
    *("student", "students", "pupil", "pupils", "child", "children"),
)
_HEADINGS = (*_FIRST, *_WHOLE, *_LAST)
_BULLET = re.compile(r"^(\d{1,3}[.)]\s*|\d{1,3}\s+|[-*•]\s+)")
_NO_NAME = re.compile(r"[\d\s.,/:`-]*|\S+@\S+")  # a number, a date or an address


def read_names(path: Path, text: str | None = None) -> list[str]:
    """The names in a file, or in `text`, for which `path` is only a label. Repeated ones are kept."""
    rows = loose_rows(path, _HEADINGS, text)
    top = next((number for number, cells in rows.items() if _columns(cells)), None)
    if top is not None:
        columns = _columns(rows[top])
        under = (cells for number, cells in rows.items() if number > top and cells != rows[top])
        names = [" ".join(cells[column] for column in columns if column < len(cells)) for cells in under]
    else:
        names = _without_heading(path, rows)
    cleaned = (" ".join(_BULLET.sub("", name).split()) for name in names)
    names = [unicodedata.normalize("NFC", name) for name in cleaned if not _NO_NAME.fullmatch(name)]
    if not names:
        raise FileError(path, msg("it holds no names"))
    if len(names) > MAX_NAMES:
        raise FileError(path, msg("it holds more than {most} names", most=MAX_NAMES))
    return names


def _columns(cells: list[str]) -> list[int]:
    """Which columns make up a name, if this row is the heading."""
    headings = [fold(cell).rstrip(":") for cell in cells]
    first, whole, last = (
        [headings.index(word) for word in words if word in headings][:1] for words in (_FIRST, _WHOLE, _LAST)
    )
    return first + last if first else whole + last


def _without_heading(path: Path, rows: dict[int, list[str]]) -> list[str]:
    """One row is a list of names. Of several, each is one name, which may be in two parts."""
    worded = {
        number: [cell for cell in cells if not _NO_NAME.fullmatch(cell)] for number, cells in rows.items()
    }
    if len(worded) == 1:
        return next(iter(worded.values()))
    for number, cells in worded.items():
        if len(cells) > 2:
            problem = msg('it is not clear which column has the names; write "name" above it')
            raise FileError(path, problem, row=number)
    return [" ".join(cells) for cells in worded.values()]
