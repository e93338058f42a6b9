"""Searching a hand for cards that can be played one after another."""

import functools
from collections.abc import Iterator, Sequence

from bugbattle.cards.deck import SIX_COLORS, Card
from bugbattle.cards.matching import Matcher
from bugbattle.cards.model import CARDS_A_TURN, Play, Table

# The number of chains grows exponentially with the hand, so a search looks at this many chains at most.
NODE_BUDGET = 3000


def within_limit(card: Card, played: int, unlimited: bool) -> bool:
    return played < CARDS_A_TURN or unlimited or card.lifts_limit


def chains(matcher: Matcher, hand: Sequence[str], table: Table) -> Iterator[tuple[Play, ...]]:
    """The chains that can be played now. Each names its hunters' colors, but no jump targets."""
    budget = NODE_BUDGET

    def extend(
        chain: tuple[Play, ...], rest: list[str], top: str, color: str, unlimited: bool
    ) -> Iterator[tuple[Play, ...]]:
        nonlocal budget
        followers = matcher.followers(top, color)
        for name in dict.fromkeys(rest):
            card = matcher.cards[name]
            if name not in followers or not within_limit(card, table.turn.played + len(chain), unlimited):
                continue
            if table.facing_penalty and not chain and not card.answers_penalty:
                continue
            others = rest.copy()
            others.remove(name)
            for named in _colors_to_name(matcher, others) if card.power == "hunter" else (None,):
                if (budget := budget - 1) < 0:
                    return
                longer = (*chain, Play(name, named))
                yield longer
                yield from extend(longer, others, name, named or card.color, unlimited or card.lifts_limit)

    return extend((), list(hand), table.top, table.color, table.turn.unlimited)


def _colors_to_name(matcher: Matcher, hand: Sequence[str]) -> list[str]:
    """The colors in the hand, commonest first."""
    colors = [matcher.cards[name].color for name in hand]
    ranked = sorted(SIX_COLORS, key=colors.count, reverse=True)
    return [color for color in ranked if color in colors] or [ranked[0]]


def is_one_chain(matcher: Matcher, hand: Sequence[str]) -> bool:
    """Whether a dealt hand can be ordered so that each card follows the one before."""
    followers_of, lacking = list(map(matcher.after, hand)), _subsets_lacking(len(hand))
    # Dynamic programming over bit masks: bit n of `ends[i]` is set if subset n is a chain ending in card i.
    ends, whole_hand = [1 << (1 << i) for i in range(len(hand))], 1 << ((1 << len(hand)) - 1)
    known = None
    while ends != known:
        known = ends.copy()
        for i, name in enumerate(hand):
            leading = 0
            for before, followers in enumerate(followers_of):
                if name in followers:
                    leading |= ends[before]
            ends[i] |= (leading & lacking[i]) << (1 << i)
            if ends[i] >= whole_hand:
                return True
    return False


@functools.cache
def _subsets_lacking(cards: int) -> list[int]:
    """For each card, a mask with bit n set if subset n does not hold the card."""
    return [sum(1 << subset for subset in range(1 << cards) if not subset >> i & 1) for i in range(cards)]
