"""Reading the files that people edit by hand: JSON as editors save it, and tables as spreadsheets do.

Whatever is wrong with a file raises one UserError that names the file, the place and the cause.
"""

import contextlib
import csv
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, structs

from bugbattle.engine.content.notes import note
from bugbattle.engine.content.text import decode, read_bytes, read_text, workbook_suffix
from bugbattle.engine.content.validation import FieldError, FieldPath, advice, fold, shown, validate
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import Text, figure, msg

MAX_VALUES = 200_000  # several times what the largest map holds, and still checked in a moment
MAX_ROWS = 2_000
MAX_LOOSE_TEXT = 500_000

Row = TypeVar("Row", bound=Struct)

_SEPARATORS = ",;\t|"
# Every kind of space, and the invisible marks that come with pasted or right-to-left text. Joiners are
# not among them, since a word can end in one.
_BLANK = "".join(filter(str.isspace, map(chr, range(0x3001)))) + (
    "\xad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
)
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
# How the errors of Python's JSON parser begin, and what they mean.
_JSON_ERRORS: dict[str, Text] = {
    "Expecting ','": msg("a comma or a closing bracket is missing before this"),
    "Expecting ':'": msg("a colon is missing after a key"),
    "Expecting property": msg('a key in "straight quotes" should come here, or there is a comma too many'),
    "Expecting value": msg('a number, true, false or text in "straight quotes" should come here'),
    "Illegal trailing comma": msg("there is a comma too many"),  # untranslated: the keys
    "Unterminated": msg("this text has no closing quote"),
    "Invalid control": msg("a closing quote is missing, or the text holds a tab"),
    "Invalid \\": msg("a backslash in text must be written twice"),
    "Extra data": msg("there is more after the last closing bracket"),
}


# JSON


def parse_json(text: str) -> Any:
    """JSON in which 30.0 is 30, and in which a repeated key is an error."""
    return _parse(text, _refuse_repeated_keys)


def read_json(path: Path, kind: Any, newest_format: int) -> Any:
    """A JSON file as a validated `kind`. Keys and names from a fixed list may be in any letter case."""
    text = read_text(path)
    try:
        data = _parse(text, _keep_repeated_keys)
        version = {fold(key): data[key] for key in data}.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > newest_format:
            raise UserError(
                msg("it has format {version} and needs a newer version of the game", version=shown(version))
            )
        return validate(data, kind)
    except UserError as error:
        field_path = error.field_path if isinstance(error, FieldError) else ()
        raise FileError(path, error.message, line=_line_of(text, field_path) if field_path else 0) from None


