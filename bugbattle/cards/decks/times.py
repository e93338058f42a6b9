"""The decks for times tables. Their cards show products and sums, and a species has no number of its own."""

import functools
import itertools
from collections.abc import Sequence

from msgspec import UNSET

from bugbattle.cards.deck import SIX_COLORS, Deck, one_of_each_species
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.sums import FACTORS
from bugbattle.engine.messages import locale

_SPECIES_FOR_ONE_TABLE = len(FACTORS)  # so each product is there once in each color


def times_deck(tables: tuple[int, ...]) -> Deck:
    """Half of the cards show their sum. Several tables share a larger deck."""
    return _times_deck(tables, locale())


@functools.lru_cache(maxsize=16)
def _times_deck(tables: tuple[int, ...], language: str) -> Deck:
    species = one_of_each_species(card for card in standard_deck(language) if card.number)
    species = species[-_SPECIES_FOR_ONE_TABLE:] if len(tables) == 1 else species
    facts = _dealt_out(tables, len(species))
    cards = []
    for row, color in enumerate(SIX_COLORS):
        # Each color gives its products to other species than the colors before it.
        for bug, column in zip(species, _turned(len(species), 5 * row), strict=True):
            factor, table = facts[row][column]
            shown = (factor, "×", table) if (row + factor) % 2 else UNSET
            cards.append(bug.plain(color, factor * table, shown))
    return tuple(cards)


def _dealt_out(tables: Sequence[int], width: int) -> list[list[tuple[int, int]]]:
    """A row of facts for each color. The harder factors come first, in case there is no room for all."""
    factors = sorted(FACTORS, key=lambda factor: abs(factor - 7))
    facts = itertools.cycle(itertools.product(factors, tables))
    return [list(itertools.islice(facts, width)) for _ in SIX_COLORS]


def _turned(count: int, by: int) -> list[int]:
    return [(index + by) % count for index in range(count)]
