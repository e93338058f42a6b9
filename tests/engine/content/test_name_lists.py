import zipfile

import pytest

from bugbattle.engine.content.name_lists import read_names
from bugbattle.engine.errors import FileError

NAMES = ["Zoë Ito", "Ben Roy"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ito\r\n\r\n Ben  Roy \r\n",
        "Zoe\u0308 Ito, Ben Roy",
        "1. Zoë Ito\n2) Ben Roy",
        "1\tZoë\tIto\t2017-03-01\n2\tBen\tRoy\tben@example.org",
        "Class 3B;;\nSurname;Group;First name\nIto;red, small;Zoë\n;;\nRoy;blue;Ben",
        'No,Name,Remark\n1,"Zoë Ito",left-handed\n2,Ben Roy',
    ],
)
def test_a_list_reads_alike_however_it_is_written(tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read_names(path) == read_names(tmp_path, text) == NAMES


def test_a_workbook_is_read(tmp_path):
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="string"><text:p>{name}</text:p>'
        "</table:table-cell></table:table-row>"
        for name in ("Pupil", *NAMES)
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    with zipfile.ZipFile(path := tmp_path / "class.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document {spaces}><table:table table:name="3B">{rows}</table:table></office:document>',
        )
    assert read_names(path) == NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\n", "no names"),
        ("Ben\n" * 201, "more than 200 names"),
        ("Ben," * 200_000, "more than 500,000 characters"),
        ("Ben,Roy,blue\nZoë,Ito,red", "row 1: it is not clear which column"),
    ],
    ids=range(4),
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        read_names(tmp_path, text)
