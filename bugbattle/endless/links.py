"""The endless chain's cards, and every way in which one of them could follow another."""

import functools
from typing import NamedTuple

from bugbattle.cards.deck import SIX_COLORS, Card, one_of_each_species
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import LETTER_REASONS, HouseRules
from bugbattle.cards.sums import SUM_REASONS, Sum

# The matches that need no helper, and what each adds to the multiplier.
BONUSES = {
    "color": 0,
    "same-number": 1,
    "next-number": 1,
    "times-2": 2,
    "half": 2,
    "times-4": 3,
    "quarter": 3,
}

# The sums that the card table does not have: what is done to the earlier card's number.
_EXTRA_SUMS = {
    "times-3": ("×", 3),
    "third": ("÷", 3),
    "two-more": ("+", 2),
    "ten-more": ("+", 10),
    "ten-less": ("−", 10),
}
PAIR_TOTAL = 20

_EVERY_MATCH = HouseRules(neighbors=True, match_species=False)  # the same bug is the same number here


class Link(NamedTuple):
    """One reason why `card` follows `on`."""

    card: Card
    on: Card
    reason: str
    sum: Sum | None = None

    @property
    def by_number(self) -> bool:
        return self.reason not in ("color", *LETTER_REASONS)

    @property
    def operator(self) -> str:
        return self.sum.operator if self.sum else ""


@functools.cache
def cards(language: str) -> dict[str, Card]:
    """By name: each numbered bug of the standard deck, once in each color. Powers need opponents."""
    bugs = one_of_each_species(card for card in standard_deck(language) if card.number)
    deck = (bug.plain(color, bug.number) for bug in bugs for color in SIX_COLORS)
    return {card.name: card for card in deck}


def number_of(card: Card) -> int:
    assert card.number is not None
    return card.number


@functools.cache
def possible_links(on: Card, card: Card) -> tuple[Link, ...]:
    """Those that need a helper are among them."""
    first, second = number_of(on), number_of(card)
    found = {
        reason: Sum.of_match(reason, card, on) if reason in SUM_REASONS else None
        for reason in reasons(card, on, on.color, _EVERY_MATCH)
    }
    for reason, (operator, right) in _EXTRA_SUMS.items():
        if _is_true(sum_ := Sum(first, operator, right, second)):
            found[reason] = sum_
    if first + second == PAIR_TOTAL:
        found["pair"] = Sum(first, "+", second, PAIR_TOTAL)
    if first % 2 and second % 2:
        found["odd"] = None
    return tuple(Link(card, on, reason, sum_) for reason, sum_ in found.items())


def _is_true(sum_: Sum) -> bool:
    left, operator, right, result = sum_
    return {
        "×": left * right == result,
        "÷": left == result * right,
        "+": left + right == result,
        "−": left - right == result,
    }[operator]
