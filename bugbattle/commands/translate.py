"""`bugbattle translate`: a translator's files in the player's folder, and what is wrong with the catalog.

Its remarks are in English, like the messages that they are about.
"""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from bugbattle.cards.decks.library import DECKS, STANDARD
from bugbattle.engine import languages
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import AGREEMENT, ENGLISH, PLACEHOLDER, msg
from bugbattle.engine.system.files import write_atomically
from bugbattle.engine.system.output import emit, warn

# Babel takes "100% or" for a placeholder, and Python's own rules for braces would refuse a choice by gender.
GUESSED_FLAGS = {"python-format", "python-brace-format"}

_CHOICES = re.compile(r"([a-z]{1,2}(,[a-z]{1,2})*=[^|=]*\|)+[^|=]*")


def run(wanted: str) -> None:
    code, (shipped, own) = _code(wanted), languages.folders()
    path, deck = own / f"{code}.po", own / f"{code}.csv"
    begun = next((each for each in (path, shipped / path.name) if each.is_file()), None)
    catalog = languages.entries_of(begun) if begun else Catalog(project="", header_comment="", fuzzy=False)
    catalog.locale = code
    # Guessing would spread a few first translations over dozens of other messages.
    catalog.update(_template(), no_fuzzy_matching=True, update_creation_date=False)
    try:
        write_catalog(path, catalog, keep_obsolete=True)
        if not deck.exists() and not (shipped / deck.name).exists():
            write_atomically(deck, DECKS.file(f"{STANDARD}-{ENGLISH}").read_bytes())
    except OSError as error:
        raise FileError(own, error) from None
    done = [entry for entry in catalog if entry.id and not entry.fuzzy and all(_forms(entry.string or ""))]
    for entry in done:
        for fault in entry_faults(entry, entry, catalog.num_plurals):
            warn(f"{entry.id!r}: {fault}")
    emit(catalog=str(path), messages=len(catalog), translated=len(done))


def write_catalog(path: Path, catalog: Catalog, *, keep_obsolete: bool) -> None:
    """With no line numbers, so that only a change of words changes the file."""
    for entry in catalog:
        entry.flags -= GUESSED_FLAGS
    catalog.charset, written = "utf-8", io.BytesIO()
    write_po(written, catalog, width=110, ignore_obsolete=not keep_obsolete, include_lineno=False)
    write_atomically(path, written.getvalue())


def _code(wanted: str) -> str:
    try:
        found = Locale.parse(wanted.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        found = None
    if found is None or str(found) == ENGLISH:
        raise UserError(
            msg("{code} is not the code of another language, such as fr or pt_BR", code=repr(wanted))
        )
    return f"{found.language}_{found.territory}" if found.territory else found.language


def _template() -> Catalog:
    """Any shipped catalog has every message, with its notes."""
    catalog = languages.entries_of(min(languages.folders()[0].glob("*.po")))
    for entry in catalog:
        entry.string = ("", "") if entry.pluralizable else ""
    return catalog


def entry_faults(wanted: Message, found: Message | None, plurals: int) -> Iterator[str]:
    forms = _forms(found.string) if found and not found.fuzzy else []
    if not all(forms) or len(forms) != (plurals if wanted.pluralizable else 1):
        yield "it is not translated"  # untranslated: see above
        return
    in_english = [set(PLACEHOLDER.findall(form)) for form in _forms(wanted.id)]
    known = set.union(*in_english) | ({"n"} if wanted.pluralizable else set())
    needed = set.intersection(*in_english) - {"n"} if wanted.pluralizable else known
    for form in forms:
        used, agreeing = set(PLACEHOLDER.findall(form)), AGREEMENT.findall(form)
        if unknown := (used | {name for name, _ in agreeing}) - known:
            yield f"there is no placeholder {_listed(unknown)}"  # untranslated: see above
        if missing := needed - used:
            yield f"the placeholder {_listed(missing)} is missing"  # untranslated: see above
        if not all(_CHOICES.fullmatch(choices) for _, choices in agreeing):
            yield "a choice by gender must look like {bug:f=die|n=das|der}"  # untranslated: see above
        if _braces(form) > max(map(_braces, _forms(wanted.id))):
            yield "it has a brace that belongs to no placeholder"  # untranslated: see above
    if wanted.pluralizable and not set(PLACEHOLDER.findall(forms[-1])) >= in_english[-1] & {"n", *needed}:
        yield "the placeholder {n} is missing"  # untranslated: see above


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _listed(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names))


def _braces(text: str) -> int:
    return len(re.findall("[{}]", PLACEHOLDER.sub("", AGREEMENT.sub("", text))))
