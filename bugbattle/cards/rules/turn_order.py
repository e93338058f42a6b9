"""Who plays next, after skips and jumps, and leaving out those who have no cards left."""

import functools
from typing import NamedTuple

from bugbattle.cards.model import Table


class Handover(NamedTuple):
    next_seat: int
    skipped: tuple[int, ...] = ()


_plainly_to = functools.cache(Handover)  # a named tuple is slow to make


def handover(table: Table, direction: int, skips: int, jump: int | None) -> Handover:
    """How the turn passes on, if it ends with this direction, these skips and this jump."""
    if jump is not None:
        return Handover(jump)
    seat, seats, out = table.turn.seat, len(table.won), table.finished or ()
    if not (skips or out):
        return _plainly_to((seat + direction) % seats)
    ring = ((seat + direction * step) % seats for step in range(1, seats))
    others = tuple(other for other in ring if other not in out)
    if skips < len(others):
        return Handover(others[skips], others[:skips])
    # Everyone else is skipped. A player who has just gone out cannot play again, so then nobody is.
    return Handover(others[0]) if others and seat in out else Handover(seat, others)


def next_turn(table: Table) -> Handover:
    """How the turn would pass on if it ended now."""
    return handover(table, table.direction, table.turn.skips, table.turn.jump)