def _parse(text: str, group: Callable[[list[tuple[str, Any]]], dict[str, Any]]) -> Any:
    if text.count(",") > MAX_VALUES:
        raise UserError(msg("it holds more than {max_values} values", max_values=figure(MAX_VALUES)))
    try:
        return json.loads(text, parse_float=_number, object_pairs_hook=group)
    except json.JSONDecodeError as error:
        cause = next(
            (words for start, words in _JSON_ERRORS.items() if error.msg.startswith(start)), error.msg
        )
        if not text[error.pos :].strip():
            cause = msg("it ends too early; is a closing bracket missing?")
        elif not text[: error.pos].strip():
            cause = msg("it should begin with {")
        raise UserError(
            msg(
                "not valid JSON at line {line}, column {column}: {cause}",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None
    except RecursionError:
        raise UserError(msg("the data is nested too deeply")) from None
    except ValueError:
        raise UserError(msg("a number is far too long")) from None


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise UserError(msg("the key {key} is given twice", key=shown(key)))
        data[key] = value
    return data


def _keep_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A stray space keeps a repeated key for the later check, which knows where in the file it is."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        data[f"{key} " if key in data else key] = value
    return data


def _line_of(text: str, field_path: FieldPath) -> int:
    """Where a value stands in valid JSON: found by stepping over the values before it."""
    decoder = json.JSONDecoder()

    def next_from(at: int) -> int:
        gap = _BETWEEN_VALUES.match(text, at)
        return gap.end() if gap else at

    def take(at: int) -> tuple[Any, int]:
        value, end = decoder.raw_decode(text, at)
        return value, next_from(end)

    at = next_from(0)
    with contextlib.suppress(RecursionError):  # then the line of what encloses it has to do
        for step in field_path:
            at = next_from(at + 1)
            for index in itertools.count():
                key, at = take(at) if isinstance(step, str) else (index, at)
                if (fold(key) if isinstance(key, str) else key) == step:
                    break
                at = take(at)[1]
    return text.count("\n", 0, at) + 1


# Tables


def has_header(text: str, columns: tuple[str, ...]) -> bool:
    """Whether some line of this text names one of the columns."""
    return _best_header(text, _separator(text, columns), columns) > 0


def read_table(path: Path, kind: type[Struct]) -> tuple[list[list[str]], int, str]:
    """For writing a file back: all of its cells, the number of its header's row, and its separator."""
    cells, separator = _cells(path, kind)
    table = list(cells)
    return table, _header_row(path, _filled(path, table), kind.__struct_fields__), separator


def read_rows(path: Path, kind: type[Row]) -> dict[int, Row]:
    """The rows under a table's header, by their number in a spreadsheet. The columns are `kind`'s fields."""
    rows = _filled(path, _cells(path, kind)[0])
    top = _header_row(path, rows, kind.__struct_fields__)
    header = [fold(cell) for cell in rows[top]]
    with in_row(path, top):
        _check_header(header, kind)
    found: dict[int, Row] = {}
    for number, cells in rows.items():
        with in_row(path, number):
            if number > top and list(map(fold, cells)) != header:
                found[number] = validate(_under(header, cells), kind, from_cells=True)
            elif number < top:
                _check_title(header, cells, kind)
    return found


def loose_rows(path: Path, columns: tuple[str, ...], text: str | None = None) -> dict[int, list[str]]:
    """The filled rows of a table that may have any header, or none. With `text`, no file is read."""
    if text is None:
        data = read_bytes(path)
        if workbook_suffix(data):
            from bugbattle.engine.content.workbooks import read_sheets  # its libraries would slow the launch

            sheets = [_filled(path, rows) for rows in read_sheets(path, data).values()]
            headed = (rows for rows in sheets if any(_known(row, columns) for row in rows.values()))
            return next(itertools.chain(headed, filter(None, sheets)), {})
        text = decode(path, data)
    if len(text) > MAX_LOOSE_TEXT:
        raise FileError(path, msg("it has more than {most} characters", most=figure(MAX_LOOSE_TEXT)))
    text = re.sub("\r\n?", "\n", text)
    separator = max(_SEPARATORS, key=lambda mark: (_best_header(text, mark, columns), text.count(mark)))
    return _filled(path, _csv_rows(path, text, separator))


@contextlib.contextmanager
def in_row(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise FileError(path, error.message, row=number) from None


def _cells(path: Path, kind: type[Struct]) -> tuple[Iterable[list[str]], str]:
    data = read_bytes(path)
    if workbook_suffix(data):
        return _sheet(path, data, kind), ","
    text = decode(path, data)
    separator = _separator(text, kind.__struct_fields__)
    return _csv_rows(path, text, separator), separator


def _header_row(path: Path, rows: dict[int, list[str]], columns: tuple[str, ...]) -> int:
    top = max(rows, key=lambda number: _known(rows[number], columns), default=0)
    if not top or not _known(rows[top], columns):
        raise FileError(
            path, msg("no row names the columns, which are {columns}", columns=", ".join(columns))
        )
    return top


def _sheet(path: Path, data: bytes, kind: type[Struct]) -> list[list[str]]:
    """The first sheet that has the required columns, or else the one that comes closest."""
    from bugbattle.engine.content.workbooks import read_sheets  # its libraries would slow the launch

    required = tuple(field.name for field in structs.fields(kind) if field.required)
    sheets = read_sheets(path, data)
    known = {
        name: max((_known(row, required) for row in rows[:MAX_ROWS]), default=0)
        for name, rows in sheets.items()
    }
    tables = [name for name in sheets if known[name] == len(required)]
    if len(tables) > 1:
        words = msg(
            "several sheets have a table, and only the first, {sheet}, was read. "
            "Move another to the front to use that one.",
            sheet=shown(tables[0]),
        )
        note(path, words)
    return sheets[max(sheets, key=known.__getitem__)] if sheets else []


def _separator(text: str, columns: tuple[str, ...]) -> str:
    """The one that makes a header of some line."""
    return max(_SEPARATORS, key=lambda mark: _best_header(text, mark, columns))


def _best_header(text: str, separator: str, columns: tuple[str, ...]) -> int:
    return max(_known(line.split(separator), columns) for line in text[:20_000].replace('"', "").split("\n"))


def _csv_rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    lines = [f"{line}\n" for line in text.rstrip().split("\n")]
    reader, start, number = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0, 0
    try:
        for number, row in enumerate(reader, start=1):
            like_rows = any("\n" in cell and cell.count(separator) > 1 for cell in row)
            if (
                like_rows
                and reader.line_num - start > 1
                and not _quotes_close(lines[start : reader.line_num], separator)
            ):
                raise FileError(path, msg("a quote is never closed, and swallows the rows below"), row=number)
            if like_rows and any(_holds_rows(cell, separator) for cell in row):
                words = msg(
                    "in row {row}, a cell in quotes holds lines that look like rows. "
                    "If they are meant as rows, remove the quotes.",
                    row=number,
                )
                note(path, words)
            start = reader.line_num
            yield row
    except csv.Error:
        raise FileError(path, msg("a cell is far too long"), row=number + 1) from None


def _holds_rows(cell: str, separator: str) -> bool:
    """Whether it has several lines, and one of them splits into cells with a number among them."""
    lines = [line.split(separator) for line in cell.strip().split("\n")]
    return len(lines) > 1 and any(len(line) > 2 and part.strip().isdigit() for line in lines for part in line)


def _quotes_close(lines: list[str], separator: str) -> bool:
    """A cell that looks like rows must be strict CSV but for spaces, or a stray quote could hide them."""
    try:
        list(csv.reader((line.replace(" ", "") for line in lines), delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True


def _filled(path: Path, table: Iterable[list[str]]) -> dict[int, list[str]]:
    """The rows that are neither empty nor remarks, by their number."""
    rows = {}
    for number, row in enumerate(table, start=1):
        written = "".join(row).strip(_BLANK)
        if written and number > MAX_ROWS:
            raise FileError(path, msg("it has more than {max_rows} rows", max_rows=figure(MAX_ROWS)))
        if written and not written.startswith("# "):
            rows[number] = [cell.strip(_BLANK) for cell in row]
    return rows


def _known(cells: list[str], columns: tuple[str, ...]) -> int:
    return len({fold(cell.strip(_BLANK)) for cell in cells}.intersection(columns))


def _check_header(header: list[str], kind: type[Struct]) -> None:
    columns = kind.__struct_fields__
    for name in filter(None, header):
        if name not in columns:
            raise UserError(
                msg("there is no column {name}; {advice}", name=shown(name), advice=advice(name, columns))
            )
        if header.count(name) > 1:
            raise UserError(msg("the column {name} is given twice", name=shown(name)))
    for field in structs.fields(kind):
        if field.required and field.name not in header:
            raise UserError(msg("the column {name} is missing", name=shown(field.name)))


def _check_title(header: list[str], cells: list[str], kind: type[Struct]) -> None:
    """Sorting a sheet may move its header down, and the rows above it must not pass for a title."""
    try:
        validate(_under(header, cells), kind, from_cells=True)
    except UserError:
        return
    raise UserError(msg("this row stands above the one that names the columns"))


def _under(header: list[str], cells: list[str]) -> dict[str, str]:
    filled = {}
    for name, cell in itertools.zip_longest(header, cells, fillvalue=""):
        if cell and not name:
            raise UserError(msg("{cell} stands in a column that has no name", cell=shown(cell)))
        if cell:
            filled[name] = cell
    return filled
