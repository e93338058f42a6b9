"""The pieces as they were painted for one view, which can be moved and stretched to serve another."""

import copy
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Surface

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas, Writing
from bugbattle.client.kit.recording import Recording
from bugbattle.client.war.battlefield.field.piece_painter import Highlights, PiecePainter
from bugbattle.client.war.battlefield.field.sprites import Sprites
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Bug

MARGIN = 240  # units around the view that are painted too, for a pan to uncover


class Placed(NamedTuple):
    """A layout as one camera sees it. The last three are as in `PiecePainter`."""

    blits: list[tuple[Surface, tuple[int, int]]]
    writings: list[Writing]
    boxes: dict[Card, Box]
    targets: list[tuple[str, Card, Box]]
    badges: list[tuple[Bug, Box]]


class PieceLayout:
    def __init__(
        self,
        like: Canvas,
        shows: object,
        scene: BattleScene,
        sprites: Sprites,
        highlights: Highlights,
        beat: int | None,
    ) -> None:
        self._camera = copy.copy(sprites.camera)  # the real one may move on before the painting is done
        self._recording, self._view = Recording(), like.visible
        self._canvas = self._recording.start(like, shows)
        self._canvas.visible = like.visible.inset(0 if scene.effect else -MARGIN)
        self.painter = PiecePainter(self._canvas, scene, sprites.seen_by(self._camera), highlights, beat)
        self.beat, self.holds = beat, self._recording.holds
        self._stretched: tuple[float, dict[Surface, Surface]] = 1, {}
        self._placed: tuple[object, Placed] | None = None

    def has_zoom_of(self, camera: Camera) -> bool:
        return self._camera.zoom == camera.zoom

    def covers(self, camera: Camera, spare: float = 0) -> bool:
        """Whether it has every piece that this camera sees, or would see after a pan of `spare` units."""
        room, view = self._moved(self._canvas.visible, camera), self._view.inset(-spare)
        return self.painter.has_all or view.overlap(room) == view

    def placed(self, camera: Camera) -> Placed:
        if not (self._placed and self._placed[0] == camera.placement):
            self._placed = camera.placement, self._place(camera)
        return self._placed[1]

    def _place(self, camera: Camera) -> Placed:
        painter = self.painter
        writings = [
            each._replace(box=box)
            for each in self._canvas.writings
            if (box := self._moved(each.box, camera).overlap(self._view))
        ]
        if camera.placement == self._camera.placement:
            return Placed(self._recording.blits, writings, painter.boxes, painter.targets, painter.badges)
        return Placed(
            list(self._blits(camera)),
            writings,
            {card: self._moved(box, camera) for card, box in painter.boxes.items()},
            [(id_, card, self._moved(box, camera)) for id_, card, box in painter.targets],
            [(bug, self._moved(box, camera)) for bug, box in painter.badges],
        )

    def _blits(self, camera: Camera) -> Iterator[tuple[Surface, tuple[int, int]]]:
        ratio, (old_x, old_y), (new_x, new_y) = (
            camera.zoom / self._camera.zoom,
            self._camera.origin,
            camera.origin,
        )
        if ratio != self._stretched[0]:
            self._stretched = ratio, {}
        stretched, view = self._stretched[1], self._canvas.rect(self._view)
        for picture, (x, y) in self._recording.blits:
            corner = new_x + round((x - old_x) * ratio), new_y + round((y - old_y) * ratio)
            if ratio == 1:
                yield picture, corner
            elif view.colliderect(corner, (picture.width * ratio, picture.height * ratio)):
                if picture not in stretched:
                    stretched[picture] = pygame.transform.scale_by(picture, ratio)
                yield stretched[picture], corner

    def _moved(self, box: Box, camera: Camera) -> Box:
        (x, y, w, h), old, scale = box, self._camera, camera.scale
        ratio = camera.zoom / old.zoom
        dx, dy = camera.origin[0] - old.origin[0] * ratio, camera.origin[1] - old.origin[1] * ratio
        return Box(x * ratio + dx / scale, y * ratio + dy / scale, w * ratio, h * ratio)
