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
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.rules.turn_order import handover, next_turn
from bugbattle.engine.rng import Rng

# Successive halving. For each round: the candidates that are kept, and the deals that each is tried on.
HALVING_ROUNDS = ((8, 6), (4, 10), (2, 16))
SHARPNESS = 1.1  # the slope of the logistic curve from a lead in turns to a chance of winning
_FAR = 8  # turns of lead that are as good as certain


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
        self._estimator = estimator_for(rules.matcher, len(view.table.playing))
        self._hand = self._estimator.cards(view.hand)
        self._reserve = view.table.reserve(self._seat)
        self._allies = rules.teams.of(self._seat)

    def best(self, rng: Rng) -> Action:
        candidates = sorted(self._candidates(), key=self._quick_cost)
        if not (candidates[0].rest or self._reserve):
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
                    scores[candidate] += self._worth(self._trial(candidate, deal))
        return max(scores, key=lambda candidate: scores[candidate]).first

    def _candidates(self) -> Iterator[CandidateTurn]:
        estimator, table = self._estimator, self._view.table
        if table.turn.played or table.turn.drew:
            top = estimator.tops[table.top, table.color]
            yield CandidateTurn(End(), self._hand, top, table.penalty, next_turn(table).next_seat)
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
        estimator, table = self._estimator, self._view.table
        if played & estimator.jumps:
            return jump_target(self._rules, self._view, penalty)
        skips = table.turn.skips + estimator.strength(played & estimator.skips)
        direction = -table.direction if (played & estimator.reverses).bit_count() % 2 else table.direction
        return handover(table, direction, skips, table.turn.jump).next_seat

    def _quick_cost(self, candidate: CandidateTurn) -> float:
        """The turns still needed, less those that the penalty costs the others."""
        estimator, (_, rest, top, penalty, next_seat) = self._estimator, candidate
        again = next_seat == self._seat
        harm = TURNS_A_CARD * (-penalty if next_seat in self._allies and not again else penalty)
        if self._reserve:
            return estimator.rough_turns_with_reserve(rest, self._reserve) - again - harm
        if not rest:
            return -math.inf
        return estimator.turns_from(rest, top) - 1 - harm if again else estimator.turns(rest) - harm / 2

    def _sample_deal(self, rng: Rng) -> SampledDeal:
        state = self._rules.sample(self._view, rng)
        return SampledDeal([self._estimator.cards(hand) for hand in state.hands], state.pile)

    def _trial(self, candidate: CandidateTurn, deal: SampledDeal) -> dict[int, float]:
        """For each other seat that is playing: by how many turns we then lead it."""
        estimator, table, (_, mine, top, penalty, opponent) = self._estimator, self._view.table, candidate
        theirs = {seat: deal.hands[seat] for seat in self._view.jump_targets}
        taken = max(0, min(self._reserve, self._rules.house.hand_size - mine.bit_count()))
        # The top-up comes from the pile's other end, so that the reply draws the same cards in every trial.
        mine |= estimator.cards(deal.pile[len(deal.pile) - taken :], besides=mine)
        reserve, delay = self._reserve - taken, 0.0
        if opponent == self._seat:
            turns, delay = self._turns_from(mine, top, reserve), TURNS_A_CARD * penalty / len(theirs)
        else:
            theirs[opponent], top, penalty, drawn = self._reply(theirs[opponent], top, penalty, deal.pile)
            turns = self._turns_after(mine, top, penalty, drawn, reserve)
        certain = turns <= 1 and (opponent == self._seat or len(theirs) == 1)

        def lead(hand: Cards, their_reserve: int) -> float:
            if not (hand or their_reserve):
                return -math.inf
            if certain:
                return math.inf
            if their_reserve:
                return estimator.rough_turns_with_reserve(hand, their_reserve) + delay + 0.5 - turns
            return estimator.rough_turns(hand) + delay + 0.5 - turns

        return {seat: lead(hand, table.reserve(seat)) for seat, hand in theirs.items()}

    def _worth(self, leads: dict[int, float]) -> float:
        """The chance that our side wins the hand; with places, how many rivals its players will beat."""
        rivals = [lead for seat, lead in leads.items() if seat not in self._allies]
        allies = [lead for seat, lead in leads.items() if seat in self._allies]
        if self._rules.house.places or allies:
            bounded = [[max(-_FAR, min(lead, _FAR)) for lead in side] for side in (rivals, [0, *allies])]
            return sum(_chance([rival - ours]) for rival, ours in itertools.product(*bounded))
        return _chance(rivals)

    def _turns_from(self, hand: Cards, top: Cards, reserve: int) -> float:
        if reserve:
            return self._estimator.turns_with_reserve(hand, top, reserve)
        return self._estimator.turns_from(hand, top)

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

    def _turns_after(self, hand: Cards, top: Cards, penalty: int, drawn: int, reserve: int) -> float:
        estimator, players = self._estimator, len(self._view.table.playing)
        if players > 2:  # others play before it is our turn again
            turns = estimator.rough_turns_with_reserve(hand, reserve) if reserve else estimator.turns(hand)
            return turns + TURNS_A_CARD * (drawn + penalty / players)
        if drawn or (penalty and not hand & top & estimator.answers):
            if reserve:
                return estimator.turns_with_reserve(hand, top, reserve + drawn + penalty)
            return max(estimator.turns_from(hand, top), estimator.rough_turns(hand)) + TURNS_A_CARD * (
                drawn + penalty
            )
        turns = self._turns_from(hand, top & estimator.answers if penalty else top, reserve)
        return turns - TURNS_A_CARD * penalty / 2


def _chance(leads: list[float]) -> float:
    """Of finishing before everyone whom we lead by so many turns."""
    return 1 / (1 + sum(math.exp(-SHARPNESS * lead) for lead in leads))


def jump_target(rules: CardRules, view: View, penalty: int) -> int:
    """With a penalty, the rival who has the fewest cards. Otherwise an ally, or the rival with the most."""
    own, targets = view.table.turn.seat, view.jump_targets
    if rules.house.is_party:  # ties by seat number would favor the first seats
        targets.sort(key=lambda seat: (seat - own) % rules.seats)
    allies = [seat for seat in targets if rules.teams.allied(own, seat)]
    rivals = [seat for seat in targets if seat not in allies]
    return min(rivals, key=view.cards_left) if penalty else max(allies or rivals, key=view.cards_left)
