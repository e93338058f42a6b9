"""Making missions and campaigns in the editor, through the mouse."""

import pygame
import pytest

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.campaign.result import MissionResult
from bugbattle.client.war.editor import analysis, drafts
from bugbattle.war import library
from bugbattle.war.campaign import problems, solutions
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS
from bugbattle.war.model import missions
from bugbattle.war.model.campaigns import read_campaign
from bugbattle.war.model.maps import read_map
from bugbattle.war.model.state import Leg
from tests.support.editor import Mapmaker
from tests.support.missions import yard, yard_file


@pytest.fixture
def maker(window):
    window.push(MainMenu(window))
    return Mapmaker(window)


def press(maker, *labels):
    for label in labels:
        maker.click(label)


def test_a_mission_is_made_from_menus_and_undone_step_by_step(maker):
    press(maker, "Editor", "Missions", "New mission")
    blank = maker.map
    press(maker, "Bugs", "ant")
    maker.tap((300, 400))
    press(maker, "Side: next", "Race: next", "flea")
    maker.tap((800, 300))
    maker.click("Zone")
    maker.drag_on_map((600, 600), (700, 600))
    press(maker, "Goals", "goals:add", "Escort", "goals.0.by_round: next", "goals.0", "goals:medal", "Spare")
    press(maker, "Triggers", "triggers:add", "A zone is entered", "Bugs arrive", "Story", "briefing:add")
    maker.enter("briefing.0.text", "Go!")
    press(maker, "Sides", "sides.1", "sides.1.musters", "Save")

    (saved,) = MISSIONS.own().values()
    assert saved == maker.map
    assert [(bug.kind, bug.seat) for bug in saved.bugs] == [("ant", 0), ("flea", 1)]
    assert saved.zones[0].radius == pytest.approx(100, abs=4)
    assert saved.goals == (
        missions.Goal(missions.Escort(0, saved.zones[0]), by_round=1),
        missions.Goal(missions.Spare(), bonus=True),
    )
    assert saved.triggers == (
        missions.Trigger(missions.ZoneEntered(saved.zones[0]), (missions.Arrive((1,)),)),
    )
    assert (saved.briefing[0].text, saved.sides[1].musters) == ("Go!", False)
    maker.command(*[pygame.K_z] * 10)
    assert maker.map == blank


def test_a_won_test_game_is_kept_as_a_solution_and_survives_a_crash(maker, tmp_path):
    maker.open(yard(tmp_path))
    press(maker, "Test game", "Let’s go!")
    scene = maker.screen.scene
    maker.screen.act(0, scene.rules.measure(scene.battle, scene.battle.bug(0), [Leg("crawl", 420, 250)]).move)
    maker.wait_until(lambda: isinstance(maker.screen, MissionResult), step=2)
    press(maker, "Go on", "Trial")
    (solution,) = solutions.current(maker.map)
    assert solution.medals == (0,)
    assert "Solvable" in maker.text
    maker.wait(1.5)
    assert drafts.leftover().document.map == maker.map
    maker.drag_on_map((420, 250), (520, 250))
    assert "changed since you won" in maker.text


def test_bots_report_how_hard_it_is(maker, tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "BATTLES", 2)
    maker.open(yard(tmp_path))
    press(maker, "Trial", "Run 20 battles")
    maker.wait_for_text("Won 2 of 2 battles.")


def test_a_problem_opens_its_goal_and_no_panel_minds_broken_references(maker, tmp_path):
    goals = [{"task": {"kind": "guard", "site": 9}, "seat": 7}, {"task": {"kind": "cling", "bug": 9}}]
    maker.open(yard(tmp_path, goals=goals, sides=[{}, {"bot": "best"}]))
    for tab in ("Bugs", "Sides", "sides.1", "Story", "List", "Trial", "Goals", "goals.0"):
        maker.click(tab)
    assert "(missing)" in maker.text
    maker.wait_for_text("no bot level")
    maker.click(str(problems.errors(maker.map)[0].text))
    assert "sides.1.bot" in maker.controls


