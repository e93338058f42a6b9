"""Maps as their files hold them. docs/editor.md describes the format."""

import json
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, to_builtins

from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import read_json
from bugbattle.engine.game import MAX_SEATS

FORMAT = 1
SITE = (64, 64)  # the size of an artefact, a base, and a place for one

MAX_SIDE = 10_000
MAX_OBSTACLES = 2_000
MAX_VERTICES = 20_000

Coordinate = Annotated[int, Meta(ge=-10 * MAX_SIDE, le=10 * MAX_SIDE)]
Height = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
Side = Annotated[int, Meta(ge=100, le=MAX_SIDE)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Point = tuple[Coordinate, Coordinate]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """Part of a hand-edited file, where a mistyped key must not pass for a missing one."""


class Obstacle(Record, frozen=True):
    outline: Annotated[tuple[Point, ...], Meta(min_length=3)]
    height: Height  # below zero, a gap or a hole
    unstable: bool = False
    look: Annotated[str, Meta(max_length=40)] = ""  # the prop that is drawn on it
    angle: Annotated[int, Meta(ge=-360, le=360)] = 0  # how far that picture is turned, clockwise


class Place(Record, frozen=True):
    at: Point
    tier: Literal[1, 2, 3]


class Start(Record, frozen=True):
    artefact: Point
    bases: tuple[int, ...] = ()  # places that this seat owns from the start


class Map(Record, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: Name
    size: tuple[Side, Side]
    starts: Annotated[tuple[Start, ...], Meta(max_length=MAX_SEATS)]
    obstacles: Annotated[tuple[Obstacle, ...], Meta(max_length=MAX_OBSTACLES)] = ()
    places: Annotated[tuple[Place, ...], Meta(max_length=200)] = ()
    sticky: bool = False
    surface: str = "desk"

    def holds(self, x: float, y: float, size: tuple[int, int]) -> bool:
        """Whether a card with this center lies wholly on the table."""
        return all(
            side <= 2 * at <= 2 * whole - side
            for at, side, whole in zip((x, y), size, self.size, strict=True)
        )


def read_map(path: Path) -> Map:
    map_: Map = read_json(path, Map, FORMAT)
    if sum(len(obstacle.outline) for obstacle in map_.obstacles) > MAX_VERTICES:
        raise Mistake(f"{path}: the outlines have more than {MAX_VERTICES:,} vertices in all")
    return map_


def map_text(map_: Map) -> str:
    """The map as JSON with a line for each thing on it, which is easy to edit and to compare."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def field(value: object) -> str:
        if isinstance(value, tuple) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {line(item)}" for item in value) + "\n  ]"
        return line(value)

    fields = (f"  {line(key)}: {field(value)}" for key, value in to_builtins(map_).items())
    return "{\n" + ",\n".join(fields) + "\n}\n"
