"""Makes a battle's setup from its options."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import asdict, replace

from bugbattle.engine.content.library import MINE, is_file
from bugbattle.engine.content.validation import advice, fold, shown
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import FixedSeat
from bugbattle.engine.messages import msg
from bugbattle.engine.options import Value, by_seat
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.campaign.library import find_mission
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.mapping import crumbs, generator, map_errors
from bugbattle.war.model.maps import Map
from bugbattle.war.model.races import RACES, Race
from bugbattle.war.model.state import Setup
from bugbattle.war.options import ALL, ANY, AS_THE_MAP_SAYS, AUTO, NONE, RANDOM, options
from bugbattle.war.rules import cake


def new_setup(seats: int, seed: int, chosen: Mapping[str, Value]) -> Setup:
    if chosen["mission"]:
        return _mission_setup(seats, chosen)
    is_cake = bool(chosen["cake"])
    if is_cake and seats < cake.MIN_SEATS:
        raise UserError(msg("Cake needs at least {fewest} players; add a bot", fewest=cake.MIN_SEATS))
    map_ = _fit_to_seats(_pick_map(str(chosen["map"]), seats, Rng.of(seed, "map"), is_cake=is_cake), seats)
    usual = asdict(map_.suggested) | ({"round_limit": cake.ROUNDS} if is_cake else {})
    chosen = usual | {id_: value for id_, value in chosen.items() if value != AS_THE_MAP_SAYS}
    sites = map_errors.sites_of(map_)
    seated = _pick_races(str(chosen["races"]), seats, Rng.of(seed, "races"))
    # A setup is saved and sent to peers, so it holds only those of the player's races that were chosen.
    races = tuple(dict.fromkeys([*library.races().values(), *seated, *_own_races(str(chosen["own_races"]))]))
    setup = Setup(
        map_,
        crumbs.with_crumbs(map_, sites) if is_cake else sites,
        races,
        tuple(map(races.index, seated)),
        step=int(chosen["step"]),
        dice=int(chosen["dice"]),
        budget=int(chosen["budget"]),
        sticky=bool(chosen.get("sticky", map_.sticky)),
        round_limit=int(chosen["round_limit"]),
        cake=is_cake or UNSET,
        teams=by_seat(chosen["teams"]) or UNSET,
        extra_coins=by_seat(chosen["extra_coins"]) or UNSET,
        extra_dice=by_seat(chosen["extra_dice"]) or UNSET,
    )
    return with_armies(setup, str(chosen["armies"]))


def fixed_seats(given: Mapping[str, Value]) -> list[FixedSeat]:
    sides = find_mission(str(given["mission"])).mission.sides if given.get("mission") else ()
    return [FixedSeat(role.bot, role.name) for role in sides]


def _mission_setup(seats: int, chosen: Mapping[str, Value]) -> Setup:
    id_, mission, _ = find_mission(str(chosen["mission"]))
    for option in options(seats):
        if option.id != "mission" and chosen[option.id] != option.default:
            raise UserError(msg("a mission sets its own {rule}", rule=option.id))
    if seats != len(mission.sides):
        raise UserError(
            msg("this mission has {sides} seats, not {seats}", sides=len(mission.sides), seats=seats)
        )
    return setup_of(mission, id_)


def _pick_map(name: str, seats: int, rng: Rng, *, is_cake: bool) -> Map:
    if is_cake and name in (ANY, RANDOM):
        return generator.cake_table(seats, rng.below(10**6))
    if name == RANDOM:
        return generator.generate(seats, rng.below(10**6))
    if name != ANY:
        return library.MAPS.find(name)
    return rng.choice(library.maps_for(seats))


def _fit_to_seats(map_: Map, seats: int) -> Map:
    """The map with one start for each seat, spread evenly over those that it has."""
    if len(map_.starts) < seats:
        raise UserError(
            msg(
                "the map {name} has room for {room} players, not {seats}",
                name=repr(map_.name),
                room=len(map_.starts),
                seats=seats,
            )
        )
    return replace(map_, starts=tuple(map_.starts[seat * len(map_.starts) // seats] for seat in range(seats)))


def _named_races(names: str) -> list[Race]:
    # Commas separate the names, but one file's name may hold a comma too.
    is_one_name = names in RACES.playable() or is_file(names)
    return [RACES.find(name.strip()) for name in ([names] if is_one_name else names.split(","))]


def _own_races(names: str) -> list[Race]:
    if names == ALL:
        return [race for name, race in RACES.playable().items() if name.startswith(MINE)]
    return [] if names == NONE else _named_races(names)


def _pick_races(names: str, seats: int, rng: Rng) -> list[Race]:
    """A race for each seat: the named races in turn, or for `ANY` the shipped ones in random order."""
    if names == ANY:
        rng.shuffle(wanted := list(library.races().values()))
    else:
        wanted = _named_races(names)
    return [wanted[seat % len(wanted)] for seat in range(seats)]


def with_armies(setup: Setup, given: str) -> Setup:
    """The setup with the armies of "ant+bee,auto". An army decides its seat's race."""
    parts, seats = [fold(part) for part in given.split(",")], len(setup.suggested)
    if parts == [AUTO]:
        return setup
    if len(parts) != seats:
        raise UserError(
            msg(
                "armies needs {seats} armies with commas between, each auto or such as ant+bee, not {given}",
                seats=seats,
                given=shown(given),
            )
        )
    seated = list(zip(parts, setup.suggested, strict=True))
    armies = tuple(() if part == AUTO else _army(setup, part.split("+"), race) for part, race in seated)
    races = (setup.race_of(army[0]) if army else race for army, (_, race) in zip(armies, seated, strict=True))
    return replace(setup, suggested=tuple(races), armies=armies if any(armies) else UNSET)


def _army(setup: Setup, names: Sequence[str], usual_race: int) -> tuple[int, ...]:
    """The kinds with these names, from the seat's usual race if that has them all."""
    kinds, wanted = setup.kinds, list(map(_spaced, names))
    known = [_spaced(kind.name) for kind in kinds]
    if unknown := [name for name in wanted if name not in known]:
        raise UserError(
            msg(
                "there is no bug called {name}; {advice}",
                name=shown(unknown[0]),
                advice=advice(unknown[0], known),
            )
        )
    for race in (usual_race, *range(len(setup.races))):
        roster = {known[kind]: kind for kind in setup.roster(race)}
        if roster.keys() >= set(wanted):
            return tuple(roster[name] for name in wanted)
    raise UserError(msg("the bugs of {army} are not all of one race", army=shown("+".join(names))))


def _spaced(name: str) -> str:
    return " ".join(name.replace("-", " ").replace("_", " ").split())
