"""Changes to a map. Each gives a new map that keeps its symmetry, or raises UserError at a limit."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.mapping.symmetry import Motion, carried, coincide, motions, twin, twins
from bugbattle.war.model.maps import FORMAT, GROUPS, Group, Map, Obstacle, Part, Start, Thing

Selection = tuple[Part, ...]

BLANK = Map(FORMAT, "My table", (1200, 800), ())


class Edit(NamedTuple):
    """A map, with the parts that were worked on where they are now."""

    map: Map
    selection: Selection = ()


def add(map_: Map, things: Sequence[Thing]) -> Edit:
    """New things with their twins, on top of all that is there."""
    draft = _Draft(map_)
    firsts = []
    for thing in things:
        thing = replace(thing, bases=()) if isinstance(thing, Start) else thing
        family = [thing]
        for motion in motions(map_):
            if not any(coincide(motion.image(thing), member) for member in family):
                family.append(motion.image(thing))
        firsts.append(draft.append(thing))
        for member in family[1:]:
            draft.append(member)
    return draft.finish(firsts)


def change(map_: Map, parts: Selection, alter: Callable[[Thing], Thing]) -> Edit:
    """Alter some things, and their twins to match.

    A thing that leaves a mirror line or the middle gains the twins that it then needs, and twins that meet
    there become one.
    """
    draft, done = _Draft(map_), set[Part]()
    for part in parts:
        if part in done:
            continue
        old, new = map_[part], alter(map_[part])
        restyled = isinstance(old, Obstacle) and isinstance(new, Obstacle) and old.look != new.look
        family = {part: new}
        for motion in motions(map_):
            other, image = twin(map_, part, motion), motion.image(new)
            if other is None:
                continue
            done.add(other)
            if any(coincide(image, member) for member in family.values()):
                continue
            if other in family:
                family[draft.append(image)] = image
            else:
                family[other] = _in_own_style(image, map_[other], restyled)
        for member in (part, *twins(map_, part), *family):
            draft.things[member] = family.get(member)
    return draft.finish(parts)


def remove(map_: Map, parts: Selection) -> Edit:
    draft = _Draft(map_)
    for part in parts:
        draft.things.update(dict.fromkeys((part, *twins(map_, part))))
    return draft.finish(())


def complete(map_: Map, parts: Selection) -> Edit:
    """Give things the twins that they lack, having been placed before the symmetry was chosen."""
    edit = Edit(map_, parts)
    for motion in motions(map_):
        draft = _Draft(edit.map)
        for part in sorted(edit.selection):
            if twin(edit.map, part, motion) is None:
                draft.append(motion.image(edit.map[part]))
        edit = draft.finish(edit.selection)
    map_ = edit.map
    for group, number in edit.selection:
        if group == "places" and (seat := map_.owner(number)) is not None:
            map_ = give(map_, number, seat)
    return Edit(map_, edit.selection)


def restack(map_: Map, parts: Selection, upward: bool) -> Edit:
    """Bring obstacles to the top, where they are the ground, or send them to the bottom."""
    draft, moving = _Draft(map_), {each for part in parts for each in (part, *twins(map_, part))}
    for part in map_.parts("obstacles"):
        if (part in moving) == upward:
            draft.things[part] = draft.things.pop(part)
    return draft.finish(parts)


def give(map_: Map, place: int, seat: int | None) -> Map:
    """Make a place a seat's starting base, or nobody's."""

    def partner(motion: Motion) -> int | None:
        other = None if seat is None else twin(map_, Part("starts", seat), motion)
        return other.number if other else None

    owners = {place: seat}
    for motion in motions(map_):
        if other := twin(map_, Part("places", place), motion):
            owners.setdefault(other.number, partner(motion))
    starts = []
    for each, start in enumerate(map_.starts):
        kept = [base for base in start.bases if base not in owners]
        gained = [base for base, owner in owners.items() if owner == each]
        starts.append(replace(start, bases=tuple(sorted(kept + gained))))
    return replace(map_, starts=tuple(starts))


def resize(map_: Map, size: tuple[int, int]) -> Map:
    """Things stay round the middle of a table that grows, but stretch with a photo that they trace."""
    (width, depth), (new_width, new_depth) = map_.size, size

    def carry(point: Vertex) -> Vertex:
        if map_.photo:
            return point[0] * new_width / width, point[1] * new_depth / depth
        return point[0] + new_width // 2 - width // 2, point[1] + new_depth // 2 - depth // 2

    draft = _Draft(replace(map_, size=size))
    for part in map_.parts():
        draft.things[part] = carried(map_[part], carry)
    return draft.finish(()).map


def nearest_seat(map_: Map, place: int) -> int | None:
    at = map_.places[place].at
    return min(range(len(map_.starts)), key=lambda s: math.dist(map_.starts[s].artefact, at), default=None)


def _in_own_style(image: Thing, own: Thing, restyled: bool) -> Thing:
    """A twin keeps its own bases, and its own look until that is changed: a red book may face a green one."""
    if isinstance(image, Start) and isinstance(own, Start):
        return replace(image, bases=own.bases)
    if isinstance(image, Obstacle) and isinstance(own, Obstacle) and not restyled:
        return replace(image, look=own.look)
    return image


class _Draft:
    """A map's things, which keep their numbers until the edit is finished. A removed one is None."""

    def __init__(self, map_: Map) -> None:
        self._map = map_
        self.things: dict[Part, Thing | None] = {part: map_[part] for part in map_.parts()}

    def append(self, thing: Thing) -> Part:
        group: Group = "obstacles" if isinstance(thing, Obstacle) else "places"
        if isinstance(thing, Start):
            group, thing = "starts", replace(thing, bases=())
        part = Part(group, -len(self.things) - 1)  # no number that a map uses
        self.things[part] = thing
        return part

    def finish(self, selection: Iterable[Part]) -> Edit:
        kept: dict[Group, dict[Part, Any]] = {group: {} for group in GROUPS}
        for part, thing in self.things.items():
            if thing is not None:
                kept[part.group][part] = thing
        if len(kept["starts"]) > len(self._map.starts):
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
        return Edit(map_, tuple(now[part] for part in selection if part in now))

    def _clockwise(self, starts: dict[Part, Start]) -> dict[Part, Start]:
        """Seats play in order round the table, and fewer players take evenly spaced ones."""
        width, height = self._map.size
        bearings = {
            part: math.atan2(start.artefact[1] - height / 2, start.artefact[0] - width / 2)
            for part, start in starts.items()
        }
        first = next(iter(bearings.values()))
        return {part: starts[part] for part in sorted(starts, key=lambda p: (bearings[p] - first) % math.tau)}
