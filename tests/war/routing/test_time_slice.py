"""Searches that are interrupted, or run in another order, give the same results."""

import random

import numpy as np
import pytest

from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.routing import contours
from bugbattle.war.routing.routes import RouteFinder
from bugbattle.war.routing.time_slice import within
from tests.support.war_positions import clutter, field


def routes_of(kind):
    skirmish = field(*clutter(3), bug=(kind, 0, 200, 400))
    bug = skirmish.state.battle.bug(skirmish.ids["bug"])
    return RouteFinder(
        skirmish.rules.terrain(bug.kind), skirmish.rules.mobilities[bug.kind], (bug.x, bug.y), 0, None
    )


def in_slices(search):
    slices = 1
    while (answer := within(0, search)) is None:
        slices += 1
    assert slices > 1
    return answer


def test_a_search_with_no_time_at_all_still_finishes():
    sliced, whole = routes_of("grub"), routes_of("grub")
    assert in_slices(lambda: sliced.to(1150, 400)) == whole.to(1150, 400)
    assert np.array_equal(in_slices(lambda: sliced.area(9)).left, whole.area(9).left)


def test_contours_that_were_built_in_slices_are_the_same():
    map_ = field(*clutter(3)).rules.setup.map
    terrain, whole = Terrain(map_, (30, 40)), contours.contours_for(Terrain(map_, (30, 40)))
    begun = contours.building_contours(terrain)
    next(begun)
    begun.close()  # as when a screen that works ahead is left
    sliced = in_slices(lambda: contours.contours_for(terrain))
    assert np.array_equal(sliced.points, whole.points)
    assert np.array_equal(sliced.links(9)[1], whole.links(9)[1])


@pytest.mark.parametrize("kind", ["ant", "grub", "hopper"])
def test_a_route_does_not_depend_on_the_routes_asked_for_before(kind):
    rng, used = random.Random(1), routes_of(kind)
    for target in [(rng.randrange(1200), rng.randrange(800)) for _ in range(15)]:
        assert used.to(*target) == routes_of(kind).to(*target)


def test_sorting_legs_by_heading_finds_every_crossing(monkeypatch):
    rng = np.random.default_rng(1)
    # On a small grid, legs often run through corners and along edges, and straight to the left.
    legs, a, b = (rng.integers(-6, 7, (count, 2)).astype(float) for count in (300, 200, 200))
    quick = set(zip(*contours._crossings(legs, a, b), strict=True))
    monkeypatch.setattr(contours, "_FEW_PAIRS", np.inf)
    assert quick == set(zip(*contours._crossings(legs, a, b), strict=True))
    assert quick
