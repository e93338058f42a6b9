"""QR codes, for a phone's camera to read off the screen."""

import pygame
from pygame import Surface

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import INK, WHITE


def draw_qr_code(canvas: Canvas, text: str, square: Box) -> None:
    canvas.rounded(square, WHITE, 18, INK)
    canvas.stamp(_picture(text, canvas.px(square.w - 16)), square.center)


@cached_picture(megabytes=8)
def _picture(text: str, most_pixels: int) -> Surface:
    """It includes the blank margin that readers need, and every module is equally many pixels wide."""
    import segno  # slow to load, and most evenings need none

    rows = [list(row) for row in segno.make_qr(text).matrix_iter()]
    modules = Surface((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            modules.set_at((x, y), INK if is_dark else WHITE)
    return pygame.transform.scale_by(modules, max(1, most_pixels // len(rows)))
