"""The rules that are about time. Each computer keeps them for its own seats, outside the shared state."""

from bugbattle.engine.game import Event
from bugbattle.swarm.model import Frozen, Missed

# All in seconds.
COUNTDOWN = 3.0
PAUSE_A_STRIKE = 1.0
FREEZE = 2.0
PATIENCE = 4.0  # of a seat that cannot play, while nobody else does


def pauses(event: Event) -> dict[int, float]:
    match event:
        case Missed(seat, _, strikes):
            return {seat: PAUSE_A_STRIKE * strikes}
        case Frozen(_, seats):
            return dict.fromkeys(seats, FREEZE)
    return {}
