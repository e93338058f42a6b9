"""The decks that can be played: each language's standard deck, and the player's own."""

import contextlib
import functools
import itertools
from collections.abc import Callable
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import Card, Color, Deck, Row, deck_of_rows, load_deck, one_of_each_species
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.engine import languages
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.content.pictures import is_embedded
from bugbattle.engine.content.reader import in_row, read_rows
from bugbattle.engine.content.validation import fold
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import ENGLISH, Text, content, locale, msg
from bugbattle.engine.options import Choice
from bugbattle.engine.system.files import asset

STANDARD = "standard"  # the deck of the language in use; "standard-de" is the German one in any language


class _Decks(ContentLibrary[Deck]):
    """Another language's deck can be chosen too, and is read only then."""

    @property
    def shipped(self) -> dict[str, Deck]:
        return {STANDARD: standard_deck()}

    def choices(self, suits: Callable[[Deck], bool] = lambda held: True) -> list[Choice]:
        others = {name: code for name, code in _editions().items() if code != locale()}
        return super().choices(suits) + [
            Choice(name, languages.own_name(code)) for name, code in others.items()
        ]

    def find(self, name: str) -> Deck:
        code = _editions().get(fold(name))
        return standard_deck(code) if code else super().find(name)

    def file(self, name: str) -> Path:
        code = locale() if fold(name) == STANDARD else _editions().get(fold(name))
        return _file(code) if code else super().file(name)


DECKS = _Decks("deck", ".csv", load_deck)


def standard_deck(language: str = "") -> Deck:
    """By default of the language in use. One without a deck that can be read gets the English one."""
    return _standard_deck(language or locale())


def specimen(species_id: str, color: Color) -> Card:
    """A card of any shipped species, with its name in the language in use."""
    name = str(content(species_id))
    return Card(color, name, in_english=(species_id, species_id) if name != species_id else UNSET)


def is_standard(deck: Deck) -> bool:
    codes = (locale(), *_editions().values()) if any(card.in_english for card in deck) else (ENGLISH,)
    return any(deck == standard_deck(code) for code in codes)


def name_here(name: str, deck: Deck) -> str:
    """What this computer calls a deck that another has named, perhaps in another language."""
    if name != STANDARD and name not in _editions():
        return name
    if deck == standard_deck():
        return STANDARD
    return next((edition for edition, code in _editions().items() if deck == standard_deck(code)), name)


def checked_deck(language: str) -> Deck:
    """Raises FileError where `standard_deck` would fall back on English."""
    return _read(_file(language))


@functools.cache
def _standard_deck(language: str) -> Deck:
    with contextlib.suppress(FileError):  # picking the language has reported it
        return checked_deck(language)
    return checked_deck(ENGLISH)


@functools.cache
def _read(path: Path) -> Deck:
    return load_deck(path) if path == _english_file() else translated_deck(path)


def translated_deck(path: Path) -> Deck:
    """The English deck, in its order, with the names of this file. A row's picture says which bug it is."""
    english, rows = read_rows(_english_file(), Row).values(), read_rows(path, Row)
    deck_of_rows(path, rows)  # it must be a deck by itself too
    if len(rows) != len(english):
        raise FileError(path, msg("a language's deck needs the rows of the English deck, in their order"))
    cards: dict[str, Card] = {}
    for model, (number, row) in zip(english, rows.items(), strict=True):
        with in_row(path, number):
            if replace(row, species=model.species, picture="", notes="") != model or is_embedded(row.picture):
                raise UserError(
                    msg("only the species and the name of its picture may differ from the English deck")
                )
        ids, name = (model.species, fold(row.picture) or model.species), " ".join(row.species.split())
        for card in row.cards():
            cards[f"{card.color} {model.species}"] = _renamed(card, name, ids)
    deck = tuple(cards[card.name] for card in standard_deck(ENGLISH))
    if fault := _teaching_fault(deck):
        raise FileError(path, fault)
    return deck


def _teaching_fault(deck: Deck) -> Text | None:
    """Riddles, puzzles and worksheets need plain bugs that share only a first letter, and only a last."""
    bugs = one_of_each_species(deck)
    if len({bug.species_id for bug in bugs}) < len(bugs):
        return msg("two of its bugs have the same picture")
    pairs = itertools.permutations((bug for bug in bugs if not bug.power), 2)
    if not {reasons(card, top, "", HouseRules()) for card, top in pairs} >= {
        ("first-letter",),
        ("last-letter",),
    }:
        return msg("two of its plain bugs must share only their first letter, and two only their last")
    return None


def _renamed(card: Card, name: str, in_english: tuple[str, str]) -> Card:
    """The name keeps its capital, as in German, but letters are matched without."""
    return replace(card, species=name, ends=(card.first_letter, card.last_letter), in_english=in_english)


def _english_file() -> Path:
    return asset("decks", f"{STANDARD}.csv")


def _file(language: str) -> Path:
    paths = (folder / f"{language}.csv" for folder in reversed(languages.folders()) if language != ENGLISH)
    return next(filter(Path.is_file, paths), _english_file())


@functools.cache
def _editions() -> dict[str, str]:
    """The codes of the shipped languages, by their decks' names."""
    codes = ENGLISH, *sorted(path.stem for path in asset("languages").glob("*.csv"))
    return {f"{STANDARD}-{code}": code for code in codes}
