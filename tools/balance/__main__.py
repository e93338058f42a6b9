"""Measures the balance of the shipped races, by battles of equal bots.

    python -m tools.balance races --chart balance.png    is a race, a start or the first move favored?
    python -m tools.balance races --seats 4
    python -m tools.balance armies                       is there an army that beats the bots' own?

Battles go round the maps that a seed picks from, or those of --maps, and those of --generated as well.
After Ctrl-C the same command goes on from where it was. A draw counts as an equal share of a win.
"""

import argparse
import functools
from collections.abc import Sequence
from pathlib import Path

from bugbattle.war import library
from bugbattle.war.bots.armies import Army
from bugbattle.war.game import WAR
from tools.balance import army_report, best_reply, chart, races
from tools.bots import arena
from tools.bots.arena import Matchup, MatchupResult


def measure_races(options: argparse.Namespace) -> None:
    maps = _maps(options, options.seats)
    matchups = races.matchups_of(options.battles, options.level, options.seed, maps, options.seats)
    if outcomes := arena.play_all(matchups, options.jobs, options.journal):
        print(races.report(outcomes))
        if options.chart:
            chart.draw(outcomes, options.chart)


def search_armies(options: argparse.Namespace) -> None:
    play = functools.partial(_play_every_one, options)
    for race in options.races:
        trials = best_reply.Trials(race, options.level, _maps(options, 2), options.seed, play)
        findings = best_reply.search(trials, options.battles, options.confirm, options.also)
        print(army_report.report(findings), flush=True)


def _play_every_one(options: argparse.Namespace, matchups: Sequence[Matchup]) -> list[MatchupResult]:
    """A search cannot go on from part of a round."""
    outcomes = arena.play_all(matchups, options.jobs, options.journal)
    if len(outcomes) < len(matchups):
        raise SystemExit(1)
    return outcomes


def _maps(options: argparse.Namespace, seats: int) -> list[str]:
    usual = [name for name, map_ in library.shipped_maps().items() if map_ in library.maps_for(seats)]
    return [*(options.maps or usual), *arena.generated_maps(options.generated, options.seed)]


def army(text: str) -> Army:
    """An army as `--rule armies=` takes it. It must be of one race, and within the budget."""
    names = text.split("+")
    for race in library.races().values():
        kinds = tuple(kind for kind in race.bugs for _ in range(names.count(kind.name)))
        if len(kinds) == len(names) and best_reply.price_of(kinds) <= best_reply.BUDGET:
            return kinds
    raise ValueError(text)


def main(arguments: Sequence[str] | None = None) -> None:
    shared = arena.parser(None)
    shared.add_argument("--level", choices=list(WAR.bots), default="normal")
    arena.add_maps_option(shared)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=shared.formatter_class)
    add_command = functools.partial(
        parser.add_subparsers(required=True).add_parser, parents=[shared], add_help=False
    )

    command = add_command("races")
    command.add_argument("--battles", type=arena.positive, default=2400)
    command.add_argument("--seats", type=int, choices=races.FAIR_SHARE, default=2)
    command.add_argument("--chart", type=Path, help="a picture to write; needs the bench extra")
    command.set_defaults(run=measure_races)

    command = add_command("armies")
    command.add_argument("--races", nargs="+", choices=library.races(), default=list(library.races()))
    command.add_argument("--battles", type=arena.positive, default=8, help="for each army, at first")
    command.add_argument("--confirm", type=arena.positive, default=400, help="battles for each finalist")
    command.add_argument("--also", nargs="+", type=army, default=(), help="more finalists, such as ant+bee")
    command.set_defaults(run=search_armies)

    options = parser.parse_args(arguments)
    options.run(options)


if __name__ == "__main__":
    main()
