"""A battlefield far more crowded than any shipped one, for the benchmark."""

import itertools
import math

import shapely
from msgspec.structs import replace

from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.rng import Rng
from bugbattle.war.game import WAR
from bugbattle.war.geometry.outlines import area_of, site_area
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.mapping.map_errors import sites_of
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import FORMAT, Map, Obstacle, Place, Point, Start
from bugbattle.war.model.state import Battle, Recruit, Turn

SEATS = 8
_ROOM = 30_000  # square millimeters of table for each obstacle: 200 of them lie on 3 m by 2 m
# A fixed choice keeps timings comparable. From the wall on, the props are furniture and its trimmings.
_PROPS = list(itertools.takewhile(lambda prop: prop.look != "wall", PROPS.values()))


def crowded_map(obstacles: int) -> Map:
    """Props of their real sizes, lying anyhow and on each other, but clear of the sites."""
    width = round(math.sqrt(1.5 * _ROOM * obstacles))
    height, rng = width * 2 // 3, Rng.of("crowd")

    def ring(share: float) -> list[Point]:
        angles = (math.tau * seat / SEATS for seat in range(SEATS))
        return [
            (
                round(width * (1 + share * math.cos(angle)) / 2),
                round(height * (1 + share * math.sin(angle)) / 2),
            )
            for angle in angles
        ]

    homes, bases, prizes = ring(0.88), ring(0.64), ring(0.36)
    sites = [site_area(at) for at in homes + bases + prizes]
    props: list[Obstacle] = []
    while len(props) < obstacles:
        prop = rng.choice(_PROPS).at((rng.below(width), rng.below(height)), rng.below(360))
        if not shapely.dwithin(area_of(prop), sites, 1).any():
            props.append(prop)
    starts = tuple(Start(at, (seat,)) for seat, at in enumerate(homes))
    places = (*(Place(at, 1) for at in bases), *(Place(at, 2) for at in prizes))
    return Map(FORMAT, "Crowded", (width, height), starts, tuple(props), places)


def crowded_battle(obstacles: int = 200, bugs: int = 200) -> AnyMatch:
    """Eight armies strewn over the table. Seat 0 has thrown three actions."""
    map_, rng = crowded_map(obstacles), Rng.of("bugs")
    match = Match(WAR, replace(WAR.setup(SEATS, 1, {}), map=map_, sites=sites_of(map_)), 1)
    battle: Battle = match.state.battle
    battle.races, battle.round = list(match.setup.suggested), 1
    battle.turn = Turn(0, (True, False, True, True, False))
    while len(battle.bugs) < bugs:
        seat = len(battle.bugs) % SEATS
        kind = rng.choice(match.setup.roster(match.setup.suggested[seat]))
        (x, y), size = map(rng.below, map_.size), match.setup.kinds[kind].size
        if (level := terrain_for(map_, size).stands(x, y)) is not None:
            battle.add(kind, seat, size, Recruit(kind, x, y, level))
    return match
