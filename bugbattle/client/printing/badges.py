"""The move and price badges, which only printed bugs have."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import INK, SUN, SUN_LIP, TEAL, WHITE, Weight


def draw_move(canvas: Canvas, box: Box, steps: int) -> None:
    canvas.rounded(box, TEAL, box.h / 4, INK, box.h / 16)
    canvas.text(str(steps), box, box.h * 0.68, WHITE, Weight.BLACK, "center")


def draw_coin(canvas: Canvas, box: Box, worth: int, color: str = SUN) -> None:
    canvas.disc(box.center, box.h, color, INK, box.h / 20)
    canvas.disc(box.center, box.h * 0.8, None, SUN_LIP, box.h / 28)
    canvas.text(str(worth), box, box.h * 0.58, INK, Weight.BLACK, "center")
