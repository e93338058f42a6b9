"""What python-calamine does not tell about an .xlsx or .ods file, looked up in the file's XML.

It allocates each sheet's whole rectangle, and aborts the process if that fails, so the size must be known
first. It also gives failed formulas, and all but the first of merged cells, as empty.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from bugbattle.engine.content.text import MAX_FILE_BYTES
from bugbattle.engine.content.validation import shown
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg

MAX_CELLS = 1_000_000  # from each sheet's top left corner to its last filled row and column, in all

_PLACE = re.compile(r"([A-Z]{1,3})(\d+)")


class Cell(NamedTuple):
    """A filled cell. Rows and columns count from 1."""

    sheet: str
    row: int
    column: int
    letters: int = 0  # of its text and that of its repeats
    unresolved: str = ""  # an error such as #REF!, or a formula that was never calculated
    height: int = 1  # the rows that are merged into it


def survey(path: Path, data: bytes) -> list[Cell]:
    """The cells that are unresolved or merged. A workbook that is past the limits raises FileError."""
    too_much = msg("the spreadsheet unpacks to more than {megabytes} MB", megabytes=MAX_FILE_BYTES >> 20)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
        raise FileError(path, too_much)
    if archive.testzip():  # the stated sizes may be wrong
        raise zipfile.BadZipFile
    corners: dict[str, tuple[int, int]] = {}
    special, area, letters = [], 0, 0
    for cell in _ods_cells(archive) if "content.xml" in archive.namelist() else _xlsx_cells(archive):
        height, width = corners.get(cell.sheet, (0, 0))
        corners[cell.sheet] = bottom, right = max(height, cell.row), max(width, cell.column)
        area += bottom * right - height * width + cell.height - 1
        letters += cell.letters
        if letters > MAX_FILE_BYTES:
            raise FileError(path, too_much)
        if area > MAX_CELLS:
            problem = msg(
                "it spans more than {most} cells; sheet {sheet} reaches row {row}, column {column}",
                most=f"{MAX_CELLS:,}",
                sheet=shown(cell.sheet),
                row=f"{bottom:,}",
                column=f"{right:,}",
            )
            raise FileError(path, problem)
        if cell.unresolved or cell.height > 1:
            special.append(cell)
    return special


def _xlsx_cells(archive: zipfile.ZipFile) -> Iterator[Cell]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    shared = [name for name in archive.namelist() if name.lower() == "xl/sharedstrings.xml"]
    lengths = [_letters(text) for name in shared for text in fromstring(archive.read(name))]
    for sheet in map(_attributes, fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")):
        # A sheet is popped, so that a file cannot have one parsed many times.
        name, number, grid = sheet["name"], 0, fromstring(archive.read(parts.pop(sheet["id"])))
        for row in grid.iterfind(".//{*}row"):
            number, column = _count(row.get("r", number + 1)), 0
            for cell in row:
                number, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (number, column + 1)
                if len(cell):
                    letters = lengths[int(cell.findtext("{*}v") or 0)] if cell.get("t") == "s" else 0
                    yield Cell(name, number, column, letters, _xlsx_unresolved(cell))
        for merged in grid.iterfind(".//{*}mergeCell"):
            ends = merged.attrib["ref"].split(":")
            (top, column), (bottom, _) = _place(ends[0]), _place(ends[-1])
            yield Cell(name, top, column, height=_count(bottom - top + 1))


def _xlsx_unresolved(cell: Element) -> str:
    value, formula = cell.findtext("{*}v", ""), cell.findtext("{*}f")
    if formula is not None and not value and cell.get("t") not in ("str", "inlineStr"):
        return f"={formula}"
    return value if cell.get("t") == "e" else ""


def _place(name: str) -> tuple[int, int]:
    """The row and column of a cell such as B12."""
    if not (found := _PLACE.fullmatch(name.upper())):
        raise ValueError(name)
    digits = (ord(letter) - ord("A") + 1 for letter in reversed(found[1]))
    return _count(found[2]), sum(digit * 26**power for power, digit in enumerate(digits))


def _ods_cells(archive: zipfile.ZipFile) -> Iterator[Cell]:
    """Of a run of equal cells, only the last."""
    for sheet in fromstring(archive.read("content.xml")).iterfind(".//{*}table"):
        name, number = _attributes(sheet).get("name", ""), 0
        for row in sheet.iterfind(".//{*}table-row"):
            down = _count(_attributes(row).get("number-rows-repeated", 1))
            number, column = number + down, 0
            for cell in row:
                about = _attributes(cell)
                across = _count(about.get("number-columns-repeated", 1))
                column += across
                if any(key.endswith(("value", "value-type", "formula")) for key in about):
                    letters = (_letters(cell) + len(about.get("string-value", ""))) * across * down
                    height = _count(about.get("number-rows-spanned", 1))
                    yield Cell(name, number, column, letters, _ods_unresolved(cell, about), height)


def _ods_unresolved(cell: Element, about: dict[str, str]) -> str:
    text = cell.findtext("{*}p")
    if about.get("value-type") == "error":
        return text or "#N/A"
    return about.get("formula", "").removeprefix("of:") if text is None and "value-type" not in about else ""


def _letters(element: Element) -> int:
    """An .ods file writes a run of spaces as its length."""
    spaces = (_count(_attributes(run).get("c", 1)) for run in element.iterfind(".//{*}s"))
    return sum(map(len, element.itertext())) + sum(spaces)


def _count(written: str | int) -> int:
    if int(written) < 1:
        raise ValueError(written)
    return int(written)


def _attributes(element: Element) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}
