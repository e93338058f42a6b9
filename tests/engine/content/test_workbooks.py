"""Decks in .xlsx and .ods files.

LibreOffice Calc wrote the samples. Each has a sheet of remarks, a hidden deck, and then the deck: off the
corner, under a merged title, with formulas, merged cells, an empty row, a comment and a colored column.
"""

import shutil
import zipfile
from pathlib import Path

import pytest

from bugbattle.cards.deck import Card, load_deck
from bugbattle.cards.decks.library import DECKS
from bugbattle.cli import main
from bugbattle.engine.errors import FileError

SAMPLES = Path(__file__).parents[2] / "samples"
CLASS = (
    Card("red", "ant", 3, copies=4),
    Card("blue", "ant", 3, copies=4),
    Card("green", "bête noire", 6),  # its copies are merged into the row above
    Card("red", "жук", 9, copies=2),
    Card("blue", "жук", 12),
)
SHEET, CONTENT = "xl/worksheets/sheet3.xml", "content.xml"


def altered(folder, part, old, new):
    path = folder / ("class.ods" if part == CONTENT else "class.xlsx")
    with zipfile.ZipFile(SAMPLES / path.name) as source, zipfile.ZipFile(path, "w") as copy:
        assert old.encode() in source.read(part)
        for entry in source.infolist():
            data = source.read(entry)
            copy.writestr(entry, data.replace(old.encode(), new.encode()) if entry.filename == part else data)
    return path


def ods_rows(down, across, text):
    return (
        f'<table:table-row table:number-rows-repeated="{down}"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="{across}"><text:p>{text}</text:p></table:table-cell></table:table-row>'
        "</table:table>"
    )


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_a_workbook_is_read_as_it_looks_whatever_its_name(ending, tmp_path, capsys):
    assert load_deck(SAMPLES / f"class.{ending}") == CLASS
    assert load_deck(Path(shutil.copy(SAMPLES / f"class.{ending}", tmp_path / "class.csv"))) == CLASS
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_a_failed_formula_is_not_taken_for_an_empty_cell(ending):
    with pytest.raises(FileError, match=r'row 7: number must be .* not "#DIV/0!"'):
        load_deck(SAMPLES / f"failed.{ending}")


def test_nor_is_one_that_was_never_calculated(tmp_path):
    with pytest.raises(FileError, match=r'row 9: number must be .* not "=C6\*3"'):
        load_deck(altered(tmp_path, SHEET, "C6*3</f><v>9</v>", "C6*3</f>"))


def test_of_several_decks_the_first_is_read_with_a_note(tmp_path, capsys):
    path = altered(tmp_path, "xl/workbook.xml", 'state="hidden"', 'state="visible"')
    assert main(["check", str(path)]) == 2
    note, refusal = capsys.readouterr().err.splitlines()
    assert 'only the first, "Old", was read' in note
    assert "this one has 1" in refusal


HUGE = {
    "far corner": (
        SHEET,
        "</sheetData>",
        '<row><c r="XFD1048576"><v>1</v></c></row></sheetData>',
        "column 16,384",
    ),
    "many sheets": (
        "xl/workbook.xml",
        "</sheets>",
        '<sheet name="x" r:id="rId3"/>' * 100 + "</sheets>",
        "100 sheets",
    ),
    "behind a decoy": (SHEET, "</sheetData>", '<table/><c r="XFD1048576"><v>1</v></c></sheetData>', "16,384"),
    "padding": (SHEET, "</sheetData>", " " * (9 << 20) + "</sheetData>", "more than 8 MB"),
    "repeated cell": (CONTENT, "</table:table>", ods_rows(10**6, 16384, ""), "more than 1,000,000 cells"),
    "repeated text": (CONTENT, "</table:table>", ods_rows(500, 500, "x" * 9999), "more than 8 MB"),
    "spaces": (CONTENT, "</table:table>", ods_rows(1, 1, '<text:s text:c="2000000000"/>'), "more than 8 MB"),
    "many rows": (
        SHEET,
        "</sheetData>",
        '<row><c r="A3000"><v>1</v></c></row></sheetData>',
        "more than 2,000 rows",
    ),
    "broken": (SHEET, "</sheetData>", "", "damaged"),
}


@pytest.mark.parametrize("name", HUGE)
def test_a_workbook_past_the_limits_is_refused(name, tmp_path):
    *change, words = HUGE[name]
    with pytest.raises(FileError, match=words):
        load_deck(altered(tmp_path, *change))


@pytest.mark.parametrize(
    "claim",
    [
        (SHEET, '<dimension ref="', '<dimension ref="A1:XFD1048576" was="'),
        (SHEET, "E6:E7", "E6:E1048576"),
        ("xl/sharedStrings.xml", 'uniqueCount="', 'uniqueCount="9999999999'),
    ],
)
def test_what_a_workbook_claims_about_its_size_is_ignored(claim, tmp_path):
    assert load_deck(altered(tmp_path, *claim)) == CLASS


def test_a_long_text_that_many_cells_share_is_refused(tmp_path):
    cells = "<row>" + '<c t="s"><v>0</v></c>' * 1000 + "</row></sheetData>"
    with zipfile.ZipFile(altered(tmp_path, SHEET, "</sheetData>", cells)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace(b"</t>", b"x" * 30_000 + b"</t>", 1)
    with zipfile.ZipFile(tmp_path / "long.xlsx", "w") as copy:
        for name, data in parts.items():
            copy.writestr(name, data)
    with pytest.raises(FileError, match="more than 8 MB"):
        load_deck(tmp_path / "long.xlsx")


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_pictures_and_other_parts_that_are_not_read_do_no_harm(ending, tmp_path):
    path = Path(shutil.copy(SAMPLES / f"class.{ending}", tmp_path))
    with zipfile.ZipFile(path, "a") as book:
        book.writestr("customXml/item.xml", "<never closed")
        for number in range(3):
            book.writestr(f"media/image{number}.jpeg", bytes(3_000_000))
    assert load_deck(DECKS.add(path)) == CLASS


def test_a_workbook_is_offered_beside_the_csv_that_it_was_saved_from():
    csv = DECKS.copy("standard")
    shutil.copy(SAMPLES / "class.xlsx", csv.with_suffix(".xlsx"))
    shutil.copy(SAMPLES / "class.ods", DECKS.folder)
    assert DECKS.playable().keys() - DECKS.shipped.keys() == {
        "my/class",
        "my/my-standard",
        "my/my-standard.xlsx",
    }
    assert all(DECKS.find(name) == deck for name, deck in DECKS.playable().items())
    assert DECKS.find("class") == DECKS.find("my-standard.xlsx") == CLASS != DECKS.find("my-standard")
