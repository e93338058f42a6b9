"""How much memory a workbook's XML would take in python-calamine.

It allocates each sheet's whole rectangle and each repeat of a text, and aborts the process if that fails.
"""

import itertools
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bugbattle.engine.content.text import MAX_FILE_BYTES
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import figure, msg

MAX_CELLS = 1_000_000  # from each sheet's top left corner to its last filled row and column, in all
TOO_MUCH = msg("the spreadsheet unpacks to more than {megabytes} MB", megabytes=MAX_FILE_BYTES >> 20)

_PLACE = re.compile(r"([A-Z]+)(\d+)")


def check_size(parts: list[Element]) -> None:
    """Raises UserError for a workbook that is past the limits."""
    shared: dict[int, int] = {}  # the lengths of the texts that .xlsx cells give by number
    for part in parts:
        for index, text in enumerate(part.iterfind(".//{*}si")):
            shared[index] = max(shared.get(index, 0), _letters(text))
    area = letters = 0
    for sheet in itertools.chain.from_iterable(map(_sheets, parts)):
        bottom = right = 0
        for row, column, length in _filled_cells(sheet, shared):
            bottom, right, letters = max(bottom, row), max(right, column), letters + length
            if letters > MAX_FILE_BYTES:
                raise UserError(TOO_MUCH)
        area += bottom * right
        if area > MAX_CELLS:
            problem = msg(
                "it spans more than {most} cells; a sheet reaches row {row}, column {column}",
                most=figure(MAX_CELLS),
                row=figure(bottom),
                column=figure(right),
            )
            raise UserError(problem)


def _sheets(part: Element) -> list[Element]:
    """An .xlsx file has a part for each sheet, and an .ods file has all its sheets in one."""
    return part.findall(".//{*}table") if part.find(".//{*}c") is None else [part]


def _filled_cells(sheet: Element, shared: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """The row, column and length of each. A run of equal cells counts as its last, with all their text."""
    row, column, down = 0, 0, 1
    for element in sheet.iter():
        about = _attributes(element)
        match element.tag.rpartition("}")[2]:
            case "row" | "table-row":
                down = _number(about.get("number-rows-repeated"))
                row, column = _number(about.get("r"), row + down), 0
            case "c":  # .xlsx
                column += 1
                if place := _PLACE.fullmatch(about.get("r", "").upper()):
                    row, column = int(place[2]), _column(place[1])
                if len(element):
                    index = _number(element.findtext("{*}v"), 0)
                    yield row, column, shared.get(index, 0) if about.get("t") == "s" else 0
            case "table-cell" | "covered-table-cell":  # .ods
                across = _number(about.get("number-columns-repeated"))
                column += across
                if any(key.endswith(("value", "value-type", "formula")) for key in about):
                    length = _letters(element) + len(about.get("string-value", "") + about.get("formula", ""))
                    yield row, column, length * across * down


def _column(name: str) -> int:
    """A is 1 and AA is 27. Eight letters are past any limit already."""
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(name[:8])))


def _letters(element: Element) -> int:
    """An .ods file writes a run of spaces as its length."""
    spaces = (_number(_attributes(run).get("c")) for run in element.iterfind(".//{*}s"))
    return sum(map(len, element.itertext())) + sum(spaces)


def _number(written: str | None, default: int = 1) -> int:
    try:
        return abs(int(written or ""))
    except ValueError:
        return default


def _attributes(element: Element) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}
