"""Cards and decks. docs/makers/files.md describes a deck's file.

A card has three kinds of name:

- `name`, such as "red ladybug", is its id in states and actions, in every language's standard deck too.
  Players read `wording.card_name` instead.
- `species` is the deck's own text. Everyone at the table sees it, and letters are matched on it.
- `species_id` finds the bug's picture, its page in the field guide and a learner's answers about it.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from bugbattle.engine.content import pictures
from bugbattle.engine.content.reader import in_row, read_rows
from bugbattle.engine.content.validation import fold, shown
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.letters import JOINERS, letters
from bugbattle.engine.messages import Text, figure, msg

Color = Literal["red", "orange", "yellow", "green", "blue", "brown", "black", "gold"]
Power = Literal["penalty", "reverse", "skip", "jump", "hunter", "king"]

COLORS: tuple[Color, ...] = get_args(Color)
SIX_COLORS = COLORS[:6]  # the ones that a hunter may name
POWERS: tuple[Power, ...] = get_args(Power)

HAND_SIZES = (5, 6, 7)
MAX_CARDS = 300
_MAX_LETTERS = 20  # of a species
_MAX_CODE_POINTS = 8 * _MAX_LETTERS

Species = Annotated[str, Meta(min_length=2, max_length=_MAX_CODE_POINTS)]
Number = Annotated[int, Meta(ge=1, le=999)]
Strength = Annotated[int, Meta(ge=0, le=9)]
Copies = Annotated[int, Meta(ge=1, le=20)]

# The powers that have a strength, and the error for a card without one.
_NEEDS_STRENGTH = {
    "penalty": msg("a penalty card needs a strength: the number of cards to draw"),
    "skip": msg("a skip card needs a strength: the number of players to skip"),
}


def _undotted(species: str) -> str:
    """Python lowers the Turkish İ to an i with a second dot, but it is the same letter as i."""
    return species.replace("i\u0307", "i")


class Card(Struct, frozen=True, omit_defaults=True):
    color: Color
    species: Species
    number: Number | None = None
    power: Power | None = None  # a plain card has none
    strength: Strength = 0  # cards to draw, or players to skip
    copies: Copies = 1
    # The first and last letters, unless they are the first and last code points. They are stored, so that a
    # match does not depend on the computer's version of Unicode.
    ends: tuple[str, str] | UnsetType = UNSET
    # A deck holds a species' picture once, on its first card. `pictured` gives it to the others.
    picture: pictures.Picture = ""
    # Shown in place of its number, as 6 × 7 is for 42. A division of the number itself is shown as ? ÷ 7 = 6.
    sum: tuple[Number, str, Number] | UnsetType = UNSET
    # In another language's standard deck: the English deck's species with this number, and this one's id.
    in_english: tuple[Species, Species] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.sum and not self.has_gap:
            left, operator, right = self.sum
            if {"×": left * right, "÷": left / right}.get(operator, 0) != self.number:
                raise UserError(msg("a card's sum must give its number"))
        spelling = _undotted(self.species.lower() if self.in_english else self.species)
        if self.ends and not (spelling.startswith(self.ends[0]) and spelling.endswith(self.ends[1])):
            raise UserError(msg("a card's first and last letters must be those of its species"))
        if self.power in _NEEDS_STRENGTH:
            if not self.strength:
                raise UserError(_NEEDS_STRENGTH[self.power])
        elif self.strength and self.power:
            raise UserError(
                msg("only penalty and skip cards have a strength, not a {power} card", power=self.power)
            )
        elif self.strength:
            raise UserError(msg("only penalty and skip cards have a strength, not a plain card"))

    @property
    def name(self) -> str:
        # The rules look names up all the time, which is quicker with one object for each.
        return sys.intern(f"{self.color} {self.in_english[0] if self.in_english else self.species}")

    @property
    def species_id(self) -> str:
        """Its English name, if it is a shipped one."""
        return self.in_english[1] if self.in_english else self.species

    @property
    def drawing(self) -> str:
        """Its own picture, or the species whose shipped picture it shows."""
        striped = (self.color, self.species_id) == ("yellow", "water strider")  # untranslated: ids
        return self.picture or (f"{self.species_id}-striped" if striped else self.species_id)

    @property
    def has_gap(self) -> bool:
        """Whether its number is what its sum divides, and not the result."""
        return bool(self.sum and self.sum[:2] == (self.number, "÷") and self.sum[0] % self.sum[2] == 0)

    @property
    def first_letter(self) -> str:
        return (self.ends or self.species)[0]

    @property
    def last_letter(self) -> str:
        return (self.ends or self.species)[-1]

    @property
    def lifts_limit(self) -> bool:
        """Whether playing it removes the limit on cards for the rest of the turn."""
        return self.color in ("black", "gold")

    @property
    def answers_penalty(self) -> bool:
        return self.power not in (None, "hunter")

    def plain(
        self, color: Color, number: int | None = None, sum_: tuple[int, str, int] | UnsetType = UNSET
    ) -> "Card":
        """Another card of its species, with no power."""
        return replace(self, color=color, number=number, sum=sum_, power=None, strength=0, copies=1)


Deck = tuple[Card, ...]


class Row(Struct):
    """A row of a deck's file: one species, in one color or in several."""

    species: Annotated[str, Meta(min_length=2)]
    colors: Annotated[tuple[Color, ...], Meta(min_length=1)]
    number: Number | None = None
    copies: Copies = 1
    power: Power | None = None
    strength: Strength = 0
    notes: str = ""  # the game ignores them
    picture: pictures.Picture = ""

    def cards(self) -> list[Card]:
        species = fold(self.species)
        first, last = self._ends(species)
        ends = (first, last) if (first, last) != (species[0], species[-1]) else UNSET
        return [
            Card(color, species, self.number, self.power, self.strength, self.copies, ends)
            for color in self.colors
        ]

    def _ends(self, species: str) -> tuple[str, str]:
        """The first and last letters of a name that is fit for a card."""
        spelled = letters(_undotted(species))
        if len(spelled) > _MAX_LETTERS:
            too_long = msg(
                "{field} can have at most {limit} letters, not {given}",
                field="species",
                limit=_MAX_LETTERS,
                given=figure(len(spelled)),
            )
            raise UserError(too_long)
        if len(species) > _MAX_CODE_POINTS:
            raise UserError(msg("species has too many accents and other marks"))
        readable = all(char.isprintable() or char in JOINERS for char in species)
        if not (species[0].isalpha() and any(map(str.isalnum, spelled[-1])) and readable):
            raise UserError(
                msg(
                    "species must begin and end with a letter, and {species} does not",
                    species=shown(self.species),
                )
            )
        return spelled[0], spelled[-1]


