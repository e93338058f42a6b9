"""The options of a battle, for the setup screen, the lobby and the command line."""

from msgspec.structs import replace

from bugbattle.engine.content.library import MINE
from bugbattle.engine.messages import msg, msg_in, plural
from bugbattle.engine.options import SWITCH, Choice, Option, Preset, numbers
from bugbattle.engine.teams import teams_option
from bugbattle.war import library
from bugbattle.war.model.maps import Suggested
from bugbattle.war.model.races import RACES
from bugbattle.war.rules import cake

ANY = "any"
ALL = "all"
AUTO = "auto"
NONE = "none"
RANDOM = "random"
AS_THE_MAP_SAYS = "map"

_USUAL = Suggested()


def options(seats: int) -> tuple[Option, ...]:
    maps = [*library.MAPS.choices(lambda map_: len(map_.starts) >= seats), Choice(RANDOM, msg("Random map"))]
    usual = Choice(AS_THE_MAP_SAYS, msg("As the map says"))
    usual_limit = replace(usual, other_label=("cake", msg("{rounds}, as in Cake", rounds=cake.ROUNDS)))
    too_few = msg("Cake needs at least {fewest} players. Add a person or a bot.", fewest=cake.MIN_SEATS)
    races = RACES.choices()
    own = [choice for choice in races if str(choice.value).startswith(MINE)]
    return (
        Option(
            "map",
            msg_in("of a battle", "Map"),
            msg("Where you play."),
            ANY,
            (Choice(ANY, msg("Surprise me"), ("cake", msg("Party table"))), *maps),
            free_text=True,
        ),
        Option(
            "cake",
            msg("Cake"),
            msg(
                "For {players} or more: hold crumbs for points, over {rounds} rounds. Nobody is put out.",
                players=cake.MIN_SEATS,
                rounds=cake.ROUNDS,
            ),
            default=False,
            refusal=too_few if seats < cake.MIN_SEATS else None,
        ),
        teams_option(seats),
        *_handicaps(seats),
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
                "After this many rounds, the most points win. Usually {rounds}, and {in_cake} in Cake.",
                rounds=_USUAL.round_limit,
                in_cake=cake.ROUNDS,
            ),
            AS_THE_MAP_SAYS,
            (usual_limit, *numbers((10, 20, 30, 40, 60)), Choice(0, msg_in("round limit", "None"))),
            (0, 1000),
        ),
        Option(
            "armies",
            msg("Armies"),
            msg("Starting armies that are given, and not chosen."),
            AUTO,
            (Choice(AUTO, msg("Own choice")),),
            free_text=True,
            listed=False,
        ),
        Option(
            "mission",
            msg("Mission"),
            msg("A mission or a puzzle, which sets everything else."),
            "",
            (Choice("", msg_in("mission", "None")),),
            free_text=True,
            listed=False,
        ),
    )


def _handicaps(seats: int) -> tuple[Option, Option]:
    none = Choice(0, msg_in("handicap", "None"))
    coins = numbers((2, 4, 6, 10, 15), lambda n: plural("+{n} coin", "+{n} coins", n))
    cards = numbers((1, 2, 3), lambda n: plural("+{n} card", "+{n} cards", n))
    about_coins = msg("A larger starting army for some players, such as a young child.")
    about_cards = msg("More dice cards, and so more actions, for some players.")
    return (
        Option("extra_coins", msg("Extra coins"), about_coins, "", (none, *coins), (0, 95), seats=seats),
        Option("extra_dice", msg("Extra dice cards"), about_cards, "", (none, *cards), (0, 9), seats=seats),
    )


PRESETS = {
    "classic": Preset(msg("Classic"), {"cake": False}),
    "cake": Preset(msg("Cake"), {"cake": True}),
}
