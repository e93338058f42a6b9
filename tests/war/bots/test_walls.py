"""Bots cling and fall where that is plainly right. Every bug here has a reach of 200 mm."""

import pytest
from msgspec.structs import replace

from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.distances import can_strike
from bugbattle.war.game import WAR
from tests.support.war_positions import block, field

BOTH_PLANNERS = pytest.mark.parametrize("level", ["normal", "expert"])
SHELF = block(0, 0, 1200, 300, 180)  # a card at its foot has its center at y = 328
WALL = block(0, 0, 1200, 300, 900)
MOAT = block(700, 0, 1000, 800, -750, unstable=True)  # puts the enemy's artefact out of reach


def position(*obstacles, clinging=None, **more):
    """Seat 0 has one action. `clinging` gives the heights of the bugs that hang on a wall."""
    scripted = field(*obstacles, MOAT, rolls=(1, 0) * 9, spare0=None, spare1=("grub", 1, 1100, 750), **more)
    battle = scripted.state.battle
    for name, height in (clinging or {}).items():
        battle.put(replace(battle.bug(scripted.ids[name]), level=height, foot=0))
    return scripted


def after_a_turn(scripted, level):
    """The bugs that are left, by name, and the battle."""
    match = Match(WAR, scripted.rules.setup, 0)
    match.state = scripted.state
    while not match.result and match.state.battle.round == 1:
        seat = match.waiting_for[0]
        action = WAR.bots[level](match.rules, match.view(seat), Rng(0))
        assert match.check_as_leader(seat, action) is None
        match.play(seat, action)
    battle = match.state.battle
    return {name: bug for name, id_ in scripted.ids.items() if (bug := battle.find(id_))}, battle


@BOTH_PLANNERS
@pytest.mark.parametrize("sticky", [False, True])
def test_it_falls_on_an_enemy_that_it_could_not_climb_down_to(level, sticky):
    scripted = position(SHELF, sticky=sticky, tank=("tank", 0, 600, 200), prey=("hopper", 1, 640, 350))
    bugs, _ = after_a_turn(scripted, level)
    assert "prey" not in bugs
    assert bugs["tank"].level == 0


@BOTH_PLANNERS
def test_it_crawls_down_a_step_and_falls_from_the_next(level):
    step = block(0, 0, 1200, 220, 200)
    scripted = position(SHELF, step, tank=("tank", 0, 600, 200), prey=("hopper", 1, 600, 350))
    assert "prey" not in after_a_turn(scripted, level)[0]


@BOTH_PLANNERS
def test_it_lets_go_of_a_wall_to_drop_on_an_enemy(level):
    bugs = {"tank": ("tank", 0, 600, 328), "prey": ("hopper", 1, 570, 360)}
    scripted = position(WALL, sticky=True, clinging={"tank": 500}, **bugs)
    assert "prey" not in after_a_turn(scripted, level)[0]


@BOTH_PLANNERS
@pytest.mark.parametrize("kind", ["ant", "grub"])
def test_it_falls_onto_a_place(level, kind):
    scripted = position(SHELF, sticky=True, places=[(600, 350, 3)], bug=(kind, 0, 600, 200))
    assert after_a_turn(scripted, level)[1].bases(0) == [0]


@BOTH_PLANNERS
def test_on_its_way_down_it_falls_rather_than_hang_on_the_wall(level):
    scripted = position(SHELF, sticky=True, places=[(600, 560, 3)], bug=("ant", 0, 600, 200))
    assert after_a_turn(scripted, level)[0]["bug"].level == 0


@BOTH_PLANNERS
@pytest.mark.parametrize(("y", "height"), [(400, 80), (260, 120)], ids=["from below", "from above"])
def test_it_climbs_to_an_enemy_that_clings(level, y, height):
    bugs = {"tank": ("tank", 0, 640, y), "prey": ("hopper", 1, 600, 328)}
    bugs, _ = after_a_turn(position(SHELF, sticky=True, clinging={"prey": height}, **bugs), level)
    assert "prey" not in bugs
    assert bugs["tank"].foot == 0


def test_expert_clings_above_hunters_that_cannot_climb():
    pen = [block(0, 520, 1200, 600, 900), block(400, 300, 480, 520, 900), block(0, 0, 1200, 300, 900)]
    hunters = {f"grub{n}": ("grub", 1, 100 + 100 * n, 480) for n in range(3)}
    gnat = after_a_turn(position(*pen, sticky=True, gnat=("gnat", 0, 200, 400), **hunters), "expert")[0][
        "gnat"
    ]
    assert gnat.foot == 0
    assert gnat.level > 10


@pytest.mark.parametrize(
    ("hunter", "prey_y", "clinging", "strikes"),
    [
        (("tank", 600, 200), 350, None, True),  # by a fall
        (("tank", 600, 200), 420, None, False),  # a fall ends at the foot, short of the prey
        (("tank", 600, 400), 328, 100, True),
        (("tank", 600, 500), 328, 100, False),
        (("grub", 600, 400), 328, 100, False),
        (("gnat", 600, 500), 328, 100, False),  # near enough to fly to, but it has to climb the wall
    ],
)
def test_expert_foresees_the_attacks_that_can_be_made(hunter, prey_y, clinging, strikes):
    bugs = {"hunter": (hunter[0], 0, *hunter[1:]), "prey": ("ant", 1, 600, prey_y)}
    scripted = position(SHELF, sticky=True, clinging=clinging and {"prey": clinging}, **bugs)
    rules, battle = scripted.rules, scripted.state.battle
    pair = [battle.bug(scripted.ids[name]) for name in bugs]
    assert can_strike(rules, *pair) == strikes
    assert (candidate_moves.attack(rules, battle, *pair) is not None) == strikes
