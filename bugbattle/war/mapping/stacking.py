"""Which obstacle stands on which. A map stores only the height of each top, above the table."""

from collections.abc import Collection

import shapely
from msgspec.structs import replace

from bugbattle.war.geometry.outlines import area_of, tree_of
from bugbattle.war.model.maps import MAX_SIDE, Map, Obstacle

GAP_THRESHOLD = 150  # millimeters; a hole at least this deep is drawn and named as a gap


def supports(map_: Map) -> list[int]:
    """For each obstacle, the level of the last one before it that lies under its middle."""
    tree, levels = tree_of(map_.obstacles), [0] * len(map_.obstacles)
    pairs = tree.query(shapely.point_on_surface(tree.geometries), "intersects")
    for over, under in sorted(zip(*pairs.tolist(), strict=True)):
        if under < over:
            levels[over] = _support(map_.obstacles[under], map_.obstacles[over])
    return levels


def set_down(map_: Map, obstacle: Obstacle, thickness: int, ignored: Collection[int] = ()) -> Obstacle:
    """The obstacle, standing on whatever is under its middle. One with no thickness keeps its height."""
    if thickness <= 0:
        return obstacle
    hits = tree_of(map_.obstacles).query(area_of(obstacle).point_on_surface(), "intersects").tolist()
    under = max((index for index in hits if index not in ignored), default=None)
    level = 0 if under is None else _support(map_.obstacles[under], obstacle)
    return replace(obstacle, height=min(level + thickness, MAX_SIDE))


def _support(under: Obstacle, over: Obstacle) -> int:
    """What spans a gap rests on the table at its ends."""
    return 0 if under.height <= -GAP_THRESHOLD and over.height >= 0 else under.height
