"""Writing the files that people may also edit by hand."""

import csv
import io
import json
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from bugbattle.engine.content.text import MAX_FILE_BYTES
from bugbattle.engine.content.validation import without_defaults
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg
from bugbattle.engine.system.files import write_atomically


def write_json(path: Path, value: Struct) -> None:
    write_bytes(path, json_text(value).encode(errors="backslashreplace"))


def write_bytes(path: Path, data: bytes) -> None:
    """Write atomically: if this raises, the file is unchanged."""
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, msg("the file would be larger than {size} MB", size=MAX_FILE_BYTES >> 20))
    try:
        write_atomically(path, data)
    except OSError as error:
        raise FileError(path, error) from None


def csv_bytes(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def json_text(value: Struct, *, ascii_only: bool = False) -> str:
    """JSON with a line for each entry of a list, which is easy to edit and to compare."""

    def line(held: object) -> str:
        return json.dumps(held, ensure_ascii=ascii_only)

    def field(held: object) -> str:
        if isinstance(held, tuple) and held and isinstance(held[0], dict):
            return "[\n" + ",\n".join(f"    {line(item)}" for item in held) + "\n  ]"
        return line(held)

    fields = (f"  {line(key)}: {field(held)}" for key, held in without_defaults(value).items())
    return "{\n" + ",\n".join(fields) + "\n}\n"
