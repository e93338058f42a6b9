"""Each game's menu works alike."""

import pygame
import pytest

from tools import gallery


@pytest.mark.parametrize("scene", ["table", "swarm-8", "endless-count"])
def test_closing_the_settings_leaves_the_game_paused(scene):
    with gallery.staged(scene, gallery.SIZES[0]) as driver:
        driver.wait_until(lambda: "Skip the count" not in driver.controls and driver.can_press("Menu"))
        driver.click("Menu")
        driver.click("Settings")
        driver.press(pygame.K_ESCAPE)
        assert {"Back to the game", "Rules", "Settings", "Leave"} <= driver.controls.keys()
