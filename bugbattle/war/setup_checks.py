"""Validates a setup. One from a save or a peer may hold anything, so nothing in it is trusted."""

from collections.abc import Iterator, Sequence

from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.mapping import map_errors
from bugbattle.war.model.maps import MAX_SIDE, SITE, SUGGESTED_LIMITS
from bugbattle.war.model.races import MAX_RACES, race_fault
from bugbattle.war.model.state import Setup, StartingBase, StartingPosition

MAX_STARTING_BUGS = 800
MAX_STARTING_MONEY = 9999
MAX_ROLL = 100
MAX_FIXED_THROWS = 1000  # throws of 0 are played in one step, so their number needs a limit


def setup_fault(setup: Setup) -> Text | None:
    """Why the setup cannot be played."""
    return next(_faults(setup), None)


def _faults(setup: Setup) -> Iterator[Text]:
    seats = len(setup.map.starts)
    if seats < MIN_SEATS:
        yield msg(
            "a battle takes {fewest} to {most} players, not {seats}",
            fewest=MIN_SEATS,
            most=MAX_SEATS,
            seats=seats,
        )
    for option, (low, high) in SUGGESTED_LIMITS.items():
        if not low <= getattr(setup, option) <= high:
            yield msg("{rule} must be from {low} to {high}", rule=option, low=low, high=high)
    if setup.start:
        yield from _start_faults(setup, setup.start)
    if setup.rolls is not None:
        yield from _roll_faults(setup, setup.rolls)
    yield from _race_faults(setup)
    if not _sites_agree(setup):
        yield msg("the bases and artefacts are not where the map has them")
    yield from map_errors.outline_errors(setup.map)


def _start_faults(setup: Setup, start: StartingPosition) -> Iterator[Text]:
    """Bugs' levels are taken as given, for the same reason as sites' levels."""
    seats, kinds = range(len(setup.map.starts)), setup.kinds
    if not (start.bugs or start.bases or any(seat.bases for seat in setup.map.starts)):
        yield msg("a starting position needs at least one bug or base")
    if len(start.bugs) > MAX_STARTING_BUGS:
        yield msg("a starting position can have at most {most} bugs", most=MAX_STARTING_BUGS)
    for bug in start.bugs:
        if bug.owner not in seats:
            yield msg("a starting bug belongs to no seat of this battle")
        elif bug.kind not in range(len(kinds)):
            yield msg("a starting bug is of a kind that this battle does not have")
        elif not setup.map.holds(bug.x, bug.y, kinds[bug.kind].size):
            yield msg("a starting bug is off the table")
    yield from _starting_base_faults(setup, start.bases)


def _starting_base_faults(setup: Setup, bases: Sequence[StartingBase]) -> Iterator[Text]:
    for base in bases:
        if base.owner not in range(len(setup.map.starts)):
            yield msg("a starting base belongs to no seat of this battle")
        elif base.site not in range(len(setup.map.places)):
            yield msg("a starting base is on a place that the map does not have")
        elif not 0 <= base.money <= MAX_STARTING_MONEY:
            yield msg("a starting base must hold from 0 to {most} coins", most=MAX_STARTING_MONEY)
    if len({base.site for base in bases}) < len(bases):
        yield msg("two starting bases are on the same place")


def _roll_faults(setup: Setup, rolls: Sequence[int]) -> Iterator[Text]:
    if not setup.start:
        yield msg("the dice of a battle cannot be fixed")
    if len(rolls) > MAX_FIXED_THROWS:
        yield msg("a starting position can have at most {most} fixed throws", most=MAX_FIXED_THROWS)
    if any(not 0 <= roll <= MAX_ROLL for roll in rolls):
        yield msg("a fixed throw must be from 0 to {most}", most=MAX_ROLL)


def _race_faults(setup: Setup) -> Iterator[Text]:
    races = setup.races
    if len(races) > MAX_RACES:
        yield msg("a battle can offer at most {most} races, not {count}", most=MAX_RACES, count=len(races))
    one_for_each_seat = len(setup.suggested) == len(setup.map.starts)
    if not one_for_each_seat or any(race not in range(len(races)) for race in setup.suggested):
        yield msg("every seat needs one of the battle's races")
    for race in races:
        if fault := race_fault(race):
            yield fault
        # The budget is only for mustering, which a starting position replaces.
        elif not setup.start and (price := min(kind.price for kind in race.bugs)) > setup.budget:
            yield msg(
                "the cheapest bug of the {race} costs {price}, and the budget is only {budget}",
                race=content(race.name),
                price=price,
                budget=setup.budget,
            )


def _sites_agree(setup: Setup) -> bool:
    """Whether the sites match the map. Levels are not measured again: peers' floats may differ."""
    map_ = setup.map
    places = [(*place.at, place.tier, map_.owner(index), 0) for index, place in enumerate(map_.places)]
    artefacts = [(*start.artefact, 0, seat, 0) for seat, start in enumerate(map_.starts)]
    given = [(site.x, site.y, site.tier, site.owner, site.money) for site in setup.sites]
    return given == places + artefacts and all(
        map_.holds(site.x, site.y, SITE) and abs(site.level) <= MAX_SIDE for site in setup.sites
    )
