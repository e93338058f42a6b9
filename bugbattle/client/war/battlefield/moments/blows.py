"""Who strikes whom in a fight's close-up: the order in which the bugs stand, and an arrow for each blow."""

import functools
import itertools
from collections.abc import Mapping, Sequence

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, Tint, Weight
from bugbattle.war.model.state import Strike

_THICKNESS = 38  # units, of an arrow with its number


@functools.lru_cache(maxsize=2)
def in_a_row(bugs: tuple[int, ...], strikes: tuple[Strike, ...]) -> tuple[int, ...]:
    """The bugs from left to right: as they are given, except to bring strikers next to their targets."""

    def reach(row: tuple[int, ...]) -> int:
        return sum(abs(row.index(strike.bug) - row.index(strike.target)) for strike in strikes)

    def moved(row: tuple[int, ...], at: int, to: int) -> tuple[int, ...]:
        others = row[:at] + row[at + 1 :]
        return (*others[:to], row[at], *others[to:])

    while True:
        moves = itertools.permutations(range(len(bugs)), 2)
        best = min([bugs, *(moved(bugs, at, to) for at, to in moves)], key=reach)
        if best == bugs:
            return bugs
        bugs = best


def opponent(bug: int, strikes: Sequence[Strike]) -> int | None:
    """The one that it faces: whom it strikes hardest, or else who strikes it hardest."""
    dealt = [(strike.points, strike.target) for strike in strikes if strike.bug == bug]
    taken = [(strike.points, strike.bug) for strike in strikes if strike.target == bug]
    return max(dealt or taken)[1] if dealt or taken else None


def levels(row: Sequence[int], strikes: Sequence[Strike]) -> dict[Strike, int]:
    """How far below the bugs each arrow runs, so that none covers another. The shortest are nearest."""
    gaps = {each: set(range(*sorted((row.index(each.bug), row.index(each.target))))) for each in strikes}
    found: dict[Strike, int] = {}
    for strike in sorted(strikes, key=lambda each: len(gaps[each])):
        taken = {level for other, level in found.items() if gaps[other] & gaps[strike]}
        found[strike] = next(level for level in itertools.count() if level not in taken)
    return found


def draw_arrows(
    canvas: Canvas, band: Box, bugs: Mapping[int, tuple[float, Tint]], strikes: Sequence[Strike]
) -> None:
    """`bugs` gives each one's x and color, from left to right."""
    found = levels(list(bugs), strikes)
    pitch = min(_THICKNESS, band.h / (max(found.values(), default=0) + 1))
    for strike, level in found.items():
        (start, tint), (end, _) = bugs[strike.bug], bugs[strike.target]
        picture = _arrow(round(abs(end - start)) - 12, end > start, strike.points, tint, canvas.scale)
        canvas.stamp(picture, ((start + end) / 2, band.y + pitch * (level + 0.5)))


@cached_picture(megabytes=4)
def _arrow(length: int, rightward: bool, points: int, tint: Tint, scale: float) -> Surface:
    canvas = Canvas.blank(length, _THICKNESS, scale)
    (x, y), half = canvas.box.center, length / 2 - 5
    placed = f"scale({scale}) translate({x} {y}) scale({1 if rightward else -1} 1)"
    shape = f'<path transform="{placed}" d="M{-half} -6H{half - 24}V-14L{half} 0 {half - 24} 14V6H{-half}Z"'
    body = f'{shape} fill="none" stroke="{CREAM}" stroke-width="7"/>'
    body += f'{shape} fill="{tint.main}" stroke="{INK}" stroke-width="2"/>'
    canvas.surface.blit(art.shapes(body, canvas.surface.size))
    canvas.disc((x, y), 34, tint.main, INK, 2)
    canvas.text(str(points), Box.around((x, y), 30), 22, tint.lettering, Weight.BLACK, "center")
    return canvas.surface
