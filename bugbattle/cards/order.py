"""The ways to sort a hand."""

from collections.abc import Callable

from bugbattle.cards.deck import COLORS, Card

_NO_NUMBER = 1000  # sorts after every number


def _number(card: Card) -> int:
    """Cards that show a sum come first, or their place would give the result away."""
    return 0 if card.sum else card.number or _NO_NUMBER


ORDERS: dict[str, Callable[[Card], tuple[int | str, ...]]] = {
    "color": lambda card: (COLORS.index(card.color), _number(card), card.species),
    "number": lambda card: (_number(card), COLORS.index(card.color), card.species),
    "name": lambda card: (card.species, COLORS.index(card.color)),
}
