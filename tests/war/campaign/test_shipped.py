"""The shipped campaign and puzzles. `python -m tools.missions` solves one again after a change."""

import itertools
import typing

import pytest

from bugbattle.war.campaign import problems, solutions
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, campaign_faults, every_mission, stops_of
from bugbattle.war.model.missions import Task
from bugbattle.war.model.races import RACES

HOUSE = CAMPAIGNS.shipped["house"]
STOPS = [listed.mission for listed in stops_of("house", HOUSE)]


@pytest.mark.parametrize("name", MISSIONS.shipped)
def test_its_recorded_solutions_win_it_and_every_medal(name):
    mission = MISSIONS.shipped[name]
    assert list(map(str, problems.review(mission))) == []
    assert solutions.current(mission) == list(mission.solutions) != []
    assert [solutions.replay_fault(mission, each) for each in mission.solutions] == [None] * len(
        mission.solutions
    )
    assert {medal for each in mission.solutions for medal in each.medals} == set(range(len(mission.medals)))


def test_the_campaign_can_be_finished_and_each_mission_has_a_story_and_three_medals():
    assert list(campaign_faults(HOUSE)) == []
    assert [
        each.name for each in STOPS if not (len(each.medals) == 3 and each.briefing and each.epilogue)
    ] == []


def test_the_campaign_is_varied():
    firsts = [next(type(goal.task) for goal in each.players_goals if goal.wins) for each in STOPS]
    assert all(a is not b for a, b in itertools.pairwise(firsts))
    assert {type(goal.task) for each in STOPS for goal in each.goals} == set(typing.get_args(Task))
    offered = {name for each in STOPS for seat in each.players for name in each.sides[seat].races}
    assert offered >= {race.name for race in RACES.shipped.values()}
    assert len({each.obstacles for each in STOPS}) == len(STOPS) >= 24
    assert sum(len(each.players) > 1 for each in STOPS) >= 6


def test_what_is_in_no_campaign_is_a_puzzle():
    alone = [listed.mission for listed in every_mission().values() if not listed.campaign]
    assert len(alone) >= 20
    assert all(each.is_puzzle for each in alone)
