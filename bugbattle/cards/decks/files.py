"""Writing decks: a match's deck as a file, and a picture into a file that the player made."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bugbattle.cards.deck import Card, Deck, Row, add_picture, load_deck, pictured
from bugbattle.cards.decks.library import DECKS, is_standard
from bugbattle.engine.content.library import Brought
from bugbattle.engine.content.pictures import picture_fault
from bugbattle.engine.content.reader import read_rows, read_table
from bugbattle.engine.content.validation import fold
from bugbattle.engine.content.writer import csv_bytes, write_bytes

_COLUMNS = ("species", "number", "colors", "copies", "power", "strength", "picture")


def brought(deck: Deck) -> list[Brought]:
    """The deck of a match, unless the game ships it."""
    if is_standard(deck) or any(card.sum or card.in_english for card in deck):  # as a times table's does
        return []
    title = ", ".join([*dict.fromkeys(card.species for card in deck)][:3])  # a setup holds no name for it
    return [Brought(DECKS, title, partial(deck_bytes, deck))]


def deck_bytes(deck: Deck) -> bytes:
    """A CSV file that `load_deck` reads as this deck, less any picture that is broken.

    Raises UserError for a species that no file may hold. A peer's could be a spreadsheet's formula.
    """
    colors: dict[Card, list[str]] = {}  # by what a row's cards have in common
    for card in pictured(deck):
        Row(card.species, (card.color,)).cards()
        colors.setdefault(replace(card, color="red"), []).append(card.color)
    rows: list[tuple[object, ...]] = [_COLUMNS]
    listed = set()
    for card, among in colors.items():
        picture = "" if card.species in listed or picture_fault(card.picture) else card.picture
        listed.add(card.species)
        rows.append(
            (
                card.species,
                card.number,
                " ".join(among),
                card.copies,
                card.power,
                card.strength or "",
                picture,
            )
        )
    return csv_bytes(rows)


def give_picture(source: Path, species: str, picture: str, target: Path) -> None:
    """Write a deck's file as CSV, with one species' picture changed. Its notes, remarks and order stay."""
    others = {card.species: card.picture for card in load_deck(source) if card.picture}
    others.pop(species, None)
    add_picture(others, species, picture)  # raises if the deck would be refused
    table, top, separator = read_table(source, Row)
    if "picture" not in (names := [fold(cell) for cell in table[top - 1]]):
        table[top - 1].append("picture")
    column = [*names, "picture"].index("picture")
    for number, row in read_rows(source, Row).items():
        if fold(row.species) == species:
            cells = table[number - 1]
            cells += [""] * (column + 1 - len(cells))
            cells[column], picture = picture, ""  # the first row holds it for all
    write_bytes(target, csv_bytes(table, separator))
