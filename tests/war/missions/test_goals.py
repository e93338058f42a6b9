"""Goals, triggers and unusual sides, on small positions."""

import json
from pathlib import Path

import pytest

from bugbattle.engine.codec import plain, typed
from bugbattle.engine.errors import UserError
from bugbattle.war.game import WAR
from bugbattle.war.model import missions
from bugbattle.war.model.state import Muster, Recruit
from tests.support.war_positions import block, end, field, move, play

RING = {"x": 500, "y": 400}
ROUND = end(), end()
ONE_PLACE = [(500, 400, 2)]


def goal(kind, *, seat=0, by_round=0, bonus=False, stage=0, hidden=False, **task):
    return {
        "task": {"kind": kind, **task},
        "seat": seat,
        "by_round": by_round,
        "bonus": bonus,
        "stage": stage,
        "hidden": hidden,
    }


def when(kind, *effects, **condition):
    return {"when": {"kind": kind, **condition}, "then": list(effects)}


def mission(*goals, triggers=(), sides=(), teams=(), obstacles=(), **position):
    more = {
        "mission": {"goals": list(goals), "triggers": list(triggers), "sides": list(sides)},
        "teams": teams,
    }
    return field(*obstacles, more=more, **{"a": ("tank", 0, 350, 400), "rolls": (3,) * 30} | position)


def to(name, x, y, **more):
    return move(name, ["crawl", x, y], **more)


def kill(name, x, y):
    return to(name, x, y, bumps=["attack"]), end()


def outcome(scripted, *steps):
    report = play(scripted, *steps)
    return report["goals"], report["winner"]


def test_a_zone_is_reached_by_ending_a_move_in_it_and_not_by_passing_through():
    near = goal("reach", zone={"x": 420, "y": 400, "radius": 30})
    assert outcome(mission(near), to("a", 540, 400)) == (["open"], None)
    assert outcome(mission(near), to("a", 450, 400)) == (["met"], 0)
    assert outcome(mission(near), to("a", 451, 400)) == (["open"], None)


def test_a_zone_on_a_height_is_not_reached_from_its_foot():
    scripted = mission(goal("reach", zone=RING | {"radius": 90}), obstacles=[block(460, 300, 600, 500, 40)])
    assert outcome(scripted, to("a", 430, 400)) == (["open"], None)
    assert outcome(scripted, *ROUND, to("a", 480, 400)) == (["met"], 0)


def test_several_bugs_must_be_in_the_zone_at_once():
    scripted = mission(goal("reach", zone=RING, count=2), b=("ant", 0, 500, 250))
    assert outcome(scripted, to("a", 500, 400)) == (["open"], None)
    assert outcome(scripted, to("b", 500, 400)) == (["met"], 0)


def test_only_the_escorted_bug_counts_and_its_death_loses():
    scripted = mission(goal("escort", bug="b", zone=RING), b=("ant", 0, 700, 200), x=("tank", 1, 850, 200))
    assert outcome(scripted, to("a", 500, 400), end()) == (["open"], None)
    assert outcome(scripted, *kill("x", 700, 200)) == (["failed"], 1)
    assert scripted.battle.find(scripted.id("a")), "the losers stay on the table, to be looked at"


def test_defeating_a_named_bug_wins_while_other_enemies_live():
    scripted = mission(goal("defeat", bugs=["x"]), x=("ant", 1, 500, 400))
    assert outcome(scripted, *kill("a", 500, 400)) == (["met"], 0)


def test_defeating_all_waits_for_the_waves_of_later_rounds_but_not_for_an_ambush():
    wave, ambush = {"kind": "arrive", "bugs": ["y"]}, {"kind": "arrive", "bugs": ["z"]}
    scripted = mission(
        goal("defeat"),
        triggers=[when("round", wave, round=2), when("zone", ambush, zone={"x": 900, "y": 100})],
        spare1=None,
        x=("ant", 1, 500, 400),
        y=("ant", 1, 600, 400),
        z=("ant", 1, 900, 200),
    )
    assert play(scripted)["bugs"].keys() == {"spare0", "a", "x"}
    assert outcome(scripted, *kill("a", 500, 400)) == (["open"], None)
    assert outcome(scripted, *kill("a", 600, 400)) == (["met"], 0)


