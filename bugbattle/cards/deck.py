"""Cards and the deck. Everywhere else a card goes by its name, such as "red ladybug"."""

import csv
import functools
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import asset, read_text

Color = Literal["red", "orange", "yellow", "green", "blue", "brown", "black", "gold"]
Power = Literal["penalty", "reverse", "skip", "jump", "hunter", "king"]

COLORS: tuple[Color, ...] = get_args(Color)
SIX_COLORS = COLORS[:6]  # the ones that a hunter may name


class Card(Struct, frozen=True, omit_defaults=True):
    color: Color
    species: Annotated[str, Meta(min_length=1, max_length=40)]
    number: Annotated[int, Meta(ge=1, le=999)] | None = None
    power: Power | None = None  # a plain card has none
    strength: Annotated[int, Meta(ge=0, le=9)] = 0  # cards to draw, or players to skip
    copies: Annotated[int, Meta(ge=1, le=20)] = 1

    @property
    def name(self) -> str:
        return f"{self.color} {self.species}"

    @property
    def lifts_limit(self) -> bool:
        return self.color in ("black", "gold")

    @property
    def answers_penalty(self) -> bool:
        return self.power not in (None, "hunter")


Deck = tuple[Card, ...]


def load_deck(path: Path) -> Deck:
    """A CSV with a row for each species and set of colors."""
    cards = []
    rows = csv.DictReader(read_text(path).splitlines())
    for row in rows:
        cells = {column: cell for column, cell in row.items() if cell}
        try:
            for color in cells.pop("colors", "").split():
                cards.append(msgspec.convert({**cells, "color": color}, Card, strict=False))
        except msgspec.ValidationError as error:
            raise Mistake(f"{path}, line {rows.line_num}: {error}") from None
    return tuple(cards)


@functools.cache
def standard_deck() -> Deck:
    return load_deck(asset("decks", "standard.csv"))
