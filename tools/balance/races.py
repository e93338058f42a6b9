"""Whether a race, a start or the first move is favored, when bots pick their own armies."""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.war import library
from tools.bots.arena import Matchup, MatchupResult, WinRate

FAIR_SHARE = {2: (0.45, 0.55), 4: (0.18, 0.32)}  # of a race's battles, by the number of seats


class Section(NamedTuple):
    title: str
    fair: tuple[float, float]
    rates: dict[str, WinRate]


def matchups_of(battles: int, level: str, seed: int, maps: Sequence[str], seats: int = 2) -> list[Matchup]:
    """Different races, in every order, on every map."""
    seatings = itertools.product(maps, itertools.permutations(library.races(), seats))
    numbered = zip(range(seed, seed + battles), itertools.cycle(seatings))
    return [Matchup("war", number, (level,) * seats, map_, races) for number, (map_, races) in numbered]


def sections(outcomes: Sequence[MatchupResult]) -> list[Section]:
    seats, names = len(outcomes[0].matchup.levels), {id_: race.name for id_, race in library.races().items()}
    shipped = [outcome for outcome in outcomes if outcome.matchup.map in library.shipped_maps()]
    generated = [outcome for outcome in outcomes if outcome.matchup.map not in library.shipped_maps()]
    groups = {"Race": outcomes}
    if shipped and generated:
        groups |= {"Race, on shipped maps": shipped, "Race, on generated maps": generated}
    by_race = [
        Section(title, FAIR_SHARE[seats], {name: _wins(played, id_) for id_, name in names.items()})
        for title, played in groups.items()
    ]
    if seats > 2:
        return by_race
    pairs = itertools.combinations(names, 2)
    pairings = {f"{names[a]} v {names[b]}": _wins(outcomes, a, b) for a, b in pairs}
    maps = sorted({outcome.matchup.map for outcome in shipped})
    played_on = {name: [o for o in shipped if o.matchup.map == name] for name in maps}
    played_on |= {"generated": generated} if generated else {}
    starts = {name: WinRate.of(o.points(0) for o in played) for name, played in played_on.items()}
    firsts = {name: WinRate.of(o.points(o.first) for o in played) for name, played in played_on.items()}
    return [
        *by_race,
        Section("Pairing", (0.4, 0.6), pairings),
        Section("First start", (0.43, 0.57), starts),
        Section("First mover", (0.43, 0.57), firsts),
    ]


def _wins(outcomes: Sequence[MatchupResult], race: str, *rival: str) -> WinRate:
    met = (outcome for outcome in outcomes if {race, *rival} <= {*outcome.matchup.races})
    return WinRate.of(outcome.points(outcome.matchup.races.index(race)) for outcome in met)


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
