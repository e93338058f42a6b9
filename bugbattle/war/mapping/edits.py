"""Changes to a map. Each gives a new map that keeps its symmetry, or raises UserError at a limit."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.mapping.symmetry import (
    Transform,
    coincide,
    move_points,
    transforms,
    transforms_of,
    twin,
    twins,
)
from bugbattle.war.model import references
from bugbattle.war.model.maps import FORMAT, GROUPS, Group, Map, Obstacle, Part, Start, Thing, group_of
from bugbattle.war.model.mission_map import MissionMap

Selection = tuple[Part, ...]

BLANK = Map(FORMAT, "My table", (1200, 800), ())  # untranslated: the name is stored in the map


class Edit(NamedTuple):
    """The map after an edit, and the edited parts under their new numbers."""

    map: Map
    selection: Selection = ()


def add(map_: Map, things: Sequence[Thing]) -> Edit:
    """Add things and their twins, on top of everything else."""
    work = _WorkingCopy(map_)
    added = []
    for thing in things:
        thing = replace(thing, bases=()) if isinstance(thing, Start) else thing
        family = [thing]
        for transform in transforms_of(map_, thing):
            if not any(coincide(transform.apply(thing), member) for member in family):
                family.append(transform.apply(thing))
        added.append(work.append(thing))
        for member in family[1:]:
            work.append(member)
    return work.finish(added)


def change(map_: Map, parts: Selection, alter: Callable[[Thing], Thing]) -> Edit:
    """Alter some things, and their twins to match.

    A thing that leaves a mirror line or the middle gains the twins that it then needs, and twins that meet
    there become one.
    """
    work, done = _WorkingCopy(map_), set[Part]()
    for part in parts:
        if part in done:
            continue
        old, new = map_[part], alter(map_[part])
        restyled = isinstance(old, Obstacle) and isinstance(new, Obstacle) and old.look != new.look
        family = {part: new}
        for transform in transforms_of(map_, new):
            other, image = twin(map_, part, transform), transform.apply(new)
            if other is None:
                continue
            done.add(other)
            if any(coincide(image, member) for member in family.values()):
                continue
            if other in family:
                family[work.append(image)] = image
            else:
                family[other] = _keep_own_style(image, map_[other], restyled)
        for member in (part, *twins(map_, part), *family):
            work.things[member] = family.get(member)
    return work.finish(parts)


def remove(map_: Map, parts: Selection) -> Edit:
    work = _WorkingCopy(map_)
    for part in parts:
        work.things.update(dict.fromkeys((part, *twins(map_, part))))
    return work.finish(())


def add_missing_twins(map_: Map, parts: Selection) -> Edit:
    """Add twins for things that were placed before the symmetry was chosen."""
    edit = Edit(map_, parts)
    for transform in transforms(map_):
        work = _WorkingCopy(edit.map)
        for part in sorted(edit.selection):
            if transforms_of(map_, edit.map[part]) and twin(edit.map, part, transform) is None:
                work.append(transform.apply(edit.map[part]))
        edit = work.finish(edit.selection)
    map_ = edit.map
    for group, number in edit.selection:
        if group == "places" and (seat := map_.owner(number)) is not None:
            map_ = set_owner(map_, number, seat)
    return Edit(map_, edit.selection)


def restack(map_: Map, parts: Selection, upward: bool) -> Edit:
    """Bring obstacles to the top, where they are the ground, or send them to the bottom."""
    work, moving = _WorkingCopy(map_), {each for part in parts for each in (part, *twins(map_, part))}
    for part in map_.parts("obstacles"):
        if (part in moving) == upward:
            work.things[part] = work.things.pop(part)
    return work.finish(parts)


def set_owner(map_: Map, place: int, seat: int | None) -> Map:
    """Make a place a seat's starting base, or nobody's."""

    def partner(transform: Transform) -> int | None:
        other = None if seat is None else twin(map_, Part("starts", seat), transform)
        return other.number if other else None

    owners = {place: seat}
    for transform in transforms(map_):
        if other := twin(map_, Part("places", place), transform):
            owners.setdefault(other.number, partner(transform))
    starts = []
    for each, start in enumerate(map_.starts):
        kept = [base for base in start.bases if base not in owners]
        gained = [base for base, owner in owners.items() if owner == each]
        starts.append(replace(start, bases=tuple(sorted(kept + gained))))
    return replace(map_, starts=tuple(starts))


def resize(map_: Map, size: tuple[int, int]) -> Map:
    """Things keep their offset from the table's middle. On a photo, they stretch with the photo instead."""
    (width, depth), (new_width, new_depth) = map_.size, size

    def move(point: Vertex) -> Vertex:
        if map_.photo:
            return point[0] * new_width / width, point[1] * new_depth / depth
        return point[0] + new_width // 2 - width // 2, point[1] + new_depth // 2 - depth // 2

    work = _WorkingCopy(replace(map_, size=size))
    for part in map_.parts():
        work.things[part] = move_points(map_[part], move)
    return work.finish(()).map


