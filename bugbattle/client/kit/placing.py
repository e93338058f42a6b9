"""Finds room for something that floats over a screen: a tooltip, a toast or a prompt."""

import functools
import math
from collections.abc import Iterable, Sequence

from bugbattle.client.kit.box import Box

_GAP = 4
_MOST_TRIES = 40  # keeps a frame quick on a crowded screen


def covered(box: Box, others: Iterable[Box]) -> float:
    """How much of the other boxes' area this one hides."""
    return sum(shared.w * shared.h for other in others if (shared := box.overlap(other)))


def clear_of(needed: Sequence[Box], bounds: Box, *wishes: Box) -> Box:
    """The first wish that hides nothing needed, or else a nearby place that does not, or hides least."""
    waiting = [wish.kept_in(bounds) for wish in wishes]
    start, hidden = waiting[0], dict[Box, float]()
    while waiting and len(hidden) < _MOST_TRIES:
        place = waiting.pop(0)
        in_the_way = [box for box in needed if place.overlap(box)]
        if not in_the_way:
            return place
        hidden[place] = covered(place, in_the_way)
        beside = dict.fromkeys(side.kept_in(bounds) for side in _beside(place, in_the_way))
        waiting += [side for side in beside if side not in hidden and side not in waiting]
        if len(hidden) >= len(wishes):
            waiting.sort(key=lambda side: math.dist(side.center, start.center))
    return min(hidden, key=hidden.__getitem__)


@functools.lru_cache(maxsize=16)  # on a crowded screen the search is slow, and the same in most frames
def room_for(shapes: tuple[Box, ...], needed: tuple[Box, ...], readable: tuple[Box, ...], bounds: Box) -> Box:
    """The first shape that finds a clear place. Failing that, it hides the least of what is `readable`."""
    wanted, places = needed + readable, []
    for shape in shapes:
        places.append(clear_of(wanted, bounds, shape))
        if not covered(places[-1], wanted):
            return places[-1]
    places.append(clear_of(needed, bounds, shapes[0]))
    return min(places, key=lambda place: (covered(place, needed), covered(place, readable)))


def _beside(place: Box, boxes: Sequence[Box]) -> list[Box]:
    """The place, moved past all the boxes in each of the four directions."""
    return [
        place._replace(x=min(box.x for box in boxes) - _GAP - place.w),
        place._replace(x=max(box.right for box in boxes) + _GAP),
        place._replace(y=min(box.y for box in boxes) - _GAP - place.h),
        place._replace(y=max(box.bottom for box in boxes) + _GAP),
    ]
