"""The hard bot's search: a Monte Carlo comparison of its most promising ways to finish the turn.

All candidates are tried on the same sampled deals, so luck cancels out of the comparison. A trial plays the
next player's reply and then estimates who will finish first. That is far less noisy than a full playout.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.cards.bots.turns_needed import BIG_HAND, NO_LIMIT, TURNS_A_CARD, Cards, ChainEnd, estimator_for
from bugbattle.cards.matching import colors_of
from bugbattle.cards.model import CARDS_A_TURN, Action, End, Play, View
from bugbattle.cards.rules import CardRules
from bugbattle.engine.rng import Rng

# Successive halving. For each round: the candidates that are kept, and the deals that each is tried on.
HALVING_ROUNDS = ((8, 6), (4, 10), (2, 16))
SHARPNESS = 1.1  # the slope of the logistic curve from a lead in turns to a chance of winning


class CandidateTurn(NamedTuple):
    """One way to finish the turn."""

    first: Action
    rest: Cards
    top: Cards
    penalty: int
    next_seat: int


class SampledDeal(NamedTuple):
    """Hands and a draw pile that agree with what the bot can see."""

    hands: list[Cards]
    pile: list[str]


class TurnSearch:
    def __init__(self, rules: CardRules, view: View) -> None:
        self._rules, self._view, self._seat = rules, view, view.table.turn.seat
        self._estimator = estimator_for(rules.matcher, rules.seats)
        self._hand = self._estimator.cards(view.hand)

    def best(self, rng: Rng) -> Action:
        candidates = sorted(self._candidates(), key=self._quick_cost)
        if not candidates[0].rest:
            return candidates[0].first
        # Chains that lead to the same position are one candidate, whatever card they begin with.
        unique = {candidate[1:]: candidate for candidate in reversed(candidates)}
        scores = dict.fromkeys(sorted(unique.values(), key=self._quick_cost), 0.0)
        for kept, samples in HALVING_ROUNDS:
            leaders = sorted(scores, key=lambda candidate: -scores[candidate])[:kept]
            scores = {candidate: scores[candidate] for candidate in leaders}
            if len({candidate.first for candidate in leaders}) == 1:
                break
            for deal in [self._sample_deal(rng) for _ in range(samples)]:
                for candidate in leaders:
                    scores[candidate] += self._win_chance(candidate, deal)
        return max(scores, key=lambda candidate: scores[candidate]).first

    def _candidates(self) -> Iterator[CandidateTurn]:
        estimator, table = self._estimator, self._view.table
        if table.turn.played or table.turn.drew:
            top = estimator.tops[table.top, table.color]
            yield CandidateTurn(End(), self._hand, top, table.penalty, self._view.next_seat)
        for name in itertools.islice(self._view.playable, BIG_HAND):
            card, rest = self._rules.cards[name], self._hand ^ estimator.cards([name])
            room = (
                NO_LIMIT if table.turn.unlimited or card.lifts_limit else CARDS_A_TURN - table.turn.played - 1
            )
            owed = 0 if card.power == "king" and table.facing_penalty else table.penalty
            for color in colors_of(card):
                start = ChainEnd(rest, estimator.tops[name, color])
                for end in (start, *estimator.chain_ends(*start, room)):
                    played = self._hand ^ end.rest
                    penalty = owed + estimator.strength(played & estimator.penalties)
                    next_seat = self._next_seat(played, penalty)
                    named = color if card.power == "hunter" else None
                    first = Play(name, named, next_seat if card.power == "jump" else None)
                    yield CandidateTurn(first, *end, penalty, next_seat)

    def _next_seat(self, played: Cards, penalty: int) -> int:
        estimator, table, seats = self._estimator, self._view.table, self._rules.seats
        if played & estimator.jumps:
            return jump_target(self._view, penalty)
        if table.turn.jump is not None:
            return table.turn.jump
        skips = min(table.turn.skips + estimator.strength(played & estimator.skips), seats - 1)
        direction = -table.direction if (played & estimator.reverses).bit_count() % 2 else table.direction
        return (self._seat + direction * (skips + 1)) % seats

    def _quick_cost(self, candidate: CandidateTurn) -> float:
        """The turns still needed, less those that the penalty costs the others."""
        if not candidate.rest:
            return -math.inf
        if candidate.next_seat == self._seat:
            return (
                self._estimator.turns_from(candidate.rest, candidate.top)
                - 1
                - TURNS_A_CARD * candidate.penalty
            )
        return self._estimator.turns(candidate.rest) - TURNS_A_CARD * candidate.penalty / 2

    def _sample_deal(self, rng: Rng) -> SampledDeal:
        state = self._rules.sample(self._view, rng)
        return SampledDeal([self._estimator.cards(hand) for hand in state.hands], state.pile)

    def _win_chance(self, candidate: CandidateTurn, deal: SampledDeal) -> float:
        """The chance of winning the hand."""
        estimator, (_, mine, top, penalty, opponent) = self._estimator, candidate
        theirs = {seat: hand for seat, hand in enumerate(deal.hands) if seat != self._seat}
        if opponent == self._seat:
            turns, delay = estimator.turns_from(mine, top), TURNS_A_CARD * penalty / len(theirs)
        else:
            theirs[opponent], top, penalty, drawn = self._reply(theirs[opponent], top, penalty, deal.pile)
            if not theirs[opponent]:
                return 0
            turns, delay = self._turns_after(mine, top, penalty, drawn), 0
        if turns <= 1 and (opponent == self._seat or len(theirs) == 1):
            return 1
        leads = (estimator.rough_turns(hand) + delay + 0.5 - turns for hand in theirs.values())
        return 1 / (1 + sum(math.exp(-SHARPNESS * lead) for lead in leads))

    def _reply(self, hand: Cards, top: Cards, penalty: int, pile: list[str]) -> tuple[Cards, Cards, int, int]:
        """After an opponent's longest chain: their hand, the top, the penalty, and the cards we drew."""
        estimator, drawn = self._estimator, 0
        if penalty and not hand & top & estimator.answers:
            hand, penalty = hand | estimator.cards(pile[:penalty], besides=hand), 0
        elif not hand & top:
            hand |= estimator.cards(pile[:1], besides=hand)
        while ends := estimator.chain_ends(hand, top & estimator.answers if penalty else top):
            played, (hand, top) = hand ^ ends[-1].rest, ends[-1]
            penalty = (0 if played & estimator.kings else penalty) + estimator.strength(
                played & estimator.penalties
            )
            if not estimator.plays_again(played):
                break
            drawn, penalty = drawn + penalty, 0
        return hand, top, penalty, drawn

    def _turns_after(self, hand: Cards, top: Cards, penalty: int, drawn: int) -> float:
        estimator = self._estimator
        if self._rules.seats > 2:  # others play before it is our turn again
            return estimator.turns(hand) + TURNS_A_CARD * (drawn + penalty / self._rules.seats)
        if drawn or (penalty and not hand & top & estimator.answers):
            return max(estimator.turns_from(hand, top), estimator.rough_turns(hand)) + TURNS_A_CARD * (
                drawn + penalty
            )
        turns = estimator.turns_from(hand, top & estimator.answers if penalty else top)
        return turns - TURNS_A_CARD * penalty / 2


def jump_target(view: View, penalty: int) -> int:
    """With a penalty, the opponent who has the fewest cards; otherwise the one who has the most."""
    pick = min if penalty else max
    return pick((seat for seat in range(len(view.counts)) if seat != view.seat), key=view.counts.__getitem__)
