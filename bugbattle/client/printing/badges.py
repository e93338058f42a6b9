"""The badges of a printed bug. Only there does it show its move and price."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import INK, SUN, SUN_LIP, TEAL, WHITE, Weight
from bugbattle.client.war.board import pieces


def draw_stats(canvas: Canvas, boxes: Sequence[Box], stats: tuple[int, int, int], low_ink: bool) -> None:
    """Move, attack and defence, each in a square box."""
    move, attack, defence = boxes
    canvas.rounded(move, WHITE if low_ink else TEAL, move.h / 4, TEAL if low_ink else INK, move.h / 16)
    canvas.text(str(stats[0]), move, move.h * 0.68, INK if low_ink else WHITE, Weight.BLACK, "center")
    pieces.draw_attack(canvas, attack.center, attack.h * 45 / 38, stats[1], WHITE if low_ink else SUN)
    pieces.draw_defence(
        canvas, defence.center, defence.h * 42 / 38, stats[2], WHITE if low_ink else pieces.STEEL
    )


def draw_coin(canvas: Canvas, box: Box, worth: int, color: str = SUN, *, low_ink: bool = False) -> None:
    if low_ink:
        canvas.disc(box.center, box.h, WHITE, SUN_LIP, 2)
    else:
        canvas.disc(box.center, box.h, color, INK, box.h / 20)
        canvas.disc(box.center, box.h * 0.8, None, SUN_LIP, box.h / 28)
    canvas.text(str(worth), box, box.h * 0.58, INK, Weight.BLACK, "center")
