"""Which card follows which, and why."""

import functools

from bugbattle.cards.deck import SIX_COLORS, Card, Deck, pictured
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import table_reason


def reasons(card: Card, top: Card, color: str, house: HouseRules) -> tuple[str, ...]:
    """Every reason why `card` follows `top`, most instructive first. `color` is the color to match."""
    holds = {
        "wild": card.power == "hunter",
        "king": card.power == "king",
        "species": card.species == top.species,
    }
    if card.number is not None and top.number is not None:
        mine, theirs = card.number, top.number
        holds |= {
            "times-2": mine == theirs * 2,
            "times-4": mine == theirs * 4,
            "half": mine * 2 == theirs,
            "quarter": mine * 4 == theirs,
            "next-number": mine == theirs + 1,
            "previous-number": mine == theirs - 1,
            "same-number": mine == theirs,
            **{table_reason(n): mine == theirs + n and theirs % n == 0 for n in house.tables or ()},
        }
    holds |= {
        "color": card.color == color,
        "first-letter": card.first_letter == top.first_letter,
        "last-letter": card.last_letter == top.last_letter,
        "after-king": top.power == "king",
    }
    # A hunter's named color always matches: it has no number, so otherwise nothing might follow it.
    named = "color" if top.power == "hunter" else None
    return tuple(
        reason for reason, true in holds.items() if true and (house.allows(reason) or reason == named)
    )


def colors_of(card: Card) -> tuple[str, ...]:
    """The colors that can be the one to match once this card is on top."""
    return SIX_COLORS if card.power == "hunter" else (card.color,)


class Matcher:
    """Caches `reasons` by card name: bots ask the same few thousand questions millions of times."""

    def __init__(self, deck: Deck, house: HouseRules) -> None:
        self.cards = {card.name: card for card in pictured(deck)}
        self._house = house
        self.followers = functools.cache(self._followers)
        self.allowed = functools.cache(self._allowed)
        self.after = functools.cache(self._after)

    def _followers(self, top: str, color: str) -> dict[str, tuple[str, ...]]:
        """The cards that follow `top`, with their reasons."""
        return {
            name: why
            for name, card in self.cards.items()
            if (why := reasons(card, self.cards[top], color, self._house))
        }

    def _allowed(self, top: str, color: str, answering: bool, at_limit: bool) -> dict[str, tuple[str, ...]]:
        """The followers, less those ruled out by a pending penalty or by the turn's limit on cards."""
        return {
            name: why
            for name, why in self.followers(top, color).items()
            if (self.cards[name].answers_penalty or not answering)
            and (self.cards[name].lifts_limit or not at_limit)
        }

    def _after(self, name: str) -> frozenset[str]:
        """The cards that can follow this one, whichever color is named for it."""
        return frozenset().union(*(self.followers(name, color) for color in colors_of(self.cards[name])))


@functools.lru_cache(maxsize=4)
def matcher_for(deck: Deck, house: HouseRules) -> Matcher:
    """Matches with the same deck and rules share one cache."""
    return Matcher(deck, house)
