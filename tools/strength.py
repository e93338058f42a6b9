"""Measures each level of bot against another, with the seats rotated.

    python -m tools.strength                                  each level against the one below
    python -m tools.strength war:hard:normal:50               game, level, opponent and number of games
    python -m tools.strength war:normal:stack:50              an opponent from tools/bots/opponents.py
    python -m tools.strength war:hard:hard:20 --seats 8       how long battles and turns take
    python -m tools.strength war:hard:easy:20 --seats 4 --teams

Each deal, or each map with its races, is played twice with the bots changing seats. At a larger table, the
level and its opponent sit in turn.
"""

import itertools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.options import Value
from bugbattle.games import GAMES
from bugbattle.war import library
from bugbattle.war.game import WAR
from bugbattle.war.options import ANY
from tools.bots import arena
from tools.bots.arena import Matchup, MatchupResult, WinRate
from tools.bots.opponents import IDLE_EXTRA_COINS, OPPONENTS, IdleBot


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
    *(Duel("war", level, below, 200) for below, level in itertools.pairwise(WAR.ladder)),
)


def duel(text: str) -> Duel:
    game, level, opponent, games = text.split(":")
    known = [*arena.game_called(game)[0].bots] if game in (*GAMES, "party") else []
    if level not in known or opponent not in (*known, *(OPPONENTS if game == "war" else ())):
        raise ValueError(text)
    return Duel(game, level, opponent, arena.positive(games))


def matchups_of(
    duel: Duel,
    seed: int,
    maps: Sequence[str] = (),
    seats: int = 2,
    *,
    teams: bool = False,
    cake: bool = False,
) -> list[Matchup]:
    races = list(itertools.product(library.races(), repeat=2)) if seats == 2 else [()]
    maps = maps or (arena.two_seat_maps() if seats == 2 else [ANY])
    rules: tuple[tuple[str, Value], ...] = (("cake", True),) if cake else ()
    rules += (("teams", ",".join("12"[seat % 2] for seat in range(seats))),) if teams else ()
    matchups = []
    for number in range(duel.games):
        # Between equal bots, changing seats would only repeat the game.
        deal, swapped = (number, 0) if duel.level == duel.opponent else divmod(number, 2)
        levels = tuple((duel.level, duel.opponent)[(seat + swapped) % 2] for seat in range(seats))
        # The extra step after each round of pairings moves them on to other maps.
        step = deal + deal // len(races) if seats == 2 else deal
        where = (maps[step % len(maps)], races[deal % len(races)]) if duel.game == "war" else (ANY, ())
        matchups.append(Matchup(duel.game, seed + deal, levels, *where, (*rules, *_handicap(levels))))
    return matchups


def _handicap(levels: Sequence[str]) -> tuple[tuple[str, str], ...]:
    coins = [IDLE_EXTRA_COINS * isinstance(OPPONENTS.get(level), IdleBot) for level in levels]
    return (("extra_coins", ",".join(map(str, coins))),) if any(coins) else ()


def report(duel: Duel, outcomes: Sequence[MatchupResult]) -> str:
    """Only outright wins count."""
    wins = (any(each.matchup.levels[seat] == duel.level for seat in each.winners) for each in outcomes)
    turns = (zip(each.matchup.levels, each.slowest, strict=True) for each in outcomes)
    slowest = max(seconds for level, seconds in itertools.chain(*turns) if level == duel.level)
    return (
        f"{duel.game:5} {duel.level:6} against {duel.opponent:6}"
        f" {'' if duel.level == duel.opponent else WinRate.of(wins)}"
        f"  median rounds {statistics.median(each.rounds for each in outcomes):g}"
        f"  at the limit {WinRate.of(each.at_limit for each in outcomes)}"
        f"  slowest {slowest:.2f} s"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = arena.parser(__doc__)
    parser.add_argument("duels", nargs="*", type=duel, default=DUELS, metavar="GAME:LEVEL:OPPONENT:GAMES")
    parser.add_argument("--seats", type=int, choices=range(2, MAX_SEATS + 1), default=2, metavar="N")
    parser.add_argument("--teams", action="store_true", help="every second seat is on the same team")
    parser.add_argument("--cake", action="store_true", help="play Cake, which needs --seats")
    arena.add_maps_option(parser)
    options = parser.parse_args(arguments)
    for each in options.duels:
        matchups = matchups_of(
            each,
            options.seed,
            arena.maps_chosen(options),
            options.seats,
            teams=options.teams,
            cake=options.cake,
        )
        outcomes = arena.play_all(matchups, options.jobs, options.journal)
        if outcomes:
            print(report(each, outcomes), flush=True)
        if len(outcomes) < each.games:
            return


if __name__ == "__main__":
    main()
