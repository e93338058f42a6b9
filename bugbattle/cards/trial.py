"""Bots try a deck under each preset for matching, to find those with which it stalls."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bugbattle.cards.deck import HAND_SIZES, Deck, size_of
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import HandEnded, Played, Setup, TurnEnded
from bugbattle.cards.options import MATCH_OPTIONS, PRESETS, house_rules, matching_fault
from bugbattle.cards.sums import TABLES
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng

HANDS = 100  # for each preset
BATCH = 20  # hands in one job
LONGEST_HAND = 200  # turns; no child would play on
_SEATS = 2
# In hands or turns of 100.
_MANY_TIES = 5
_MANY_UNFINISHED = 20
_FEW_PLAYS, _ENOUGH_PLAYS = 35, 60

Verdict = Literal["suits", "slow", "ties", "unfinished", "few-plays", "no-match"]


class Tally(NamedTuple):
    hands: int = 0
    ties: int = 0
    unfinished: int = 0  # nobody got rid of their cards: the hand was blocked, or was given up
    turns: int = 0
    plays: int = 0  # turns in which a card was played

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(self, other, strict=True)))

    @property
    def plays_in_100(self) -> int:
        return 100 * self.plays // max(1, self.turns)

    @property
    def verdict(self) -> Verdict:
        if not self.plays:
            return "no-match"
        if 100 * self.ties >= _MANY_TIES * self.hands:
            return "ties"
        if self.plays_in_100 < _FEW_PLAYS:
            return "few-plays"
        if 100 * self.unfinished >= _MANY_UNFINISHED * self.hands:
            return "unfinished"
        return "slow" if self.plays_in_100 < _ENOUGH_PLAYS else "suits"


def presets_for(deck: Deck) -> list[str]:
    """A deck whose numbers are all in one times table is tried with the largest such table too."""
    shared = math.gcd(*(card.number for card in deck if card.number))
    tables = [f"times-{table}" for table in TABLES if shared and shared % table == 0]
    return ["standard", "little-bugs", "sums", "math", *tables[-1:]]


def hand_size_for(deck: Deck) -> int:
    """The largest that two players can be dealt."""
    return max(size for size in HAND_SIZES if _SEATS * size < size_of(deck))


def play(deck: Deck, preset: str, first: int, hands: int = BATCH) -> Tally:
    """Hands between two normal bots, with the seeds from `first` on."""
    house = replace(house_rules(PRESETS[preset].values, MATCH_OPTIONS), hand_size=hand_size_for(deck))
    if matching_fault(deck, house):
        return Tally(hands)
    tally = Tally()
    for seed in range(first, first + hands):
        tally = tally.plus(_hand(Setup(_SEATS, deck, house), seed))
    return tally


def _hand(setup: Setup, seed: int) -> Tally:
    match, rng = Match(CARDS, setup, seed), Rng.of(seed, "trial")
    turn, playing_turns = 1, set[int]()
    while turn < LONGEST_HAND:
        seat = match.waiting_for[0]
        for event in match.play(seat, CARDS.bots["normal"](match.public_rules, match.view(seat), rng)):
            if isinstance(event, Played):
                playing_turns.add(turn)
            elif isinstance(event, TurnEnded):
                turn += 1
            elif isinstance(event, HandEnded):
                return Tally(1, int(event.winner is None), int(event.blocked), turn, len(playing_turns))
    return Tally(1, 0, 1, turn, len(playing_turns))
