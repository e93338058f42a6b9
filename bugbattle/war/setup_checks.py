"""Validates a setup. One from a save or a peer may hold anything, so nothing in it is trusted."""

from collections.abc import Iterator, Sequence

from bugbattle.engine.content.pictures import MAX_PICTURES, is_embedded
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, content, msg
from bugbattle.engine.teams import teams_fault
from bugbattle.war.mapping import map_errors
from bugbattle.war.mapping.crumbs import MIDDLE_POINTS, RING_POINTS
from bugbattle.war.missions.checks import mission_faults
from bugbattle.war.model.maps import MAX_SAVINGS, MAX_SIDE, SITE, SUGGESTED_LIMITS
from bugbattle.war.model.races import MAX_RACES, race_fault
from bugbattle.war.model.state import Setup, StartingBase, StartingPosition

MAX_STARTING_BUGS = 800
MAX_SCRIPTED_ROLL = 100
MAX_FIXED_THROWS = 1000  # throws of 0 are played in one step, so their number needs a limit


def setup_fault(setup: Setup) -> Text | None:
    """Why the setup cannot be played. Each check may rely on those before it."""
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
    yield from _seat_faults(setup)
    if setup.start:
        yield from _start_faults(setup, setup.start)
    if setup.rolls is not None:
        yield from _roll_faults(setup, setup.rolls)
    yield from _race_faults(setup)
    if not _sites_agree(setup):
        yield msg("the bases and artefacts are not where the map has them")
    yield from map_errors.outline_errors(setup.map)
    yield from _army_faults(setup)
    if setup.cake:
        yield from _cake_faults(setup)
    if setup.mission and setup.start:
        yield from mission_faults(setup, setup.start, setup.mission)
    elif setup.mission:
        yield msg("a mission needs a starting position")


def _seat_faults(setup: Setup) -> Iterator[Text]:
    seats = len(setup.map.starts)
    if any(each and len(each) != seats for each in (setup.extra_coins, setup.extra_dice, setup.armies)):
        yield msg("handicaps and armies need a value for each seat")
    if setup.mission and len(setup.mission.sides) not in (0, seats):
        yield msg("a mission with sides needs one for each of its {seats} seats", seats=seats)
    if setup.story and not (
        setup.mission and setup.story.players and len(setup.story.bots) == len(setup.story.names) == seats
    ):
        yield msg("a story needs a mission, a part for each seat, and a person to play it")
    if setup.teams and (fault := teams_fault(seats, setup.teams)):
        yield fault
    for option, of_seat in (("budget", setup.budget_of), ("dice", setup.dice_of)):
        low, high = SUGGESTED_LIMITS[option]
        if not all(low <= of_seat(seat) <= high for seat in range(seats)):
            yield msg(
                "{rule} must be from {low} to {high}, with a seat’s extra too",
                rule=option,
                low=low,
                high=high,
            )


def _army_faults(setup: Setup) -> Iterator[Text]:
    kinds = setup.kinds
    for seat, army in enumerate(setup.armies or ()):
        if army and not any(set(army) <= set(setup.roster(race)) for race in range(len(setup.races))):
            yield msg("a given army must be of one of the battle's races")
        if (price := sum(kinds[kind].price for kind in army)) > setup.budget_of(seat):
            yield msg(
                "the army of seat {seat} costs {price}, and its budget is {budget}",
                seat=seat + 1,
                price=price,
                budget=setup.budget_of(seat),
            )


def _cake_faults(setup: Setup) -> Iterator[Text]:
    if not setup.round_limit:
        yield msg("Cake needs a round limit")
    if not any(site.is_crumb for site in setup.sites):
        yield msg("this map has no even ground in its middle for the crumbs")


def _start_faults(setup: Setup, start: StartingPosition) -> Iterator[Text]:
    """Bugs' levels are taken as given, for the same reason as sites' levels."""
    seats, kinds = range(len(setup.map.starts)), setup.kinds
    if not (
        start.bugs or start.bases or _mustering_seats(setup) or any(seat.bases for seat in setup.map.starts)
    ):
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
        elif not 0 <= base.money <= MAX_SAVINGS:
            yield msg("a starting base must hold from 0 to {most} coins", most=MAX_SAVINGS)
    if len({base.site for base in bases}) < len(bases):
        yield msg("two starting bases are on the same place")


def _roll_faults(setup: Setup, rolls: Sequence[int]) -> Iterator[Text]:
    if not setup.start:
        yield msg("the dice of a battle cannot be fixed")
    if len(rolls) > MAX_FIXED_THROWS:
        yield msg("a starting position can have at most {most} fixed throws", most=MAX_FIXED_THROWS)
    if any(not 0 <= roll <= MAX_SCRIPTED_ROLL for roll in rolls):
        yield msg("a fixed throw must be from 0 to {most}", most=MAX_SCRIPTED_ROLL)


def _race_faults(setup: Setup) -> Iterator[Text]:
    races = setup.races
    if len(races) > MAX_RACES:
        yield msg("a battle can offer at most {most} races, not {count}", most=MAX_RACES, count=len(races))
    if (count := sum(is_embedded(kind.picture) for kind in setup.kinds)) > MAX_PICTURES:
        yield msg(
            "a battle's races can have at most {most} pictures, not {count}", most=MAX_PICTURES, count=count
        )
    one_for_each_seat = len(setup.suggested) == len(setup.map.starts)
    if not one_for_each_seat or any(race not in range(len(races)) for race in setup.suggested):
        yield msg("every seat needs one of the battle's races")
    yield from filter(None, map(race_fault, races))
    for seat, usual in enumerate(setup.suggested):
        if usual not in setup.races_for(seat) or max(setup.races_for(seat)) >= len(races):
            yield msg("every seat needs one of the battle's races")
    for seat in _mustering_seats(setup):
        for race in (races[index] for index in setup.races_for(seat)):
            if (price := min(kind.price for kind in race.bugs)) > setup.budget_of(seat):
                yield msg(
                    "the cheapest bug of the {race} costs {price}, and the budget is only {budget}",
                    race=content(race.name),
                    price=price,
                    budget=setup.budget_of(seat),
                )


def _mustering_seats(setup: Setup) -> Sequence[int]:
    if not setup.start:
        return range(len(setup.map.starts))
    sides = setup.mission.sides if setup.mission else ()
    return [seat for seat, side in enumerate(sides) if side.musters]


def _sites_agree(setup: Setup) -> bool:
    """Whether the sites match the map. Levels are not measured again: peers' floats may differ."""
    map_ = setup.map
    places = [(*place.at, place.tier, map_.owner(index), 0) for index, place in enumerate(map_.places)]
    artefacts = [(*start.artefact, 0, seat, 0) for seat, start in enumerate(map_.starts)]
    given = [(site.x, site.y, site.tier, site.owner, site.money) for site in setup.sites]
    crumbs = [
        (site.x, site.y, site.tier, None, 0)
        for site in setup.sites
        if setup.cake and site.points in (MIDDLE_POINTS, RING_POINTS)
    ]
    return given == places + crumbs[: MAX_SEATS + 1] + artefacts and all(
        map_.holds(site.x, site.y, SITE) and abs(site.level) <= MAX_SIDE for site in setup.sites
    )
