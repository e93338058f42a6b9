"""Random maps. Each repeats one seat's sector around the middle, so that it favors nobody."""

import math
from typing import Literal, NamedTuple

import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from bugbattle.engine.messages import english, msg_in
from bugbattle.engine.rng import Rng
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import area_of, site_area, turned, whole
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.crumbs import INSIDE_STARTS
from bugbattle.war.mapping.props import GAP, OVAL, PROPS, Prop
from bugbattle.war.model.maps import FORMAT, Map, Obstacle, Place, Start, Symmetry, points_of

_PROP_SPACING = 84  # between two props: the largest bug passes, at any angle
_SITE_SPACING = 60  # between a site and the next thing
_START_SPACING = 700  # between neighbors' artefacts
_CAKE_START_SPACING = 560
_EDGE_MARGIN = 130  # between an artefact and the table's edge
_TRIES = 120
_CAKE_TABLE = english(msg_in("content", "Party table"))  # screens translate it with `content`


class MapTheme(NamedTuple):
    name: str  # stored in the map, so it is not translated
    surface: str
    middle: str  # the round high ground under the richest place
    stands: tuple[str, ...]  # props wide enough to carry a place
    clutter: tuple[str, ...]


_THEMES = (
    MapTheme(
        "Study",
        "desk",
        "tin",
        ("book-blue", "book-green", "book-plum", "book-red", "notebook"),
        ("mug", "pencil", "eraser", "box", "book-green", "matchbox", "pencil", "gap"),
    ),
    MapTheme(
        "Breakfast",
        "tablecloth",
        "tin",
        ("plate", "cutting-board"),
        ("mug", "jar", "cereal", "toast", "cheese", "puddle", "sponge"),
    ),
    MapTheme(
        "Picnic",
        "blanket",
        "plate",
        ("plate", "towel", "tin"),
        ("melon", "jar", "toast", "puddle", "mug", "leaf", "cheese"),
    ),
    MapTheme(
        "Playroom",
        "floorboards",
        "tin",
        ("book-red", "book-blue", "notebook"),
        ("brick-red", "brick-blue", "brick-yellow", "box", "pencil", "gap"),
    ),
    MapTheme("Garden", "lawn", "stone", ("stone",), ("flowerpot", "puddle", "leaf", "stone", "puddle")),
)


_CAKE_CLUTTER = (
    ("cake-cream", "present", "melon"),
    ("mug", "jar", "cheese"),
)  # one large thing, and one small


def generate(seats: int, seed: int) -> Map:
    rng = Rng.of(seed, "random map", seats)  # untranslated: part of the seed
    theme = rng.choice(_THEMES)
    radius = max(480 if seats == 2 else 580, _radius_for(seats, _START_SPACING))
    return _MapGenerator(seats, rng, f"{theme.name} {seed % 10**6}", theme.surface, radius).battlefield(theme)


def cake_table(seats: int, seed: int) -> Map:
    """A small table whose middle is left free for the crumbs."""
    radius = max(_CAKE_START_SPACING, _radius_for(seats, _CAKE_START_SPACING))
    return _MapGenerator(seats, Rng.of(seed, "cake", seats), _CAKE_TABLE, "tablecloth", radius).party()


def _radius_for(seats: int, spacing: int) -> int:
    return round(spacing / 2 / math.sin(math.pi / seats))


