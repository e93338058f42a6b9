"""How a match ended."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from bugbattle.engine.messages import Message, plural

Unit = Literal["hands", "points", "cards"]


class Result(Struct, frozen=True):
    places: tuple[int, ...]  # by seat, from 1. Seats that tie, and seats of one team, share a place.
    winners: tuple[int, ...]  # one seat, or all of a team; none in a draw
    why: Message  # one sentence for the result screen
    scores: tuple[int, ...]
    unit: Unit  # what the scores count
    rounds: float
    at_limit: bool = False  # the round limit ended it
    seconds: float | None = None  # that a real-time match took; only whoever kept the clock can add it

    @classmethod
    def ranked(
        cls,
        winners: Sequence[int],
        why: Message,
        scores: Sequence[int],
        unit: Unit,
        rounds: float,
        *,
        at_limit: bool = False,
    ) -> Self:
        """A result in which the winners come first, and the others follow by their scores."""
        return cls(places_of(winners, scores), tuple(winners), why, tuple(scores), unit, rounds, at_limit)

    @property
    def winner(self) -> int | None:
        """The first winner, for output that has room for one seat."""
        return self.winners[0] if self.winners else None

    @property
    def ranking(self) -> list[int]:
        """The seats, best first."""
        return sorted(range(len(self.places)), key=lambda seat: self.places[seat])

    def score_text(self, seat: int) -> Message:
        if self.unit == "hands":
            return plural("{n} hand", "{n} hands", self.scores[seat])
        if self.unit == "cards":
            return plural("{n} card left", "{n} cards left", self.scores[seat])
        return plural("{n} point", "{n} points", self.scores[seat])


def places_of(winners: Sequence[int], scores: Sequence[int]) -> tuple[int, ...]:
    """Places as in sport: after two firsts comes the third."""
    merits = [(True, 0) if seat in winners else (False, score) for seat, score in enumerate(scores)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
