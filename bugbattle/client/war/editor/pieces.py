"""The sites, bugs and zones on the editor's board, each with the number by which the panels call it."""

import functools

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import CREAM, INK, TEAMS, WHITE
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.board.figures import figure, width_of
from bugbattle.client.war.board.relief import Relief
from bugbattle.client.war.board.sites import standing_site
from bugbattle.client.war.editor.names import name_of
from bugbattle.client.war.editor.pen import Pen
from bugbattle.client.war.editor.pointing import level_of
from bugbattle.war.model.maps import SITE, Map, Part, Place, PlacedBug, Zone, points_of
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.missions import Mission

_FAINT = 0.5  # the opacity of a site that an obstacle hides, and of a bug that arrives later


def draw_piece(pen: Pen, map_: Map, part: Part, zooming: Zooming) -> None:
    thing, level = map_[part], level_of(map_, part)
    ((x, y),) = points_of(thing)
    center = pen.camera.to_screen((x, y), level)
    if isinstance(thing, Zone):
        pen.outline(map_, part, WHITE, 2)
        across, rim = pen.camera.to_screen((x, y - thing.radius), level)  # a bug often stands in the middle
        pen.canvas.pill(name_of(map_, part), (across, rim - 18), 13, CREAM, INK)
        return
    if isinstance(thing, PlacedBug):
        assert isinstance(map_, MissionMap)
        _draw_bug(pen, map_, part, center, zooming)
    else:
        _draw_site(pen, map_, part, center, zooming, faint=_is_hidden(pen.camera.relief, x, y, level))
    if part.group == "starts" or isinstance(map_, MissionMap):
        down = -1 if part.group == "bugs" else 1  # so that a guard's number does not cover its site's
        corner = pen.camera.to_screen((x + SITE[0] / 2, y + down * SITE[1] / 2), level)
        pen.canvas.disc(corner, 21, CREAM, INK, 2)
        pen.canvas.text(str(part.number + 1), Box.around(corner, 20), 14, align="center")
    if isinstance(thing, Place) and thing.coins:
        pen.canvas.pill(
            str(thing.coins), pen.camera.to_screen((x - SITE[0] / 2, y + SITE[1] / 2), level), 12, icon="coin"
        )


def _draw_site(pen: Pen, map_: Map, part: Part, center: Point, zooming: Zooming, *, faint: bool) -> None:
    scale, view, thing = max(0.06, pen.camera.pixels_per_mm), pen.camera.relief.projection, map_[part]
    tier, seat = (thing.tier, map_.owner(part.number)) if isinstance(thing, Place) else (0, part.number)
    if isinstance(map_, MissionMap) and not tier:
        faint |= not map_.sides[part.number].artefact
    render = functools.partial(standing_site, tier, scale, view, None if seat is None else TEAMS[seat])
    pen.canvas.stamp(zooming.picture((tier, seat, view), render), center, _FAINT if faint else 1)


def _draw_bug(pen: Pen, mission: MissionMap, part: Part, center: Point, zooming: Zooming) -> None:
    bug = mission.bugs[part.number]
    pen.outline(mission, part, TEAMS[bug.seat].light, 2)
    if found := mission.kind_of(bug):
        width = width_of(found[1])
        render = functools.partial(
            figure, found[1].drawn_as, TEAMS[bug.seat], max(4, round(width * pen.camera.pixels_per_mm))
        )
        later = part.number in Mission(triggers=mission.triggers).arrivals()
        raised = center[0], center[1] - 0.3 * width * pen.camera.zoom * (not pen.camera.flat)
        pen.canvas.stamp(zooming.picture((found[1], bug.seat), render), raised, _FAINT if later else 1)


@functools.lru_cache(maxsize=256)
def _is_hidden(relief: Relief, x: float, y: float, level: int) -> bool:
    return relief.struck(relief.projection.to_plane(x, y, level))[0] > level + 1
