import math
import random

import pymunk
import pytest
from msgspec.structs import replace

from bugbattle.war.model.state import Leg, Move
from tests.support.war_positions import KINDS, block, clutter, end, field, move, play, true_footing

WALL = block(360, 100, 700, 500, 250)


def random_moves(seed, moves=12, sticky=False):
    """Random routes over random clutter, each from where the last one ended."""
    rng = random.Random(seed)
    enemies = {f"x{n}": ("ant", 1, rng.randint(300, 900), rng.randint(200, 600)) for n in range(6)}
    scripted = field(*clutter(seed), sticky=sticky, a=(rng.choice(list(KINDS)), 0, 600, 400), **enemies)
    rules, battle = scripted.rules, scripted.battle
    for _ in range(moves):
        bug = battle.bug(scripted.id("a"))
        modes = [
            mode for mode in ("crawl", "crawl", "jump", "fly", "fall") if rules.mobilities[bug.kind].can(mode)
        ]
        grid = rng.choice([1, 20])
        route = [
            Leg(
                rng.choice(modes),
                rng.randint(300, 900) // grid * grid,
                rng.choice([bug.y, rng.randint(200, 600)]),
            )
            for _ in range(rng.randint(1, 3))
        ]
        measured = rules.measure(battle, bug, route)
        yield scripted, bug, measured
        stop = measured.move.end
        battle.put(replace(bug, x=stop.x, y=stop.y, level=stop.level, foot=stop.foot))


@pytest.mark.parametrize("seed", range(20))
def test_every_stop_is_where_the_card_can_stand_and_within_reach(seed):
    for scripted, bug, measured in random_moves(seed, sticky=seed % 2 == 1):
        for stop in [measured.move.end, *(bump.at for bump in measured.move.bumps)]:
            if (stop.x, stop.y) != (bug.x, bug.y):
                ground = stop.level if stop.foot is None else stop.foot
                assert true_footing(scripted.rules.setup.map, bug.size, stop.x, stop.y) == (ground, False)
            assert math.dist((stop.x, stop.y), (bug.x, bug.y)) <= 202


@pytest.mark.parametrize("seed", range(12))
def test_a_crawl_stops_where_small_steps_say(seed):
    rng = random.Random(seed)
    scripted = field(*clutter(seed), a=("ant", 0, 600, 400))
    map_, bug = scripted.rules.setup.map, scripted.battle.bug(scripted.id("a"))
    angle = rng.uniform(0, math.tau)
    target = round(600 + 300 * math.cos(angle)), round(400 + 300 * math.sin(angle))
    level, cost, last = bug.level, 0, (600, 400, bug.level)
    for half in range(1, 401):
        x, y = (
            a + (b - a) * half / 2 / math.dist((600, 400), target)
            for a, b in zip((600, 400), target, strict=True)
        )
        height, unstable = true_footing(map_, bug.size, x, y)
        cost, level = cost + 0.5 + abs(height - level), height
        if cost > 200:
            break
        last = last if unstable else (x, y, level)
    stop = scripted.rules.measure(scripted.battle, bug, [Leg("crawl", *target)]).move.end
    assert (stop.x, stop.y, stop.level) == pytest.approx(last, abs=2)


@pytest.fixture
def jitter(monkeypatch):
    """Switches on noise of 1e-9 in all that pymunk answers, as another processor might add."""
    rng = random.Random(1)

    def shake(hit):
        return hit and hit._replace(alpha=hit.alpha + rng.uniform(-1e-9, 1e-9))

    def switch_on():
        many, one = pymunk.Space.segment_query, pymunk.Shape.segment_query
        monkeypatch.setattr(pymunk.Space, "segment_query", lambda *args: [shake(hit) for hit in many(*args)])
        monkeypatch.setattr(pymunk.Shape, "segment_query", lambda *args: shake(one(*args)))

    return switch_on


def test_jitter_changes_no_measurement(jitter):
    def all_moves():
        return [m.move for seed in range(40) for _, _, m in random_moves(seed, sticky=seed % 2 == 1)]

    steady = all_moves()
    jitter()
    assert all_moves() == steady
    assert sum(len(one.bumps) for one in steady) > 50


def measured_move(scripted, *route):
    bug = scripted.battle.bug(scripted.id("a"))
    return scripted.rules.measure(scripted.battle, bug, [Leg(*leg) for leg in route]).move


def check_measurement(scripted, action):
    reason = scripted.rules.check_measurement(scripted.state, 0, action)
    return reason and str(reason)


