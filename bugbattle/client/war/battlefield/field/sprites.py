"""Upright pictures on the table, at the camera's zoom. One behind an obstacle shows as a silhouette."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

import pygame
import shapely
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, TEAMS, Tint, Weight
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.battlefield.field.stacks import GUARD_SIZE, PILED_SIZE
from bugbattle.client.war.battlefield.path import Perch, Point3
from bugbattle.client.war.board import Camera, figures, pieces, sites
from bugbattle.client.war.board.figures import FEET, RESTING, Pose
from bugbattle.engine.messages import msg
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Site

_READABLE_ZOOM = 0.72  # further out than this, figures shrink less than the table does
_MOST_ENLARGED = 1.4
_STILL_SIZES = (GUARD_SIZE, PILED_SIZE)  # these are rendered; any other is a moment of an animation
_POINT = (5, 5)  # a moving bug goes right up to a wall, and its card would lie under it
_SPENT = (178, 172, 172, 255)


class Stance(NamedTuple):
    """Where a figure is, and how it is drawn."""

    at: Point3
    left: bool = False
    pose: Pose = RESTING
    size: float = 1
    tilt: float = 0  # degrees, clockwise
    opacity: float = 1
    wall: Perch | None = None  # that it holds on to
    ground: float | None = None  # the level under it, while it is in the air or on a wall
    moving: bool = False


class Sprites:
    def __init__(self, camera: Camera, zooming: Zooming, *, always_sharp: bool = False) -> None:
        self.camera, self.zooming, self._always_sharp = camera, zooming, always_sharp

    def seen_by(self, camera: Camera) -> "Sprites":
        return Sprites(camera, self.zooming, always_sharp=self._always_sharp)

    def figure_box(self, kind: Kind, stance: Stance) -> Box:
        """The whole square picture."""
        camera, (x, y, z) = self.camera, stance.at
        side = self._side(kind) * stance.size
        if camera.flat:
            return Box.around(camera.to_screen((x, y)), side)
        if stance.wall:
            (x, y), (out_x, out_y) = camera.to_screen(stance.wall.at, z), stance.wall.facing
            away = -1 if out_x - camera.relief.projection.shear * out_y < -0.3 else 1
            return Box.around((x + away * side * (FEET - 0.5) * min(1, abs(out_x) + 0.45), y), side)
        x, y = camera.to_screen((x, y), z)
        return Box.around((x, y + side * (0.55 - FEET)), side)

    def body_box(self, kind: Kind, stance: Stance) -> Box:
        """The figure without the empty margin of its picture."""
        box = self.figure_box(kind, stance)
        return box.inset(box.w * 0.17) if stance.wall else box.place(box.w * 0.68, box.h * 0.72, down=0.9)

    def card_box(self, at: Point3, size: tuple[int, int]) -> Box:
        camera = self.camera
        depth = camera.relief.projection.depth
        return Box.around(
            camera.to_screen(at[:2], at[2]), size[0] * camera.zoom, size[1] * camera.zoom * depth
        )

    def bug_box(self, kind: Kind, stance: Stance) -> Box:
        body, standing = (
            self.body_box(kind, stance),
            stance.size == 1 and (not stance.wall or self.camera.flat),
        )
        return body.around_both(self.card_box(stance.at, kind.size)) if standing else body

    def site_box(self, site: Site) -> Box:
        card, building = self.card_box((site.x, site.y, site.level), SITE), self.building_box(site)
        return (
            card
            if site.owner is None and site.is_place
            else card.around_both(building.inset(building.w * 0.16))
        )

    def draw_figure(
        self, canvas: Canvas, kind: Kind, owner: int, stance: Stance, *, rim: str = CREAM, spent: bool = False
    ) -> None:
        box, tint, left, tilt = self.figure_box(kind, stance), TEAMS[owner], stance.left, stance.tilt
        if stance.wall and not self.camera.flat:  # feet to the wall
            left = box.center[0] < self.camera.to_screen(stance.wall.at)[0]
            left, tilt = not left, tilt + (-90 if left else 90)
        rendered = min(1, stance.size) if stance.size in _STILL_SIZES else 1
        size = max(4, canvas.px(self._side(kind) * rendered))
        render = partial(_figure, kind.drawn_as, tint, size, stance.pose, left, rim, spent)
        picture = self._zoomed((kind, owner, rendered, stance.pose, left, rim, spent), render)
        if tilt in (90, -90):
            picture = _quarter_turned(picture, tilt)
        elif tilt or rendered != stance.size:
            picture = art.turned(picture, tilt, max(0.05, stance.size / rendered))
        footprint = _POINT if stance.moving else kind.size
        self._stamp(canvas, picture, box.center, stance.at, footprint, tint, stance.opacity)

    def draw_card(
        self,
        canvas: Canvas,
        kind: Kind,
        owner: int,
        stance: Stance,
        *,
        glow: str | None = None,
        dashed: bool = False,
    ) -> None:
        """A bug's footprint. In the air or on a wall, a plumb line leads down to where it would stand."""
        camera, tint, (x, y, z) = self.camera, TEAMS[owner], stance.at
        view, scale, ground = camera.relief.projection, camera.pixels_per_mm, stance.ground

        def card(at: Point3, glow: str | None, dashed: bool, wall: Point | None = None) -> None:
            render = partial(
                figures.footprint, kind.size, tint, scale, view, glow=glow, dashed=dashed, wall=wall
            )
            picture = self._zoomed((kind.size, owner, glow, dashed, wall), render)
            self._stamp(
                canvas,
                picture,
                camera.to_screen(at[:2], at[2]),
                (x, y, at[2]),
                kind.size,
                tint,
                stance.opacity,
            )

        if ground is None or camera.flat:
            card(stance.at, glow, dashed)
            return
        card((x, y, ground), None, True)
        below, above = camera.to_screen((x, y), ground), camera.to_screen((x, y), z)
        canvas.stamp(figures.blob_shadow(max(4, canvas.px(kind.size[0] * camera.zoom) // 4 * 4)), below)
        for height in range(6, min(int(below[1] - above[1]), 600), 9):
            canvas.disc((below[0], below[1] - height), 4, CREAM, tint.dark, 1)
        if stance.wall:
            facing = round(stance.wall.facing[0], 1), round(stance.wall.facing[1], 1)
            card((*stance.wall.at, z), glow, dashed, facing)

    def draw_site_card(self, canvas: Canvas, site: Site, glow: str | None) -> None:
        camera, at = self.camera, (site.x, site.y, site.level)
        view, scale = camera.relief.projection, camera.pixels_per_mm
        tint = None if site.owner is None else TEAMS[site.owner]
        render = (
            partial(figures.footprint, SITE, tint, scale, view, glow=glow)
            if tint
            else partial(sites.place_card, site.tier, scale, view)
        )
        picture = self._zoomed((None if tint else site.tier, site.owner, glow), render)
        self._stamp(canvas, picture, camera.to_screen(at[:2], site.level), at, SITE, tint or TEAMS[-1])

    def building_box(self, site: Site) -> Box:
        camera = self.camera
        x, y = camera.center_of(site)
        side = sites.BUILDING * camera.zoom * (0.72 if camera.flat else self._enlargement)
        return Box.around((x, y if camera.flat else y + side * (0.5 - FEET)), side)

    def draw_building(self, canvas: Canvas, site: Site, race_art: str, grown: float = 1) -> None:
        """A base, an artefact or a crumb."""
        box, tint = self.building_box(site), TEAMS[-1 if site.owner is None else site.owner]
        size = max(4, canvas.px(box.w))
        render = (
            partial(sites.crumb, site.points, size, None if site.owner is None else tint)
            if site.is_crumb
            else partial(sites.building, site.tier, size, tint, race_art)
        )
        picture = self._zoomed((site.tier, site.owner, race_art), render)
        if grown != 1:
            picture = pygame.transform.smoothscale_by(picture, (min(1.1, 0.5 + grown / 2), max(0.02, grown)))
            box = box.moved(0, box.h * (FEET - 0.5) * (1 - grown))
        self._stamp(canvas, picture, box.center, (site.x, site.y, site.level), SITE, tint)

    def badge(self, owner: int, count: int, attack: int, defence: int) -> Surface:
        size = round(min(max(self.camera.zoom, 0.74), 1.3) * (1.12 if count > 1 else 1), 1)
        return _badge(TEAMS[owner], count, attack, defence, size * self.camera.scale)

    @property
    def _enlargement(self) -> float:
        return min(max(_READABLE_ZOOM / self.camera.zoom, 1), _MOST_ENLARGED)

    def _side(self, kind: Kind) -> float:
        """From above a figure is no wider than its card, so that the card can be measured."""
        camera = self.camera
        return camera.zoom * (
            1.25 * min(kind.size) if camera.flat else figures.width_of(kind) * self._enlargement
        )

    def _zoomed(self, key: Hashable, render: Callable[[], Surface]) -> Surface:
        picture = self.zooming.sharp if self._always_sharp else self.zooming.picture
        return picture((key, self.camera.flat), render)

    def _stamp(
        self,
        canvas: Canvas,
        picture: Surface,
        center: Point,
        at: Point3,
        size: tuple[int, int],
        tint: Tint,
        opacity: float = 1,
    ) -> None:
        camera = self.camera
        if (cover := camera.relief.cover(*at, size)) is not None:
            left, top = (
                canvas.px(center[axis]) - picture.size[axis] // 2 - camera.origin[axis] for axis in (0, 1)
            )
            picture = _partly_hidden(picture, cover, camera.pixels_per_mm, (left, top), tint)
        canvas.stamp(picture, center, opacity)


def _figure(species: str, tint: Tint, size: int, pose: Pose, left: bool, rim: str, spent: bool) -> Surface:
    picture = figures.figure(species, tint, size, pose, left=left, rim=rim)
    if spent:
        picture = picture.copy()
        picture.fill(_SPENT, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@cached_picture(megabytes=8)
def _quarter_turned(picture: Surface, degrees: float) -> Surface:
    return pygame.transform.rotate(picture, -degrees)


@cached_picture(megabytes=16)
def _partly_hidden(
    picture: Surface, cover: BaseGeometry, scale: float, corner: tuple[int, int], tint: Tint
) -> Surface:
    """`cover` is in the plane's millimeters, and `corner` in its pixels."""
    hidden = Surface(picture.size, pygame.SRCALPHA)
    for polygon in shapely.get_parts(cover):
        for number, ring in enumerate(shapely.get_rings(polygon)):
            points = (shapely.get_coordinates(ring) * scale - corner).tolist()
            pygame.draw.polygon(hidden, (0, 0, 0, 0) if number else "white", points)
    if not hidden.get_bounding_rect():
        return picture
    shape = figures.outlined(figures.in_one_color(picture, INK), tint.light, max(1.5, 1.6 * scale))
    shape.fill((255, 255, 255, 205), special_flags=pygame.BLEND_RGBA_MULT)
    shape.blit(hidden, special_flags=pygame.BLEND_RGBA_MULT)
    result = picture.copy()
    result.blit(hidden, special_flags=pygame.BLEND_RGBA_SUB)
    result.blit(shape)
    return result


@cached_picture(megabytes=4)
def _badge(tint: Tint, count: int, attack: int, defence: int, scale: float) -> Surface:
    """A bug's attack and defence, or a pile's number and totals."""
    label = 44 + 8 * (count > 9) if count > 1 else 20
    canvas = Canvas.blank(label + 46, 26, scale)
    canvas.rounded(Box(0, 3, label + 36, 20), tint.main, 10, INK, 1.5)
    canvas.icon(tint.symbol, (11, 13), 12, tint.lettering)
    if count > 1:
        canvas.text(
            msg("×{count}", count=count), Box(18, 3, label - 17, 20), 14, tint.lettering, Weight.BLACK
        )
    pieces.draw_attack(canvas, (label + 11, 13), 26, attack)
    pieces.draw_defence(canvas, (label + 34, 13), 24, defence)
    return canvas.surface
