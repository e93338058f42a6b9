"""The armies that bots pick, and where an army stands."""

import itertools
import math

import pytest
from msgspec.structs import replace

from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.analysis.default_army import SPACING, placed_army
from bugbattle.war.bots import armies
from bugbattle.war.game import WAR
from bugbattle.war.model.races import Kind, Race

SOLDIER = Kind("soldier", 8, 4, 4, 4)


def new_match(own_race=None, **options):
    setup = WAR.setup(2, 1, {"map": "desk", **options})
    if own_race:
        setup = replace(setup, races=(*setup.races, own_race), suggested=(len(setup.races),) * 2)
    return Match(WAR, setup, 1)


def picked(match, seed=0, seat=0, level="normal"):
    muster = WAR.bots[level](match.public_rules, match.view(seat), Rng.of(seed))
    assert match.check_as_leader(seat, muster) is None
    return tuple(match.rules.kinds[recruit.kind] for recruit in muster.army)


@pytest.mark.parametrize("budget", [5, 6, 15, 37, 100])
@pytest.mark.parametrize("race", library.races())
def test_a_bot_spends_any_budget_on_a_legal_army(race, budget):
    army = picked(new_match(races=race, budget=budget))
    assert budget - sum(kind.price for kind in army) < min(kind.price for kind in library.races()[race].bugs)


@pytest.mark.parametrize("race", library.races())
def test_a_bot_varies_its_army_by_its_seed_and_fields_every_bug(race):
    match = new_match(races=race)
    seen = [picked(match, seed) for seed in range(30)]
    assert picked(match, 0) == seen[0]
    assert len(set(seen)) >= 4
    assert set(itertools.chain(*seen)) == set(library.races()[race].bugs)


def test_a_bot_spends_its_handicap():
    match = new_match(Race(1, "Own", (SOLDIER,)), budget=8)
    match = Match(WAR, replace(match.setup, extra_coins=(0, 8)), 1)
    assert [len(picked(match, seat=seat)) for seat in range(2)] == [2, 4]


@pytest.mark.parametrize("level", WAR.bots)
@pytest.mark.parametrize("budget", [15, 100])
def test_every_level_musters_the_army_that_it_is_given(level, budget):
    army = picked(new_match(armies="auto,fly+moth+fly", budget=budget), seat=1, level=level)
    assert sorted(kind.name for kind in army) == ["fly", "fly", "moth"]


@pytest.mark.parametrize("flaw", [{"move": 0}, {"attack": 0}, {"defence": 1}, {"price": 16}, {"price": 99}])
def test_a_bot_leaves_out_the_poor_bug_of_a_players_race(flaw):
    match = new_match(Race(1, "Own", (replace(SOLDIER, name="poor", **flaw), SOLDIER)), budget=16)
    assert {picked(match, seed) for seed in range(5)} == {(SOLDIER,) * 4}


def test_a_race_of_bugs_that_can_do_nothing_still_musters():
    assert len(picked(new_match(Race(1, "Own", (Kind("pebble", 0, 0, 1, 1),)), budget=100))) == 100


def test_more_bugs_count_in_full_with_more_dice():
    crowd = [1] * 6
    assert armies.army_worth(crowd, dice=2) < armies.army_worth(crowd, dice=10)


def test_a_point_counts_for_more_if_it_decides_a_fight_in_one_blow():
    def gain(enemy, **better):
        return armies.bug_worth(replace(SOLDIER, **better), [enemy]) / armies.bug_worth(SOLDIER, [enemy])

    assert gain(replace(SOLDIER, defence=5), attack=5) > gain(replace(SOLDIER, defence=9), attack=5) > 1
    assert gain(replace(SOLDIER, attack=4), defence=5) > gain(replace(SOLDIER, attack=9), defence=5) > 1


@pytest.mark.parametrize("map_", ["desk", "garden", "two-tables"])
def test_the_cheapest_bug_guards_and_the_others_stand_apart(map_):
    match = new_match(Race(1, "Own", (SOLDIER, Kind("sentry", 5, 1, 4, 2))), map=map_)
    battle, (soldier, sentry) = match.state.battle, match.setup.roster(match.setup.suggested[0])
    muster = placed_army(match.rules, battle, 0, [soldier, sentry, soldier, soldier])
    home, spots = battle.sites[battle.artefact(0)], [(recruit.x, recruit.y) for recruit in muster.army]
    assert match.check_as_leader(0, muster) is None
    assert (muster.army[0].kind, spots[0]) == (sentry, (home.x, home.y))
    assert min(itertools.starmap(math.dist, itertools.combinations(spots, 2))) >= SPACING
