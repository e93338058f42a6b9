"""A player's file as bytes or as text."""

import re
from pathlib import Path

from bugbattle.engine.content.notes import note
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg
from bugbattle.engine.system.files import asset

MAX_FILE_BYTES = 8 * 1024 * 1024
MAX_WORKBOOK_BYTES = 64 * 1024 * 1024  # with its pictures

# The endings of spreadsheet files, and a name that each holds uncompressed.
WORKBOOKS = {".xlsx": b"xl/workbook.xml", ".ods": b"opendocument.spreadsheet"}

_UNICODE = ("ascii", "utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
# chardet takes short Western files for anything else that it is offered. So another code page is offered only
# if the file, read as Windows-1252 in small letters, has a sign of it.
_LETTER = "[à-öø-ÿ]"
_FOREIGN_WORD = f"(?<![a-zà-ÿ]){_LETTER}{{4,}}(?![a-zà-ÿ])"  # it has no plain letter
_OTHER_SCRIPTS = (
    "cp1251",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "koi8-r",
    "cp932",
    "cp949",
    "gb18030",
    "big5",
)
_SIGNS = {
    "\ufffd": ("cp850", "cp1250", "cp1254", *_OTHER_SCRIPTS),  # a byte that means nothing there
    _FOREIGN_WORD: _OTHER_SCRIPTS,
    f"{_LETTER}[¡-º]{{1,2}}{_LETTER}[¡-ÿ]|{_LETTER}{{2}}[¡-º]{_LETTER}": ("cp874",),  # Thai
    "ƒ.ƒ.ƒ": ("cp932",),  # Japanese
    "[a-z]{2}[³¹¿][a-z]": ("cp1250",),  # Polish
    r"(?s)\A(?=.*[šž])(?=.*[èìøù])": ("cp1250",),  # Czech
    r"(?s)\A(?=.*[ðýþ])(?=.*[çü])(?!.*[àáæéíóú])": ("cp1254",),  # Turkish, and not Icelandic
}
# Added to chardet's confidence. Western European files must stay right even with a single accent in them.
_BIAS = {"Windows-1252": 0.004, "Windows-1250": -0.008, "cp850": -0.01}
_SIGNATURE = 12  # bytes
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")


class NotText(FileError):
    def __init__(self, path: Path, media_type: str | None = None) -> None:
        super().__init__(
            path, msg("this is not a text file; from a spreadsheet, save it as CSV, .xlsx or .ods")
        )
        self.media_type = None if media_type == "application/octet-stream" else media_type


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_WORKBOOK_BYTES + 1)
    except OSError as error:
        raise FileError(path, error) from None
    limit = MAX_WORKBOOK_BYTES if workbook_suffix(data) else MAX_FILE_BYTES
    if len(data) > limit:
        raise FileError(path, msg("the file is larger than {megabytes} MB", megabytes=limit >> 20))
    return data


def workbook_suffix(data: bytes) -> str | None:
    """The ending that these bytes should have, if they are a spreadsheet's own file."""
    return next((end for end, mark in WORKBOOKS.items() if data.startswith(b"PK\3\4") and mark in data), None)


def read_text(path: Path) -> str:
    """A text file in any encoding that an editor or a spreadsheet is likely to have saved."""
    return decode(path, read_bytes(path))


def decode(path: Path, data: bytes) -> str:
    encoding = "utf-8" if path.is_relative_to(asset()) else _encoding(path, data)  # a launch needs no chardet
    try:
        text = re.sub("\r\n?", "\n", data.decode(encoding)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError:
        raise NotText(path) from None
    if not text.strip():
        raise FileError(path, msg("the file is empty"))
    if found := _CONTROL.search(text):
        problem = msg("there is an invisible control character; type this line again")
        raise FileError(path, problem, line=text.count("\n", 0, found.start()) + 1)
    if encoding.lower() not in _UNICODE:
        words = msg(
            "it is not Unicode, and was read as {encoding}. If letters look wrong, save it again as UTF-8 "
            '(in a spreadsheet, "CSV UTF-8").',
            encoding=encoding,
        )
        note(path, words)
    return text


def _encoding(path: Path, data: bytes) -> str:
    import chardet

    # chardet knows little of text in capitals. The first bytes stay, since they can name a file's type.
    sample = data[:_SIGNATURE] + data[_SIGNATURE:].rstrip(b"\x1a").lower()
    western = "" if data.isascii() else data.decode("cp1252", "replace").lower()
    others = {page for sign, pages in _SIGNS.items() if re.search(sign, western) for page in pages}
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=(*_UNICODE, "cp1252", *sorted(others)),
        max_bytes=MAX_FILE_BYTES,
        prefer_superset=False,
    )
    if _is_another_script(western):
        guesses = [guess for guess in guesses if guess["encoding"] != "Windows-1252"] or guesses
    found = max(guesses, key=lambda guess: guess["confidence"] + _BIAS.get(guess["encoding"] or "", 0))
    if not found["encoding"]:
        raise NotText(path, found["mime_type"])
    return found["encoding"]


def _is_another_script(western: str) -> bool:
    """Western words mix accented letters with plain ones. Here none does, and several have no plain one."""
    return (
        not re.search(f"[a-z]{_LETTER}|{_LETTER}[a-z]", western)
        and re.search(_FOREIGN_WORD, western) is not None
        and len(set(re.findall("[ß-öø-ÿ]{3,}", western))) >= 3
    )
