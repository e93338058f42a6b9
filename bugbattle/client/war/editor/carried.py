"""The obstacles that a drag changes. They are drawn over scenery that stays still, which keeps it smooth."""

import pygame
from msgspec.structs import replace

from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.war.board import Camera
from bugbattle.client.war.board.ground.labels import height_label
from bugbattle.client.war.board.ground.solids import draw_alone
from bugbattle.client.war.board.ground.walls import DARK
from bugbattle.client.war.board.looks import LOOKS
from bugbattle.war.geometry.outlines import frame_of
from bugbattle.war.mapping.stacking import supports
from bugbattle.war.model.maps import Map

_MAX_LABELS = 8


def left_still(map_: Map, preview: Map) -> Map:
    """The map without the obstacles that a preview changes."""
    if preview is map_:
        return map_
    kept = set(preview.obstacles)
    return replace(map_, obstacles=tuple(obstacle for obstacle in map_.obstacles if obstacle in kept))


def draw_carried(canvas: Canvas, camera: Camera, preview: Map) -> None:
    """Draw what the camera's map lacks of a preview."""
    still = set(camera.relief.map.obstacles)
    carried = [
        each for each in zip(preview.obstacles, supports(preview), strict=True) if each[0] not in still
    ]
    carried.sort(key=lambda each: (each[1], max(y for _, y in each[0].outline)))
    for obstacle, rest in carried:
        if obstacle.look in LOOKS or (obstacle.height >= rest and not preview.photo):
            draw_alone(canvas.surface, camera, obstacle, rest)
        elif not preview.photo:  # what is being traced stays in view
            mouth = [[canvas.px(side) for side in camera.to_screen(at, rest)] for at in obstacle.outline]
            pygame.draw.polygon(canvas.surface, DARK, mouth)
    for obstacle, rest in carried if len(carried) <= _MAX_LABELS else ():
        middle = camera.to_screen(frame_of(obstacle).center, max(obstacle.height, rest))
        canvas.stamp(height_label(obstacle.height, obstacle.unstable, camera.scale), middle)