def nearest_seat(map_: Map, place: int) -> int | None:
    at = map_.places[place].at
    return min(range(len(map_.starts)), key=lambda s: math.dist(map_.starts[s].artefact, at), default=None)


def _keep_own_style(image: Thing, own: Thing, restyled: bool) -> Thing:
    """A twin keeps its own bases, and its own look until that is changed: a red book may face a green one."""
    if isinstance(image, Start) and isinstance(own, Start):
        return replace(image, bases=own.bases)
    if isinstance(image, Obstacle) and isinstance(own, Obstacle) and not restyled:
        return replace(image, look=own.look)
    return image


class _WorkingCopy:
    """A map's things during an edit. They keep their numbers until `finish`; a removed one is None."""

    def __init__(self, map_: Map) -> None:
        self._map = map_
        self.things: dict[Part, Thing | None] = {part: map_[part] for part in map_.parts()}

    def append(self, thing: Thing) -> Part:
        thing = replace(thing, bases=()) if isinstance(thing, Start) else thing
        part = Part(group_of(thing), -len(self.things) - 1)  # negative, so it clashes with no existing part
        self.things[part] = thing
        return part

    def finish(self, selection: Iterable[Part]) -> Edit:
        kept: dict[Group, dict[Part, Any]] = {group: {} for group in GROUPS}
        for part, thing in self.things.items():
            if thing is not None:
                kept[part.group][part] = thing
        if len(kept["starts"]) > len(self._map.starts) and not isinstance(self._map, MissionMap):
            kept["starts"] = self._clockwise(kept["starts"])
        now = {part: Part(group, number) for group in GROUPS for number, part in enumerate(kept[group])}

        def renumbered(start: Start) -> Start:
            places = (Part("places", base) for base in start.bases if base >= 0)
            return replace(start, bases=tuple(now[place].number for place in places if place in now))

        map_ = replace(
            self._map,
            obstacles=tuple(kept["obstacles"].values()),
            places=tuple(kept["places"].values()),
            starts=tuple(map(renumbered, kept["starts"].values())),
        )
        if isinstance(map_, MissionMap) and isinstance(self._map, MissionMap):
            map_ = replace(map_, zones=tuple(kept["zones"].values()), bugs=tuple(kept["bugs"].values()))
            map_, now = references.after_edit(self._map, map_, now)
        return Edit(map_, tuple(now[part] for part in selection if part in now))

    def _clockwise(self, starts: dict[Part, Start]) -> dict[Part, Start]:
        """Sort starts clockwise: that is the turn order, and a smaller party takes evenly spaced starts."""
        width, height = self._map.size
        angles = {
            part: math.atan2(start.artefact[1] - height / 2, start.artefact[0] - width / 2)
            for part, start in starts.items()
        }
        first = next(iter(angles.values()))
        return {part: starts[part] for part in sorted(starts, key=lambda p: (angles[p] - first) % math.tau)}
