"""Measures whether a race, a start or the first move is favored, by battles of equal bots on two-seat maps.

    python -m tools.balance --battles 2400 --chart balance.png

Ctrl-C reports what has been played, and the same command goes on from there. A draw counts as half a win.
"""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bugbattle.war import library
from bugbattle.war.game import WAR
from tools.bots import arena
from tools.bots.arena import Matchup, MatchupResult, WinRate


class Section(NamedTuple):
    title: str
    fair: tuple[float, float]
    rates: dict[str, WinRate]


def matchups_of(battles: int, level: str, seed: int, maps: Sequence[str] = ()) -> list[Matchup]:
    """Every two different races, either way round, on every map."""
    pairings = itertools.product(maps or arena.two_seat_maps(), itertools.permutations(library.races(), 2))
    numbered = zip(range(seed, seed + battles), itertools.cycle(pairings))
    return [Matchup("war", number, (level, level), map_, races) for number, (map_, races) in numbered]


def sections(outcomes: Sequence[MatchupResult]) -> list[Section]:
    def against(race: str, *rival: str) -> WinRate:
        met = (outcome for outcome in outcomes if {race, *rival} <= {*outcome.matchup.races})
        return WinRate.of(outcome.points(outcome.matchup.races.index(race)) for outcome in met)

    names = {id_: race.name for id_, race in library.races().items()}
    pairings = {f"{names[a]} v {names[b]}": against(a, b) for a, b in itertools.combinations(names, 2)}
    maps = sorted({outcome.matchup.map for outcome in outcomes})
    played_on = {name: [o for o in outcomes if o.matchup.map == name] for name in maps}
    starts = {name: WinRate.of(o.points(0) for o in played) for name, played in played_on.items()}
    firsts = {name: WinRate.of(o.points(o.first) for o in played) for name, played in played_on.items()}
    return [
        Section("Race", (0.45, 0.55), {name: against(id_) for id_, name in names.items()}),
        Section("Pairing", (0.4, 0.6), pairings),
        Section("First start", (0.43, 0.57), starts),
        Section("First mover", (0.43, 0.57), firsts),
    ]


def report(outcomes: Sequence[MatchupResult]) -> str:
    lines = []
    for title, (low, high), rates in sections(outcomes):
        lines.append(f"{title}: fair from {low:.0%} to {high:.0%}")
        for name, win in rates.items():
            lines.append(f"  {name:22} {win}{'' if low <= win.rate <= high else '  OUTSIDE'}")
    bought = sum((Counter(outcome.bought) for outcome in outcomes), Counter[str]())
    lines.append("Bugs bought")
    for race in library.races().values():
        lines.append(
            f"  {race.name:11} " + ", ".join(f"{kind.name} {bought[kind.name]}" for kind in race.bugs)
        )
    lines.append(f"Median rounds: {statistics.median(outcome.rounds for outcome in outcomes):g}")
    lines.append(f"At the round limit: {WinRate.of(outcome.at_limit for outcome in outcomes)}")
    return "\n".join(lines)


def draw_chart(outcomes: Sequence[MatchupResult], path: Path) -> None:
    from matplotlib.figure import Figure  # an optional dependency, and slow to import
    from matplotlib.ticker import PercentFormatter

    figure = Figure((10, 6), layout="constrained")
    figure.suptitle(
        f"{len(outcomes):,} battles of {outcomes[0].matchup.levels[0]} bots: wins, 95% intervals, fair band"
    )
    for index, (title, fair, rates) in enumerate(sections(outcomes), start=1):
        axes = figure.add_subplot(2, 2, index, title=title, xlim=(0.25, 0.75), ylim=(len(rates) - 0.5, -0.5))
        axes.axvspan(*fair, color="#dcefd8")
        axes.hlines(
            range(len(rates)), [s.low for s in rates.values()], [s.high for s in rates.values()], "#333"
        )
        axes.plot([win.rate for win in rates.values()], list(rates), "o", color="#1b7f79")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.savefig(path, dpi=90)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = arena.parser(__doc__)
    parser.add_argument("--battles", type=arena.positive, default=2400)
    parser.add_argument("--level", choices=list(WAR.bots), default="normal")
    parser.add_argument("--chart", type=Path, help="a picture to write; needs the bench extra")
    arena.add_maps_option(parser)
    options = parser.parse_args(arguments)
    matchups = matchups_of(options.battles, options.level, options.seed, arena.maps_chosen(options))
    if outcomes := arena.play_all(matchups, options.jobs, options.journal):
        print(report(outcomes))
        if options.chart:
            draw_chart(outcomes, options.chart)


if __name__ == "__main__":
    main()
