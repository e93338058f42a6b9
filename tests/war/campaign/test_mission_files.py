"""Reading missions, refusing bad ones, and playing them from the command line."""

import json
import re

import pytest
from msgspec.structs import replace

from bugbattle import cli
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.file_kinds import kind_of
from bugbattle.war.campaign import problems, solutions
from bugbattle.war.campaign.library import MISSIONS, find_mission, listed_for
from bugbattle.war.campaign.setups import mission_of, setup_of
from bugbattle.war.model.maps import Obstacle
from bugbattle.war.model.mission_map import read_mission
from bugbattle.war.model.missions import Say
from bugbattle.war.setup_checks import setup_fault
from tests.support.missions import RING, TOGETHER, YARD, yard, yard_file
from tools.missions.attempts import Approach, attempt


def sized(width):
    numbers = {"move": 5, "attack": 1, "defence": 1, "price": 1}
    return [{"name": f"bug {n}", "size": [20 + width, 20 + n], **numbers} for n in range(40)]


def run(capsys, *arguments):
    status = cli.main(list(map(str, arguments)))
    output, errors = capsys.readouterr()
    return errors if status else [json.loads(line) for line in output.splitlines()]


def test_a_saved_mission_holds_the_races_that_it_uses_and_reads_back_equal(tmp_path):
    mission = yard(tmp_path)
    assert [race.name for race in mission.races] == ["Colony", "Meadow"]
    write_json(tmp_path / "saved.json", mission)
    assert read_mission(tmp_path / "saved.json") == mission
    assert kind_of(tmp_path / "saved.json") == kind_of(tmp_path / "yard.json") == "mission"


def test_a_setup_gives_back_a_mission_that_plays_the_same(tmp_path):
    places = [{"at": [150, 440], "tier": 2, "coins": 7}]
    starts = [{"artefact": [60, 440], "bases": [0]}, *TOGETHER["starts"][1:]]
    setup = setup_of(yard(tmp_path, **TOGETHER | {"places": places, "starts": starts}))
    assert setup.start.bases[0].money == 7
    assert setup_of(mission_of(setup)) == setup


