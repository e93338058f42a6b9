"""Each game's menu works alike."""

import weakref

import pygame
import pytest

from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.match.menu import MatchMenu
from bugbattle.client.match.result import ResultScreen
from tools import gallery
from tools.scenes import phones
from tools.scenes.pad_driver import PadDriver

SCENES = ["table", "swarm-8", "endless-count"]


def wait_for_menu(driver):
    driver.wait_until(lambda: "Skip the count" not in driver.controls and driver.can_press("Menu"))


@pytest.mark.parametrize("scene", SCENES)
def test_closing_the_settings_leaves_the_game_paused(scene):
    with gallery.staged(scene, gallery.SIZES[0]) as driver:
        wait_for_menu(driver)
        driver.click("Menu")
        driver.click("Settings")
        driver.press(pygame.K_ESCAPE)
        assert {"Back to the game", "Rules", "Settings", "Leave"} <= driver.controls.keys()


@pytest.mark.parametrize("scene", SCENES)
def test_a_gamepads_start_opens_it(scene):
    with gallery.staged(scene, gallery.SIZES[0]) as driver:
        wait_for_menu(driver)
        pad = PadDriver(driver)
        pad.press(Pad.LEFT)
        pad.press(Pad.START)
        assert isinstance(driver.screen, MatchMenu)


@pytest.mark.parametrize("scene", [*SCENES, "war-route"])
def test_a_game_that_is_left_with_a_click_is_freed(scene):
    with gallery.staged(scene, gallery.SIZES[0]) as driver:
        wait_for_menu(driver)
        game = weakref.ref(driver.window.in_view[0])
        driver.click("Menu")
        while game() in driver.window.screens:
            driver.click("Leave")
        driver.wait(0.1, step=0.02)
        assert game() is None


def test_it_closes_when_a_lan_match_ends_under_its_settings(driver):
    session = phones.phone_table("cards", 2)
    phones.big_screen(driver, session, 0)
    driver.click("Menu")
    driver.click("Settings")
    while session.table.match.waiting_for:
        phones.move(session)
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen), step=5)
    assert not any(isinstance(screen, MatchMenu) for screen in driver.window.screens)
