"""The question of who is playing."""

import pygame
import pytest

from bugbattle.client.common.people.who_plays import WhoPlays
from bugbattle.client.menus.main import MainMenu


@pytest.mark.parametrize(
    ("given", "picked"), [({}, "Ann"), ({"taken": ["Ann"]}, "Ben"), ({"current": "Cleo"}, "Cleo")]
)
def test_enter_picks_the_current_player_or_else_the_first_free_one(driver, given, picked):
    chosen = []
    for name in ("Ann", "Ben", "Cleo"):
        driver.window.profiles.value.add(name, child=False, avatar="ant")
    driver.window.push(MainMenu(driver.window))
    driver.window.push(WhoPlays(driver.window, chosen.append, **given))
    driver.press(pygame.K_RETURN)
    assert chosen == [picked]


@pytest.mark.parametrize("size", [(1024, 640), (1280, 800), (1366, 768), (1900, 1040)])
def test_the_menus_question_is_large_enough_to_read(driver, size):
    driver.window.push(MainMenu(driver.window))
    driver.resize(size)
    button = driver.find("Who is playing?").box
    heights = [each.box.h for each in driver.window.writings if button.holds(each.box.center)]
    assert min(heights) >= 16
