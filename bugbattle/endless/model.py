"""A run's state, and the moves that change it."""

from typing import Literal

from msgspec import Struct

from bugbattle.cards.deck import Card
from bugbattle.endless.helpers import Effect, Team
from bugbattle.endless.scoring import Paid, Scorer, scorer_for
from bugbattle.engine.messages import ENGLISH

HAND_SIZE = 8
CHAIN_SIZE = 5
CHAINS_A_ROUND = 3
SWAPS_A_ROUND = 2
SWAPS_FOR_PASSING = 2
TEAM_SIZE = 5
OFFERS = 3

_FIRST_TARGET = 300
_GROWTH = 155  # percent a round

Phase = Literal["chain", "pick", "over"]


class Lay(Struct, frozen=True, tag="lay"):
    card: str


class TakeBack(Struct, frozen=True, tag="take-back"):
    """Return this card of the chain to the hand, with those after it."""

    card: str


class Swap(Struct, frozen=True, tag="swap"):
    """Replace the cards that are still in the hand."""


class Score(Struct, frozen=True, tag="score"):
    pass


class Pick(Struct, frozen=True, tag="pick"):
    species: str
    leaving: str = ""  # the helper that makes room in a full team


class Pass(Struct, frozen=True, tag="pass"):
    """Take more swaps for the next round, in place of a helper."""


Move = Lay | TakeBack | Swap | Score | Pick | Pass


def target_of(round_: int) -> int:
    """Cut to two digits, so that it is easy to keep in mind."""
    exact: int = _FIRST_TARGET * _GROWTH ** (round_ - 1) // 100 ** (round_ - 1)
    unit: int = 10 ** (len(str(exact)) - 2)
    return exact // unit * unit


class State(Struct, frozen=True):
    seed: int
    lead: str = ""  # the card on the table, which the chain's first card must follow
    hand: tuple[str, ...] = ()
    chain: tuple[str, ...] = ()  # laid, and not yet scored
    pile: tuple[str, ...] = ()  # drawn from the front
    shuffles: int = 0
    round: int = 1
    round_score: int = 0
    total: int = 0
    best_chain: int = 0
    chains_left: int = CHAINS_A_ROUND
    swaps: int = SWAPS_A_ROUND
    team: Team = ()
    offers: Team = ()  # between rounds; a helper of the team is offered at its next level
    language: str = ENGLISH  # of its cards, whose letters can match

    @property
    def cards(self) -> dict[str, Card]:
        return self.scorer.cards

    @property
    def phase(self) -> Phase:
        return "pick" if self.round_score >= self.target else "chain" if self.chains_left else "over"

    @property
    def target(self) -> int:
        return target_of(self.round)

    @property
    def hand_size(self) -> int:
        return HAND_SIZE + self._extra("hand")

    @property
    def chain_size(self) -> int:
        return CHAIN_SIZE + self._extra("chain")

    @property
    def top(self) -> str:
        return self.chain[-1] if self.chain else self.lead

    @property
    def scorer(self) -> Scorer:
        return scorer_for(self.team, self.language)

    @property
    def links(self) -> list[Paid]:
        return self.scorer.links((self.lead, *self.chain))

    @property
    def playable(self) -> list[str]:
        has_room = len(self.chain) < self.chain_size
        return [card for card in self.hand if has_room and self.scorer.follow(self.top, card)]

    def needs_room_for(self, species: str) -> bool:
        return len(self.team) == TEAM_SIZE and all(member.species != species for member in self.team)

    def _extra(self, effect: Effect) -> int:
        return sum(member.amount for member in self.team if member.helper.effect == effect)
