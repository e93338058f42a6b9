"""Finds room for something that floats over a screen: a tooltip, a toast or a prompt."""

import functools
import itertools
import math
from collections.abc import Iterable

from bugbattle.client.kit.box import Box

_GAP = 4


def covered(box: Box, others: Iterable[Box]) -> float:
    """How much of the other boxes' area this one hides."""
    return sum(shared.w * shared.h for other in others if (shared := box.overlap(other)))


@functools.lru_cache(maxsize=16)
def clear_of(needed: tuple[Box, ...], bounds: Box, *wishes: Box) -> Box:
    """The first wish that hides nothing needed, or else the nearest place that does not, or hides least."""
    inside = [wish.kept_in(bounds) for wish in wishes]
    for wish in inside:
        if not covered(wish, needed):
            return wish
    x, y, w, h = inside[0]
    lefts = {x, *(left for box in needed for left in (box.x - _GAP - w, box.right + _GAP))}
    tops = {y, *(top for box in needed for top in (box.y - _GAP - h, box.bottom + _GAP))}
    places = {Box(left, top, w, h).kept_in(bounds) for left, top in itertools.product(lefts, tops)}
    return min(places, key=lambda place: (covered(place, needed), math.dist(place[:2], (x, y)), place))
