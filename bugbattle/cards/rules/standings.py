"""The places and scores of a hand, as a podium or a phone lists them."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.cards.model import Table
from bugbattle.cards.rules.scoring import place_points
from bugbattle.engine.messages import Text, msg, msg_in, plural
from bugbattle.engine.result import places_of


class Standing(NamedTuple):
    seat: int
    place: int  # 0 for a seat that still plays for one
    score: Text


def hand_standings(table: Table, left: Sequence[int]) -> list[Standing]:
    """Best first. `left` is each seat's cards."""
    cards = [
        plural("{n} card left", "{n} cards left", n) if n else msg_in("no cards left", "Out") for n in left
    ]
    if not (table.finished and table.points):
        places = places_of((), [-count for count in left])
        return sorted(map(Standing, range(len(left)), places, cards), key=lambda standing: standing.place)
    playing = sorted(table.playing, key=lambda seat: left[seat])
    gained = place_points([*table.finished, *playing])
    totals = [
        points + more * (not table.hand_over) for points, more in zip(table.points, gained, strict=True)
    ]
    return [
        # Translators: the points for this hand, and the player's total so far.
        Standing(seat, place, msg("+{gained}, now {total}", gained=gained[seat], total=totals[seat]))
        for place, seat in enumerate(table.finished, 1)
    ] + [Standing(seat, 0, cards[seat]) for seat in playing]
