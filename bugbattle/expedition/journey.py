"""One child's progress along the path, as their profile keeps it."""

from collections.abc import Set
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bugbattle.engine.dicts import by_key
from bugbattle.expedition.regions import Kind, Region, Stop, regions, stops

STARS = WON, CAREFUL, SHARP = range(3)
LOSSES_TO_PASS = 3

# A first try that is won makes stops of its kind harder, and one that is lost makes them easier. With these
# steps the two balance when 7 of 10 are won.
_HARDER, _EASIER = -3, 7
_MOST = 200


class Estimate(NamedTuple):
    """Of two versions, the one that rests on more stops is the later."""

    stops: Annotated[int, Meta(ge=0, le=10**6)] = 0
    value: Annotated[int, Meta(ge=-_MOST, le=_MOST)] = 0

    def moved_to(self, value: int) -> "Estimate":
        return Estimate(min(self.stops + 1, 10**6), max(-_MOST, min(value, _MOST)))


class Journey(Struct, omit_defaults=True):
    stars: dict[str, set[int]] = {}  # by stop, from all tries
    losses: dict[str, Annotated[int, Meta(ge=0, le=LOSSES_TO_PASS)]] = {}  # by stop
    ease: dict[str, Estimate] = {}  # by `_skill`
    pace: Estimate = Estimate(0, 65)  # tenths of a second for a decision at a card table
    days: set[str] = set()  # whose puzzle of the day is solved

    def joined(self, other: "Journey") -> "Journey":
        """For two copies of one child's journey, or two children who become one."""
        return Journey(
            by_key(self.stars, other.stars, set.union),
            by_key(self.losses, other.losses, max),
            by_key(self.ease, other.ease, max),
            max(self.pace, other.pace),
            self.days | other.days,
        )

    def stars_at(self, stop: Stop) -> set[int]:
        return self.stars.get(stop.id, set()) & set(STARS)

    @property
    def star_count(self) -> int:
        return sum(len(self.stars_at(stop)) for stop in stops())

    def has_passed(self, stop: Stop) -> bool:
        return bool(self.stars_at(stop)) or self.losses.get(stop.id, 0) >= LOSSES_TO_PASS

    @property
    def next_stop(self) -> Stop | None:
        return next((stop for stop in stops() if not self.has_passed(stop)), None)

    def is_open(self, stop: Stop) -> bool:
        return self.has_passed(stop) or stop is self.next_stop

    @property
    def next_back(self) -> Region | None:
        """The region whose card back the next stars go toward."""
        count = self.star_count
        return next((region for region in regions() if count < region.stars_for_back), None)

    def ease_at(self, stop: Stop) -> int:
        """Each loss at a stop that is still to be won makes the next try there easier."""
        retries = 0 if WON in self.stars_at(stop) else self.losses.get(stop.id, 0)
        return self.ease.get(_skill(stop.kind), Estimate()).value + retries * _EASIER

    def record(self, stop: Stop, stars: Set[int], seconds_a_decision: float | None = None) -> None:
        if stop.kind != "lessons" and stop.id not in self.stars and stop.id not in self.losses:
            ease = self.ease.get(_skill(stop.kind), Estimate())
            self.ease[_skill(stop.kind)] = ease.moved_to(ease.value + (_HARDER if WON in stars else _EASIER))
        if seconds_a_decision is not None:
            self.pace = self.pace.moved_to(round((2 * self.pace.value + 10 * seconds_a_decision) / 3))
        if stars:
            self.stars.setdefault(stop.id, set()).update(stars)
        if WON not in stars:
            self.losses[stop.id] = min(self.losses.get(stop.id, 0) + 1, LOSSES_TO_PASS)

    def gifts(self) -> list[str]:
        """All that it has earned, as a profile's `earned` names it."""
        found = []
        for region in regions():
            won = [stop for stop in region.stops if WON in self.stars_at(stop)]
            found += [f"species:{stop.gift}" for stop in won if stop.gift]
            found += [f"table:{region.id}" for stop in won if stop.kind == "rival"]
        count = self.star_count
        return found + [f"back:{region.id}" for region in regions() if count >= region.stars_for_back]


def _skill(kind: Kind) -> str:
    """Speed and planning adapt apart from play in turns."""
    return kind if kind in ("sprint", "puzzles") else "hands"
