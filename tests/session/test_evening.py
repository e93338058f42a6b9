"""The points of an evening."""

import pytest

from bugbattle.session.table.evening import Evening
from bugbattle.session.table.seats import Seat


def played(*matches):
    evening = Evening()
    for places in matches:
        evening = evening.with_result("cards", [Seat(name) for name in places], list(places.values()))
    return evening


def table(evening):
    return [(row.place, row.name, row.points) for row in evening.standings]


def test_each_player_behind_gives_a_point_and_a_shared_place_counts_as_its_lowest():
    evening = played({"Ann": 4, "Ben": 1, "Cy": 2, "Dee": 2})
    assert table(evening) == [(1, "Ben", 8), (2, "Cy", 2), (2, "Dee", 2), (4, "Ann", 1)]


@pytest.mark.parametrize(
    ("places", "points"),
    [("12222222", "81111111"), ("12345678", "87654321"), ("1234", "8321"), ("1133", "8811"), ("11", "11")],
)
def test_a_win_is_worth_more_than_any_other_place_at_any_table(places, points):
    (outcome,) = played(dict(zip("ABCDEFGH", map(int, places), strict=False))).outcomes
    assert "".join(map(str, outcome.points.values())) == points


def test_first_places_break_a_tie_and_a_latecomer_begins_with_nothing():
    evening = played(*[{"Ann": 1, "Ben": 2, "Cy": 3}] * 4, {"Ann": 2, "Dee": 1})
    assert table(evening) == [(1, "Ann", 33), (2, "Dee", 8), (3, "Ben", 8), (4, "Cy", 4)]


def test_points_follow_a_new_name_unless_it_has_its_own():
    evening = played({"Ann": 1, "Ben": 2})
    assert table(evening.renamed("Ann", "Annie"))[0] == (1, "Annie", 8)
    assert evening.renamed("Ann", "Ben") == evening


def test_an_evening_is_over_after_its_planned_matches():
    evening = played({"Ann": 1, "Ben": 2}, {"Ann": 1, "Ben": 2})
    assert [evening.is_over(planned) for planned in (0, 1, 2, 3)] == [False, True, True, False]
