"""What the pointer is on, and at what height each thing is handled."""

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.relief import TABLE, Solid, relief_of
from bugbattle.war.geometry.outlines import Frame, index_at, obstacle_at
from bugbattle.war.mapping.stacking import GAP_THRESHOLD, supports
from bugbattle.war.model.maps import SITE, Map, Obstacle, Part, points_of

_NEAR = 4  # units by which the pointer may miss a thin obstacle
_BUILDING = (52, 64)  # millimeters of a building, up from its card's middle, that can be taken hold of


def level_of(map_: Map, part: Part) -> int:
    """An obstacle's top, a hole's rim, or the ground under a site."""
    thing = map_[part]
    if isinstance(thing, Obstacle):
        return thing.height if thing.height >= 0 or thing.height > supports(map_)[part.number] else 0
    ground = obstacle_at(map_, points_of(thing)[0])
    return ground.height if ground and ground.height > -GAP_THRESHOLD else 0


def level_under(camera: Camera, map_: Map, at: Point) -> float:
    """The height of what shows at a point of the screen. Over a gap, it is the table's."""
    return _struck(camera, map_, at)[0]


def part_at(camera: Camera, map_: Map, at: Point) -> Part | None:
    """A site by its card or its building, or else an obstacle by its top or its wall."""
    for part in reversed(sites_from_the_back(map_)):
        center, level = points_of(map_[part])[0], level_of(map_, part)
        if max(map(abs, Frame(center, SITE).locate(camera.to_map(at, level)))) <= 1:
            return part
        if not camera.flat and (part.group == "starts" or map_.owner(part.number) is not None):
            building = Box.around(
                camera.to_screen(center, level), *(side * camera.zoom for side in _BUILDING)
            )
            if building.moved(0, -building.h / 2).holds(at):
                return part
    if solid := _struck(camera, map_, at)[1]:
        return Part("obstacles", max(n for n, each in enumerate(map_.obstacles) if each == solid.obstacle))
    number = index_at(map_, camera.to_map(at), within=_NEAR / camera.zoom)
    return None if number is None else Part("obstacles", number)


def sites_from_the_back(map_: Map) -> list[Part]:
    return sorted(map_.parts("places", "starts"), key=lambda part: points_of(map_[part])[0][1])


def _struck(camera: Camera, map_: Map, at: Point) -> tuple[float, Solid | None]:
    """The table counts as nothing, and so do its walls: they are seen through a hole."""
    relief = relief_of(map_, camera.relief.projection)  # the camera's own lacks what a drag carries
    level, solid = relief.struck(relief.projection.to_plane(*camera.to_map(at)))
    return (level, solid) if solid and solid.obstacle.look != TABLE else (0, None)
