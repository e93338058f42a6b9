"""Measures each level of bot against another, two at a table and with the seats rotated.

    python -m tools.strength                        every row of docs/developers/bots.md
    python -m tools.strength war:hard:normal:50     game, level, opponent and number of games

Each deal, or each map with its two races, is played twice with the bots changing seats.
"""

import itertools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.games import GAMES
from bugbattle.war import library
from tools.bots import arena
from tools.bots.arena import Matchup, MatchupResult, WinRate


class Duel(NamedTuple):
    game: str
    level: str
    opponent: str
    games: int


DUELS = (
    Duel("cards", "easy", "random", 2000),
    Duel("cards", "normal", "random", 2000),
    Duel("cards", "hard", "random", 2000),
    Duel("cards", "hard", "normal", 2000),
    Duel("party", "normal", "easy", 1000),
    Duel("party", "hard", "normal", 1000),
    Duel("swarm", "easy", "random", 400),
    Duel("swarm", "normal", "easy", 400),
    Duel("swarm", "hard", "normal", 400),
    Duel("war", "easy", "random", 100),
    Duel("war", "normal", "random", 200),
    Duel("war", "normal", "easy", 100),
    Duel("war", "hard", "normal", 200),
    Duel("war", "hard", "sitter", 100),
)


def duel(text: str) -> Duel:
    game, level, opponent, games = text.split(":")
    known = (
        [*arena.game_called(game)[0].bots, *["sitter"] * (game == "war")] if game in (*GAMES, "party") else []
    )
    if level not in known or opponent not in known or level == opponent:
        raise ValueError(text)
    return Duel(game, level, opponent, arena.positive(games))


def matchups_of(duel: Duel, seed: int, maps: Sequence[str] = ()) -> list[Matchup]:
    maps, races = maps or arena.two_seat_maps(), list(itertools.product(library.races(), repeat=2))
    matchups = []
    for number in range(duel.games):
        deal, swapped = divmod(number, 2)
        levels = (duel.opponent, duel.level) if swapped else (duel.level, duel.opponent)
        # The extra step after each round of pairings moves them on to other maps.
        where = maps[(deal + deal // len(races)) % len(maps)], races[deal % len(races)]
        matchups.append(
            Matchup("war", seed + deal, levels, *where)
            if duel.game == "war"
            else Matchup(duel.game, seed + deal, levels)
        )
    return matchups


def report(duel: Duel, outcomes: Sequence[MatchupResult]) -> str:
    """Only outright wins count."""
    seats = [(outcome, outcome.matchup.levels.index(duel.level)) for outcome in outcomes]
    return (
        f"{duel.game:5} {duel.level:6} against {duel.opponent:6}"
        f" {WinRate.of(seat in outcome.winners for outcome, seat in seats)}"
        f"  median rounds {statistics.median(outcome.rounds for outcome in outcomes):g}"
        f"  at the limit {sum(outcome.at_limit for outcome in outcomes)}"
        f"  slowest {max(outcome.slowest[seat] for outcome, seat in seats):.2f} s"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = arena.parser(__doc__)
    parser.add_argument("duels", nargs="*", type=duel, default=DUELS, metavar="GAME:LEVEL:OPPONENT:GAMES")
    arena.add_maps_option(parser)
    options = parser.parse_args(arguments)
    for each in options.duels:
        outcomes = arena.play_all(
            matchups_of(each, options.seed, arena.maps_chosen(options)), options.jobs, options.journal
        )
        if outcomes:
            print(report(each, outcomes), flush=True)
        if len(outcomes) < each.games:
            return


if __name__ == "__main__":
    main()
