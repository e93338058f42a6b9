"""How a seat looks, on every screen."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import TEAMS
from bugbattle.engine.messages import Text, all_of, msg, plural

_BOT_TITLES = {
    "random": msg("Random bot"),
    "easy": msg("Easy bot"),
    "normal": msg("Normal bot"),
    "hard": msg("Hard bot"),
}
_MASCOTS = (
    "butterfly",
    "ladybug",
    "grasshopper",
    "bee",
    "spider",
    "ant",
    "stag beetle",
    "dragonfly",
)  # untranslated: ids


def draw_avatar(canvas: Canvas, seat: int, center: Point, size: float, *, symbol: bool = False) -> None:
    """The seat's mascot in its team color, and if asked, that color's symbol."""
    canvas.avatar(_MASCOTS[seat], TEAMS[seat], center, size)
    if symbol:
        canvas.symbol(TEAMS[seat], (center[0] + size * 0.36, center[1] + size * 0.34), size * 0.36)


def bot_title(level: str) -> Text:
    return _BOT_TITLES.get(level, level)


def who_wins(names: Sequence[str]) -> Text:
    """The winners' names in a few words, without an end mark."""
    if not names:
        return msg("It is a draw")
    return plural("{names} wins", "{names} win", len(names), names=all_of(names))