def load_deck(path: Path) -> Deck:
    return deck_of_rows(path, read_rows(path, Row))


def deck_of_rows(path: Path, by_number: Mapping[int, Row]) -> Deck:
    """The cards are sorted, so the order and grouping of the file's rows do not change the deck."""
    cards, rows, drawn = [], dict[str, int](), dict[str, str]()
    for number, row in by_number.items():
        with in_row(path, number):
            if picture := pictures.tidied(row.picture):
                add_picture(drawn, fold(row.species), picture)
            for card in row.cards():
                if card.name in rows:
                    raise UserError(
                        msg(
                            "the {card} is in row {row} too; use copies for more",
                            card=card.name,
                            row=rows[card.name],
                        )
                    )
                rows[card.name] = number
                cards.append(card)
    if fault := deck_fault(cards, MIN_SEATS, min(HAND_SIZES)):
        raise FileError(path, fault)
    return tuple(replace(card, picture=drawn.pop(card.species, "")) for card in sorted(cards, key=_order))


def add_picture(drawn: dict[str, str], species: str, picture: str) -> None:
    """`drawn` holds a deck's pictures by species. Raises UserError if this one cannot join them."""
    if drawn.setdefault(species, picture) != picture:
        raise UserError(msg("the {species} has another picture in an earlier row", species=species))
    if sum(map(pictures.is_embedded, drawn.values())) > pictures.MAX_PICTURES:
        raise UserError(msg("a deck can have at most {most} pictures", most=pictures.MAX_PICTURES))
    if fault := pictures.picture_fault(picture):
        raise UserError(fault)


def pictured(deck: Deck) -> Deck:
    """The cards as they are drawn: each with its species' picture."""
    drawn = {card.species: card.picture for card in deck if card.picture}
    return tuple(replace(card, picture=drawn.get(card.species, "")) for card in deck) if drawn else deck


def _order(card: Card) -> tuple[object, ...]:
    by_number = card.number is None, card.number or 0
    return *by_number, card.power == "king", card.species, card.strength, COLORS.index(card.color)


def one_of_each_species(cards: Iterable[Card]) -> list[Card]:
    return list({card.species: card for card in cards}.values())


def size_of(deck: Sequence[Card]) -> int:
    return sum(card.copies for card in deck)


def every_card(deck: Sequence[Card]) -> list[str]:
    """The cards' names, once for each copy."""
    return [card.name for card in deck for _ in range(card.copies)]


def deal_fault(deck: Sequence[Card], dealt: Iterable[str]) -> Text | None:
    if sorted(dealt) != sorted(every_card(deck)):
        return msg("the starting position must hold exactly the cards of the deck")
    return None


def deck_fault(deck: Sequence[Card], seats: int, hand_size: int) -> Text | None:
    """Why these cards cannot be dealt."""
    size, needed = size_of(deck), seats * hand_size + 1
    if size < needed:
        return msg(
            "{seats} players with {hand_size} cards each need a deck of {needed}, and this one has {size}",
            seats=seats,
            hand_size=hand_size,
            needed=needed,
            size=size,
        )
    if size > MAX_CARDS:
        return msg(
            "a deck can have at most {most} cards, and this one has {size}", most=MAX_CARDS, size=figure(size)
        )
    if len({card.name for card in deck}) < len(deck):
        return msg("two of the deck's cards have the same color and species")
    if all(card.power for card in deck):
        return msg("the deck needs a plain card, one with no power, to start the discard pile")
    return None
