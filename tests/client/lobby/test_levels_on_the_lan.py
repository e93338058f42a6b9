"""A child keeps their level at a LAN table."""

import datetime

from bugbattle.client.common.people.who_plays import WhoPlays
from bugbattle.client.menus.main import MainMenu
from tests.support.lobby import click, show


def add_maya(driver):
    driver.window.push(MainMenu(driver.window))
    maya = driver.window.profiles.value.add("Maya", child=True)
    maya.set_level("table-7", datetime.date(2026, 9, 1))
    return maya


def test_a_host_without_a_name_is_asked_for_one(driver):
    add_maya(driver)
    click(driver, "LAN play", "Host Bug Battle")
    assert isinstance(driver.screen, WhoPlays)
    driver.click(next(label for label in driver.controls if "Maya" in label))
    driver.wait(0.3)
    assert driver.screen.session.seats[0].name == "Maya"


def test_a_child_at_a_namesakes_table_has_their_own_profile(driver, party):
    maya = add_maya(driver)
    driver.window.settings.name = "Maya"
    party.host("me,open", name="Maya")
    guest = party.join("Maya")
    party.start()
    show(driver, party, guest)
    assert driver.screen.name_of(1) == "Maya 2"
    assert driver.screen.tutor.profile is maya
