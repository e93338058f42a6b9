"""The command that counts level changes, clings and falls."""

import pytest

from bugbattle.engine.matches.match import Match
from bugbattle.war import library
from bugbattle.war.game import WAR
from tests.support.war_positions import block, field
from tools import heights

BUILT_UPWARD = ["shelves", "staircase", "bunk-bed", "birthday-cake"]


def one_move(obstacle, **bugs):
    """The counts for a battle of one round, in which only seat 0 has an action."""
    moat = block(700, 0, 1000, 800, -750, unstable=True)
    scripted = field(obstacle, moat, sticky=True, rolls=(1, 0), rules={"round_limit": 1}, spare0=None, **bugs)
    match = Match(WAR, scripted.rules.setup, 0)
    match.state = scripted.state
    return +heights.count_moves(match, "normal")


def test_a_fall_on_an_enemy_is_counted():
    counts = one_move(block(0, 0, 700, 300, 180), tank=("tank", 0, 600, 200), prey=("hopper", 1, 600, 350))
    assert counts == {"moves": 1, "change level": 1, "fall": 1, "fall on an enemy": 1}


def test_a_cling_is_counted():
    counts = one_move(block(0, 0, 700, 300, 300), places=[(600, 250, 3)], ant=("ant", 0, 600, 340))
    assert counts == {"moves": 1, "change level": 1, "cling": 1}


def test_on_a_bare_table_nothing_but_moves_is_counted():
    setup = heights.flattened(WAR.setup(2, 1, {"map": "shelves", "round_limit": 8}))
    assert list(+heights.count_moves(Match(WAR, setup, 1), "normal")) == ["moves"]


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_UPWARD)
def test_a_third_of_expert_bots_moves_change_level_on_the_maps_built_upward(name):
    setup = WAR.setup(len(library.shipped_maps()[name].starts), 1, {"map": name, "round_limit": 15})
    counts = heights.count_moves(Match(WAR, setup, 1), "expert")
    assert 3 * counts["change level"] >= counts["moves"] > 0