def test_a_zone_lies_on_the_ground_under_its_middle(tmp_path):
    book = {"outline": [[340, 170], [500, 170], [500, 330], [340, 330]], "height": 30}
    assert setup_of(yard(tmp_path, obstacles=[book])).mission.goals[0].task.zone.level == 30


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"goals": [{"task": {"kind": "raech", "zone": RING}}]}, 'did you mean "reach"'),
        ({"goals": [{"task": {"zone": RING}}]}, '"kind" is missing in goals[0].task'),
        ({"goals": [{"task": {"kind": "defeat", "bugs": [9]}}]}, "Goal 1: it names a bug"),
        ({"goals": [{"task": {"kind": "survive", "rounds": 2}, "seat": 5}]}, "Goal 1: it names a seat"),
        ({"goals": [{"task": {"kind": "spare"}, "bonus": True}] * 4}, "at most 3 medals"),
        ({"bugs": [{"kind": "ant", "seat": 0, "at": [5, 5]}, YARD["bugs"][2]]}, "not wholly on the table"),
        ({"bugs": [{"kind": "antt", "seat": 0, "at": [99, 99]}, YARD["bugs"][2]]}, 'did you mean "ant"'),
        ({"bugs": YARD["bugs"] * 51}, "at most 200 entries"),
        ({"bugs": YARD["bugs"][2:]}, "Side 1: it has no bug"),
        ({"sides": [{}, {"bot": "harder"}]}, 'did you mean "hard"'),
        ({"sides": [{}, {}]}, "must be in one team"),
        ({"sides": [{"bot": "easy"}, {"bot": "easy"}]}, "A person must play"),
        ({"sides": [{}, {"bot": "easy"}, {"bot": "easy"}]}, "Each side needs a start"),
        ({"sides": [{"races": ["Colonie"]}, {"bot": "easy"}]}, "there is no race"),
        ({"suggested": {"round_limit": 0}}, "Fixed throws need a round limit"),
        ({"goals": [{"task": {"kind": "grow", "count": 2}}]}, "over before its first move"),
        (
            {"zones": [{"x": n, "y": 9} for n in range(100)]},
            "yard.json: a mission can have at most 100 zones",
        ),
        (
            {"races": [{"format": 1, "name": str(n), "bugs": sized(n)} for n in range(7)]},
            "too many different sizes",
        ),
        ({"format": 2}, "needs a newer version"),
    ],
)
def test_a_bad_mission_is_refused_with_its_cause(tmp_path, changes, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        find_mission(str(yard_file(tmp_path, **changes)))


def test_a_solution_outlives_new_words_but_not_new_rules(tmp_path):
    mission = yard(tmp_path)
    won = attempt(mission, Approach(script="move 0 420,250"), 0)
    solved = solutions.with_solution(mission, won.seed, won.log, won.medals)
    assert solutions.replay_fault(solved, solved.solutions[0]) is None
    assert solutions.replay_fault(solved, replace(solved.solutions[0], medals=()))
    assert solutions.replay_fault(solved, replace(solved.solutions[0], actions="abc"))
    assert solutions.current(replace(solved, name="Other", briefing=(Say("bee", "Hello."),)))
    wall = Obstacle(((300, 0), (320, 0), (320, 500), (300, 500)), 500)
    stronger = (solved.sides[0], replace(solved.sides[1], bot="hard"))
    assert not solutions.current(replace(solved, obstacles=(wall,)))
    assert not solutions.current(replace(solved, sides=stronger))


def test_an_unused_zone_is_a_warning(tmp_path):
    (problem,) = problems.review(yard(tmp_path, zones=[{"x": 700, "y": 300}]))
    assert not problem.error
    assert "zone 1" in str(problem)


def test_a_mission_is_listed_played_saved_and_replayed(tmp_path, capsys):
    yard_file(MISSIONS.folder)
    mine = {"name": "my/yard", "title": "The yard", "campaign": None, "goal": "reach", "players": 1}
    assert run(capsys, "missions")[-1] == mine
    over = run(capsys, "play", "war", "--mission", "my/yard", "--headless", "--save", tmp_path / "a.save")[-1]
    assert over["winner"] == 0
    (MISSIONS.folder / "yard.json").unlink()
    assert run(capsys, "replay", tmp_path / "a.save", "--verify") == [over]


def test_seats_list_only_the_players(tmp_path, capsys):
    sim = ("sim", "war", "--games", "2", "--mission", yard_file(tmp_path, **TOGETHER))
    (totals,) = run(capsys, *sim, "--seats", "hard")
    assert (totals["wins"], totals["seat_wins"]) == ([2], [2, 0, 2])
    assert "is for 2 players, not 3" in run(capsys, *sim, "--seats", "hard,hard,hard")
    assert "a mission sets its own budget" in run(capsys, *sim, "--rule", "budget=20")


def test_the_released_abbreviation_of_map_still_works(capsys):
    assert run(capsys, "sim", "war", "--games", "1", "--m", "desk")[0]["games"] == 1


def test_a_hosts_id_counts_only_for_the_same_mission(tmp_path):
    ours = read_mission(yard_file(MISSIONS.folder))
    assert listed_for(setup_of(ours, "my/yard")).mission == ours
    assert listed_for(setup_of(yard(tmp_path, bugs=YARD["bugs"][:3]), "my/yard")) is None


def test_a_peers_side_cannot_name_a_race_that_is_not_there(tmp_path):
    setup = setup_of(yard(tmp_path))
    sides = (replace(setup.mission.sides[0], races=(0, 99)), setup.mission.sides[1])
    assert "one of the battle's races" in str(
        setup_fault(replace(setup, mission=replace(setup.mission, sides=sides)))
    )


def test_check_reports_a_wrong_solution_beside_other_warnings(tmp_path, capsys):
    write_json(
        tmp_path / "a.json", solutions.with_solution(yard(tmp_path, zones=[{"x": 700, "y": 300}]), 0, [], ())
    )
    assert cli.main(["check", str(tmp_path / "a.json")]) == 0
    assert "A solution is wrong" in capsys.readouterr().err
