"""Small positions for tests, and a slow, independent way to find a card's level."""

import math
import random

import shapely

from bugbattle.engine.codec import typed
from bugbattle.war.missions.position import ScriptedBattle, ScriptStep, WarPosition

KINDS = {
    "ant": {"move": 8, "attack": 2, "defence": 2, "price": 2},
    "tank": {"move": 8, "attack": 4, "defence": 5, "price": 5},
    "grub": {"move": 8, "attack": 1, "defence": 3, "price": 1, "climb": False},
    "hopper": {"move": 8, "attack": 2, "defence": 2, "price": 3, "jump": True},
    "gnat": {"move": 8, "attack": 1, "defence": 1, "price": 3, "fly": True, "size": [31, 45]},
}


def block(left, top, right, bottom, height, **more):
    return {"outline": [[left, top], [right, top], [right, bottom], [left, bottom]], "height": height, **more}


def field(
    *obstacles, places=(), bases=None, seats=2, sticky=False, rolls=(3,) * 9, rules=None, more=None, **bugs
):
    """A `ScriptedBattle`. Bugs are given as name=(kind, owner, x, y).

    Every seat also has a far-off ant, `spare0`, `spare1` and so on, unless that name is given as None.
    `more` has further keys of the position, such as its mission.
    """
    starts = [{"artefact": [100 + 1000 * seat // (seats - 1), 750]} for seat in range(seats)]
    spares = {f"spare{seat}": ("ant", seat, 100 + 140 * seat, 30) for seat in range(seats)}
    map_ = {"format": 1, "name": "Test", "size": [1200, 800], "sticky": sticky, "starts": starts}
    map_ |= {"obstacles": obstacles, "places": [{"at": [x, y], "tier": tier} for x, y, tier in places]}
    pieces = {
        name: {"kind": bug[0], "owner": bug[1], "at": bug[2:]} for name, bug in (spares | bugs).items() if bug
    }
    case = {"map": map_, "kinds": KINDS, "bugs": pieces, "bases": bases or {}, "rolls": rolls}
    return ScriptedBattle(typed(case | {"rules": rules or {}} | (more or {}), WarPosition))


def play(scripted, *steps):
    for step in steps:
        scripted.take(typed(step, ScriptStep))
    return scripted.report()


def move(name, *route, **more):
    return {"move": name, "route": route, **more}


def end(**shares):
    return {"end": shares}


def clutter(seed, count=9):
    """Slanted, concave and overlapping obstacles around the middle of the table."""
    rng, obstacles = random.Random(seed), []
    while len(obstacles) < count:
        x, y, corners = rng.randint(300, 900), rng.randint(200, 560), rng.randint(3, 8)
        angles = sorted(rng.uniform(0, math.tau) for _ in range(corners))
        radii = [rng.randint(20, 130) for _ in angles]
        outline = [
            [round(x + r * math.cos(a)), round(y + r * math.sin(a))]
            for a, r in zip(angles, radii, strict=True)
        ]
        height = rng.choice([-300, -40, -40, 0, 4, 12, 30, 30, 90, 250])
        obstacle = {"outline": outline, "height": height, "unstable": rng.random() < 0.2}
        if rng.random() < 0.3:  # square ones on a coarse grid, for exact ties
            x, y = x // 20 * 20, y // 20 * 20
            obstacle |= block(x, y, x + 20 * rng.randint(1, 8), y + 28 * rng.randint(1, 6), height)
        if shapely.Polygon(obstacle["outline"]).is_valid:
            obstacles.append(obstacle)
    return obstacles


def true_footing(map_, size, x, y):
    """(level, unstable), by clipping the card with every obstacle from the uppermost down."""
    half_x, half_y = size[0] / 2 - 1e-6, size[1] / 2 - 1e-6
    card, under = shapely.box(x - half_x, y - half_y, x + half_x, y + half_y), []
    for obstacle in reversed(map_.obstacles):
        outline = shapely.Polygon(obstacle.outline)
        if outline.intersects(card) and card.intersection(outline).area > 1e-10:
            under.append((obstacle.height, obstacle.unstable))
            card = card.difference(outline)
    return max([*under, (0, False)] if card.area > 1e-10 else under)
