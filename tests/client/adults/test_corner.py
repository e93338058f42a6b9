import datetime

import pygame
import pytest

from bugbattle.client.adults.corner import AdultsCorner
from bugbattle.client.cards.coaching.placement import PlacementDialog
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.common.people.who_plays import WhoPlays
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.settings import LastSetup
from bugbattle.session.table.seats import ME, SeatRequest
from tests.support.lobby import click
from tools.scenes.family import enter_corner

TODAY = datetime.date.today()


@pytest.fixture
def profiles(driver):
    driver.window.push(MainMenu(driver.window))
    return driver.window.profiles.value


@pytest.fixture
def maya(driver, profiles):
    profiles.add("Maya", child=True).set_level("table-7", TODAY)
    driver.window.settings.name = "Maya"
    return profiles.of("Maya")


def test_looking_around_creates_no_player(driver, profiles):
    click(driver, "Progress", "Back", "Learn", "Back", "Play Bug Battle", "Seat 1: name", "New player")
    driver.write("Mya")
    driver.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert not profiles.players


def test_a_name_is_spoken_once_when_it_is_pointed_at(driver, maya):
    click(driver, "Who is playing?")
    driver.hover("Maya")
    driver.wait(10)
    assert driver.window.voice.recent.count("Maya") == 1


def test_a_new_name_is_no_way_out_of_learning(driver, profiles, maya):
    maya.seen = True
    click(driver, "Who is playing?", "New player")
    driver.write("Ze")
    click(driver, "mantis")
    driver.write("d")
    click(driver, "I am an adult")
    driver.fill("Digits", "".join(map(str, driver.screen.digits)))
    click(driver, "OK")
    assert isinstance(driver.screen, Gate)
    click(driver, "Close", "Find my level")
    assert isinstance(driver.screen, PlacementDialog)
    click(driver, "Close")
    assert (driver.window.settings.name, profiles.of("Zed").level) == ("Zed", "colors")
    assert "1 new" in driver.text
    click(driver, "Play Bug Battle", "Seat 2: next", "Seat 2: next", "Seat 2: next", "Start")
    assert isinstance(driver.screen, WhoPlays)
    assert not driver.can_press("Zed")


def test_an_adult_sets_a_level_and_renames_merges_and_deletes(driver, profiles, maya):
    settings = driver.window.settings
    profiles.of("Mya").lessons.add("bumps")
    settings.last_setups["cards"] = LastSetup([SeatRequest(ME, "Maya"), SeatRequest(ME, "mya")], {})
    enter_corner(driver)
    click(driver, "Player Maya", "Level letters", "Stay at this level", "Name each card", "Rename")
    assert (maya.level, maya.level_fixed, maya.learning.name_cards) == ("letters", True, True)
    driver.write("MYA")
    assert not driver.can_press("Done")
    driver.fill("Name", "Maia")
    click(driver, "Done", "Player Mya", "Merge", "Maia", "Merge")
    assert (profiles.names, profiles.of("Maia").lessons, settings.name) == (["Maia"], {"bumps"}, "Maia")
    assert [seat.name for seat in settings.last_setups["cards"].seats] == ["Maia", ""]
    for key in (pygame.K_RETURN, pygame.K_ESCAPE):
        click(driver, "Delete")
        driver.press(key)
        assert profiles.players
    click(driver, "Delete", "Delete")
    assert (profiles.names, settings.name) == ([], "")


def test_a_dropped_list_and_a_weeks_table_reach_the_setup(driver, profiles, maya, tmp_path):
    (path := tmp_path / "3b.txt").write_text("Class 3B\nBen\nMAYA\n=1+1\nben\n")
    driver.window.push(AdultsCorner(driver.window))
    driver.post(pygame.DROPFILE, file=str(path))
    assert "Listed more than once: Ben" in driver.text
    click(driver, "Tick Class 3B", "Add them", "Table of the week", "× 8", "Tick Ben", "Set it")
    levels = {name: profile.level for name, profile in profiles.players.items()}
    assert levels == {"Maya": "table-8", "Ben": "colors", "=1+1": "table-8"}
    click(driver, "Back", "Play Bug Battle")
    assert driver.screen.values["times"] == "8"


def test_the_grid_goes_back_in_time_and_progress_shows_a_homemade_fact(driver, maya):
    for ago in (2, 1, 0):
        maya.note("6 × 7 = 42", TODAY - datetime.timedelta(ago), right=True, seconds=3 + ago)
    maya.note("woodlouse", TODAY, right=False)
    click(driver, "Progress", "others")
    assert "Woodlouse" in driver.text
    driver.window.push(AdultsCorner(driver.window))
    click(driver, "Class grid", "Speed", "Day: previous")
    driver.hover("Maya: 6 × 7 = 42")
    assert "2 right, 0 wrong · 4.0 seconds" in driver.text


def test_a_list_can_be_pasted_straight_into_an_empty_corner(driver, profiles, monkeypatch):
    monkeypatch.setattr("pygame.scrap.get_text", lambda: "Ann\nBen\n")
    enter_corner(driver)
    driver.wait()
    assert driver.screen.controls.focused.id == "Add names"
    driver.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    driver.click("Add them")
    assert profiles.names == ["Ann", "Ben"]


def test_worksheets_open_from_the_corner_with_no_second_gate(driver, maya):
    enter_corner(driver)
    driver.click("Worksheets")
    assert "1 child has a level." in driver.text
    assert driver.can_press("Make the PDF")