def test_holding_counts_whole_rounds_and_starts_again_when_the_base_is_lost():
    scripted = mission(goal("hold", sites=[0], rounds=2), places=ONE_PLACE, x=("ant", 1, 650, 400))
    play(scripted, to("a", 500, 400), *ROUND)
    assert scripted.battle.progress.held == (1,)
    play(scripted, to("a", 350, 400), end(), to("x", 500, 400), end())
    assert scripted.battle.progress.held == (0,)
    assert outcome(scripted, *kill("a", 500, 400), end()) == (["open"], None)
    assert outcome(scripted, *ROUND) == (["met"], 0)


def test_surviving_wins_when_the_last_round_is_over_even_at_the_limit():
    scripted = mission(goal("survive", rounds=2), rules={"round_limit": 2})
    assert outcome(scripted, *ROUND, end()) == (["open"], None)
    assert outcome(scripted, end()) == (["met"], 0)


def test_coins_are_gathered_in_bases_and_spending_them_sets_the_goal_back():
    scripted = mission(goal("gather", coins=4), places=ONE_PLACE, bases={"0": {"owner": 0, "money": 1}})
    earn = {"produce": 0}
    assert outcome(scripted, earn, {"buy": "ant", "base": 0}, *ROUND, earn) == (["open"], None)
    assert outcome(scripted, *ROUND, earn) == (["met"], 0)


def test_a_required_goal_that_runs_out_of_time_loses_and_a_bonus_does_not():
    late = {"zone": RING, "by_round": 1}
    assert outcome(mission(goal("reach", **late)), *ROUND) == (["failed"], 1)
    scripted = mission(goal("survive", rounds=2), goal("reach", **late, bonus=True))
    assert outcome(scripted, *ROUND) == (["open", "failed"], None)
    assert outcome(scripted, *ROUND) == (["met", "failed"], 0)


def test_at_the_round_limit_points_do_not_replace_an_unmet_goal():
    assert outcome(mission(goal("reach", zone=RING), rules={"round_limit": 1}), *ROUND) == (["failed"], 1)


def test_seizing_the_last_artefact_does_not_replace_the_goal():
    scripted = mission(goal("reach", zone={"x": 900, "y": 700}), a=("tank", 0, 1000, 750))
    assert outcome(scripted, to("a", 1060, 750), end()) == (["open"], None)
    assert scripted.battle.alive == (0,)
    assert outcome(scripted, to("a", 900, 700)) == (["met"], 0)


def test_failing_with_no_enemy_left_ends_without_a_winner():
    scripted = mission(goal("reach", zone=RING, by_round=1), a=("tank", 0, 1000, 750))
    assert outcome(scripted, to("a", 1060, 750), end()) == (["failed"], None)
    assert scripted.battle.ending.cause == "failed"


def test_a_stages_trigger_fires_before_the_next_stage_is_judged():
    ambush = when("met", {"kind": "arrive", "bugs": ["spare1"]}, goal=0)
    scripted = mission(goal("reach", zone=RING), goal("defeat", stage=1), triggers=[ambush])
    assert outcome(scripted, to("a", 500, 400)) == (["met", "open"], None)


def test_a_goal_that_has_not_opened_keeps_its_time_limit():
    staged = mission(goal("reach", zone=RING), goal("grow", count=1, stage=1, by_round=1))
    assert outcome(staged, *ROUND) == (["open", "failed"], 1)
    late = mission(
        goal("grow", count=1, hidden=True, by_round=1),
        triggers=[when("round", {"kind": "open", "goal": 0}, round=2)],
    )
    assert outcome(late, *ROUND) == (["failed"], 1)
    never = mission(
        goal("grow", count=1, hidden=True),
        rules={"round_limit": 1},
        triggers=[when("round", {"kind": "open", "goal": 0}, round=2)],
    )
    assert outcome(never, *ROUND) == (["hidden"], 1)


