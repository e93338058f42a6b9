"""How a seat looks, on every screen."""

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import TEAMS

_MASCOTS = ("butterfly", "ladybug", "grasshopper", "bee", "spider", "ant", "stag beetle", "dragonfly")


def draw_avatar(canvas: Canvas, seat: int, center: Point, size: float, *, symbol: bool = False) -> None:
    """The seat's mascot in its team color, and if asked, that color's symbol."""
    canvas.avatar(_MASCOTS[seat], TEAMS[seat], center, size)
    if symbol:
        canvas.symbol(TEAMS[seat], (center[0] + size * 0.36, center[1] + size * 0.34), size * 0.36)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
