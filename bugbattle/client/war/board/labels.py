"""The small labels that give obstacles' heights."""

import functools
from typing import NamedTuple

import numpy as np
import shapely
from pygame import Rect, Surface

from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, Weight, mix
from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.solids import GAP_THRESHOLD, side_depth
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, roomiest, tree_of
from bugbattle.war.mapping.props import GAP
from bugbattle.war.model.maps import SITE, Map, Obstacle, Point, points_of

_LABEL_SIZE = (76, 26)  # millimeters that a label takes in a view of a whole desk
_SMALLEST = 30  # units across, below which a label would hide its obstacle
_MAX_COVERS = 24


class HeightLabel(NamedTuple):
    at: Vertex
    span: float  # the size of its obstacle
    height: int
    unstable: bool


def labels_of(map_: Map) -> list[HeightLabel]:
    """The labels, largest obstacle first, since a label that would overlap an earlier one is not drawn."""
    tree = tree_of(map_.obstacles)
    covers: list[list[Obstacle]] = [[] for _ in map_.obstacles]
    for under, over in zip(*tree.query(tree.geometries, "intersects").tolist(), strict=True):
        if over > under and len(covers[under]) < _MAX_COVERS:
            covers[under].append(map_.obstacles[over])
    sites = [points_of(map_[part])[0] for part in map_.parts("places", "starts")]
    nearby: list[list[Point]] = [[] for _ in map_.obstacles]
    zones = shapely.buffer(
        shapely.points(np.array(sites).reshape(-1, 2)), 2 * _LABEL_SIZE[0], cap_style="square"
    )
    for site, obstacle in zip(*tree.query(zones).tolist(), strict=True):
        nearby[obstacle].append(sites[site])
    labels = (
        _label(obstacle, tuple(over), tuple(near), map_.size)
        for obstacle, over, near in zip(map_.obstacles, covers, nearby, strict=True)
    )
    return sorted(filter(None, labels), key=lambda label: -label.span)


def draw_labels(surface: Surface, camera: Camera, labels: list[HeightLabel]) -> None:
    (left, top), scale, view = camera.origin, camera.pixels_per_mm, camera.viewport
    taken: list[Rect] = []
    for (x, y), span, height, unstable in labels:
        if span * camera.zoom < _SMALLEST:
            break
        center = round(left + x * scale), round(top + y * scale)
        if view.collidepoint(center):
            picture = _picture(height, unstable, camera.scale * (1 if camera.zoom > 0.7 else 0.88))
            rect = picture.get_rect(center=center)
            if rect.collidelist(taken) < 0:
                taken.append(rect)
                surface.blit(picture, rect)


@functools.lru_cache(maxsize=4096)
def _label(
    obstacle: Obstacle, covers: tuple[Obstacle, ...], sites: tuple[Point, ...], table: tuple[int, int]
) -> HeightLabel | None:
    """Place a label at the front of an obstacle's visible part, clear of sites and of the table's edge."""
    if not (obstacle.height or obstacle.unstable):
        return None
    hidden = shapely.union_all([area_of(cover) for cover in covers])
    shown = area_of(obstacle).intersection(shapely.box(0, 0, *table)).difference(hidden).buffer(0)
    if not shown.area:
        return None
    left, top, right, bottom = shown.bounds
    if obstacle.height <= -GAP_THRESHOLD:
        ideal = np.array([roomiest(shown)])
        spots = ideal
    else:
        ideal = np.array([shown.centroid.x, bottom + _LABEL_SIZE[1]])
        edge = shapely.get_coordinates(shapely.segmentize(shown, max(8, shown.length / 200)))
        foot = 14 + side_depth(max(0, obstacle.height))
        spots = np.concatenate([edge + np.array([0, foot + lower]) for lower in (0, 14)])
    half = np.array(_LABEL_SIZE) / 2
    spots = spots.clip(half, np.array(table) - half)
    apart = np.abs(spots[:, None] - np.array(sites).reshape(-1, 2))
    blocked = (apart < half + np.array(SITE) / 2).all(axis=2).any(axis=1)
    boxes = shapely.box(*(spots - half).T, *(spots + half).T)
    blocked |= shapely.intersects(hidden, boxes)
    costs = np.hypot(*(spots - ideal).T) + 40 * shapely.intersects(shown, boxes) + 1e5 * blocked
    x, y = spots[np.argmin(costs)].tolist()
    return HeightLabel((x, y), max(right - left, bottom - top), obstacle.height, obstacle.unstable)


@cached_picture(megabytes=4)
def _picture(height: int, unstable: bool, scale: float) -> Surface:
    if height <= -GAP_THRESHOLD and unstable:
        words, icon, fill = GAP.title, "down", mix(INK, CREAM, 0.14)
    elif unstable:
        words = msg("{length} mm", length=height) if height else msg("Unstable")
        icon, fill = "wobble", mix(NOTICE, INK, 0.25)
    else:
        words = msg("{length} mm", length=abs(height))
        icon, fill = "up" if height > 0 else "down", mix(INK, CREAM, 0.08)
    size = 12.5
    canvas = Canvas.blank(Canvas.blank(1, 1, scale).measure(words, size, Weight.BLACK) + 31, 20, scale)
    canvas.rounded(canvas.box, fill, 10)
    canvas.icon(icon, (13, 10), 13, CREAM)
    canvas.text(words, canvas.box.cut_left(22)[1], size, CREAM, Weight.BLACK)
    canvas.surface.set_alpha(232)
    return canvas.surface
