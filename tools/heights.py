"""Counts how often bots change level, cling and fall, in whole battles between equal bots.

    python -m tools.heights shelves staircase --battles 12
    python -m tools.heights shelves --flat          the same sites on a bare table, as a control

The battles go round all pairings of different races.
"""

import argparse
import itertools
import statistics
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.game import WAR
from bugbattle.war.geometry.contact import LEVEL_GAP
from bugbattle.war.mapping.map_errors import sites_of
from bugbattle.war.model.events import Engaged, Moved
from bugbattle.war.model.state import Action, Move, Setup, State, View
from bugbattle.war.rules.rules import WarRules
from tools.bots import arena

WarMatch = Match[Setup, State, Action, View]

KINDS_OF_MOVE = ("change level", "cling", "fall", "fall on an enemy")


def count_moves(match: WarMatch, level: str) -> Counter[str]:
    """Plays the match out with bots of this level. A move that a fight cuts short counts as far as it got."""
    counts, rng, rules = Counter[str](), Rng.of(match.seed, "bots"), WarRules(match.setup)

    def decide() -> tuple[int, Action]:
        seat = match.waiting_for[0]
        return seat, WAR.bots[level](match.public_rules, match.view(seat), rng)

    while not match.result:
        seat, action = decide()
        if not isinstance(action, Move):
            match.play(seat, action)
            continue
        bug = match.state.battle.bug(action.bug)
        ends_in_a_fall = rules.measure(match.state.battle, bug, action.route).cut == "fall"
        events: list[Event] = [*match.play(seat, action)]
        while match.state.battle.pending:
            events += match.play(*decide())
        stop = [event.to for event in events if isinstance(event, Moved)][-1]
        fell = ends_in_a_fall and stop.level == action.end.level and stop.along >= action.end.along
        counts["moves"] += 1
        counts["change level"] += abs(stop.level - bug.level) > LEVEL_GAP
        counts["cling"] += stop.foot is not None
        counts["fall"] += fell
        counts["fall on an enemy"] += fell and any(isinstance(event, Engaged) for event in events)
    return counts


def flattened(setup: Setup) -> Setup:
    bare = replace(setup.map, obstacles=())
    return replace(setup, map=bare, sites=sites_of(bare))


def report(name: str, battles: int, level: str, first_seed: int, *, flat: bool) -> str:
    seats, counts, rounds, at_limit = len(library.MAPS.find(name).starts), Counter[str](), [], 0
    pairings = itertools.cycle(itertools.permutations(library.races(), min(seats, len(library.races()))))
    for seed, races in zip(range(first_seed, first_seed + battles), pairings, strict=False):
        setup = WAR.setup(seats, seed, {"map": name, "races": ",".join(races)})
        match = Match(WAR, flattened(setup) if flat else setup, seed)
        counts.update(count_moves(match, level))
        assert match.result
        rounds.append(match.result.rounds)
        at_limit += match.result.at_limit
    shares = (
        f"{kind} {counts[kind]} ({counts[kind] / max(counts['moves'], 1):.1%})" for kind in KINDS_OF_MOVE
    )
    return (
        f"{name:14} moves {counts['moves']}  {'  '.join(shares)}"
        f"  median rounds {statistics.median(rounds):g}  at the limit {at_limit}"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("maps", nargs="+", choices=library.shipped_maps(), metavar="MAP")
    parser.add_argument("--battles", type=arena.positive, default=12, help="on each map")
    parser.add_argument("--level", choices=WAR.bots, default="expert")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first battle's seed")
    parser.add_argument("--flat", action="store_true", help="take every obstacle away")
    options = parser.parse_args(arguments)
    for name in options.maps:
        print(report(name, options.battles, options.level, options.seed, flat=options.flat), flush=True)


if __name__ == "__main__":
    main()
