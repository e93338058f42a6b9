"""What the pointer is on, and at what height each thing is handled."""

import functools
import math
from collections.abc import Iterator

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.relief import TABLE, Solid, relief_of
from bugbattle.war.geometry.outlines import Frame, index_at, obstacle_at
from bugbattle.war.mapping.shapes import BUG
from bugbattle.war.mapping.stacking import GAP_THRESHOLD, supports
from bugbattle.war.model.maps import SITE, Map, Obstacle, Part, Zone, points_of

_NEAR = 4  # units by which the pointer may miss a thin obstacle
_NEAR_A_ZONE = 9  # units by which it may miss a zone's rim, and twice that its middle
_BUILDING = (
    52,
    64,
)  # millimeters of a building or a bug, up from its card's middle, that can be taken hold of


@functools.lru_cache(maxsize=1024)  # each frame asks it of every piece
def level_of(map_: Map, part: Part) -> int:
    """An obstacle's top, a hole's rim, or the ground under anything else."""
    thing = map_[part]
    if isinstance(thing, Obstacle):
        return thing.height if thing.height >= 0 or thing.height > supports(map_)[part.number] else 0
    ground = obstacle_at(map_, points_of(thing)[0])
    return ground.height if ground and ground.height > -GAP_THRESHOLD else 0


def level_under(camera: Camera, map_: Map, at: Point) -> float:
    """The height of what shows at a point of the screen. Over a gap, it is the table's."""
    return _struck(camera, map_, at)[0]


def parts_at(camera: Camera, map_: Map, at: Point) -> Iterator[Part]:
    """From the front: bugs and sites, then zones, then an obstacle by its top or its wall."""
    for part in reversed(pieces_from_the_back(map_)):
        center, level = points_of(map_[part])[0], level_of(map_, part)
        is_bug = part.group == "bugs"
        stands = part.group != "places" or map_.owner(part.number) is not None
        figure = Box.around(camera.to_screen(center, level), *(side * camera.zoom for side in _BUILDING))
        if max(map(abs, Frame(center, BUG if is_bug else SITE).locate(camera.to_map(at, level)))) <= 1 or (
            stands and not camera.flat and figure.moved(0, -figure.h / 2).holds(at)
        ):
            yield part
    for part in reversed(map_.parts("zones")):
        zone = map_[part]
        assert isinstance(zone, Zone)
        away = math.dist((zone.x, zone.y), camera.to_map(at, level_of(map_, part)))
        if min(away / 2, abs(away - zone.radius)) * camera.zoom <= _NEAR_A_ZONE:
            yield part
    if solid := _struck(camera, map_, at)[1]:
        yield Part("obstacles", max(n for n, each in enumerate(map_.obstacles) if each == solid.obstacle))
    elif (number := index_at(map_, camera.to_map(at), within=_NEAR / camera.zoom)) is not None:
        yield Part("obstacles", number)


@functools.lru_cache(maxsize=4)
def pieces_from_the_back(map_: Map) -> tuple[Part, ...]:
    parts = map_.parts("places", "starts", "bugs")
    return tuple(sorted(parts, key=lambda part: points_of(map_[part])[0][1]))


def _struck(camera: Camera, map_: Map, at: Point) -> tuple[float, Solid | None]:
    """The table counts as nothing, and so do its walls: they are seen through a hole."""
    relief = relief_of(map_, camera.relief.projection)  # the camera's own lacks what a drag carries
    level, solid = relief.struck(relief.projection.to_plane(*camera.to_map(at)))
    return (level, solid) if solid and solid.obstacle.look != TABLE else (0, None)
