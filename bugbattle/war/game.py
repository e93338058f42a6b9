"""War of Bugs as a `Game`."""

from msgspec.structs import replace

from bugbattle.engine.game import Game
from bugbattle.engine.messages import content, msg
from bugbattle.engine.options import SeatOption
from bugbattle.war import library
from bugbattle.war.bots import choose_move
from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.brought import brought
from bugbattle.war.missions import position
from bugbattle.war.model.races import RACES
from bugbattle.war.model.state import Action, Setup, State, View
from bugbattle.war.new_setup import fixed_seats, new_setup
from bugbattle.war.options import PRESETS, options
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.setup_checks import setup_fault

RACE = SeatOption[Setup](
    "race",
    msg("You buy your army when the battle begins."),
    choices=lambda setup: [content(race.name) for race in setup.races if not setup.story],
    read=lambda setup: setup.suggested,
    write=lambda setup, races: replace(setup, suggested=races),
)


def _mission_name(data: object) -> str:
    match data:
        case {"story": _, "map": {"name": str(name)}}:
            return name
    return ""


WAR: Game[Setup, State, Action, View] = Game(
    name="war",
    title=msg("War of Bugs"),
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=WarRules,
    options=options,
    build_setup=new_setup,
    presets=PRESETS,
    setup_fault=setup_fault,
    libraries=(RACES, library.MAPS),
    bots=choose_move.BOTS,
    scenario=position.run,
    ladder=tuple(LEVELS),
    seat_options=(RACE,),
    ping_readers=lambda setup, seat: setup.alliances.of(seat),
    fixed_seats=fixed_seats,
    mission_name=_mission_name,
    brought=brought,
)
