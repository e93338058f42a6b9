"""Searches that are broken off, or asked in another order, give the same answers."""

import random

import numpy as np
import pytest

from bugbattle.war.routing import contours
from bugbattle.war.routing.routes import Routes
from bugbattle.war.routing.time_slice import within
from tests.support.fields import clutter, field


def finder(kind):
    skirmish = field(*clutter(3), bug=(kind, 0, 200, 400))
    bug = skirmish.state.battle.bug(skirmish.ids["bug"])
    return Routes(
        skirmish.rules.terrain(bug.kind), skirmish.rules.mobilities[bug.kind], (bug.x, bug.y), 0, None
    )


def bit_by_bit(question):
    tries = 1
    while (answer := within(0, question)) is None:
        tries += 1
    assert tries > 1
    return answer


def test_a_search_with_no_time_at_all_still_gets_there():
    hurried, calm = finder("grub"), finder("grub")
    assert bit_by_bit(lambda: hurried.to(1150, 400)) == calm.to(1150, 400)
    assert np.array_equal(bit_by_bit(lambda: hurried.area(9)).left, calm.area(9).left)


@pytest.mark.parametrize("kind", ["ant", "grub", "hopper"])
def test_a_route_does_not_depend_on_the_routes_asked_for_before(kind):
    rng, used = random.Random(1), finder(kind)
    for target in [(rng.randrange(1200), rng.randrange(800)) for _ in range(15)]:
        assert used.to(*target) == finder(kind).to(*target)


def test_sorting_legs_by_heading_finds_every_crossing(monkeypatch):
    rng = np.random.default_rng(1)
    # On a small grid, legs often run through corners and along edges, and straight to the left.
    legs, a, b = (rng.integers(-6, 7, (count, 2)).astype(float) for count in (300, 200, 200))
    quick = set(zip(*contours._crossings(legs, a, b), strict=True))
    monkeypatch.setattr(contours, "_FEW_PAIRS", np.inf)
    assert quick == set(zip(*contours._crossings(legs, a, b), strict=True))
    assert quick
