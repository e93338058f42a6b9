"""The room that each of a map's things takes, as seen from above."""

from collections.abc import Iterable

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, frame_of, turned
from bugbattle.war.model.maps import SITE, Obstacle, PlacedBug, Thing, Zone, points_of

BUG = (40, 56)  # the usual size of a bug's card
_ZONE_CORNERS = 40


def corners_of(thing: Thing) -> list[Vertex]:
    if isinstance(thing, Obstacle):
        return list(thing.outline)
    if isinstance(thing, Zone):
        angles = (360 * step / _ZONE_CORNERS for step in range(_ZONE_CORNERS))
        return [turned((thing.x + thing.radius, thing.y), angle, (thing.x, thing.y)) for angle in angles]
    return Frame(points_of(thing)[0], BUG if isinstance(thing, PlacedBug) else SITE).corners


def frame_around(things: Iterable[Thing]) -> Frame:
    """One obstacle's own frame, or else an upright one."""
    things = list(things)
    if len(things) == 1 and isinstance(things[0], Obstacle):
        return frame_of(things[0])
    return Frame.around(corner for thing in things for corner in corners_of(thing))
