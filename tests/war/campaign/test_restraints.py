"""The goals that forbid something, and what a mission fixes for a side."""

import math

import pytest

from bugbattle.engine.matches.match import Match
from bugbattle.war.analysis import default_army
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.state import EndTurn
from tests.support.missions import YARD, yard
from tools.missions.attempts import Approach, attempt

STRAIGHT = "move 0 420,250"
FIGHT = f"attack 1 2; end 1>2:2; {STRAIGHT}"  # the ant and the flea kill each other
SLOW = f"move 1 200,200; end; {STRAIGHT}"


@pytest.mark.parametrize(
    ("task", "keeps", "breaks"),
    [
        ({"kind": "spare"}, STRAIGHT, FIGHT),
        ({"kind": "spare", "bugs": [2]}, STRAIGHT, FIGHT),
        ({"kind": "spare", "bugs": [3]}, FIGHT, None),
        ({"kind": "protect"}, STRAIGHT, FIGHT),
        ({"kind": "avoid", "zone": {"x": 200, "y": 200}}, STRAIGHT, SLOW),
        ({"kind": "avoid", "zone": {"x": 320, "y": 250, "radius": 30}}, STRAIGHT, None),  # passing through
        ({"kind": "quick", "rounds": 1}, STRAIGHT, SLOW),
        ({"kind": "few", "count": 2}, STRAIGHT, None),
        ({"kind": "few", "count": 1}, None, STRAIGHT),
    ],
)
def test_a_restraint_is_met_by_a_win_that_keeps_to_it(tmp_path, task, keeps, breaks):
    for bonus, script, medals in ((True, keeps, (0,)), (True, breaks, ()), (False, breaks, None)):
        mission = yard(tmp_path, goals=[YARD["goals"][0], {"task": task, "bonus": bonus}])
        assert script is None or attempt(mission, Approach(script=script), 0).medals == medals


def test_a_bot_goes_around_a_zone_that_it_must_avoid(tmp_path):
    tasks = [
        {"kind": "reach", "zone": {"x": 800, "y": 250}},
        {"kind": "avoid", "zone": {"x": 500, "y": 250, "radius": 150}},
    ]
    mission = yard(tmp_path, bugs=YARD["bugs"][::3], goals=[{"task": task} for task in tasks])
    assert attempt(mission, Approach(), 0).medals == ()


def test_fixed_throws_go_by_round_and_the_last_repeats(tmp_path):
    sides = [{"throws": [3, 1]}, YARD["sides"][1]]
    match, actions = Match(WAR, setup_of(yard(tmp_path, sides=sides)), 0), []
    for _ in range(3):
        actions.append(match.state.battle.turn.actions_left)
        match.play(0, EndTurn())
    assert actions == [3, 1, 1]


def test_a_side_musters_only_the_races_that_it_is_offered(tmp_path):
    sides = [{"musters": True, "races": ["Meadow"]}, YARD["sides"][1]]
    match = Match(WAR, setup_of(yard(tmp_path, sides=sides)), 0)
    colony, meadow = (default_army.ready_made(match.rules, match.state.battle, 0, race) for race in (0, 1))
    assert "does not offer" in str(match.refusal(0, colony))
    assert match.refusal(0, meadow) is None


def test_a_ready_made_army_stands_clear_of_the_bugs_that_are_placed(tmp_path):
    sides, first = [{"musters": True}, YARD["sides"][1]], (195, 390)  # where its first bug would stand
    bugs = [{"kind": "ant", "seat": 0, "at": first}, YARD["bugs"][3]]
    match = Match(WAR, setup_of(yard(tmp_path, sides=sides, bugs=bugs)), 0)
    army = default_army.ready_made(match.rules, match.state.battle, 0, 0).army
    assert min(math.dist((recruit.x, recruit.y), first) for recruit in army) > 40


def test_the_best_split_holds_back_from_a_bug_that_must_be_spared(tmp_path):
    mission = yard(tmp_path, goals=[YARD["goals"][0], {"task": {"kind": "spare"}}])
    assert attempt(mission, Approach(script=f"attack 1 2; end; {STRAIGHT}"), 0).medals == ()


def test_the_expert_buys_for_a_goal_although_meeting_it_brings_enemies(tmp_path):
    mission = yard(
        tmp_path,
        starts=[{"artefact": [60, 440], "bases": [0]}, YARD["starts"][1]],
        places=[{"at": [160, 440], "tier": 1, "coins": 5}],
        bugs=[YARD["bugs"][0], YARD["bugs"][3], *[{"kind": "mantis", "seat": 1, "at": [300, 440]}] * 2],
        goals=[{"task": {"kind": "grow", "count": 2}, "by_round": 2}],
        triggers=[{"when": {"kind": "met", "goal": 0}, "then": [{"kind": "arrive", "bugs": [2, 3]}]}],
    )
    assert attempt(mission, Approach("expert"), 0).medals == ()