def test_a_battle_waits_for_bugs_that_are_due():
    wave = when("round", {"kind": "arrive", "bugs": ["a", "spare0", "spare1"]}, round=3)
    battle = mission(triggers=[wave]).battle
    assert (battle.ending, battle.round, len(battle.bugs)) == (None, 3, 3)


def test_a_player_with_nothing_left_loses_to_wild_bugs():
    wild = {"artefact": False, "guards": RING}
    scripted = mission(
        goal("defeat"), sides=[{}, wild], a=("ant", 0, 350, 400), spare0=None, x=("tank", 1, 500, 400)
    )
    assert outcome(scripted, *kill("a", 500, 400)) == (["failed"], 1)


def test_wild_bugs_guard_the_place_that_they_stand_on():
    sides = [{}, {"artefact": False, "guards": RING}]
    scripted = mission(goal("seize"), sides=sides, places=ONE_PLACE, x=("ant", 1, 520, 400))
    assert outcome(scripted, to("a", 450, 400), end(), end()) == (["open"], None)
    assert outcome(scripted, {"attack": "a"}, end()) == (["met"], 0)


def test_a_protected_bug_is_a_goal_met_only_by_winning():
    scripted = mission(goal("reach", zone=RING), goal("protect", bugs=["spare0"]))
    assert outcome(scripted, *ROUND) == (["open", "open"], None)
    assert outcome(scripted, to("a", 500, 400)) == (["met", "met"], 0)


def test_a_later_stage_opens_when_the_earlier_one_is_met():
    scripted = mission(goal("reach", zone=RING), goal("reach", zone={"x": 350, "y": 400}, stage=1))
    assert outcome(scripted) == (["open", "hidden"], None)
    assert outcome(scripted, to("a", 500, 400)) == (["met", "open"], None)
    assert outcome(scripted, *ROUND, to("a", 350, 400)) == (["met", "met"], 0)


def test_a_trigger_changes_the_goals_before_the_old_one_can_win():
    scripted = mission(
        goal("reach", zone=RING),
        goal("survive", rounds=1, hidden=True),
        goal("defeat"),
        triggers=[when("met", {"kind": "open", "goal": 1}, {"kind": "drop", "goal": 2}, goal=0)],
    )
    assert outcome(scripted, to("a", 500, 400)) == (["met", "open", "dropped"], None)
    assert outcome(scripted, *ROUND) == (["met", "met", "dropped"], 0)


def test_given_coins_wait_for_a_base_and_each_trigger_fires_once():
    gift = {"kind": "coins", "coins": 3}
    triggers = [when("dies", gift, bug="x"), when("taken", gift, site=0)]
    scripted = mission(triggers=triggers, places=ONE_PLACE, x=("ant", 1, 350, 250))
    play(scripted, *kill("a", 350, 250), end())
    assert scripted.battle.progress.purses == (3, 0)
    assert play(scripted, to("a", 480, 400), *ROUND, *ROUND)["bases"] == {"0": {"owner": 0, "money": 6}}


def test_an_ally_meets_the_sides_goal_and_both_win():
    scripted = mission(goal("reach", zone=RING, seat=2), seats=3, teams=[1, 2, 1])
    play(scripted, to("a", 500, 400))
    assert scripted.rules.result(scripted.state).winners == (0, 2)


def test_of_three_sides_the_one_that_fails_is_out_and_the_others_play_on():
    scripted = mission(goal("reach", zone=RING, by_round=1), seats=3)
    report = play(scripted, end(), end(), end())
    assert (report["alive"], report["turn"], report["winner"]) == ([1, 2], 1, None)


def test_a_side_without_an_artefact_is_out_with_its_last_bug():
    scripted = mission(sides=[{}, {"artefact": False}], spare1=None, x=("ant", 1, 500, 400))
    assert scripted.battle.sites[-1].owner is None
    assert outcome(scripted, *kill("a", 500, 400)) == ([], 0)


