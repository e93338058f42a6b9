"""The hard bot's search: its best few turns, each tried against hands that the others may hold.

Every candidate meets the same guessed hands, so luck cancels out of the comparison. A trial plays the next
player's reply and then judges the race, which is far less noisy than playing the hand to its end.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.cards.bots.turns_needed import BIG_HAND, NO_LIMIT, TURNS_A_CARD, Cards, Lay, outlook_for
from bugbattle.cards.matching import colors_of
from bugbattle.cards.model import CARDS_A_TURN, Action, End, Play, View
from bugbattle.cards.rules import CardRules
from bugbattle.engine.rng import Rng

# Successive halving: this many candidates meet this many more guesses each.
HEATS = ((8, 6), (4, 10), (2, 16))
SHARPNESS = 1.1  # how fast a lead in turns becomes a sure win


class Candidate(NamedTuple):
    """One way to finish the turn."""

    first: Action
    rest: Cards
    top: Cards
    penalty: int
    next_seat: int


class Guess(NamedTuple):
    hands: list[Cards]
    pile: list[str]


class Search:
    def __init__(self, rules: CardRules, view: View) -> None:
        self._rules, self._view, self._seat = rules, view, view.table.turn.seat
        self._outlook = outlook_for(rules.matcher, rules.seats)
        self._hand = self._outlook.cards(view.hand)

    def best(self, rng: Rng) -> Action:
        candidates = sorted(self._candidates(), key=self._at_a_glance)
        if not candidates[0].rest:
            return candidates[0].first
        # Chains that end alike are one candidate, whatever card they begin with.
        unique = {candidate[1:]: candidate for candidate in reversed(candidates)}
        scores = dict.fromkeys(sorted(unique.values(), key=self._at_a_glance), 0.0)
        for places, guesses in HEATS:
            leaders = sorted(scores, key=lambda candidate: -scores[candidate])[:places]
            scores = {candidate: scores[candidate] for candidate in leaders}
            if len({candidate.first for candidate in leaders}) == 1:
                break
            for guess in [self._guess(rng) for _ in range(guesses)]:
                for candidate in leaders:
                    scores[candidate] += self._trial(candidate, guess)
        return max(scores, key=lambda candidate: scores[candidate]).first

    def _candidates(self) -> Iterator[Candidate]:
        outlook, table = self._outlook, self._view.table
        if table.turn.played or table.turn.drew:
            top = outlook.tops[table.top, table.color]
            yield Candidate(End(), self._hand, top, table.penalty, self._view.next_seat)
        for name in itertools.islice(self._view.playable, BIG_HAND):
            card, rest = self._rules.cards[name], self._hand ^ outlook.cards([name])
            room = (
                NO_LIMIT if table.turn.unlimited or card.lifts_limit else CARDS_A_TURN - table.turn.played - 1
            )
            owed = 0 if card.power == "king" and table.facing_penalty else table.penalty
            for color in colors_of(card):
                start = Lay(rest, outlook.tops[name, color])
                for lay in (start, *outlook.lays(*start, room)):
                    played = self._hand ^ lay.rest
                    penalty = owed + outlook.strength(played & outlook.ladybugs)
                    next_seat = self._next_seat(played, penalty)
                    named = color if card.power == "hunter" else None
                    first = Play(name, named, next_seat if card.power == "jump" else None)
                    yield Candidate(first, *lay, penalty, next_seat)

    def _next_seat(self, played: Cards, penalty: int) -> int:
        outlook, table, seats = self._outlook, self._view.table, self._rules.seats
        if played & outlook.hoppers:
            return hopper_target(self._view, penalty)
        if table.turn.jump is not None:
            return table.turn.jump
        skips = min(table.turn.skips + outlook.strength(played & outlook.striders), seats - 1)
        direction = -table.direction if (played & outlook.butterflies).bit_count() % 2 else table.direction
        return (self._seat + direction * (skips + 1)) % seats

    def _at_a_glance(self, candidate: Candidate) -> float:
        """The turns still needed, less those that the penalty costs the others."""
        if not candidate.rest:
            return -math.inf
        if candidate.next_seat == self._seat:
            return (
                self._outlook.turns_from(candidate.rest, candidate.top) - 1 - TURNS_A_CARD * candidate.penalty
            )
        return self._outlook.turns(candidate.rest) - TURNS_A_CARD * candidate.penalty / 2

    def _guess(self, rng: Rng) -> Guess:
        state = self._rules.sample(self._view, rng)
        return Guess([self._outlook.cards(hand) for hand in state.hands], state.pile)

    def _trial(self, candidate: Candidate, guess: Guess) -> float:
        """The chance of winning the hand."""
        outlook, (_, mine, top, penalty, rival) = self._outlook, candidate
        theirs = {seat: hand for seat, hand in enumerate(guess.hands) if seat != self._seat}
        if rival == self._seat:
            turns, late = outlook.turns_from(mine, top), TURNS_A_CARD * penalty / len(theirs)
        else:
            theirs[rival], top, penalty, drawn = self._reply(theirs[rival], top, penalty, guess.pile)
            if not theirs[rival]:
                return 0
            turns, late = self._turns_after(mine, top, penalty, drawn), 0
        if turns <= 1 and (rival == self._seat or len(theirs) == 1):
            return 1
        leads = (outlook.guess(hand) + late + 0.5 - turns for hand in theirs.values())
        return 1 / (1 + sum(math.exp(-SHARPNESS * lead) for lead in leads))

    def _reply(self, hand: Cards, top: Cards, penalty: int, pile: list[str]) -> tuple[Cards, Cards, int, int]:
        """After a rival's longest chain: their hand, the top, the penalty, and what a skip made us draw."""
        outlook, drawn = self._outlook, 0
        if penalty and not hand & top & outlook.answers:
            hand, penalty = hand | outlook.cards(pile[:penalty], besides=hand), 0
        elif not hand & top:
            hand |= outlook.cards(pile[:1], besides=hand)
        while lays := outlook.lays(hand, top & outlook.answers if penalty else top):
            played, (hand, top) = hand ^ lays[-1].rest, lays[-1]
            penalty = (0 if played & outlook.kings else penalty) + outlook.strength(played & outlook.ladybugs)
            if not outlook.plays_again(played):
                break
            drawn, penalty = drawn + penalty, 0
        return hand, top, penalty, drawn

    def _turns_after(self, hand: Cards, top: Cards, penalty: int, drawn: int) -> float:
        outlook = self._outlook
        if self._rules.seats > 2:  # others play before it is our turn again
            return outlook.turns(hand) + TURNS_A_CARD * (drawn + penalty / self._rules.seats)
        if drawn or (penalty and not hand & top & outlook.answers):
            return max(outlook.turns_from(hand, top), outlook.guess(hand)) + TURNS_A_CARD * (drawn + penalty)
        turns = outlook.turns_from(hand, top & outlook.answers if penalty else top)
        return turns - TURNS_A_CARD * penalty / 2


def hopper_target(view: View, penalty: int) -> int:
    """A penalty goes to whoever is closest to winning; a plain turn to whoever is furthest."""
    pick = min if penalty else max
    return pick((seat for seat in range(len(view.counts)) if seat != view.seat), key=view.counts.__getitem__)
