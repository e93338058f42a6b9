"""The cells of an .xlsx or .ods file, as text."""

import contextlib
import io
import re
import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import python_calamine as calamine

from bugbattle.engine.content.text import MAX_FILE_BYTES
from bugbattle.engine.content.workbook_limits import MAX_CELLS, TOO_MUCH, check_size
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg

MAX_SHEETS = 100

Sheet = list[list[str]]

_DAMAGED = (
    *(calamine.CalamineError, zipfile.BadZipFile, zlib.error),
    *(EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError),
)
# calamine gives a formula that failed, or was never calculated, as an empty cell. These make it text.
_FORMULAS_AS_TEXT = {
    rb' t="e"': rb' t="str"',
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*>([^<]+)</f>(?:<v ?/>|<v></v>)?</c>': (
        rb'<c \1 t="str"><v>=\2</v></c>'
    ),
    rb'office:string-value="" calcext:value-type="error"': b"",
}


def read_sheets(path: Path, data: bytes) -> dict[str, Sheet]:
    """The rows of each visible sheet, by its name."""
    try:
        return _visible_sheets(calamine.load_workbook(_checked_copy(data)))
    except UserError as error:
        raise FileError(path, error.message) from None
    except _DAMAGED:
        raise FileError(path, msg("the spreadsheet is damaged, or has a password")) from None


def _checked_copy(data: bytes) -> io.BytesIO:
    """The workbook with only the parts that could be measured, and so without its pictures."""
    copy, measured = io.BytesIO(), []
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = [part for part in source.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
            raise UserError(TOO_MUCH)
        if "mimetype" in source.namelist():
            target.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        for part in parts:
            xml = source.open(part).read(part.file_size)  # the stated size may be wrong
            for formula, text in _FORMULAS_AS_TEXT.items():
                xml = re.sub(formula, text, xml)
            with contextlib.suppress(ElementTree.ParseError):  # calamine says if it needed that part
                measured.append(ElementTree.fromstring(xml))
                target.writestr(part.filename, xml)
    check_size(measured)
    copy.seek(0)
    return copy


def _visible_sheets(book: calamine.CalamineWorkbook) -> dict[str, Sheet]:
    if len(book.sheet_names) > MAX_SHEETS:
        raise UserError(msg("it has more than {most} sheets", most=MAX_SHEETS))
    sheets, size = {}, 0
    for sheet in book.sheets_metadata:
        if (
            sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ):
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            sheets[sheet.name] = [list(map(_as_text, row)) for row in rows]
            size += sum(len(row) + sum(map(len, row)) for row in sheets[sheet.name])
            if size > MAX_FILE_BYTES + MAX_CELLS:  # many sheets can name one part, which was measured once
                raise UserError(TOO_MUCH)
    return sheets


def _as_text(value: object) -> str:
    """Spreadsheets keep numbers as floats, and show 15 digits of them."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)
