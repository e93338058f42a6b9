"""The race track of Party and Swarm, on which each player's bug runs as its cards go."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Surface

from bugbattle.client.cards import faces
from bugbattle.client.common.people.seating import Look, draw_avatar, draw_team_badge
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import CREAM, INK, PLUM, SHADOW, SUN, WHITE, Tint, Weight
from bugbattle.client.kit.tweens import between
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import msg_in

# All as shares of the track's height.
_LANES = (0.32, 0.75)
_BUG = 0.43  # no more than the lanes are apart
_GAP = 0.86  # the least between two racers in one lane
_START = 0.72
_GOAL = 1.0  # from the finish line to the end of the strawberry's plate


class Runner(NamedTuple):
    look: Look
    cards_left: int
    own: bool = False  # of the player at this screen


def draw_track(canvas: Canvas, track: Box, end: float, scene: str) -> None:
    """The scenery, which is slow to draw. Nothing of the race itself goes past x = `end`."""
    height = canvas.px(track.h)
    tile = art.picture(f"scene/{scene}", (canvas.surface.width * 9, height))
    canvas.surface.blit(
        art.halo((canvas.surface.width + 200, height), 0, canvas.px(8), SHADOW, 0.6), (-100, -canvas.px(9))
    )
    for x in range(0, canvas.surface.width, tile.width):
        canvas.surface.blit(tile, (x, canvas.px(track.y)))
    finish = _finish(track, end)
    canvas.art("scene/finish", Box(finish, track.y, track.h * 0.52, track.h))
    canvas.art(
        "scene/strawberry", Box.around((finish + track.h * 0.66, track.y + track.h * 0.62), track.h * 0.56)
    )


def draw_racers(ui: Ui, track: Box, end: float, racers: Sequence[Runner], distance: int) -> None:
    """`distance` is the number of cards at the start line. Give only one racer that has finished."""
    start, finish = track.x + track.h * _START, _finish(track, end)
    ranked = sorted(racers, key=lambda racer: racer.cards_left)
    shares = [1 - min(1, racer.cards_left / distance) for racer in ranked]
    wanted = [
        between(start, finish - track.h * 0.2, share) + track.h * 0.42 * (share == 1) for share in shares
    ]
    alone_in_front = len(ranked) > 1 and ranked[0].cards_left < ranked[1].cards_left
    size, xs = track.h * _BUG, spread(wanted, start, track.h * _GAP)
    ys = [track.y + track.h * lane for lane in _lanes(xs, track.h * _GAP)]
    points = [
        (ui.tween((racer.look.tint.name, "x"), x), ui.tween((racer.look.tint.name, "y"), y))
        for racer, x, y in zip(ranked, xs, ys, strict=True)
    ]
    for racer, at in sorted(zip(ranked, points, strict=True), key=lambda pair: pair[1][1]):
        ui.stamp(_running_bug(racer.look.species, racer.look.tint, ui.px(size)), at)
    for racer, (x, y) in zip(ranked, points, strict=True):  # after all the bugs, so that none hides a number
        if racer.cards_left:
            draw_count(ui, racer.cards_left, racer.look.tint, (x - size * 0.72, y), size * 0.49)
        draw_team_badge(ui, racer.look, (x + size * 0.36, y + size * 0.3), 20)
        if racer.own and len(racers) > 1:
            outward = -0.52 if y < track.y + track.h * sum(_LANES) / 2 else 0.42  # away from the other lane
            ui.pill(msg_in("on the race track", "YOU"), (x - size * 0.1, y + size * outward), 12, SUN, INK)
    if alone_in_front:
        ui.art(
            "scene/crown", Box.around((points[0][0] + size * 0.18, points[0][1] - size * 0.5), size * 0.42)
        )


def draw_finishers(canvas: Canvas, track: Box, end: float, looks: Sequence[Look]) -> None:
    """Those who came after the winner watch from the bushes, the first of them nearest to the line."""
    size = track.h * 0.3
    for index, look in enumerate(looks):
        draw_avatar(
            canvas, look, (_finish(track, end) - (index + 0.6) * (size + 4), track.y + size * 0.6), size
        )


def spread(wanted: Sequence[float], start: float, gap: float) -> list[float]:
    """Positions from the leader's back, in two lanes by turns, keeping their order and a gap in each."""
    placed: list[float] = []
    for rank, x in enumerate(wanted):
        room_behind = start + gap * ((len(wanted) - 1 - rank) // 2)
        placed.append(max(room_behind, min([x, *placed[-1:], *(ahead - gap for ahead in placed[-2:-1])])))
    return placed


@recorded
def draw_count(canvas: Canvas, count: int, tint: Tint, center: Point, width: float) -> None:
    """A small stack of cards with a number on it."""
    box = Box.around(center, width, width * faces.ASPECT * 0.9)
    for layer in reversed(range(min(3, (count + 5) // 6))):
        canvas.rounded(box.moved(0, layer * width * 0.09), tint.main, width / 6, INK, 1.4)
    canvas.rounded(box.inset(width * 0.1), PLUM, width / 9)
    canvas.text(str(count), box, width * 0.62, CREAM, Weight.BLACK, "center")


def _lanes(xs: Sequence[float], gap: float) -> list[float]:
    """Every second racer leaves the road for the far lane, if a neighbor is close."""
    far, road = _LANES
    crowded = [sum(abs(x - other) < gap for other in xs) > 1 for x in xs]
    return [far if rank % 2 and is_crowded else road for rank, is_crowded in enumerate(crowded)]


def _finish(track: Box, end: float) -> float:
    return end - track.h * _GOAL


@cached_picture(megabytes=4)
def _running_bug(species: str, tint: Tint, size: int) -> Surface:
    """The bug facing the finish, with a white edge that lifts it off the track."""
    bug = pygame.transform.flip(art.picture(art.species(species), (size, size), tint), True, False)
    edge = max(1, size // 32)
    outline = art.silhouette(bug, edge, WHITE, 1)
    picture = outline.copy()
    picture.blits([(outline, (0, 0))] * 4 + [(bug, bug.get_rect(center=outline.get_rect().center))])
    return picture
