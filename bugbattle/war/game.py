"""War of Bugs as a `Game`: its options, and how they become a setup."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from bugbattle.engine.content.library import MINE, is_file
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Game
from bugbattle.engine.messages import content, msg, msg_in
from bugbattle.engine.options import SWITCH, Choice, Option, SeatOption, Value, numbers
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.bots import choose_move
from bugbattle.war.mapping import generator, map_errors
from bugbattle.war.missions import position
from bugbattle.war.model.maps import Map, Suggested
from bugbattle.war.model.races import RACES, Race
from bugbattle.war.model.state import Action, Setup, State, View
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.setup_checks import setup_fault

ANY = "any"
ALL = "all"
NONE = "none"
RANDOM = "random"
AS_THE_MAP_SAYS = "map"

_USUAL = Suggested()


def options(seats: int) -> tuple[Option, ...]:
    maps = [*library.MAPS.choices(lambda map_: len(map_.starts) >= seats), Choice(RANDOM, msg("Random map"))]
    usual = Choice(AS_THE_MAP_SAYS, msg("As the map says"))
    races = RACES.choices()
    own = [choice for choice in races if str(choice.value).startswith(MINE)]
    return (
        Option(
            "map",
            msg("Map"),
            msg("Where you play."),
            ANY,
            (Choice(ANY, msg("Surprise me")), *maps),
            free_text=True,
        ),
        Option(
            "races",
            msg("Bots' race"),
            msg("People pick their own race and army on the field."),
            ANY,
            (Choice(ANY, msg("Mixed")), *races),
            free_text=True,
        ),
        Option(
            "own_races",
            msg("Extra race"),
            msg(
                "A race of your own making, which people can then pick on the field. Make one under My races."
            ),
            NONE,
            (
                Choice(NONE, msg_in("extra race", "None")),
                *own,
                *[Choice(ALL, msg("All of mine"))] * (len(own) > 1),
            ),
            free_text=True,
        ),
        Option(
            "budget",
            msg("Budget"),
            msg("Coins for each starting army. Usually {coins}.", coins=_USUAL.budget),
            AS_THE_MAP_SAYS,
            (usual, *numbers((5, 10, 15, 20, 30, 40))),
            (5, 100),
        ),
        Option(
            "dice",
            msg("Dice cards"),
            msg("More cards give more actions a turn. Usually {cards}.", cards=_USUAL.dice),
            AS_THE_MAP_SAYS,
            (usual, *numbers(range(1, 11))),
            (1, 10),
        ),
        Option(
            "step",
            msg("Ruler step"),
            msg("A bug's reach is its move times this. Usually {mm} mm.", mm=_USUAL.step),
            AS_THE_MAP_SAYS,
            (usual, *numbers(range(15, 45, 5), lambda mm: msg("{mm} mm", mm=mm))),
            (5, 100),
        ),
        Option(
            "sticky",
            msg("Sticky backs"),
            msg("Climbing bugs can stop halfway up a wall."),
            AS_THE_MAP_SAYS,
            (usual, *SWITCH),
        ),
        Option(
            "round_limit",
            msg("Round limit"),
            msg(
                "After this many rounds, bugs, savings and bases are counted. Usually {rounds}.",
                rounds=_USUAL.round_limit,
            ),
            AS_THE_MAP_SAYS,
            (usual, *numbers((10, 20, 30, 40, 60)), Choice(0, msg_in("round limit", "None"))),
            (0, 1000),
        ),
    )


def _setup(seats: int, seed: int, chosen: Mapping[str, Value]) -> Setup:
    map_ = _fit_to_seats(_pick_map(str(chosen["map"]), seats, Rng.of(seed, "map")), seats)
    chosen = asdict(map_.suggested) | {
        id_: value for id_, value in chosen.items() if value != AS_THE_MAP_SAYS
    }
    seated = _pick_races(str(chosen["races"]), seats, Rng.of(seed, "races"))
    # A setup is saved and sent to peers, so it holds only those of the player's races that were chosen.
    races = tuple(dict.fromkeys([*library.races().values(), *seated, *_own_races(str(chosen["own_races"]))]))
    return Setup(
        map_,
        map_errors.sites_of(map_),
        races,
        tuple(map(races.index, seated)),
        step=int(chosen["step"]),
        dice=int(chosen["dice"]),
        budget=int(chosen["budget"]),
        sticky=bool(chosen.get("sticky", map_.sticky)),
        round_limit=int(chosen["round_limit"]),
    )


def _pick_map(name: str, seats: int, rng: Rng) -> Map:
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


RACE = SeatOption[Setup](
    "race",
    msg("You buy your army when the battle begins."),
    choices=lambda setup: [content(race.name) for race in setup.races],
    read=lambda setup: setup.suggested,
    write=lambda setup, races: replace(setup, suggested=races),
)

WAR: Game[Setup, State, Action, View] = Game(
    name="war",
    title=msg("War of Bugs"),
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=WarRules,
    options=options,
    build_setup=_setup,
    setup_fault=setup_fault,
    libraries=(RACES, library.MAPS),
    bots={
        "random": choose_move.random_bot,
        "easy": choose_move.easy_bot,
        "normal": choose_move.normal_bot,
        "hard": choose_move.hard_bot,
    },
    scenario=position.run,
    ladder=("random", "easy", "normal", "hard"),
    seat_options=(RACE,),
)
