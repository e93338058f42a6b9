"""The languages that have a catalog: the shipped ones, and those in the player's folder.

docs/makers/translating.md describes a catalog.
"""

import contextlib
import functools
import io
import os
import re
from collections.abc import Iterable, Iterator
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

from bugbattle.engine.codec import digest
from bugbattle.engine.content.text import read_bytes, read_text
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import ENGLISH, msg, one_of, use_language
from bugbattle.engine.system.files import asset, home, write_atomically

if TYPE_CHECKING:
    from babel.messages import Catalog

VARIABLE = "BUGBATTLE_LANGUAGE"

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}|\d{3})\b)?(?:[-_.@].*)?", re.IGNORECASE)
_COMPILER = 1  # raise it when `_compile` changes, so that kept catalogs are compiled again
_MOST_PLURALS = 6  # as in Arabic
_RISKY_DIVISION = re.compile(r"[/%]\s*[^\s1-9]")  # by anything but a plain number, so perhaps by zero


def folders() -> tuple[Path, Path]:
    """The shipped one, and the player's, whose files come first."""
    return asset("languages"), home() / "languages"


def available() -> list[str]:
    """Their codes, such as "de" or "pt_BR"."""
    stems = {path.stem for folder in folders() for path in folder.glob("*.po")}
    return [ENGLISH, *sorted(stem for stem in stems - {ENGLISH} if stem in _codes_for(stem))]


def best(wanted: Iterable[str]) -> str | None:
    """The first that there is a catalog for. "de-AT" and "de_DE.UTF-8" get "de"."""
    known = available()
    return next((code for each in wanted for code in _codes_for(each) if code in known), None)


def named(wanted: str) -> str:
    """Raises UserError if there is no catalog for it."""
    if code := best([wanted]):
        return code
    raise UserError(
        msg("there is no language called {name}; use {names}", name=repr(wanted), names=one_of(available()))
    )


@functools.cache
def own_name(code: str) -> str:
    """What its speakers call it."""
    import babel  # slow to load

    try:
        name = babel.Locale.parse(code).display_name or code
    except (ValueError, babel.UnknownLocaleError):
        return code
    return name[:1].upper() + name[1:]


def use(code: str) -> None:
    """Raises FileError for a catalog that cannot be read, and then changes nothing."""
    use_language(catalog(code), code)


def catalog(code: str) -> NullTranslations | None:
    """None for English."""
    paths = [path for folder in folders() if (path := folder / f"{code}.po").is_file() and code != ENGLISH]
    return _stacked(tuple((path, path.stat().st_mtime_ns) for path in paths))


@functools.lru_cache(maxsize=8)
def _stacked(versions: tuple[tuple[Path, int], ...]) -> NullTranslations | None:
    """What a later catalog lacks is taken from the one before it."""
    top = None
    for path, _ in versions:
        below, top = top, _read(path)
        if below:
            top.add_fallback(below)
    return top


def entries_of(path: Path) -> "Catalog":
    """Raises FileError."""
    from babel.messages import Catalog, pofile  # slow to load

    def lines() -> Iterator[str]:
        for line in io.StringIO(read_text(path)):
            yield line
            if entries.num_plurals > _MOST_PLURALS:  # Babel would make room for them all, in each entry
                raise ValueError(entries.plural_forms)

    entries = Catalog()
    try:
        pofile.PoFileParser(entries, abort_invalid=True).parse(lines())
        return entries
    except pofile.PoFileError as error:
        cause = msg("line {number} is not as gettext writes it", number=error.lineno + 1)
    except (ValueError, LookupError, TypeError) as error:
        cause = msg("its header cannot be read: {cause}", cause=str(error))
    raise FileError(path, cause)


def _read(path: Path) -> GNUTranslations:
    """Babel takes longer than all the rest of a launch, so what it has compiled is kept for the next."""
    source, kept = read_bytes(path), home() / "cache" / f"{path.stem}-{digest(os.fsencode(path))}.catalog"
    with contextlib.suppress(OSError):
        seal, _, compiled = kept.read_bytes().partition(b"\n")
        if seal == digest((_COMPILER, source, compiled)).encode():  # neither outdated nor damaged
            return GNUTranslations(io.BytesIO(compiled))
    try:
        translations = GNUTranslations(io.BytesIO(compiled := _compile(path)))
    except (ValueError, LookupError) as error:
        raise FileError(path, msg("its header cannot be read: {cause}", cause=str(error))) from None
    with contextlib.suppress(OSError):
        write_atomically(kept, digest((_COMPILER, source, compiled)).encode() + b"\n" + compiled)
    return translations


def _compile(path: Path) -> bytes:
    from babel.messages import mofile

    entries, compiled = entries_of(path), io.BytesIO()
    entries.charset = "utf-8"
    for entry in [entry for entry in entries if entry.pluralizable and not all(entry.string or [""])]:
        entries.delete(entry.id, entry.context)  # Babel would fill it with English, and hide the shipped one
    if _RISKY_DIVISION.search(entries.plural_expr):
        raise ValueError(entries.plural_forms)
    mofile.write_mo(compiled, entries)
    return compiled.getvalue()


def _codes_for(wanted: str) -> list[str]:
    """With its region, and without."""
    if not (found := _CODE.fullmatch(wanted.strip())):
        return []
    language = found[1].lower()
    return [f"{language}_{found[2].upper()}", language] if found[2] else [language]
