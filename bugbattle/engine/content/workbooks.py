"""The cells of an .xlsx or .ods file, as text."""

import io
import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import python_calamine as calamine

from bugbattle.engine.content.workbook_survey import Cell, survey
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg

Sheet = list[list[str]]

_DAMAGED = (
    *(calamine.CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError),
)


def read_sheets(path: Path, data: bytes) -> dict[str, Sheet]:
    """The rows of each visible sheet, by its name."""
    try:
        special = survey(path, data)
        book = calamine.load_workbook(io.BytesIO(data))
        sheets = {
            sheet.name: [
                list(map(_as_text, row))
                for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }
    except _DAMAGED:
        raise FileError(path, msg("the spreadsheet is damaged, or has a password")) from None
    for cell in special:
        _fill_in(sheets.get(cell.sheet, []), cell)
    return sheets


def _as_text(value: object) -> str:
    """Spreadsheets keep numbers as floats, and show 15 digits of them."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _fill_in(rows: Sheet, cell: Cell) -> None:
    """A failed formula must not pass for an empty cell, and a merged cell counts in every row beside it."""
    rows += [[] for _ in range(cell.row - len(rows))]
    top, *below = rows[cell.row - 1 : cell.row - 1 + cell.height]
    for row in (top, *filter(any, below)):
        row += [""] * (cell.column - len(row))
        row[cell.column - 1] = cell.unresolved or top[cell.column - 1]