def test_wild_bugs_keep_to_their_zone_and_seize_nothing():
    wild = {"artefact": False, "guards": RING | {"radius": 150}}
    scripted = mission(goal("survive", rounds=5), sides=[{}, wild], places=ONE_PLACE, x=("ant", 1, 600, 400))
    play(scripted, end())
    with pytest.raises(UserError, match="Wild bugs stay at the place that they guard"):
        play(scripted, to("x", 651, 400))
    assert play(scripted, to("x", 500, 400), end())["bases"] == {}


def test_a_side_may_muster_beside_its_starting_bugs_while_the_enemys_are_in_view():
    scripted = mission(goal("defeat"), sides=[{"musters": True}, {}])
    rules, state = scripted.rules, scripted.state
    assert (rules.waiting_for(state), len(rules.view(state, 0).battle.bugs)) == ((0,), 3)
    rules.apply(state, 0, Muster(0, (Recruit(0, 100, 700, 0),)))
    assert (state.battle.round, state.battle.turn.seat, len(state.battle.army(0))) == (1, 0, 3)


@pytest.mark.parametrize(
    ("goals", "more", "reason"),
    [
        ([goal("defeat", bugs=["nobody"])], {}, "unknown bug 'nobody'"),
        ([goal("defeat", bugs=[9])], {}, r"goals\[0\]: it names a bug that"),
        ([goal("seize", sites=[7])], {}, "names a site"),
        ([goal("seize", sites=[0], count=2)], {}, "not that many different sites"),
        ([goal("hold", sites=[0], rounds=1)], {}, "only bases can be held"),
        ([goal("survive", rounds=3, by_round=2)], {}, "takes 3 rounds, and has only 2"),
        ([goal("reach", zone={"x": 5000, "y": 0})], {}, "off the table"),
        ([goal("defeat", seat=2)], {}, "names a seat"),
        (
            [],
            {"triggers": [when("met", {"kind": "open", "goal": 0}, goal=0)]},
            r"triggers\[0\]: it names a goal",
        ),
        (
            [goal("seize", sites=[1])],
            {"sides": [{}, {"artefact": False}]},
            "artefact of a side that has none",
        ),
        (
            [],
            {"sides": [{}, {}, {"guards": RING, "artefact": False}], "seats": 3, "teams": [1, 0, 1]},
            "only with other wild",
        ),
        ([goal("defeat", hidden=True)], {}, "no trigger opens it"),
        ([], {"sides": [{}]}, "one for each of its 2 seats"),
        ([], {"sides": [{}, {"guards": RING}]}, "wild bugs have no artefact"),
        ([], {"sides": [{}, {"guards": RING, "artefact": False}]}, "needs a goal to win by"),
        ([goal("defeat")] * (missions.MAX_GOALS + 1), {}, "length <= 32"),
        ([], {"triggers": [when("round", {"kind": "run", "code": "1"}, round=1)]}, "Invalid value 'run'"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused_with_the_cause(goals, more, reason):
    with pytest.raises(UserError, match=reason):
        mission(*goals, **more)


def test_the_manuals_example_plays():
    page = (Path(__file__).parents[3] / "docs" / "makers" / "goals.md").read_text(encoding="utf-8")
    report = WAR.scenario(json.loads(page.split("```")[1].removeprefix("json")))
    assert (report["refused"], report["goals"], list(report["bugs"])) == (
        None,
        ["open", "met"],
        ["Granny", "Hop"],
    )


def test_a_peers_mission_is_held_to_the_same_checks():
    setup = plain(mission(goal("defeat", bugs=["a"])).rules.setup)
    assert WAR.read_setup(setup) == typed(setup, WAR.setup_type)
    setup["mission"]["goals"][0]["task"]["bugs"] = [99]
    with pytest.raises(UserError, match="names a bug"):
        WAR.read_setup(setup)
