"""How a seat looks, on every screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, PLUM, QUIET, TEAL, TEAMS, Tint, Weight
from bugbattle.engine.messages import Text, all_of, english, joined, msg, plural
from bugbattle.engine.options import Value
from bugbattle.engine.teams import TEAMS_OPTION, teams_option
from bugbattle.session.table.seats import Seat, bugs_of, shown_as

_TEAM_COLORS = (TEAL, PLUM, QUIET, INK)  # not the seats' colors, which would suggest other allies
_BOT_TITLES = {
    "random": msg("Random bot"),
    "beginner": msg("Beginner bot"),
    "easy": msg("Easy bot"),
    "normal": msg("Normal bot"),
    "hard": msg("Hard bot"),
    "expert": msg("Expert bot"),
}


class Look(NamedTuple):
    name: Text
    species: str
    tint: Tint
    kept: bool = False  # a bot is playing for the person whose seat it is
    team: int = 0

    @property
    def stored_name(self) -> str:
        """As seats and profiles have it, whatever the reader's language."""
        return english(self.name)


def looks_of(seats: Sequence[Seat], teams: Sequence[int] = ()) -> list[Look]:
    return [
        Look(seat.shown_name, species, tint, bool(seat.peer and seat.bot), team)
        for seat, species, tint, team in zip(
            seats, bugs_of(seats), TEAMS, teams or [0] * len(seats), strict=False
        )
    ]


def draw_avatar(canvas: Canvas, look: Look, center: Point, size: float, *, symbol: bool = False) -> None:
    """The seat's bug in its color, and if asked, that color's symbol."""
    canvas.avatar(look.species, look.tint, center, size)
    if symbol:
        canvas.symbol(look.tint, (center[0] + size * 0.36, center[1] + size * 0.34), size * 0.36)
    draw_team_badge(canvas, look, (center[0] - size * 0.38, center[1] - size * 0.34), max(20, size * 0.32))
    if look.kept:
        corner = center[0] - size * 0.32, center[1] + size * 0.32
        canvas.disc(corner, size * 0.46, INK, CREAM, 1.6)
        canvas.icon("bot", corner, size * 0.3, CREAM)


def draw_team_badge(canvas: Canvas, look: Look, center: Point, size: float) -> None:
    if look.team:
        badge = Box.around(center, size)
        canvas.rounded(badge, _TEAM_COLORS[(look.team - 1) % len(_TEAM_COLORS)], size / 4, CREAM, 1.6)
        canvas.text(str(look.team), badge, size * 0.72, CREAM, Weight.BLACK, "center")


def teams_in(options: Mapping[str, Value], seats: int) -> list[int]:
    return teams_option(seats).numbers(options.get(TEAMS_OPTION, ""))


def bot_title(level: str) -> Text:
    return _BOT_TITLES.get(level, level)


def who_wins(names: Sequence[Text]) -> Text:
    """The winners' names in a few words, without an end mark."""
    if not names:
        return msg("It is a draw")
    return plural("{names} wins", "{names} win", len(names), names=all_of(names))


def names_that_fit(canvas: Canvas, names: Sequence[str], width: float) -> Text:
    """As many as fit in a line of small print."""
    lists: list[Text] = [
        plural(
            "{names} and {n} more",
            "{names} and {n} more",
            len(names) - count,
            names=joined(", ", map(shown_as, names[:count])),
        )
        for count in range(1, len(names))
    ]
    lists.append(joined(", ", map(shown_as, names)))
    return next(
        (words for words in reversed(lists) if canvas.measure(words, 17, Weight.BOLD) <= width), lists[0]
    )
