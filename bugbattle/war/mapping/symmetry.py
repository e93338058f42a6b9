"""A map's symmetry, and the twins that it gives each thing.

Twins are not recorded anywhere. They are found by where they lie, so they survive undo, files and hand edits.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, tree_of, turned, whole
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import (
    FURTHEST,
    Map,
    Obstacle,
    Part,
    PlacedBug,
    Point,
    Start,
    Thing,
    Zone,
    points_of,
)

TOLERANCE = 3  # millimeters by which twins may differ, as each is rounded by itself


class Transform(NamedTuple):
    """A flip from left to right, or none, and then a turn; both about the middle of the table."""

    middle: Vertex
    flip: bool
    degrees: float

    def point(self, point: Vertex) -> Vertex:
        x, y = point
        return turned((2 * self.middle[0] - x if self.flip else x, y), self.degrees, self.middle)

    def apply(self, thing: Thing) -> Thing:
        image = move_points(thing, self.point)
        if not isinstance(image, Obstacle):
            return image
        angle = image.angle
        if self.flip:
            pointed = image.look in PROPS and PROPS[image.look].pointed
            angle = 180 * pointed - angle
        return replace(image, angle=round(angle + self.degrees) % 360)


def move_points(thing: Thing, move: Callable[[Vertex], Vertex]) -> Thing:
    """A copy of a thing with `move` applied to each of its points."""

    def clamped(point: Point) -> Point:
        x, y = (max(-FURTHEST, min(value, FURTHEST)) for value in move(point))
        return whole((x, y))

    if isinstance(thing, Obstacle):
        return replace(thing, outline=tuple(map(clamped, thing.outline)))
    x, y = at = clamped(*points_of(thing))
    if isinstance(thing, Zone):
        return replace(thing, x=x, y=y)
    return replace(thing, artefact=at) if isinstance(thing, Start) else replace(thing, at=at)


def transforms(map_: Map) -> list[Transform]:
    """The transforms of the map's symmetry, without the identity."""
    middle, turns, mirror = (map_.size[0] / 2, map_.size[1] / 2), map_.symmetry.turns, map_.symmetry.mirror
    angles = [360 * step / turns for step in range(turns)]
    flips = [angle + 180 * (mirror == "top-bottom") for angle in angles] if mirror else []
    return [Transform(middle, False, angle) for angle in angles[1:]] + [
        Transform(middle, True, a) for a in flips
    ]


def transforms_of(map_: Map, thing: Thing) -> list[Transform]:
    """Bugs and zones have no twins: a mission's sides seldom have the same ones."""
    return [] if isinstance(thing, PlacedBug | Zone) else transforms(map_)


def coincide(a: Thing, b: Thing) -> bool:
    if isinstance(a, Obstacle) and isinstance(b, Obstacle):
        one, other = area_of(a), area_of(b)
        near = all(abs(p - q) <= TOLERANCE for p, q in zip(one.bounds, other.bounds, strict=True))
        return near and a.height == b.height and one.hausdorff_distance(other) <= TOLERANCE
    return type(a) is type(b) and math.dist(*points_of(a), *points_of(b)) <= TOLERANCE


def twin(map_: Map, part: Part, transform: Transform) -> Part | None:
    """The part that a transform maps this one onto. On a mirror line, that is the part itself."""
    image = transform.apply(map_[part])
    numbers = range(len(map_.things(part.group)))
    near = sorted(tree_of(map_.obstacles).query(area_of(image))) if isinstance(image, Obstacle) else numbers
    candidates = (part, *(Part(part.group, int(number)) for number in near))
    return next((other for other in candidates if coincide(map_[other], image)), None)


def twins(map_: Map, part: Part) -> list[Part]:
    found = (twin(map_, part, transform) for transform in transforms_of(map_, map_[part]))
    return [other for other in dict.fromkeys(found) if other and other != part]
