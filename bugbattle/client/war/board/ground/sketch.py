"""A map in plain colors, which stands in while its first tiles are painted."""

import pygame
from pygame import Rect, Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.theme import INK, mix
from bugbattle.client.war.board.ground.walls import DARK
from bugbattle.client.war.board.looks import look_of, surface_name
from bugbattle.client.war.board.relief import TABLE, Relief, Solid
from bugbattle.war.geometry.cells import Vertex


def draw_sketch(surface: Surface, area: Rect, relief: Relief, scale: float) -> None:
    """`area` is the part of the plane that the surface shows."""
    width, depth = relief.map.size

    def outline(solid: Solid, level: int) -> list[Vertex]:
        on_table = ((min(max(x, 0), width), min(max(y, 0), depth)) for x, y in solid.obstacle.outline)
        points = (relief.projection.to_plane(x, y, level) for x, y in on_table)
        return [(x * scale - area.x, y * scale - area.y) for x, y in points]

    for solid in sorted(relief.solids, key=lambda solid: solid.obstacle.look != TABLE):
        top = outline(solid, max(solid.height, 0))
        if len(top) < 3:
            continue
        if solid.obstacle.look == TABLE:
            swatch = art.picture(f"surfaces/{surface_name(relief.map.surface)}", (48, 48))
            color = "#{:02x}{:02x}{:02x}".format(*pygame.transform.average_color(swatch, consider_alpha=True))
        elif solid.height < 0:
            color = DARK
        else:
            color, foot = look_of(solid.obstacle).top, outline(solid, max(solid.rest, 0))
            wall = mix(color, INK, 0.35)
            for index in range(len(top)):
                pygame.draw.polygon(surface, wall, (top[index - 1], top[index], foot[index], foot[index - 1]))
        pygame.draw.polygon(surface, color, top)
