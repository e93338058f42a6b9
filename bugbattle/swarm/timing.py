"""The rules that are about time. Each computer keeps them for its own seats, outside the shared state."""

from bugbattle.engine.game import Event
from bugbattle.swarm.model import Frozen, Missed

# All in seconds.
COUNTDOWN = 3.0
MISS_PAUSE = 2.0  # for each of a seat's misses
FREEZE = 2.0
PATIENCE = 4.0  # of a seat that cannot play, while nobody else does


def pauses(event: Event) -> dict[int, float]:
    match event:
        case Missed(seat, _, misses):
            return {seat: MISS_PAUSE * misses}
        case Frozen(_, seats):
            return dict.fromkeys(seats, FREEZE)
    return {}
