"""Searches a race's armies for the best reply to the bots' own choices, as a player would.

Every army that spends the budget is tried, and the field is halved each round while the battles double.
The luckiest armies lead such a search, so the finalists' figures come from battles on new seeds.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bugbattle.war import library
from bugbattle.war.analysis.default_army import bought_in_turn, usual_list
from bugbattle.war.bots.armies import Army
from bugbattle.war.model.maps import Suggested
from bugbattle.war.model.races import Kind, Race
from bugbattle.war.options import AUTO
from tools.bots.arena import Matchup, MatchupResult, WinRate

BUDGET = Suggested().budget
DIFFERENT_ARMIES = 3  # the clearly different ones that each race should have
LAST_FIELD = 4  # the halving ends with a round of at most this many armies
OWN_EFFECT_BATTLES = 100  # after this many, an army's own results count as much as its bugs' elsewhere

Play = Callable[[Sequence[Matchup]], list[MatchupResult]]


class Findings(NamedTuple):
    race: Race
    armies: int  # how many were searched
    battles: int  # that the search took, before the finalists'
    finalists: dict[Army, WinRate]  # against all races, with the search's leader first
    leader_at_home: WinRate  # against its own race


class Trials:
    """Plays a race's armies against bots that pick their own. No seed is used twice."""

    def __init__(self, race: str, level: str, maps: Sequence[str], seed: int, play: Play) -> None:
        self.race = race
        self._level, self._maps, self._seeds, self._play = level, maps, itertools.count(seed), play

    def points(self, armies: Iterable[Army], battles: int, rivals: Sequence[str]) -> dict[Army, list[float]]:
        """Each army meets each rival race from both seats, and goes round the maps."""
        pairings = list(itertools.product(rivals, range(2)))
        entries = []
        for army, number in itertools.product(armies, range(battles)):
            lap, pairing = divmod(number, len(pairings))
            rival, seat = pairings[pairing]
            map_ = self._maps[(lap + pairing) % len(self._maps)]
            entries.append((army, seat, self._matchup(army, seat, rival, map_)))
        points: dict[Army, list[float]] = {}
        for (army, seat, _), outcome in zip(entries, self._play([each for *_, each in entries]), strict=True):
            points.setdefault(army, []).append(outcome.points(seat))
        return points

    def _matchup(self, army: Army, seat: int, rival: str, map_: str) -> Matchup:
        races, armies = [rival, rival], [AUTO, AUTO]
        races[seat], armies[seat] = self.race, name_of(army)
        rules = (("armies", ",".join(armies)), ("budget", BUDGET))
        return Matchup("war", next(self._seeds), (self._level,) * 2, map_, tuple(races), rules)


def search(trials: Trials, battles: int, confirm: int, also: Sequence[Army] = ()) -> Findings:
    """The race's ready-made army is always a finalist, and so are those of `also` that are of this race."""
    race, rivals = library.races()[trials.race], list(library.races())
    points: dict[Army, list[float]] = {army: [] for army in full_armies(race.bugs, BUDGET)}
    field = list(points)
    while True:
        for army, more in trials.points(field, battles, rivals).items():
            points[army] += more
        ranking = ranked(points)
        if len(field) <= LAST_FIELD:
            break
        field, battles = ranking[: (len(field) + 1) // 2], 2 * battles
    ready_made = tuple(sorted(bought_in_turn(race, usual_list(race), BUDGET), key=race.bugs.index))
    asked = [army for army in also if army[0] in race.bugs]
    finalists = dict.fromkeys([*finalists_of(ranking), ready_made, *asked])
    return Findings(
        race,
        len(points),
        sum(map(len, points.values())),
        {army: WinRate.of(each) for army, each in trials.points(finalists, confirm, rivals).items()},
        WinRate.of(trials.points(ranking[:1], confirm, [trials.race])[ranking[0]]),
    )


def full_armies(kinds: Sequence[Kind], budget: int) -> Iterator[Army]:
    """Every army that leaves too few coins for another bug."""
    cheapest = min(kind.price for kind in kinds)
    for size in range(1, budget // cheapest + 1):
        for army in itertools.combinations_with_replacement(kinds, size):
            if 0 <= budget - price_of(army) < cheapest:
                yield army


def ranked(points: Mapping[Army, Sequence[float]]) -> list[Army]:
    """The armies by their estimated wins, the best first.

    A few battles say little of one army, but armies share bugs. So the estimate is a ridge regression on
    how many of each kind an army has, with a term of its own that grows in weight with its battles.
    """
    armies = list(points)
    kinds = list(dict.fromkeys(kind for army in armies for kind in army))
    terms = np.hstack([[[army.count(kind) for kind in kinds] for army in armies], np.eye(len(armies))])
    battles = np.array([len(points[army]) for army in armies])
    surplus = np.array([sum(points[army]) for army in armies]) - battles / 2
    penalties = np.diag([1] * len(kinds) + [OWN_EFFECT_BATTLES] * len(armies))
    estimates = terms @ np.linalg.solve(terms.T * battles @ terms + penalties, terms.T @ surplus)
    return [armies[index] for index in np.argsort(-estimates.round(9), kind="stable")]


def finalists_of(ranking: Sequence[Army]) -> list[Army]:
    """The leader, the best few that clearly differ from each other, and the best with each other bug."""
    groups = filter(all_differ, itertools.combinations(ranking, DIFFERENT_ARMIES))
    group = min(groups, key=lambda armies: ranking.index(armies[-1]), default=())
    finalists = list(dict.fromkeys([ranking[0], *group]))
    for army in ranking:
        if not set(army) <= set(itertools.chain(*finalists)):
            finalists.append(army)
    return finalists


def all_differ(armies: Iterable[Army]) -> bool:
    """Two armies clearly differ if the bugs that they have in common cost at most half of the budget."""
    shared = (Counter(one) & Counter(other) for one, other in itertools.combinations(armies, 2))
    return all(2 * price_of(bugs.elements()) <= BUDGET for bugs in shared)


def price_of(army: Iterable[Kind]) -> int:
    return sum(kind.price for kind in army)


def name_of(army: Army) -> str:
    """As `--rule armies=` takes it."""
    return "+".join(kind.name for kind in army)
