import math
import random

import pytest

from bugbattle.war.analysis.steering import follow, route_to_touch, routes
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.geometry.walk import Mobility
from bugbattle.war.mapping import generator
from bugbattle.war.model.state import placed
from bugbattle.war.routing.routes import RouteFinder
from tests.support.war_positions import KINDS, block, clutter, field

CUP = {
    "outline": [
        [360, 200],
        [520, 200],
        [520, 400],
        [360, 400],
        [360, 350],
        [480, 350],
        [480, 250],
        [360, 250],
    ],
    "height": 300,
}


def length(*points):
    return sum(map(math.dist, points, points[1:]))


def start(kind, *obstacles, at=(300, 300), **more):
    scripted = field(*obstacles, a=(kind, 0, *at), **more)
    return scripted, scripted.battle.bug(scripted.id("a"))


@pytest.mark.parametrize(
    ("kind", "obstacles", "target", "shortest", "modes"),
    [
        pytest.param("ant", [], (1000, 650), length((300, 300), (1000, 650)), {"crawl"}, id="open table"),
        pytest.param(
            "ant", [block(360, 100, 400, 500, 20)], (480, 300), 220, {"crawl"}, id="over a low book"
        ),
        pytest.param(
            "ant",
            [block(360, 250, 400, 340, 90)],
            (480, 300),
            length((300, 300), (340, 368), (420, 368), (480, 300)),
            {"crawl"},
            id="round a mug",
        ),
        pytest.param(
            "grub",
            [block(360, 100, 400, 500, 20)],
            (480, 300),
            length((300, 300), (340, 72), (420, 72), (480, 300)),
            {"crawl"},
            id="round what it cannot climb",
        ),
        pytest.param("hopper", [block(360, 0, 400, 800, 100)], (480, 300), 180, {"jump"}, id="jump a wall"),
        pytest.param("hopper", [block(500, 0, 660, 800, -700)], (900, 300), 600, {"jump"}, id="jump a gap"),
        pytest.param("gnat", [block(360, 0, 400, 800, 200)], (480, 300), 180, {"fly"}, id="fly a wall"),
        pytest.param(
            "ant",
            [CUP],
            (700, 300),
            length((300, 300), (340, 172), (540, 172), (700, 300)),
            {"crawl"},
            id="round a concave trap",
        ),
        pytest.param(
            "grub",
            [block(400, 0, 440, 572, 300), block(400, 628, 440, 800, 300)],
            (540, 300),
            length((300, 300), (380, 600), (460, 600), (540, 300)),
            {"crawl"},
            id="a gap of its own width",
        ),
        pytest.param(
            "ant",
            [block(400, 0, 600, 800, -700), block(380, 490, 620, 510, 2)],
            (700, 300),
            4 + length((300, 300), (419, 463), (581, 463), (700, 300)),
            {"crawl"},
            id="a ruler as a bridge",
        ),
        pytest.param(
            "ant",
            [block(400, 0, 460, 800, 0, unstable=True)],
            (800, 300),
            500,
            {"crawl"},
            id="through a puddle",
        ),
        pytest.param(
            "grub", [block(200, 200, 400, 400, 60)], (600, 300), 300 + 200, {"fall", "crawl"}, id="off a book"
        ),
    ],
)
def test_routes_are_within_5_percent_of_the_shortest_and_get_there(kind, obstacles, target, shortest, modes):
    scripted, bug = start(kind, *obstacles)
    route = routes(scripted.rules, bug).to(*target)
    assert shortest - 1 <= route.cost <= shortest * 1.05
    assert {leg.mode for leg in route.legs} <= modes
    for _ in range(math.ceil(shortest / 200) + 1):
        progress = follow(scripted.rules, scripted.battle, bug, routes(scripted.rules, bug).to(*target))
        bug = placed(bug, progress.now.move.end)
    assert (bug.x, bug.y) == target


def test_there_is_no_route_to_the_top_of_what_cannot_be_climbed():
    scripted, bug = start("ant", CUP)
    assert routes(scripted.rules, bug).to(500, 300) is None


def test_there_is_no_route_through_a_puddle_wider_than_the_reach():
    scripted, bug = start("ant", block(400, 0, 600, 800, 0, unstable=True))
    assert routes(scripted.rules, bug).to(800, 300) is None


def test_a_far_route_does_not_waste_the_turn_at_the_edge_of_unstable_ground():
    scripted, bug = start("ant", block(420, 270, 520, 330, 0, unstable=True))
    progress = follow(scripted.rules, scripted.battle, bug, routes(scripted.rules, bug).to(900, 300))
    assert progress.now.cost == pytest.approx(200)


def test_with_sticky_backs_any_wall_is_a_route():
    scripted, bug = start("ant", block(360, 0, 1200, 700, 450), sticky=True)
    for _ in range(3):
        progress = follow(scripted.rules, scripted.battle, bug, routes(scripted.rules, bug).to(400, 300))
        bug = placed(bug, progress.now.move.end)
    assert (bug.x, bug.y, bug.level) == (400, 300, 450)


def test_a_route_to_an_enemy_ends_at_the_first_touch():
    scripted, bug = start("ant", x=("ant", 1, 500, 300))
    route = route_to_touch(scripted.rules, scripted.battle, bug, scripted.battle.bug(scripted.id("x")))
    move = follow(scripted.rules, scripted.battle, bug, route).now.move
    assert [(bump.at.x, bump.at.y) for bump in move.bumps] == [(move.end.x, move.end.y)] == [(459, 300)]


@pytest.mark.parametrize("seed", range(15))
def test_the_route_finders_costs_agree_with_the_measured_moves(seed):
    rng = random.Random(seed)
    scripted, bug = start(list(KINDS)[seed % 5], *clutter(seed), at=(250, 400))
    rules, terrain = scripted.rules, scripted.rules.terrain(bug.kind)
    found, area = routes(rules, bug), routes(rules, bug).area(cell=10)
    arrivals = 0
    for _ in range(60):
        column, row = (rng.randrange(side) for side in area.left.shape)
        x, y = round(area.corner[0] + 10 * column), round(area.corner[1] + 10 * row)
        if terrain.stands(x, y) is None:
            continue
        route = found.to(x, y)
        if abs(area.left[column, row]) > 1 and terrain.footing(x, y) == terrain.footing(x + 1e-3, y + 1e-3):
            assert (area.left[column, row] > 0) == (route is not None and route.cost <= 200)
        if route and route.cost <= 200:
            progress = follow(rules, scripted.battle, bug, route)
            end = progress.now.move.end
            assert all((leg.x, leg.y) == (end.x, end.y) for leg in route.legs[-1:])
            assert progress.now.cost == pytest.approx(route.cost, abs=0.1)
            arrivals += 1
    assert arrivals


def test_a_leg_that_grazes_a_corner_never_makes_a_crawler_jump():
    crawler = Mobility((40, 56), 150, jump=False, fly=False, climb=False, sticky=False)
    finder = RouteFinder(terrain_for(generator.generate(2, 11), crawler.size), crawler, (421, 189), 0, None)
    assert {leg.mode for leg in finder.to(629, 233).legs} == {"crawl"}
