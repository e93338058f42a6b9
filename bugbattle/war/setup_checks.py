"""Whether a setup hangs together. One from a save or a peer was not made by this program's own menus."""

from collections.abc import Iterator

from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.war.mapping import map_errors
from bugbattle.war.model.maps import MAX_SIDE, SITE, SUGGESTED_LIMITS
from bugbattle.war.model.races import MAX_RACES, race_fault
from bugbattle.war.model.state import Setup, Start

MAX_STARTING_BUGS = 800
MAX_STARTING_MONEY = 9999
MAX_ROLL = 100


def setup_fault(setup: Setup) -> str | None:
    return next(_faults(setup), None)


def _faults(setup: Setup) -> Iterator[str]:
    seats = len(setup.map.starts)
    if seats < MIN_SEATS:
        yield f"a battle takes {MIN_SEATS} to {MAX_SEATS} players, not {seats}"
    for option, (low, high) in SUGGESTED_LIMITS.items():
        if not low <= getattr(setup, option) <= high:
            yield f"{option} must be from {low} to {high}"
    if setup.start:
        yield from _start_faults(setup, setup.start)
    elif setup.rolls is not None:
        yield "the dice of a battle cannot be fixed"
    if len(setup.races) > MAX_RACES:
        yield f"a battle can offer at most {MAX_RACES} races, not {len(setup.races)}"
    if len(setup.suggested) != seats or any(race not in range(len(setup.races)) for race in setup.suggested):
        yield "every seat needs one of the battle's races"
    for race in setup.races:
        if fault := race_fault(race):
            yield fault
        elif (price := min(kind.price for kind in race.bugs)) > setup.budget:
            yield f"the cheapest bug of the {race.name} costs {price}, and the budget is only {setup.budget}"
    if not _sites_agree(setup):
        yield "the bases and artefacts are not where the map has them"
    yield from map_errors.outline_errors(setup.map)


def _start_faults(setup: Setup, start: Start) -> Iterator[str]:
    seats, kinds, places = range(len(setup.map.starts)), setup.kinds, range(len(setup.map.places))
    if len(start.bugs) > MAX_STARTING_BUGS:
        yield f"a starting position can have at most {MAX_STARTING_BUGS} bugs"
    for bug in start.bugs:
        if bug.owner not in seats or bug.kind not in range(len(kinds)):
            yield "every bug of the starting position needs a seat and one of the battle's kinds"
        elif not setup.map.holds(bug.x, bug.y, kinds[bug.kind].size):
            yield "a bug of the starting position is off the table"
    for base in start.bases:
        if base.owner not in seats or base.site not in places or not 0 <= base.money <= MAX_STARTING_MONEY:
            yield f"every starting base needs a seat, a place and 0 to {MAX_STARTING_MONEY} coins"
    if any(not 0 <= roll <= MAX_ROLL for roll in setup.rolls or ()):
        yield f"a fixed throw must be from 0 to {MAX_ROLL}"


def _sites_agree(setup: Setup) -> bool:
    """Levels are not measured again: that takes floats, on which peers may differ."""
    map_ = setup.map
    places = [(*place.at, place.tier, map_.owner(index), 0) for index, place in enumerate(map_.places)]
    artefacts = [(*start.artefact, 0, seat, 0) for seat, start in enumerate(map_.starts)]
    given = [(site.x, site.y, site.tier, site.owner, site.money) for site in setup.sites]
    return given == places + artefacts and all(
        map_.holds(site.x, site.y, SITE) and abs(site.level) <= MAX_SIDE for site in setup.sites
    )
