"""Estimates how many more turns a hand needs, for the hard bot.

The bot asks thousands of times for one decision, so a set of cards is a bit mask, with one bit for each card
of the deck. The top card is represented by the mask of the cards that follow it.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.matching import Matcher, colors_of
from bugbattle.cards.model import CARDS_A_TURN
from bugbattle.engine.game import MAX_SEATS

Cards = int

NO_LIMIT = 999
MAX_CHAINS = 280  # found by one search, divided among their lengths: a big hand has too many
BIG_HAND = 10  # a bigger hand is estimated from its size alone
SMALL_HAND = 5  # up to this size, every way of playing a hand out is tried

# The estimate's weights, in turns.
TURNS_A_CARD = 0.24  # the cost of one more card in a hand
TURNS_A_RESERVE_CARD = 0.36  # more, since it cannot be played in the same chain as the hand
NO_MATCH_COST = 1.1  # of having nothing to play: this turn, and perhaps one more card to get rid of
LIFTER_VALUE = 1.2  # of holding a black or gold card
EARLY_LIFTER_VALUE = 0.7  # of each such card while there is a reserve; the first counts twice
PENALTY_VALUE = 0.12  # of each card that a penalty makes an opponent draw


class ChainEnd(NamedTuple):
    """The hand and the top card after a chain has been played."""

    rest: Cards
    top: Cards


class TurnEstimator:
    def __init__(self, matcher: Matcher, seats: int) -> None:
        self._matcher, self._seats = matcher, seats
        deck = [card for card in matcher.cards.values() for _ in range(card.copies)]
        self._card = {1 << index: card for index, card in enumerate(deck)}
        self._first = {card.name: bit for bit, card in reversed(self._card.items())}
        self.lifters = self._mask(lambda card: card.lifts_limit)
        self.answers = self._mask(lambda card: card.answers_penalty)
        self.kings = self._mask(lambda card: card.power == "king")
        self.penalties = self._mask(lambda card: card.power == "penalty")
        self.skips = self._mask(lambda card: card.power == "skip")
        self.reverses = self._mask(lambda card: card.power == "reverse")
        self.jumps = self._mask(lambda card: card.power == "jump")
        self.tops = {
            (name, color): self._followers(name, color)
            for name, card in matcher.cards.items()
            for color in colors_of(card)
        }
        self._tops = {
            bit: [self.tops[card.name, color] for color in colors_of(card)]
            for bit, card in self._card.items()
        }
        # For each card, the cards that it can be played on.
        self._playable_on = {
            bit: sum(other for other, tops in self._tops.items() if tops[0] & bit) for bit in self._card
        }
        self.turns = functools.lru_cache(maxsize=1 << 14)(self._turns)
        self.turns_from = functools.lru_cache(maxsize=1 << 14)(self._turns_from)

    def cards(self, names: Iterable[str], besides: Cards = 0) -> Cards:
        """The mask of these cards. Copies have adjacent bits, and those in `besides` are not used."""
        found = 0
        for name in names:
            bit = self._first[name]
            while bit & (found | besides):
                bit <<= 1
            found |= bit
        return found

    def strength(self, cards: Cards) -> int:
        return sum(self._card[bit].strength for bit in bits(cards)) if cards else 0

    def plays_again(self, played: Cards) -> bool:
        return self.strength(played & self.skips) >= self._seats - 1 and not played & self.jumps

    def chain_ends(self, hand: Cards, top: Cards, room: int = CARDS_A_TURN) -> list[ChainEnd]:
        """The ends of the chains that can be played on `top`, longest last. `room` is the turn's limit."""
        found: list[ChainEnd] = []
        ends, width = [ChainEnd(hand, top)], 1 + MAX_CHAINS // (1 + hand.bit_count())
        while ends:
            longer: dict[ChainEnd, None] = {}
            for rest, on in ends:
                if len(longer) >= width:
                    break
                free = room > 0 or (hand ^ rest) & self.lifters
                for bit in bits(rest & on if free else rest & on & self.lifters):
                    for next_top in self._tops[bit]:
                        longer[ChainEnd(rest ^ bit, next_top)] = None
            ends, room = list(longer)[:width], room - 1
            found += ends
        return found

    def rough_turns(self, hand: Cards) -> float:
        """A cheap stand-in for `turns`: a linear fit to its results for small hands."""
        return 2.2 + TURNS_A_CARD * hand.bit_count() - LIFTER_VALUE * bool(hand & self.lifters)

    def turns_with_reserve(self, hand: Cards, top: Cards, reserve: int) -> float:
        """Like `turns_from`, but it looks one turn ahead only, since the cards to come are unknown."""

        def after(rest: Cards) -> float:
            played = hand ^ rest
            gained = self.plays_again(played) + TURNS_A_RESERVE_CARD * self.strength(played & self.penalties)
            return self.rough_turns_with_reserve(rest, reserve) - gained

        rests = {rest for rest, _ in self.chain_ends(hand, top)}
        return 1 + min(map(after, rests), default=after(hand) + TURNS_A_RESERVE_CARD)

    def rough_turns_with_reserve(self, hand: Cards, reserve: int) -> float:
        cards, lifters = hand.bit_count() + reserve, (hand & self.lifters).bit_count()
        return 1.6 + TURNS_A_RESERVE_CARD * cards - EARLY_LIFTER_VALUE * (lifters + bool(lifters))

    def _turns(self, hand: Cards) -> float:
        """The turns that it takes on average to play out a hand, not knowing what will be on top."""
        if hand.bit_count() > SMALL_HAND:
            return self.rough_turns(hand)
        total, counted = 0.0, 0
        for turns, bit in sorted((self.turns_from(hand, bit), bit) for bit in bits(hand)):
            total += turns * (self._playable_on[bit] & ~counted).bit_count()
            counted |= self._playable_on[bit]
        hits = max(counted.bit_count(), len(self._card) // 4)  # drawing helps a hand that seldom matches
        return total / max(counted.bit_count(), 1) + NO_MATCH_COST * (len(self._card) - hits) / hits

    def _turns_from(self, hand: Cards, top: Cards) -> float:
        """The turns that it takes to play out a hand from a known top card, this turn included."""
        if hand.bit_count() > BIG_HAND:
            return self.rough_turns(hand)
        best = float(NO_LIMIT)
        for rest, last in reversed(self.chain_ends(hand, top)):
            if not rest:
                return 1
            again = self.plays_again(hand ^ rest) and hand.bit_count() <= SMALL_HAND + 2
            later = self.turns_from(rest, last) if again else 1 + self.turns(rest)
            best = min(best, max(1, later - PENALTY_VALUE * self.strength((hand ^ rest) & self.penalties)))
        return best if best < NO_LIMIT else NO_MATCH_COST + self.turns(hand)

    def _followers(self, name: str, color: str) -> Cards:
        followers = self._matcher.followers(name, color)
        return self._mask(lambda card: card.name in followers)

    def _mask(self, fits: Callable[[Card], bool]) -> Cards:
        return sum(bit for bit, card in self._card.items() if fits(card))


@functools.lru_cache(maxsize=MAX_SEATS)
def estimator_for(matcher: Matcher, seats: int) -> TurnEstimator:
    return TurnEstimator(matcher, seats)


def bits(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (bit := cards & -cards)
        cards ^= bit
