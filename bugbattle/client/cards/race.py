"""The race track of Party and Swarm, on which each player's bug runs as its cards go."""

import itertools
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
_LANES = (0.375, 0.78)
_BUG = 0.4  # no more than the lanes are apart
_GAP = 0.8  # the least between two packs in one lane
_NOSE = 0.2  # and in different lanes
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
        "scene/strawberry", Box.around((finish + track.h * 0.66, track.y + track.h * 0.6), track.h * 0.56)
    )


def draw_racers(ui: Ui, track: Box, end: float, racers: Sequence[Runner], distance: int) -> None:
    """`distance` is the number of cards at the start line. Give only one racer that has finished.

    Those with equally many cards run as a pack, which has one number.
    """
    start, finish, size = track.x + track.h * _START, _finish(track, end), track.h * _BUG
    counts = sorted({racer.cards_left for racer in racers})
    packs = [[racer for racer in racers if racer.cards_left == count] for count in counts]
    shares = [1 - min(1, count / distance) for count in counts]
    wanted = [
        between(start, finish - track.h * 0.2, share) + track.h * 0.42 * (share == 1) for share in shares
    ]
    spots = line_up([(x - start) / track.h for x in wanted], [len(pack) for pack in packs])
    points = {
        racer: (
            ui.tween((racer.look.tint.name, "x"), start + track.h * x),
            ui.tween((racer.look.tint.name, "y"), track.y + track.h * y),
        )
        for racer, (x, y) in zip(itertools.chain(*packs), spots, strict=True)
    }
    for racer, at in sorted(points.items(), key=lambda pair: pair[1][1]):
        ui.stamp(_running_bug(racer.look.species, racer.look.tint, ui.px(size)), at)
    for pack in packs:  # after all the bugs, so that none hides a number
        last, front = pack[-1], max(points[racer][0] for racer in pack)
        y = points[last][1] if len(pack) == 1 else track.y + track.h * sum(_LANES) / 2
        at = front - size * (0.76 + (len(pack) - 1) // 2), y
        if last.cards_left:
            draw_count(ui, last.cards_left, last.look.tint, at, track.h * 0.21)
    for racer, (x, y) in points.items():
        draw_team_badge(ui, racer.look, (x + size * 0.36, y + size * 0.3), 20)
        if racer.own and len(racers) > 1:
            outward = -0.52 if y < track.y + track.h * sum(_LANES) / 2 else 0.42  # away from the other lane
            ui.pill(msg_in("on the race track", "YOU"), (x - size * 0.1, y + size * outward), 12, SUN, INK)
    if len(packs) > 1 and len(packs[0]) == 1:
        x, y = points[packs[0][0]]
        ui.art("scene/crown", Box.around((x + size * 0.18, y - size * 0.5), size * 0.42))


def draw_finishers(canvas: Canvas, track: Box, end: float, looks: Sequence[Look]) -> None:
    """Those who came after the winner watch from the bushes, the first of them nearest to the line."""
    size = track.h * 0.3
    for index, look in enumerate(looks):
        draw_avatar(
            canvas, look, (_finish(track, end) - (index + 0.6) * (size + 4), track.y + size * 0.6), size
        )


def line_up(wanted: Sequence[float], sizes: Sequence[int]) -> list[Point]:
    """Where each racer stands, in track heights from the start. The packs are given from the leader back.

    Each pack is clearly behind the one before. Several racers stand two abreast, and lone ones take the
    lanes by turns.
    """
    far, near = _LANES
    lanes = [{far, near} if size > 1 else {far if rank % 2 else near} for rank, size in enumerate(sizes)]
    tails = [_BUG * ((size - 1) // 2) for size in sizes]

    def lead(ahead: int, behind: int) -> float:
        return tails[ahead] + _GAP if lanes[ahead] & lanes[behind] else _NOSE

    # From the back: how far forward each pack must be, to leave room for all who are behind.
    ranks, least = range(len(sizes)), list(tails)
    for rank in reversed(ranks):
        least[rank] = max([tails[rank], *(least[other] + lead(rank, other) for other in ranks[rank + 1 :])])
    # From the front: as near to where it wants to be as the packs ahead allow.
    xs: list[float] = []
    for rank in ranks:
        xs.append(max(least[rank], min([wanted[rank], *(x - lead(at, rank) for at, x in enumerate(xs))])))
    # A lone racer leaves the near lane only if another is close.
    spots = []
    for rank, x in enumerate(xs):
        rooms = (abs(x - xs[other]) - tails[min(rank, other)] for other in ranks if other != rank)
        first = far if lanes[rank] == {far} and min(rooms) < _GAP else near
        spots += [(x - _BUG * (at // 2), far if at % 2 else first) for at in range(sizes[rank])]
    return spots


@recorded
def draw_count(canvas: Canvas, count: int, tint: Tint, center: Point, width: float) -> None:
    """A small stack of cards with a number on it."""
    box = Box.around(center, width, width * faces.ASPECT * 0.9)
    for layer in reversed(range(min(3, (count + 5) // 6))):
        canvas.rounded(box.moved(0, layer * width * 0.09), tint.main, width / 6, INK, 1.4)
    canvas.rounded(box.inset(width * 0.1), PLUM, width / 9)
    canvas.text(str(count), box, width * 0.62, CREAM, Weight.BLACK, "center")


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
