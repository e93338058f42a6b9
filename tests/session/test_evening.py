"""The points of an evening."""

from bugbattle.session.table.evening import Evening
from bugbattle.session.table.seats import Seat


def played(*matches):
    evening = Evening()
    for places in matches:
        evening = evening.with_result("cards", [Seat(name) for name in places], list(places.values()))
    return evening


def table(evening):
    return [(row.place, row.name, row.points) for row in evening.standings]


def test_each_place_gives_one_point_more_than_the_next_and_a_tie_gives_the_better():
    evening = played({"Ann": 4, "Ben": 1, "Cy": 2, "Dee": 2})
    assert table(evening) == [(1, "Ben", 4), (2, "Cy", 3), (2, "Dee", 3), (4, "Ann", 1)]


def test_first_places_break_a_tie_and_a_latecomer_begins_with_nothing():
    evening = played({"Ann": 1, "Ben": 2, "Cy": 3}, {"Ann": 3, "Ben": 2, "Dee": 1})
    assert table(evening) == [(1, "Ann", 4), (2, "Ben", 4), (3, "Dee", 3), (4, "Cy", 1)]


def test_points_follow_a_new_name_unless_it_has_its_own():
    evening = played({"Ann": 1, "Ben": 2})
    assert table(evening.renamed("Ann", "Annie"))[0] == (1, "Annie", 2)
    assert evening.renamed("Ann", "Ben") == evening


def test_an_evening_is_over_after_its_planned_matches():
    evening = played({"Ann": 1, "Ben": 2}, {"Ann": 1, "Ben": 2})
    assert [evening.is_over(planned) for planned in (0, 1, 2, 3)] == [False, True, True, False]
