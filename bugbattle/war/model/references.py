"""Keeps goals and triggers pointing at the same bugs, sites, seats, zones and goals through an edit.

Every part of a mission uses the same field names for the same kind of reference. A part that is left with
nothing to point at is dropped.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.war.model.maps import Part, Zone
from bugbattle.war.model.mission_map import MissionMap, usual_role

T = TypeVar("T", bound=Struct)
Changes = Mapping[str, Callable[[Any], Any]]  # by a field's name: the new value for an old one; None if gone


def after_edit(
    old: MissionMap, new: MissionMap, moved: Mapping[Part, Part]
) -> tuple[MissionMap, dict[Part, Part]]:
    """`new` has the edited things and the old references. `moved` gives each kept part its new number.

    A start that is removed takes its side's bugs with it, so the parts' numbers are returned too.
    """

    def numbers(group: str) -> dict[int, int]:
        return {was.number: now.number for was, now in moved.items() if was.group == group}

    seats = numbers("starts")
    stayers = [n for n, bug in enumerate(new.bugs) if bug.seat in seats or bug.seat >= len(old.starts)]
    bugs = {was: stayers.index(now) for was, now in numbers("bugs").items() if now in stayers}
    artefacts = {len(old.places) + was: len(new.places) + now for was, now in seats.items() if was >= 0}
    sites = numbers("places") | artefacts
    zones = {old.zones[was]: new.zones[now] for was, now in reversed(numbers("zones").items()) if was >= 0}
    roles = {now: old.sides[was] for was, now in seats.items() if 0 <= was < len(old.sides)}
    sides = (roles.get(seat) or replace(usual_role(seat), musters=True) for seat in range(len(new.starts)))
    new = replace(
        new,
        bugs=tuple(
            replace(bug, seat=seats.get(bug.seat, bug.seat)) for bug in map(new.bugs.__getitem__, stayers)
        ),
        sides=tuple(replace(role, guards=role.guards and zones.get(role.guards)) for role in sides),
    )
    changes: Changes = {
        "bug": _renumbering(bugs, len(old.bugs)),
        "site": _renumbering(sites, len(old.places) + len(old.starts)),
        "seat": _renumbering(seats, len(old.starts)),
        "zone": zones.get,
    }
    parts = {was: now for was, now in moved.items() if was.group != "bugs"}
    return _changed(new, changes), parts | {Part("bugs", was): Part("bugs", now) for was, now in bugs.items()}


def without_goal(mission: MissionMap, index: int) -> MissionMap:
    return _changed(mission, {}, dropped=index)


def with_zones(mission: MissionMap, change: Callable[[Zone], Zone]) -> MissionMap:
    """The mission with each zone changed, wherever it is held."""
    sides = tuple(replace(role, guards=role.guards and change(role.guards)) for role in mission.sides)
    return _changed(replace(mission, sides=sides, zones=tuple(map(change, mission.zones))), {"zone": change})


def _renumbering(kept: Mapping[int, int], count: int) -> Callable[[int], int | None]:
    """A number that was wrong already stays, so that the author can still mend it."""
    return lambda number: kept.get(number) if number < count else number


def _changed(mission: MissionMap, changes: Changes, dropped: int | None = None) -> MissionMap:
    goals = {n: new for n, goal in enumerate(mission.goals) if n != dropped and (new := _part(goal, changes))}
    changes = {
        **changes,
        "goal": _renumbering({was: now for now, was in enumerate(goals)}, len(mission.goals)),
    }
    return replace(mission, goals=tuple(goals.values()), triggers=_parts(mission.triggers, changes))


def _parts(parts: Iterable[T], changes: Changes) -> tuple[T, ...]:
    return tuple(filter(None, (_part(part, changes) for part in parts)))


def _part(part: T, changes: Changes) -> T | None:
    fields: dict[str, Any] = {}
    for field in part.__struct_fields__:
        value = getattr(part, field)
        if field in changes:
            fields[field] = changes[field](value)
        elif field.removesuffix("s") in changes and value:
            kept = (new for each in value if (new := changes[field.removesuffix("s")](each)) is not None)
            fields[field] = tuple(kept) or None
        elif field in ("task", "when"):
            fields[field] = _part(value, changes)
        elif field == "then":
            fields[field] = _parts(value, changes) or None
    return None if None in fields.values() else replace(part, **fields)
