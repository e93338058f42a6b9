"""Edits keep a mission's references, and a campaign's."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.war.campaign import progress, rosters, stops
from bugbattle.war.campaign.library import CAMPAIGNS, Listed, every_mission, find_mission
from bugbattle.war.mapping import edits, lining_up
from bugbattle.war.model import references
from bugbattle.war.model.campaigns import Campaign, Stop
from bugbattle.war.model.maps import Part, Place, Zone, points_of
from bugbattle.war.model.races import RACES
from tests.support.missions import RING, TOGETHER, YARD, yard

BUSY = TOGETHER | {
    "places": [{"at": [300 + 100 * n, 440], "tier": 1} for n in range(3)],
    "goals": [
        {"task": {"kind": "escort", "bug": 4, "zone": RING}, "seat": 2, "text": "a"},
        {"task": {"kind": "defeat", "bugs": [2, 3]}, "text": "b"},
        {"task": {"kind": "seize", "sites": [1, 2, 5]}, "hidden": True, "text": "c"},
    ],
    "triggers": [
        {
            "when": {"kind": "met", "goal": 1},
            "then": [{"kind": "open", "goal": 2}, {"kind": "arrive", "bugs": [1]}],
        }
    ],
}


def spots(mission):
    """By each goal's text: where the things are that it names, and whose it is."""
    sites = [*mission.places, *mission.starts]
    return {
        goal.text: {
            points_of(things[index])
            for things, indexes in (
                (mission.bugs, getattr(goal.task, "bugs", [getattr(goal.task, "bug", None)])),
                (sites, getattr(goal.task, "sites", [])),
                (mission.starts, [goal.seat]),
            )
            for index in indexes
            if index is not None
        }
        for goal in mission.goals
    }


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_goals_name_the_same_things_after_any_removal(tmp_path, data):
    before = yard(tmp_path, **BUSY)
    gone = data.draw(st.lists(st.sampled_from(before.parts()), unique=True, max_size=3))
    after = edits.add(edits.remove(before, tuple(gone)).map, [Place((700, 300), 1)]).map
    left = {points_of(after[part]) for part in after.parts()}
    assert spots(after) == {text: spots(before)[text] & left for text in spots(after)}
    assert gone or len(after.goals) == 3
    assert len(after.sides) == len(after.starts)
    for trigger in after.triggers:
        assert after.goals[trigger.when.goal].text == "b"


def test_a_goal_follows_its_zone_and_goes_with_it(tmp_path):
    mission, zone = yard(tmp_path), (Part("zones", 0),)
    assert edits.change(mission, zone, lambda _: Zone(99, 99)).map.goals[0].task.zone == Zone(99, 99)
    assert edits.remove(mission, zone).map.goals == mission.goals[1:]


def test_removing_a_goal_renumbers_the_triggers(tmp_path):
    mission = references.without_goal(yard(tmp_path, **BUSY), 0)
    assert (mission.triggers[0].when.goal, mission.triggers[0].then[0].goal) == (0, 1)
    assert not references.without_goal(mission, 0).triggers


def test_things_line_up_and_space_out(tmp_path):
    mission = yard(tmp_path)
    bugs = tuple(mission.parts("bugs"))
    assert {bug.at[1] for bug in lining_up.align(mission, bugs, 1, 0).map.bugs} == {100}
    assert sorted(bug.at[0] for bug in lining_up.distribute(mission, bugs, 0).map.bugs) == [
        200,
        400,
        600,
        800,
    ]


def campaign_file(folder, *stops_):
    folder.mkdir(parents=True, exist_ok=True)
    listed = [
        {"mission": YARD | {"name": f"Part {n}"}, "at": [99, 99]} | stop for n, stop in enumerate(stops_)
    ]
    (folder / "trip.json").write_text(json.dumps({"format": 1, "name": "Trip", "stops": listed}))
    return folder / "trip.json"


def test_a_campaign_brings_its_missions_along():
    campaign_file(CAMPAIGNS.folder, {}, {"after": [0], "medals": 1})
    assert every_mission()["my/trip/part-1"].campaign == "my/trip"
    assert find_mission("my/trip/part-1").mission.name == "Part 1"


@pytest.mark.parametrize(
    ("stop", "cause"),
    [
        ({"after": [7]}, "mission 2: it comes after a mission"),
        ({"after": [1]}, '"Part 1" can never open'),
        ({"medals": 2}, '"Part 1" can never open'),
        ({"mission": "../../secret"}, "the game has no mission called"),
        ({"mission": YARD | {"name": "Part 0"}}, "two of its missions are called"),
        ({"mission": YARD | {"bugs": []}}, "mission 2: Side 1: it has no bug"),
    ],
)
def test_a_bad_campaign_is_refused_with_its_cause(tmp_path, stop, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        CAMPAIGNS.add(campaign_file(tmp_path, {}, stop))
    assert not CAMPAIGNS.own()


def test_a_stop_opens_with_any_win_before_it_and_enough_medals():
    stop, ids = Stop("c", (0, 0), after=(0, 1), medals=2), ["a", "b", "c"]
    records = [{}, {"b": {0}}, {"b": {0}, "elsewhere": {0, 1}}, {"c": {0, 1}}, {"b": {0, 2}}]
    assert [progress.is_open(stop, ids, record) for record in records] == [False] * 4 + [True]


def test_taking_a_stop_out_closes_the_gap(tmp_path):
    campaign, mission = Campaign(1, "Trip", ()), yard(tmp_path)
    for number, name in enumerate("abb"):
        campaign = stops.add(
            campaign, Listed("my/x", replace(mission, name=name)), number - 1 if number else None
        )
    assert len({stop.at for stop in campaign.stops}) == len(campaign.stops) == 3
    assert [stop.mission.name for stop in campaign.stops] == ["a", "b", "b 2"]
    assert [stop.after for stop in stops.remove(campaign, 1).stops] == [(), (0,)]


def test_an_edit_leaves_a_broken_goal_to_be_mended(tmp_path):
    mission = yard(tmp_path, goals=[{"task": {"kind": "defeat", "bugs": [9]}, "seat": 7}])
    assert edits.remove(mission, (Part("bugs", 0),)).map.goals == mission.goals


def test_a_campaign_that_uses_a_puzzle_leaves_it_a_puzzle():
    campaign_file(CAMPAIGNS.folder, {"mission": "puzzle-01"})
    assert every_mission()["puzzle-01"].campaign is None


def test_a_race_of_the_same_name_is_offered_beside_the_missions(tmp_path):
    theirs = replace(RACES.shipped["colony"], name="Ours")
    write_json(RACES.folder / "ours.json", replace(RACES.shipped["shell"], name="Ours"))
    mission = replace(yard(tmp_path), races=(theirs,))
    *_, kept, mine = rosters.races_on_offer(mission)
    assert (kept, mine.name) == (theirs, "Ours 2")
    assert rosters.races_on_offer(rosters.with_race(mission, mine))[-2:] == [kept, mine]