class _MapGenerator:
    def __init__(self, seats: int, rng: Rng, name: str, surface: str, radius: int) -> None:
        self._seats, self._rng, self._radius = seats, rng, radius
        side = round(2 * (self._radius + _EDGE_MARGIN), -1)
        size = (1200, 800) if seats == 2 else (side, side)
        self._map = Map(FORMAT, name, size, (), surface=surface, symmetry=Symmetry(seats))
        self._middle = size[0] / 2, size[1] / 2
        self._first_angle = self._rng.between(244, 296) if seats == 2 else 225

    def battlefield(self, theme: MapTheme) -> Map:
        rng = self._rng
        home = self._start(1, rng.choice((-1, 1)) * rng.between(20, 55))
        self._add(
            PROPS[theme.middle]._replace(shape=OVAL).at(self._middle, size=(170, 170)),
            Place(whole(self._middle), 3),
        )
        self._contested_place(PROPS[rng.choice(theme.stands)])
        self._near_place(home)
        clutter = list(theme.clutter)
        rng.shuffle(clutter)
        for look in clutter[: 5 if self._seats == 2 else 4]:
            self._scatter(PROPS.get(look, GAP), 180)
        return self._map

    def party(self) -> Map:
        rng = self._rng
        self._start(2, rng.choice((-1, 1)) * 65)
        # The plate is so low that bugs which cannot climb get to the middle crumb too.
        self._add(PROPS["plate"]._replace(height=LIP).at(self._middle, size=(230, 230)))
        for looks in _CAKE_CLUTTER:
            self._scatter(PROPS[rng.choice(looks)], self._radius - INSIDE_STARTS + 200)
        return self._map

    def _start(self, tier: Literal[1, 2], degrees: int) -> Vertex:
        """Add the artefacts, each with a base at this angle from the way to the middle."""
        home = self._polar(self._radius, 0)
        self._add(Start(whole(home)))
        inward = turned((0, 165), self._first_angle + degrees)
        base = edits.add(self._map, [Place(whole((home[0] + inward[0], home[1] + inward[1])), tier)])
        self._map = edits.set_owner(base.map, base.selection[0].number, 0)
        return home

    def _contested_place(self, stand: Prop) -> None:
        """Add a raised place about halfway between two neighboring starts."""
        far = min(self._map.size) / 2 - 100
        for _ in range(_TRIES):
            at = self._polar(
                self._rng.between(int(0.7 * far), int(far)), 180 / self._seats + self._rng.between(-5, 5)
            )
            obstacle = stand.at(at, self._rng.below(360))
            if self._has_room(area_of(obstacle), _SITE_SPACING):
                self._add(obstacle, Place(whole(at), 2))
                return

    def _near_place(self, home: Vertex) -> None:
        for _ in range(2 * _TRIES):
            dx, dy = turned((0, self._rng.between(250, 360)), self._first_angle + self._rng.between(-80, 80))
            at = whole((home[0] + dx, home[1] + dy))
            if self._has_room(site_area(at), _SITE_SPACING):
                self._add(Place(at, 1))
                return

    def _scatter(self, prop: Prop, nearest: int) -> None:
        for _ in range(_TRIES):
            at = self._polar(self._rng.between(nearest, self._radius + _EDGE_MARGIN), self._rng.below(360))
            obstacle = prop.at(at, self._rng.below(360))
            if self._has_room(area_of(obstacle), _PROP_SPACING):
                self._add(obstacle)
                return

    def _has_room(self, area: BaseGeometry, spacing: int) -> bool:
        """Whether an area and its twins would be on the table, and clear of each other and of all else."""
        twins = [rotate(area, 360 * step / self._seats, self._middle) for step in range(1, self._seats)]
        table = shapely.box(20, 20, self._map.size[0] - 20, self._map.size[1] - 20)
        props = [*twins, *map(area_of, self._map.obstacles)]
        sites = [site_area(*points_of(self._map[part])) for part in self._map.parts("places", "starts")]
        return bool(
            shapely.contains(table, [area, *twins]).all()
            and (shapely.distance(area, props) >= spacing).all()
            and (shapely.distance(area, sites) >= _SITE_SPACING).all()
        )

    def _add(self, *things: Obstacle | Place | Start) -> None:
        self._map = edits.add(self._map, things).map

    def _polar(self, radius: float, degrees: float) -> Vertex:
        """The point at a distance from the middle, and at an angle clockwise from the first seat."""
        return turned((self._middle[0], self._middle[1] - radius), self._first_angle + degrees, self._middle)