def test_the_leader_allows_a_millimeter_and_no_more():
    scripted = field(a=("ant", 0, 300, 300))
    honest = measured_move(scripted, ("crawl", 900, 300))
    assert check_measurement(scripted, replace(honest, end=replace(honest.end, x=501))) is None
    assert "does not take the bug there" in check_measurement(
        scripted, replace(honest, end=replace(honest.end, x=502))
    )


def test_the_millimeter_does_not_get_a_bug_up_a_wall():
    scripted = field(WALL, a=("ant", 0, 300, 300))
    honest = measured_move(scripted, ("crawl", 900, 300))
    assert honest.end.x == 340
    for lie in ({"x": 341}, {"x": 341, "level": 250}, {"level": 1}, {"level": 1, "foot": 0}):
        assert check_measurement(scripted, replace(honest, end=replace(honest.end, **lie)))


def test_a_bump_cannot_be_left_out():
    scripted = field(a=("ant", 0, 300, 300), x=("ant", 1, 420, 300))
    honest = measured_move(scripted, ("crawl", 500, 300))
    assert "bumps other bugs" in check_measurement(scripted, Move(honest.bug, honest.route, (), honest.end))


def test_applying_a_move_never_asks_pymunk(monkeypatch):
    scripted = field(WALL, a=("ant", 0, 300, 300), x=("ant", 1, 300, 420))
    action = measured_move(scripted, ("crawl", 300, 500))
    monkeypatch.delattr(pymunk.Space, "segment_query")
    monkeypatch.delattr(pymunk.Space, "point_query")
    assert scripted.rules.refusal(scripted.state, 0, action) is None
    scripted.rules.apply(scripted.state, 0, action)
    assert scripted.report()["bugs"]["a"] == [300, 363, 0]


@pytest.mark.parametrize(
    ("obstacles", "route", "expected"),
    [
        pytest.param(
            [block(360, 368, 500, 500, 250)], [("crawl", 400, 400)], [340, 340, 0], id="into a corner"
        ),
        pytest.param(
            [block(360, 100, 400, 500, -50)], [("crawl", 400, 300)], [400, 300, 0], id="crack as wide as it"
        ),
        pytest.param(
            [block(360, 100, 400, 500, -50)], [("fall", 900, 300)], [380, 300, -50], id="falls into that"
        ),
        pytest.param(
            [block(360, 100, 400, 500, 30), block(400, 100, 700, 500, 30)],
            [("crawl", 900, 300)],
            [470, 300, 30],
            id="no seam",
        ),
        pytest.param(
            [WALL, block(300, 100, 800, 500, 0)], [("crawl", 900, 300)], [500, 300, 0], id="covered wall"
        ),
        pytest.param(
            [block(360, 100, 420, 500, 0, unstable=True)],
            [("crawl", 400, 300), ("crawl", 460, 300)],
            [460, 300, 0],
            id="turn in a puddle",
        ),
        pytest.param(
            [block(330, 100, 700, 500, 0, unstable=True), block(280, 290, 700, 310, 3)],
            [("crawl", 400, 300)],
            [400, 300, 3],
            id="plank over a puddle",
        ),
        pytest.param(
            [], [("crawl", 300, 350), ("crawl", 300, 350), ("crawl", 350, 350)], [350, 350, 0], id="empty leg"
        ),
    ],
)
def test_corners_of_the_rules(obstacles, route, expected):
    assert play(field(*obstacles, a=("ant", 0, 300, 300)), move("a", *route))["bugs"]["a"] == expected


def test_a_bug_clings_at_the_height_that_its_owner_picks():
    scripted = field(WALL, sticky=True, a=("ant", 0, 300, 300))
    assert play(scripted, move("a", ("crawl", 900, 300, 70)))["bugs"]["a"] == [340, 300, 70]
    assert play(scripted, end(), end(), move("a", ("crawl", 100, 300, 30)))["bugs"]["a"] == [340, 300, 30]


def test_no_clinging_above_unstable_ground():
    scripted = field(WALL, block(350, 100, 360, 500, 0, unstable=True), sticky=True, a=("ant", 0, 300, 300))
    assert play(scripted, move("a", ("crawl", 900, 300)))["bugs"]["a"] == [330, 300, 0]


def test_a_slanted_wall_is_climbed_on_from_where_the_bug_clings():
    slanted = {"outline": [[350, 100], [700, 100], [700, 500], [423, 500]], "height": 250}
    scripted = field(slanted, sticky=True, a=("ant", 0, 300, 300))
    up = move("a", ("crawl", 900, 300))
    assert play(scripted, up)["bugs"]["a"] == [361, 300, 138]
    assert play(scripted, end(), end(), up)["bugs"]["a"] == [449, 300, 250]
