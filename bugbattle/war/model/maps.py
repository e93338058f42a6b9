"""Maps as their files hold them. docs/makers/editor.md describes the format."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bugbattle.engine.content.reader import read_json
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Message, Text, figure, msg

FORMAT = 1
SITE = (64, 64)  # the size of an artefact, a base, and a place for one

MIN_SIDE = 100
MAX_SIDE = 10_000
MAX_OBSTACLES = 2_000
MAX_VERTICES = 20_000
MAX_PLACES = 200
MAX_NAME = 40
MAX_DESCRIPTION = 300
MAX_SAVINGS = 9999
MIN_RADIUS = 20
FURTHEST = 10 * MAX_SIDE  # an outline may hang over the table's edge, up to this coordinate

Coordinate = Annotated[int, Meta(ge=-FURTHEST, le=FURTHEST)]
Height = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
Side = Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Author = Annotated[str, Meta(max_length=MAX_NAME)]
Description = Annotated[str, Meta(max_length=MAX_DESCRIPTION)]
Point = tuple[Coordinate, Coordinate]


class FileStruct(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """Part of a hand-edited file. Unknown keys are refused, so that a typo is not silently ignored."""


class Obstacle(FileStruct, frozen=True):
    outline: Annotated[tuple[Point, ...], Meta(min_length=3)]
    height: Height  # below zero, a gap or a hole
    unstable: bool = False
    look: Annotated[str, Meta(max_length=40)] = ""  # the prop that is drawn on it
    angle: Annotated[int, Meta(ge=-360, le=360)] = 0  # how far that picture is turned, clockwise


class Place(FileStruct, frozen=True):
    at: Point
    tier: Literal[1, 2, 3]
    coins: Annotated[int, Meta(ge=0, le=MAX_SAVINGS)] = 0  # in a mission, what a starting base has saved


class Start(FileStruct, frozen=True):
    artefact: Point
    bases: tuple[int, ...] = ()  # places that this seat owns from the start


class Zone(FileStruct, frozen=True):
    """A circle on the ground. A bug is in it when its center is, at the zone's level."""

    x: Coordinate
    y: Coordinate
    radius: Annotated[int, Meta(ge=MIN_RADIUS, le=MAX_SIDE)] = 45
    level: Height = 0


class PlacedBug(FileStruct, frozen=True):
    kind: Name
    seat: Annotated[int, Meta(ge=0, le=MAX_SEATS - 1)]
    at: Point
    race: Annotated[str, Meta(max_length=MAX_NAME)] = ""  # needed only if two races have such a bug


Thing = Obstacle | Place | Start | Zone | PlacedBug
Group = Literal["obstacles", "places", "starts", "zones", "bugs"]  # only a mission has the last two
GROUPS: dict[Group, type] = {
    "obstacles": Obstacle,
    "places": Place,
    "starts": Start,
    "zones": Zone,
    "bugs": PlacedBug,
}


class Part(NamedTuple):
    """A reference to one of a map's things."""

    group: Group
    number: int

    def __str__(self) -> str:
        return f"{self.group}[{self.number}]"


SUGGESTED_LIMITS = {"step": (5, 100), "dice": (1, 10), "budget": (5, 100), "round_limit": (0, 1000)}


class Suggested(FileStruct, frozen=True):
    """The map's defaults for a battle's options."""

    step: Annotated[int, Meta(ge=5, le=100)] = 25
    dice: Annotated[int, Meta(ge=1, le=10)] = 5
    budget: Annotated[int, Meta(ge=5, le=100)] = 15
    round_limit: Annotated[int, Meta(ge=0, le=1000)] = 40


class Symmetry(FileStruct, frozen=True):
    """The symmetry that the editor maintains. The rules ignore it."""

    turns: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    mirror: Literal["", "left-right", "top-bottom"] = ""


class Map(FileStruct, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: Name
    size: tuple[Side, Side]
    starts: tuple[Start, ...]
    obstacles: tuple[Obstacle, ...] = ()
    places: tuple[Place, ...] = ()
    sticky: bool = False
    surface: Annotated[str, Meta(max_length=40)] = "desk"
    suggested: Suggested = Suggested()
    symmetry: Symmetry = Symmetry()
    photo: str = ""  # a JPEG in base64, stretched over the table in place of the surface
    author: Author = ""
    description: Description = ""

    def __post_init__(self) -> None:
        """Enforce the limits on every map, whether it comes from a file, a peer or an edit."""
        if refusal := self._exceeded_limit():
            raise UserError(refusal)

    def _exceeded_limit(self) -> Message | None:
        if len(self.starts) > MAX_SEATS:
            most, count = _figures(MAX_SEATS, len(self.starts))
            return msg("a map can have at most {most} starts, not {count}", most=most, count=count)
        if len(self.places) > MAX_PLACES:
            most, count = _figures(MAX_PLACES, len(self.places))
            return msg("a map can have at most {most} places for bases, not {count}", most=most, count=count)
        if len(self.obstacles) > MAX_OBSTACLES:
            most, count = _figures(MAX_OBSTACLES, len(self.obstacles))
            return msg("a map can have at most {most} obstacles, not {count}", most=most, count=count)
        if self.vertices > MAX_VERTICES:
            most, count = _figures(MAX_VERTICES, self.vertices)
            return msg("a map can have at most {most} vertices in all, not {count}", most=most, count=count)
        return None

    @property
    def vertices(self) -> int:
        return sum(len(obstacle.outline) for obstacle in self.obstacles)

    def __getitem__(self, part: Part) -> Thing:
        return self.things(part.group)[part.number]

    def things(self, group: Group) -> tuple[Thing, ...]:
        return getattr(self, group, ())

    def parts(self, *groups: Group) -> list[Part]:
        return [
            Part(group, number) for group in groups or GROUPS for number in range(len(self.things(group)))
        ]

    def owner(self, place: int) -> int | None:
        """The seat that has this place as a starting base."""
        return next((seat for seat, start in enumerate(self.starts) if place in start.bases), None)

    def holds(self, x: float, y: float, size: tuple[int, int]) -> bool:
        """Whether a card with this center lies wholly on the table."""
        return all(
            side <= 2 * at <= 2 * whole - side
            for at, side, whole in zip((x, y), size, self.size, strict=True)
        )


def _figures(*numbers: int) -> list[Text]:
    return [figure(number) for number in numbers]


def points_of(thing: Thing) -> tuple[Point, ...]:
    """An obstacle's outline, or the center of anything else."""
    if isinstance(thing, Obstacle):
        return thing.outline
    if isinstance(thing, Zone):
        return ((thing.x, thing.y),)
    return (thing.artefact if isinstance(thing, Start) else thing.at,)


def group_of(thing: Thing) -> Group:
    return next(group for group, kind in GROUPS.items() if isinstance(thing, kind))


def read_map(path: Path) -> Map:
    map_: Map = read_json(path, Map, FORMAT)
    return map_
