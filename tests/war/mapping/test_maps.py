"""The shipped maps, the random ones, and the player's own."""

import math
from collections import Counter

import pytest
from msgspec.structs import replace

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.war import library
from bugbattle.war.game import WAR
from bugbattle.war.geometry.contact import LEVEL_GAP
from bugbattle.war.mapping import fairness, map_errors
from bugbattle.war.mapping.fairness import TRAVELERS
from bugbattle.war.mapping.generator import generate
from bugbattle.war.mapping.map_warnings import review
from bugbattle.war.model.maps import Suggested

SHIPPED = library.shipped_maps()
each_map = pytest.mark.parametrize("map_", SHIPPED.values(), ids=SHIPPED)


def costs(map_, traveler, seat, wanted):
    """From a seat's artefact to the sites that are wanted, nearest first."""
    mobility, home = fairness.mobility_on(map_, TRAVELERS[traveler]), map_.starts[seat].artefact
    return sorted(
        fairness.cost_to(map_, mobility, home, site) for site in map_errors.sites_of(map_) if wanted(site)
    )


def enemies(map_, traveler, seat):
    return costs(map_, traveler, seat, lambda site: site.is_artefact and site.owner != seat)


def test_there_are_maps_for_every_size_of_party():
    seats = Counter(len(map_.starts) for map_ in SHIPPED.values())
    assert seats.keys() == {2, 3, 4, 6, 8}
    assert seats[2] >= 3
    assert seats.total() >= 8
    assert SHIPPED["wall"].sticky


@pytest.mark.parametrize(
    ("seats", "by_seed"),
    [
        (2, "two-tables desk garden desk desk desk wall desk two-tables bathroom-sink garden desk"),
        (3, "tea-for-three " * 12),
        (4, "playroom" + " four-desks" * 5 + " playroom four-desks" * 3),
        *((seats, "picnic " * 12) for seats in (5, 6)),
        *((seats, "kitchen-table " * 12) for seats in (7, 8)),
    ],
)
def test_a_seed_picks_the_map_that_it_picked_in_the_first_release(seats, by_seed):
    picked = [WAR.setup(seats, seed, {}).map.name for seed in range(12)]
    assert picked == [SHIPPED[name].name for name in by_seed.split()]


@pytest.mark.parametrize("name", ["shelves", "staircase", "bunk-bed", "birthday-cake"])
def test_a_map_built_upward_has_its_richest_place_highest_and_one_for_bugs_that_cannot_climb(name):
    map_ = SHIPPED[name]
    assert max(map_errors.sites_of(map_), key=lambda site: site.level).tier == 3
    assert costs(map_, "non-climber", 0, lambda site: site.owner is None)[0] < math.inf
    assert name in offered(len(map_.starts)).values()


@each_map
def test_shipped_map_has_no_errors_or_warnings(map_):
    assert review(map_) == []


@each_map
@pytest.mark.parametrize("traveler", TRAVELERS)
@pytest.mark.slow
def test_every_seat_is_as_far_from_each_tier_and_from_its_enemies(map_, traveler):
    def distances(seat):
        free = [
            costs(map_, traveler, seat, lambda s, t=tier: s.tier == t and s.owner is None)
            for tier in (1, 2, 3)
        ]
        return [*(cost for tier in free for cost in tier[:2]), *enemies(map_, traveler, seat)[:2]]

    for seat in range(1, len(map_.starts)):
        # Cards never turn, so the same route costs a little more one way across the table than another.
        assert distances(seat) == pytest.approx(distances(0), rel=0.06, abs=32)


@each_map
def test_bugs_that_cannot_climb_have_a_level_way_to_every_enemy_but_not_to_the_richest_place(map_):
    assert max(enemies(map_, "non-climber", 0)) < math.inf
    assert all(abs(site.level) > LEVEL_GAP for site in map_errors.sites_of(map_) if site.tier == 3)


@each_map
def test_jumping_and_flying_shorten_routes(map_):
    crawled, jumped, flown = (
        sum(costs(map_, way, 0, lambda _: True)) for way in ("crawler", "jumper", "flier")
    )
    assert crawled - 40 > jumped >= flown - 1


@each_map
def test_starts_go_clockwise_and_have_a_base_each(map_):
    angles = [
        math.atan2(y - map_.size[1] / 2, x - map_.size[0] / 2) for x, y in (s.artefact for s in map_.starts)
    ]
    turned = [(angle - angles[0]) % math.tau for angle in angles]
    assert turned == sorted(turned)
    assert {len(start.bases) for start in map_.starts} == {1}


@pytest.mark.parametrize("name", [name for name, map_ in SHIPPED.items() if len(map_.starts) == 2])
def test_two_artefacts_are_four_to_six_moves_apart(name):
    assert 4 <= fairness.travel_turns(SHIPPED[name], TRAVELERS["crawler"])[0].enemy <= 6


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.slow
def test_random_maps_are_playable_and_furnished(seats):
    maps = [generate(seats, seed) for seed in range(3)]
    assert len(set(maps)) == len(maps)
    assert maps[0] == generate(seats, 0)
    for map_ in maps:
        assert map_errors.errors(map_) == []
        assert len(map_.starts) == seats
        assert len(map_.places) == 3 * seats + 1
        assert len(map_.obstacles) > 2 * seats


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_random_map_is_fair(seats):
    assert review(generate(seats, 1)) == []


def test_a_battle_can_be_set_up_on_a_random_map():
    first, again, other = (WAR.setup(5, seed, {"map": "random"}).map for seed in (1, 1, 2))
    assert first == again != other
    assert len(first.starts) == 5


def offered(seats):
    return {str(str(choice.label)): choice.value for choice in WAR.options(seats)[0].choices}


def test_the_players_playable_maps_are_offered_beside_the_shipped_ones():
    desk, folder = SHIPPED["desk"], library.MAPS.folder
    write_json(folder / "desk.json", replace(desk, sticky=True))
    write_json(folder / "unfinished.json", replace(desk, name="Unfinished", starts=()))
    (folder / "rubbish.json").write_text("{")
    assert [label for label in offered(2) if "mine" in label] == ["Desk (mine)"]
    assert "Desk (mine)" not in offered(3)
    assert WAR.setup(2, 1, {"map": offered(2)["Desk (mine)"]}).sticky
    assert not WAR.setup(2, 1, {"map": "desk"}).sticky
    with pytest.raises(UserError, match="at least 2 starts"):
        WAR.setup(2, 1, {"map": "unfinished"})


def test_suggested_options_hold_unless_the_players_choose(tmp_path):
    write_json(
        path := tmp_path / "rich.json", replace(SHIPPED["desk"], suggested=Suggested(budget=40, dice=7))
    )
    setup = WAR.setup(2, 1, {"map": str(path), "dice": 5})
    assert (setup.budget, setup.dice, setup.step) == (40, 5, 25)
