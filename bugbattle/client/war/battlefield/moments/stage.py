"""The backdrop of a close-up: the table around one spot, enlarged and out of focus."""

import math

import pygame
from pygame import Rect, Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import GLOW, SHADOW
from bugbattle.client.kit.tweens import between

_SMALL = (320, 180)  # pixels at which it is blurred
_SEEN = 430  # millimeters of the table across it


class Stage:
    def __init__(self, canvas: Canvas, spot: Point, zoom: float) -> None:
        """`canvas` shows the table without its bugs, at `zoom` units to a millimeter."""
        self._table = canvas.surface.copy()
        whole, share = self._table.get_rect(), min(1, _SEEN * zoom / canvas.box.w)
        self._close = whole.scale_by(share)
        self._close.center = canvas.px(spot[0]), canvas.px(spot[1]) - self._close.h // 6
        self._close.clamp_ip(whole)
        small = pygame.transform.smoothscale(self._table.subsurface(self._close), _SMALL)
        small = pygame.transform.gaussian_blur(small, 3)
        small.blit(art.shapes(_lights(), _SMALL))
        self._blurred = pygame.transform.smoothscale(small, whole.size)

    def fits(self, canvas: Canvas) -> bool:
        return canvas.size == self._table.size

    def draw(self, canvas: Canvas, closeness: float) -> None:
        """From the table as it was, at 0, to the close-up, at 1."""
        if closeness < 1:
            whole = self._table.get_rect()
            part = Rect([between(far, near, closeness) for far, near in zip(whole, self._close, strict=True)])
            canvas.surface.blit(pygame.transform.scale(self._table.subsurface(part.clip(whole)), whole.size))
        _blit_faded(canvas.surface, self._blurred, closeness**3)


def _blit_faded(surface: Surface, picture: Surface, opacity: float) -> None:
    picture.set_alpha(round(255 * opacity) if opacity < 1 else None)
    surface.blit(picture)


def _lights() -> str:
    """Rays from the middle, and dark corners."""
    (w, h), rays = _SMALL, ""
    for ray in range(14):
        ends = (
            f"{w / 2 + w * math.cos(a):.0f} {h * 0.48 + w * math.sin(a):.0f}"
            for a in (math.tau * (ray + d) / 14 for d in (0, 0.42))
        )
        rays += f'<path d="M{w / 2} {h * 0.48}L{"L".join(ends)}Z"/>'
    dark = (
        f'<radialGradient id="v" r="75%"><stop offset="0.35" stop-color="{SHADOW}" stop-opacity="0.05"/>'
        f'<stop offset="1" stop-color="{SHADOW}" stop-opacity="0.8"/></radialGradient>'
    )
    light = f'<g fill="{GLOW}" fill-opacity="0.16">{rays}</g>'
    return f'<defs>{dark}</defs>{light}<rect width="{w}" height="{h}" fill="url(#v)"/>'
