"""A player's file as bytes or as text."""

import locale
import re
from pathlib import Path

from bugbattle.engine.content.notes import note
from bugbattle.engine.errors import FileError
from bugbattle.engine.files import asset
from bugbattle.engine.messages import msg

MAX_FILE_BYTES = 8 * 1024 * 1024

_UNICODE = ("ascii", "utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
# chardet takes a short French or Spanish deck for almost anything, so each code page is offered with care:
# other scripts for a file with a word that could be in one, and other Latin pages on a system that uses them.
_OTHER_SCRIPTS = (
    *("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_WORD_IN_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
_OTHER_LATIN = {"cp1250", "cp1254", "cp1257", "cp1258"}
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
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, msg("the file is larger than {megabytes} MB", megabytes=MAX_FILE_BYTES >> 20))
    return data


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

    scripts = _OTHER_SCRIPTS if _WORD_IN_OTHER_SCRIPT.search(data) else ()
    found = chardet.detect(
        data.rstrip(b"\x1a"),  # the end-of-file mark of DOS programs
        include_encodings=(*_UNICODE, "cp1252", *scripts, *(_OTHER_LATIN & {locale.getencoding()})),
        max_bytes=MAX_FILE_BYTES,
        prefer_superset=False,
    )
    if not found["encoding"]:
        raise NotText(path, found["mime_type"])
    return found["encoding"]
