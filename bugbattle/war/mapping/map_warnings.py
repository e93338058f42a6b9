"""Warnings: what makes a playable map a poor one."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import shapely

from bugbattle.engine.messages import Message, content, joined, msg
from bugbattle.engine.system.files import asset
from bugbattle.war.geometry.outlines import area_of, roomiest, tree_of, whole
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.geometry.walk import LIP, Mobility
from bugbattle.war.mapping import photos
from bugbattle.war.mapping.fairness import (
    FAIR,
    TRAVELERS,
    cost_to,
    measurable,
    mobility_on,
    routes_from,
    travel_turns,
    unfairness,
)
from bugbattle.war.mapping.map_errors import Problem, faults, site_name, sites_of
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import Map, Part, Point
from bugbattle.war.model.races import RACES
from bugbattle.war.model.state import Site
from bugbattle.war.rules.referee import MUSTER_RADIUS


def review(map_: Map, progress: Callable[[float], object] = lambda share: None) -> list[Problem]:
    """The errors, or if there are none, the warnings. `progress` is told how much is done, from 0 to 1."""
    if found := faults(map_):
        return found
    stages = _route_checks(map_)
    for done, steps in enumerate(stages):
        for number, step in enumerate(steps, start=1):
            found += step(map_)
            progress((done + number / len(steps)) / len(stages))
    return [*found, *_missing_art(map_)]


def _route_checks(map_: Map) -> list[list[Callable[[Map], Iterator[Problem]]]]:
    """Stages of short steps."""
    if not measurable(map_):
        return [[_too_detailed]]
    sites = zip(map_.parts("places", "starts"), sites_of(map_), strict=True)
    ways_out = [start.artefact for start in map_.starts]
    return [
        [partial(_unreachable, part, site) for part, site in sites],
        [*(partial(_pit, number, ways_out) for number in range(len(map_.obstacles))), _close_starts, _unfair],
    ]


def _warning(text: Message, *parts: Part) -> Problem:
    return Problem(text, parts, error=False)


def _mobilities(map_: Map) -> dict[str, list[Mobility]]:
    """Each race's mobilities, the most capable first, so that a search for a route ends early."""
    return {
        race.name: sorted(
            {mobility_on(map_, kind) for kind in race.bugs},
            key=lambda mobility: (
                not mobility.fly,
                not mobility.jump,
                not mobility.climb,
                mobility.size[0] != 40,
                mobility,
            ),
        )
        for race in RACES.shipped.values()
    }


def _unreachable(part: Part, site: Site, map_: Map) -> Iterator[Problem]:
    races = _mobilities(map_)
    for seat, start in enumerate(map_.starts):
        stuck = [
            race
            for race, mobilities in races.items()
            if all(cost_to(map_, mobility, start.artefact, site) == math.inf for mobility in mobilities)
        ]
        if stuck:
            names = None if len(stuck) == len(races) else stuck
            yield _warning(_cannot_reach(names, site_name(map_, part), seat), part)
            return


def _cannot_reach(races: list[str] | None, site: Message, seat: int) -> Message:
    """With None for the races, it is all of them."""
    if races is None:
        return msg("No race can reach {site} from start {number}.", site=site, number=seat + 1)
    names = joined(", ", map(content, races))
    return msg("{races} cannot reach {site} from start {number}.", races=names, site=site, number=seat + 1)


def _pit(number: int, ways_out: list[Point], map_: Map) -> Iterator[Problem]:
    """`ways_out` gathers the spots that lead to an artefact: a route to the nearest is soon found."""
    mobility = mobility_on(map_, TRAVELERS["crawler"])
    if not (floor := _floor(map_, number, mobility)):
        return
    if routes_from(map_, mobility, floor).to(*min(ways_out, key=partial(math.dist, floor))) or any(
        cost_to(map_, mobility, floor, site) < math.inf for site in sites_of(map_) if site.is_artefact
    ):
        ways_out.append(floor)
        return
    trap = msg("A crawler that falls into the pit at {x}, {y} has no way out.", x=floor[0], y=floor[1])
    if map_.obstacles[number].height < 0:
        remedy = msg("Make it shallower, or unstable.")
    else:
        remedy = msg("Make it easier to leave, or unstable.")
    yield _warning(joined(" ", [trap, remedy]), Part("obstacles", number))


def _floor(map_: Map, number: int, mobility: Mobility) -> Point | None:
    """A point where a bug can stand in a pit, or None if the obstacle is no such pit."""
    obstacle, tree = map_.obstacles[number], tree_of(map_.obstacles)
    area = area_of(obstacle)
    others = tree.query(area, "intersects").tolist()
    rim = max([0, *(map_.obstacles[other].height for other in others if other < number)])
    if obstacle.unstable or obstacle.height >= rim - LIP:
        return None
    covers = shapely.union_all([tree.geometries[other] for other in others if other > number])
    shown = area.difference(covers).intersection(shapely.box(0, 0, *map_.size))
    if not shown.area:
        return None
    floor = whole(roomiest(shown))
    return floor if terrain_for(map_, mobility.size).stands(*floor) == obstacle.height else None


def _close_starts(map_: Map) -> Iterator[Problem]:
    """Warn if a bug mustered at the edge of its area could reach an enemy artefact in one move."""
    mobilities = {mobility for race in _mobilities(map_).values() for mobility in race}
    artefacts = [site for site in sites_of(map_) if site.is_artefact]

    def reaches_in_one_move(seat: int, enemy: int) -> bool:
        origin, goal = map_.starts[seat].artefact, artefacts[enemy]
        apart = math.dist(origin, (goal.x, goal.y)) - math.hypot(*goal.size)
        return any(
            apart <= mobility.reach + MUSTER_RADIUS >= cost_to(map_, mobility, origin, goal)
            for mobility in sorted(mobilities, key=lambda mobility: -mobility.reach)
        )

    for second in range(len(artefacts)):
        for first in range(second):
            if reaches_in_one_move(first, second) or reaches_in_one_move(second, first):
                text = msg(
                    "Starts {first} and {second} are too close: one move reaches an artefact.",
                    first=first + 1,
                    second=second + 1,
                )
                yield _warning(text, Part("starts", first), Part("starts", second))


def _unfair(map_: Map) -> Iterator[Problem]:
    if unfairness(travel_turns(map_, TRAVELERS["crawler"])) > FAIR:
        text = msg("Some starts are nearer than others to the places or to their enemies.")
        yield _warning(text, *map_.parts("starts"))


def _too_detailed(map_: Map) -> Iterator[Problem]:
    yield _warning(
        msg(
            "With so many vertices so close together, routes and fairness are not checked, "
            "and bots will be slow."
        )
    )


def _missing_art(map_: Map) -> Iterator[Problem]:
    if map_.photo and photos.decode(map_.photo) is None:
        yield _warning(msg("The photo cannot be read, so the plain surface is shown."))
    if map_.surface not in {path.stem for path in asset("art", "surfaces").iterdir()}:
        yield _warning(msg("There is no surface called {name}, so a desk is shown.", name=repr(map_.surface)))
    for number, obstacle in enumerate(map_.obstacles):
        if obstacle.look and obstacle.look not in PROPS:
            text = msg("There is no look called {name}, so a plain block is shown.", name=repr(obstacle.look))
            yield _warning(text, Part("obstacles", number))
