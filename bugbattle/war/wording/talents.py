"""How a kind of bug gets about."""

from typing import NamedTuple

from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.model.races import Kind


class Talent(NamedTuple):
    label: Text
    icon: str
    explanation: Text


FLIES = Talent(
    msg_in("bug card", "Flies"),
    "fly",
    msg("Flies over enemies, gaps, and anything no higher than its reach."),
)
JUMPS = Talent(
    msg_in("bug card", "Jumps"),
    "jump",
    msg("Jumps over enemies, gaps, and anything up to half its reach high."),
)
CANNOT_CLIMB = Talent(
    msg_in("bug card", "Cannot climb"), "skip", msg("Passes no step over 5 mm, though it may fall.")
)
CRAWLS = Talent(msg_in("bug card", "Crawls"), "move", msg("Pays for every millimeter up and down."))


def talents_of(kind: Kind) -> list[Talent]:
    """The ways in which a bug differs from a plain crawler."""
    every = ((kind.fly, FLIES), (kind.jump, JUMPS), (not kind.climb, CANNOT_CLIMB))
    return [talent for has, talent in every if has]
