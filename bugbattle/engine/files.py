"""Where files live, and reading the ones that people edit by hand."""

import codecs
import json
import os
from pathlib import Path
from typing import Any

import platformdirs

from bugbattle.engine.codec import typed
from bugbattle.engine.errors import Mistake

MAX_FILE_BYTES = 8 * 1024 * 1024

_PACKAGE = Path(__file__).resolve().parent.parent


def asset(*parts: str) -> Path:
    """A shipped file: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "assets"
    return (installed if installed.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)


def home() -> Path:
    """The folder of the player's settings, saves and maps. It may not exist yet."""
    return Path(os.environ.get("BUGBATTLE_HOME") or platformdirs.user_data_dir("bugbattle", appauthor=False))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step: after a crash or an OSError, the old one is still whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: Path) -> str:
    """A text file in any encoding that an editor or a spreadsheet is likely to have saved."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise Mistake(f"{path}: the file is larger than {MAX_FILE_BYTES >> 20} MB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise Mistake(f"{path}: the file is empty")
        if "\0" not in text:
            return text
    raise Mistake(f"{path}: this is not a text file")


def parse_json(text: str) -> Any:
    """JSON in which 30.0 is 30, and in which no key silently replaces its twin."""
    try:
        return json.loads(text, parse_float=_number, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise Mistake(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise Mistake("the data is nested too deeply") from None
    except ValueError:
        raise Mistake("a number is far too long") from None


def read_json(path: Path, kind: Any, newest_format: int) -> Any:
    """A hand-edited JSON file as a validated `kind`. Keys may have any letter case and stray spaces."""
    text = read_text(path)
    try:
        data = _tidy_keys(parse_json(text))
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > newest_format:
            raise Mistake(f"it has format {version} and needs a newer version of the game")
        return typed(data, kind)
    except RecursionError:
        raise Mistake(f"{path}: the data is nested too deeply") from None
    except Mistake as error:
        raise Mistake(f"{path}: {error}") from None


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise Mistake(f"the key {key!r} is given twice")
        data[key] = value
    return data


def _tidy_keys(data: Any) -> Any:
    if isinstance(data, dict):
        return _unique([(key.strip().lower(), _tidy_keys(value)) for key, value in data.items()])
    return [_tidy_keys(item) for item in data] if isinstance(data, list) else data
