"""Goals, spoken lines and Cake on the battlefield."""

from typing import get_args

import pytest
from msgspec.structs import replace

from bugbattle.client.war.battlefield.effects import Speech
from bugbattle.client.war.battlefield.field.piece_painter import site_control
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.war.model import missions
from bugbattle.war.wording import goal_words
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import field
from tools.scenes.war import show
from tools.scenes.war_goals import cake_match

RING = {"x": 500, "y": 400}
WORDS = {
    "Own a base.": {"kind": "seize", "count": 1},
    "Seize the marked artefact.": {"kind": "seize", "sites": [2]},
    "Hold the marked base.": {"kind": "hold", "sites": [0], "rounds": 2},
    "Defeat the marked 2 ants.": {"kind": "defeat", "bugs": ["spare1", "x"]},
    "Defeat every enemy.": {"kind": "defeat"},
    "Have 2 bugs in the ring at once.": {"kind": "reach", "zone": RING, "count": 2},
    "Bring the marked tank safely to its ring.": {"kind": "escort", "bug": "a", "zone": RING},
    "Survive until round 3 is over.": {"kind": "survive", "rounds": 3},
    "Keep the marked tank alive.": {"kind": "protect", "bugs": ["a"]},
    "Save up 5 coins.": {"kind": "gather", "coins": 5},
    "Have 4 bugs at once.": {"kind": "grow", "count": 4},
    "Put a guard on the marked site.": {"kind": "guard", "site": 1},
    "Cling to a wall with the marked tank.": {"kind": "cling", "bug": "a"},
    "Attack with the marked tank.": {"kind": "engage", "bug": "a"},
    "Defeat no enemy.": {"kind": "spare"},
    "Never stop in the purple ring.": {"kind": "avoid", "zone": RING},
    "Never have more than 9 bugs.": {"kind": "few", "count": 9},
    "Win in 7 rounds.": {"kind": "quick", "rounds": 7},
}


def position(goals, triggers=()):
    more = {"mission": {"goals": goals, "triggers": list(triggers)}}
    bugs = {"a": ("tank", 0, 350, 400), "b": ("ant", 0, 500, 250), "x": ("ant", 1, 1000, 400)}
    return field(places=[(800, 600, 1)], more=more, spare0=None, **bugs)


def test_every_kind_of_goal_has_words_and_many_goals_fit_the_panel(driver):
    scripted = position([{"task": task} for task in WORDS.values()])
    setup = scripted.rules.setup
    assert {type(goal.task) for goal in setup.mission.goals} == set(get_args(missions.Task))
    assert [str(goal_words.task_of(setup, goal)) for goal in setup.mission.goals] == list(WORDS)
    BattleDriver.of(driver, scripted)
    assert driver.blemishes() == []


def test_the_panel_follows_a_goals_progress_names_the_enemys_and_leaves_out_the_hidden(driver):
    goals = [
        {"task": {"kind": "reach", "zone": RING, "count": 2}, "by_round": 4},
        {"task": {"kind": "gather", "coins": 9}, "hidden": True},
        {"task": {"kind": "survive", "rounds": 8}, "seat": 1},
    ]
    player = BattleDriver.of(
        driver,
        position(goals, [{"when": {"kind": "round", "round": 3}, "then": [{"kind": "open", "goal": 1}]}]),
    )
    assert "0 of 2 · by round 4" in driver.text
    assert "Save up" not in driver.text
    assert "Red: Survive until round 8" in driver.text
    player.move("a", (490, 400))
    assert "1 of 2 · by round 4" in driver.text
    player.move("b", (505, 395))
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
    assert "Blue wins! The goals were met." in driver.text


@pytest.mark.parametrize("speed", [1, 3])
def test_a_line_stays_long_enough_to_read_and_a_click_goes_on(driver, speed):
    driver.window.settings.speed = speed
    effects = [
        {"kind": "say", "speaker": "newt", "text": "Who goes there?"},
        {"kind": "arrive", "bugs": ["x"]},
    ]
    player = BattleDriver.of(
        driver, position([], [{"when": {"kind": "zone", "zone": RING}, "then": effects}])
    )
    player.select("a")
    driver.click(player.target((490, 400)))
    driver.wait_until(lambda: isinstance(player.screen.scene.effect, Speech), step=0.1)
    driver.wait(2.5)
    assert (driver.can_press("Speech"), player.bug("x")) == (True, None)
    assert driver.find("Speech").box.y >= player.screen.camera_input.camera.clear.bottom
    assert driver.text.count("Who goes there?") == 1
    driver.click("Speech")
    driver.wait(0.1)
    assert player.bug("x")


def test_a_crumb_is_taken_with_a_click_and_has_no_shop(driver):
    match = cake_match(3, 1)
    battle, crumb = match.state.battle, len(match.setup.map.places)
    site = battle.sites[crumb]
    bug = battle.add(0, 0, match.setup.kinds[0].size, replace(site, x=site.x + 130, level=0))
    show(driver, match)
    player = BattleDriver(driver)
    player.click("On to bugs")
    player.move(bug.id, site_control(crumb))
    player.end_turn()
    assert "Player 1 scores 2 points." in [str(line) for _, line in player.screen.scene.log]
    battle = player.battle
    battle.sites[crumb] = replace(site, owner=0)
    player.screen.battle_input.pick(battle.sites[crumb])
    assert player.screen.battle_input.base is None


def test_a_hint_names_the_goal_and_goes_when_it_has_been_followed(driver):
    player = BattleDriver.of(
        driver, position([{"task": {"kind": "escort", "bug": "a", "zone": {"x": 700, "y": 300}}}])
    )
    driver.click("Hint")
    driver.wait_until(lambda: "Hint: " in driver.text, step=0)
    assert "for the goal: Bring the marked tank safely to its ring." in driver.text
    player.click("Follow the hint")
    assert (player.where("a") != (350, 400, 0), "Hint: " in driver.text) == (True, False)
