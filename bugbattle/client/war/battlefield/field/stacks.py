"""Bugs that lie on top of each other, and how they fan out to be picked."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.placing import covered
from bugbattle.war.geometry.contact import LEVEL_GAP
from bugbattle.war.model.state import Battle, Bug

FAN_CELL = (62, 82)
GUARD_SIZE, PILED_SIZE = 0.74, 0.86  # of a figure that stands alone

_GUARD_PLACES = ([(30, 22)], [(30, 22), (-30, 22)], [(0, 28), (40, 10), (-40, 10)])
_PILE_PLACES = [(10, 8), (-16, -6), (20, -14)]
_FAN_COLUMNS = 8
_STACKING_DISTANCE = (26, 36)  # millimeters: any nearer, and one card covers too much of the other


class BugStack(NamedTuple):
    x: int
    y: int
    site: int | None  # the site on whose center these bugs stand guard
    bugs: list[Bug]

    @property
    def fans(self) -> bool:
        return len(self.bugs) > 1


def spread(count: int, *, guards: bool) -> list[tuple[float, float, float]]:
    """Where a pile's first few figures stand, in millimeters from its middle, and their size."""
    places = _GUARD_PLACES[min(count, len(_GUARD_PLACES)) - 1] if guards else _PILE_PLACES[:count]
    return [(dx, dy, GUARD_SIZE if guards else PILED_SIZE) for dx, dy in places]


def stacks_of(battle: Battle) -> list[BugStack]:
    posts = {(site.x, site.y, site.owner): index for index, site in enumerate(battle.sites)}
    guards: dict[int, BugStack] = {}
    loose: list[BugStack] = []
    for bug in battle.bugs:
        site = posts.get((bug.x, bug.y, bug.owner))
        if site is not None:
            guards.setdefault(site, BugStack(bug.x, bug.y, site, [])).bugs.append(bug)
        elif under := next(
            (
                s
                for s in loose
                if abs(s.x - bug.x) < _STACKING_DISTANCE[0]
                and abs(s.y - bug.y) < _STACKING_DISTANCE[1]
                and abs(s.bugs[0].level - bug.level) <= LEVEL_GAP
            ),
            None,
        ):
            under.bugs.append(bug)
        else:
            loose.append(BugStack(bug.x, bug.y, None, [bug]))
    return [*guards.values(), *sorted(loose, key=lambda stack: stack.y)]


def fan_out(
    count: int, stack: Box, room: Box, needed: Sequence[Box] = (), pieces: Sequence[Box] = ()
) -> tuple[Box, list[Box]]:
    """A tray that touches the stack, and its cells.

    It opens on the side where it hides least of what is needed, and then least of the other pieces.
    """
    columns = min(count, max(_FAN_COLUMNS, math.ceil(count / 4)))
    rows = math.ceil(count / columns)
    width = min(FAN_CELL[0], (room.w - 12) / columns)
    tray = Box.around(stack.center, columns * width + 12, rows * FAN_CELL[1] + 12)
    below, above = stack.bottom - 1, stack.y - tray.h + 1
    before, after = stack.x - tray.w + 1, stack.right - 1
    sides = [
        *(tray._replace(x=x, y=y) for x in (tray.x, stack.x, stack.right - tray.w) for y in (below, above)),
        *(tray._replace(x=x, y=y) for y in (tray.y, stack.y, stack.bottom - tray.h) for x in (before, after)),
    ]
    tray = min(
        (side.kept_in(room) for side in sides),
        key=lambda side: (covered(side, [stack.inset(2), *needed]), covered(side, pieces)),
    )
    return tray, tray.inset(6).grid(columns, rows)[:count]
