"""Bots play for every kind of goal, against the enemy's, and for crumbs."""

import pytest

from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves, play_out
from bugbattle.engine.rng import Rng
from bugbattle.war.game import WAR
from bugbattle.war.model.state import Answer, EndTurn, Share
from tests.support.war_positions import block, field

PLANNERS = pytest.mark.parametrize("level", ["normal", "expert"])
CORNER = {"x": 1100, "y": 100}
# Each task takes a bot away from what it would do anyway, which is to march on the artefact.
TASKS = {
    "seize": {"sites": [1]},
    "hold": {"sites": [1], "rounds": 2},
    "defeat": {"bugs": ["x"]},
    "reach": {"zone": CORNER, "count": 2},
    "escort": {"bug": "slow", "zone": CORNER},
    "gather": {"coins": 7},
    "grow": {"count": 8},
    "guard": {"site": 0},
}


def idle(rules, view, rng):
    return Answer(False) if view.battle.pending else Share(()) if view.battle.sharing else EndTurn()


def match_with(mission, rounds=7, **bugs):
    scripted = field(
        block(560, 0, 640, 260, 40),
        places=[(300, 300, 1), (900, 100, 1)],
        bases={"0": {"owner": 0}},
        rolls=(3,) * 40,
        rules={"round_limit": rounds},
        more={"mission": mission},
        **{"a": ("tank", 0, 200, 600), "b": ("hopper", 0, 250, 600), "slow": ("grub", 0, 300, 600)} | bugs,
    )
    return Match(WAR, scripted.rules.setup, 0)


def winner(match, *bots):
    return play_out(match, [WAR.bots.get(bot, bot) for bot in bots], Rng(0)).winner


@PLANNERS
@pytest.mark.parametrize("kind", TASKS)
def test_a_bot_meets_a_goal_in_time_that_doing_nothing_fails(level, kind):
    mission = {"goals": [{"task": {"kind": kind, **TASKS[kind]}}]}
    winners = [winner(match_with(mission, x=("ant", 1, 1100, 300)), bot, idle) for bot in (level, idle)]
    assert winners == [0, 1]


@PLANNERS
def test_a_bot_hunts_down_an_enemy_that_has_no_artefact(level):
    match = match_with({"sides": [{}, {"artefact": False}]}, rounds=12, x=("ant", 1, 1100, 300))
    assert (winner(match, level, idle), match.result.at_limit) == (0, False)


@PLANNERS
def test_a_bot_goes_for_the_bug_that_the_enemy_must_protect(level):
    tasks = {"kind": "survive", "rounds": 6}, {"kind": "protect", "bugs": ["x"]}
    match = match_with({"goals": [{"task": task, "seat": 1} for task in tasks]}, x=("ant", 1, 1100, 100))
    assert (winner(match, level, idle), match.state.battle.progress.goals[1]) == (0, "failed")


@PLANNERS
def test_a_bug_that_must_live_gets_away_from_a_hunter(level):
    tasks = {"kind": "survive", "rounds": 1}, {"kind": "protect", "bugs": ["slow"]}
    mission = {"goals": [{"task": task} for task in tasks]}
    bugs = {"a": None, "b": None, "x": ("tank", 1, 480, 600)}
    assert [winner(match_with(mission, **bugs), bot, "normal") for bot in (level, idle)] == [0, 1]


@pytest.mark.parametrize("level", WAR.bots)
def test_wild_bugs_stay_in_their_zone_and_kill_what_enters_it(level):
    zone = {"x": 450, "y": 600, "radius": 170}
    mission = {
        "goals": [{"task": {"kind": "survive", "rounds": 4}}],
        "sides": [{}, {"artefact": False, "guards": zone}],
    }
    match = match_with(mission, spare1=None, a=None, b=("hopper", 0, 150, 500), x=("tank", 1, 500, 600))
    assert winner(match, idle, level) == 0  # a move out of the zone would have been refused
    left = {match.setup.kinds[bug.kind].name for bug in match.state.battle.army(0)}
    assert "hopper" in left
    assert "grub" not in left or level in ("random", "beginner")


@PLANNERS
def test_in_cake_bots_go_for_the_crumbs(level):
    match = Match(WAR, WAR.setup(3, 1, {"cake": True, "round_limit": 5}), 1)
    list(bot_moves(match, [WAR.bots[level], WAR.bots["random"], WAR.bots["random"]], Rng(1)))
    assert match.result.winners == (0,)
    assert match.result.scores[0] >= 8