def test_what_is_locked_or_hidden_cannot_be_picked(maker, tmp_path):
    maker.open(yard(tmp_path))
    press(maker, "List", "bugs[0]:lock", "bugs[1]:hide")
    maker.tap((250, 250), (200, 100))
    assert maker.selected == []
    maker.command(pygame.K_a)
    assert len(maker.selected) == len(maker.map.parts()) - 2
    maker.click("bugs[0]:lock")
    maker.tap((250, 250))
    assert maker.selected == [maker.map.bugs[0]]


def test_making_a_mission_leaves_the_map_its_file(maker):
    path = library.MAPS.copy("desk")
    maker.open(read_map(path), path)
    press(maker, "Make a mission of it", "Save")
    assert read_map(path) == library.MAPS.shipped["desk"]
    assert MISSIONS.playable()["my/desk"].ground == read_map(path)


def test_a_campaign_is_one_file_with_its_missions_inside(maker):
    paths = [yard_file(MISSIONS.folder, f"{name}.json", name=name) for name in ("One", "Two")]
    press(
        maker,
        "Editor",
        "Campaigns",
        "New campaign",
        "Add a mission",
        "One",
        "Add a mission",
        "Two",
        "Medals: next",
    )
    maker.drag("stop.1", (400, 300))
    for path in paths:
        path.unlink()
    (campaign,) = CAMPAIGNS.own().values()
    assert [(stop.mission.name, stop.after, stop.medals) for stop in campaign.stops] == [
        ("One", (), 0),
        ("Two", (0,), 1),
    ]
    maker.click("Undo")
    assert CAMPAIGNS.playable()["my/my-campaign"].stops[1].at != campaign.stops[1].at


def test_what_is_typed_in_a_campaign_is_kept_on_leaving(maker):
    press(maker, "Editor", "Campaigns", "New campaign")
    maker.fill("Author", "Maya")
    maker.click("Picture: next")
    maker.fill("Description", "Up!")
    maker.window.quit()
    campaign = read_campaign(CAMPAIGNS.folder / "my-campaign.json")
    assert (campaign.author, campaign.backdrop, campaign.description) == ("Maya", "house", "Up!")


def test_a_click_in_a_sentence_sets_the_caret_and_escape_keeps_the_text(maker, tmp_path):
    maker.open(yard(tmp_path))
    press(maker, "Story", "briefing.0.text")
    maker.write("x")
    maker.press(pygame.K_ESCAPE)
    text = maker.map.briefing[0].text
    assert (text.count("x"), text.replace("x", "")) == (1, "Run for the ring!")


def test_a_triggers_new_line_is_typed_at_once_and_an_empty_one_is_a_warning(maker, tmp_path):
    maker.open(yard(tmp_path))
    press(maker, "Triggers", "triggers:add")
    maker.press(pygame.K_RETURN)
    maker.click("A bug speaks")
    assert [problem.entry for problem in problems.review(maker.map)] == [("triggers", 0)]
    maker.write("Hello")
    press(maker, "triggers.0.then:add", "A bug speaks")
    maker.write("there")
    maker.press(pygame.K_RETURN)
    assert [line.text for line in maker.map.triggers[0].then] == ["Hello", "there"]
    assert not problems.review(maker.map)


def test_what_a_campaign_lacks_is_a_sentence(maker):
    press(maker, "Editor", "Campaigns", "New campaign")
    assert "A campaign needs at least one mission." in maker.text


@pytest.mark.parametrize("button", ["Undo", "Delete"])
def test_corner_mode_does_not_pass_to_the_next_obstacle(maker, tmp_path, button):
    maker.open(yard(tmp_path)).click("Block")
    maker.tap((600, 250))
    press(maker, "Selected", "Edit corners", button, "Block")
    maker.tap((600, 250))
    assert maker.selected
    assert not maker.editor.commands.reshaping
