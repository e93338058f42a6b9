"""The small honors at the end of a round."""

from collections import Counter
from collections.abc import Iterable

from bugbattle.cards.rules.honors import Honor, award, for_matches
from bugbattle.engine.game import Event
from bugbattle.engine.messages import msg, plural
from bugbattle.swarm.model import Played, TooLate


def honors(events: Iterable[Event]) -> list[Honor]:
    runs, late, plays = Counter[int](), Counter[int](), []
    for event in events:
        if isinstance(event, Played):
            runs[event.seat] = max(runs[event.seat], event.run)
            plays.append((event.seat, event.reasons))
        elif isinstance(event, TooLate):
            late[event.seat] += 1
    return [
        *award(
            "chain", msg("Longest run"), runs, lambda n: plural("{n} sum in a row", "{n} sums in a row", n)
        ),
        *for_matches(plays),
        *award("patience", msg("Good sport"), late, lambda n: plural("{n} near miss", "{n} near misses", n)),
    ]
