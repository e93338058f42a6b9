"""How many more turns a hand needs. The hard bot asks thousands of times a decision, so cards are bits here.

A set of cards is an integer with one bit for each card of the deck. The top of the discards is known only by
what it lets one play: the set of cards that follow it.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.matching import Matcher, colors_of
from bugbattle.cards.model import CARDS_A_TURN

Cards = int

NO_LIMIT = 999
CHAINS = 280  # the most that one search finds, shared among their lengths: a big hand has too many
BIG_HAND = 10  # beyond this, a hand is only counted
SMALL_HAND = 5  # up to here, every way of playing a hand out is tried
TURNS_A_CARD = 0.24  # what one more card in a hand costs
MISS = 1.1  # turns lost by having nothing to play: this one, and perhaps a card more to get rid of
LIFT = 1.2  # turns saved by holding a black or gold card
STING = 0.12  # turns that a card of penalty is worth while it is still in the hand


class Lay(NamedTuple):
    """Where a chain ends."""

    rest: Cards
    top: Cards


class Outlook:
    def __init__(self, matcher: Matcher, seats: int) -> None:
        self._matcher, self._seats = matcher, seats
        deck = [card for card in matcher.cards.values() for _ in range(card.copies)]
        self._card = {1 << index: card for index, card in enumerate(deck)}
        self._first = {card.name: bit for bit, card in reversed(self._card.items())}
        self.lifters = self._those(lambda card: card.lifts_limit)
        self.answers = self._those(lambda card: card.answers_penalty)
        self.kings = self._those(lambda card: card.power == "king")
        self.ladybugs = self._those(lambda card: card.power == "penalty")
        self.striders = self._those(lambda card: card.power == "skip")
        self.butterflies = self._those(lambda card: card.power == "reverse")
        self.hoppers = self._those(lambda card: card.power == "jump")
        self.tops = {
            (name, color): self._followers(name, color)
            for name, card in matcher.cards.items()
            for color in colors_of(card)
        }
        self._tops = {
            bit: [self.tops[card.name, color] for color in colors_of(card)]
            for bit, card in self._card.items()
        }
        self._under = {
            bit: sum(other for other, tops in self._tops.items() if tops[0] & bit) for bit in self._card
        }
        self.turns = functools.lru_cache(maxsize=1 << 14)(self._turns)
        self.turns_from = functools.lru_cache(maxsize=1 << 14)(self._turns_from)

    def cards(self, names: Iterable[str], besides: Cards = 0) -> Cards:
        """Copies of a card have neighboring bits."""
        found = 0
        for name in names:
            bit = self._first[name]
            while bit & (found | besides):
                bit <<= 1
            found |= bit
        return found

    def strength(self, cards: Cards) -> int:
        return sum(self._card[bit].strength for bit in each(cards)) if cards else 0

    def plays_again(self, played: Cards) -> bool:
        return self.strength(played & self.striders) >= self._seats - 1 and not played & self.hoppers

    def lays(self, hand: Cards, top: Cards, room: int = CARDS_A_TURN) -> list[Lay]:
        """The ends of the chains of one card or more that can be laid on `top`, the longest last."""
        found: list[Lay] = []
        ends, width = [Lay(hand, top)], 1 + CHAINS // (1 + hand.bit_count())
        while ends:
            longer: dict[Lay, None] = {}
            for rest, on in ends:
                if len(longer) >= width:
                    break
                free = room > 0 or (hand ^ rest) & self.lifters
                for bit in each(rest & on if free else rest & on & self.lifters):
                    for next_top in self._tops[bit]:
                        longer[Lay(rest ^ bit, next_top)] = None
            ends, room = list(longer)[:width], room - 1
            found += ends
        return found

    def guess(self, hand: Cards) -> float:
        """`turns`, by counting: a line fitted to its answers for small hands."""
        return 2.2 + TURNS_A_CARD * hand.bit_count() - LIFT * bool(hand & self.lifters)

    def _turns(self, hand: Cards) -> float:
        """The turns that it takes on average to play out a hand, not knowing what will be on top."""
        if hand.bit_count() > SMALL_HAND:
            return self.guess(hand)
        total, covered = 0.0, 0
        for turns, bit in sorted((self.turns_from(hand, bit), bit) for bit in each(hand)):
            total += turns * (self._under[bit] & ~covered).bit_count()
            covered |= self._under[bit]
        hits = max(covered.bit_count(), len(self._card) // 4)  # drawing helps a hand that seldom matches
        return total / max(covered.bit_count(), 1) + MISS * (len(self._card) - hits) / hits

    def _turns_from(self, hand: Cards, top: Cards) -> float:
        """The same from a known top, this turn included."""
        if hand.bit_count() > BIG_HAND:
            return self.guess(hand)
        best = float(NO_LIMIT)
        for rest, last in reversed(self.lays(hand, top)):
            if not rest:
                return 1
            again = self.plays_again(hand ^ rest) and hand.bit_count() <= SMALL_HAND + 2
            later = self.turns_from(rest, last) if again else 1 + self.turns(rest)
            best = min(best, max(1, later - STING * self.strength((hand ^ rest) & self.ladybugs)))
        return best if best < NO_LIMIT else MISS + self.turns(hand)

    def _followers(self, name: str, color: str) -> Cards:
        followers = self._matcher.followers(name, color)
        return self._those(lambda card: card.name in followers)

    def _those(self, fits: Callable[[Card], bool]) -> Cards:
        return sum(bit for bit, card in self._card.items() if fits(card))


@functools.lru_cache(maxsize=2)
def outlook_for(matcher: Matcher, seats: int) -> Outlook:
    return Outlook(matcher, seats)


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (bit := cards & -cards)
        cards ^= bit
