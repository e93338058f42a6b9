"""Changing keys, from the page in the settings to the games and the file."""

import json

import pygame
import pytest

from bugbattle.client.app import new_window
from bugbattle.client.common.choices.keys_dialog import KeysDialog
from bugbattle.client.common.choices.settings_dialog import SettingsDialog
from bugbattle.client.kit.input import inputs, rebinding
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.input.key_groups import GROUPS, LABELS
from bugbattle.client.shell.window import SMALLEST
from bugbattle.engine.errors import UserError
from bugbattle.engine.system import disk_thread
from tests.support.battlefield import BattleDriver
from tests.support.card_table import sit_down
from tests.support.war_positions import field
from tools.scenes.driver import Driver
from tools.scenes.swarm import swarm_table


@pytest.fixture(autouse=True)
def usual_keys_afterwards():
    yield
    rebinding.apply({})


def change(driver, page, action, *keys):
    if not isinstance(driver.window.top, KeysDialog):
        driver.window.push(SettingsDialog(driver.window))
        driver.click("Change keys")
    driver.click(page)
    driver.click(action.name)
    driver.press(*keys)


def close(driver):
    driver.click("Done")
    driver.click("Done")


def stored(home):
    disk_thread.run_round()
    return json.loads((home / "settings.json").read_text())


def test_a_new_key_works_in_place_of_the_old_one_and_is_stored(driver, home):
    table = sit_down(driver, "green termite", ["red ant"])
    change(driver, "Cards", Input.DRAW_CARD, pygame.K_k)
    close(driver)
    driver.press(pygame.K_d)
    assert table.latest.entries == 0
    driver.press(pygame.K_k)
    assert table.latest.entries == 1
    assert stored(home)["keys"] == {"draw_card": ["K"]}
    assert inputs.pad_buttons(Input.DRAW_CARD)


def test_swarm_shows_and_obeys_new_keys(driver):
    change(driver, "Swarm", Input.CARD_2, pygame.K_j)
    table = swarm_table(driver, 1)
    assert "J" in driver.text.split()
    driver.press(pygame.K_j)
    assert table.selected == 1


def test_the_battlefields_tooltips_advice_and_rulebook_name_the_new_key(driver):
    change(driver, "War of Bugs", Input.RULER, pygame.K_k)
    BattleDriver.of(driver, field())
    driver.hover("Ruler")
    assert "Ruler (K)" in driver.text
    driver.press(pygame.K_k)
    assert "Press K to put" in driver.text
    driver.press(pygame.K_F1)
    driver.click("Controls")
    assert "K takes out" in driver.text


def test_a_taken_key_is_swapped_and_both_changes_are_told(driver):
    change(driver, "Cards", Input.DRAW_CARD, pygame.K_s)
    assert "“Draw, take or swap” is now on S. “Sort” is now on D." in driver.text
    change(driver, "Cards", Input.SORT_HAND, pygame.K_z)
    assert "“Undo” is now on U." in driver.text


def test_a_swap_that_would_clash_in_another_game_is_refused(driver):
    change(driver, "Cards", Input.DRAW_CARD, pygame.K_e)  # D looks right in war
    assert "E is for “End turn”, which cannot take D" in driver.text
    assert rebinding.current() == rebinding.DEFAULTS


@pytest.mark.parametrize(
    "key", [pygame.K_RETURN, pygame.K_TAB, pygame.K_LSHIFT, pygame.K_3, pygame.K_UNKNOWN]
)
def test_a_key_with_a_fixed_job_is_refused_and_escape_only_stops_asking(driver, key):
    change(driver, "Cards", Input.HINT, key)
    assert "a job of its own" in driver.text
    driver.press(pygame.K_ESCAPE, pygame.K_k)
    assert isinstance(driver.screen, KeysDialog)
    assert rebinding.current() == rebinding.DEFAULTS


def test_a_letter_of_another_script_counts_as_the_key_in_its_place(driver):
    change(driver, "Cards", Input.DRAW_CARD)
    driver.post(pygame.KEYDOWN, key=ord("ы"), scancode=pygame.KSCAN_S, mod=0)
    assert "“Sort” is now on D." in driver.text


def test_no_run_of_changes_makes_a_clash_or_leaves_an_action_without_a_key(window):
    keys, made = [*map(ord, "edzu1=ö"), pygame.K_F1, pygame.K_KP_PLUS], 0
    for action in LABELS:
        for key in keys:
            try:
                rebinding.rebind(window.settings.keys, action, key)
            except UserError:
                continue
            keymap, made = rebinding.current(), made + 1
            assert keymap[action] == (key,)
            assert all(keymap[each] and not rebinding.clashes(each, keymap) for each in LABELS)
    assert made > 200


def test_reset_asks_first_and_empties_the_stored_keys(driver, home):
    change(driver, "Swarm", Input.PILE_1, pygame.K_a)
    assert stored(home)["keys"]
    driver.click("Reset all keys")
    driver.click("Reset")
    assert (rebinding.current(), stored(home)["keys"]) == (rebinding.DEFAULTS, {})


def test_bad_entries_cost_only_themselves_and_a_clash_in_the_file_is_shown(home):
    keys = {
        "teleport": ["T"],
        "hint": ["No such key", 7, "\0", "\ud7ff" * 3, "K"],
        "ruler": 3,
        "ping": ["Escape"],
    }
    keys |= {"back": ["B"], "sort_hand": ["D"]}
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"name": "Maya", "keys": keys}))
    window = new_window(SMALLEST)
    try:
        changed = {Input.HINT: (pygame.K_k,), Input.SORT_HAND: (pygame.K_d,)}
        assert rebinding.current() == rebinding.DEFAULTS | changed
        assert (window.settings.name, inputs.key_name(Input.BACK)) == ("Maya", "ESCAPE")
        driver = Driver(window)
        window.push(KeysDialog(window))
        assert "D is for both “Draw, take or swap” and “Sort”" in driver.text
        change(driver, "Cards", Input.SORT_HAND, pygame.K_o)
        driver.click("Cards")
        assert "is for both" not in driver.text
        assert stored(home)["keys"]["teleport"] == ["T"]
    finally:
        window.destroy()


def test_every_page_shows_all_of_its_actions_whole(driver):
    driver.window.push(KeysDialog(driver.window))
    for group in GROUPS:
        driver.click(str(group.title))
        assert {action.name for action in group.labels} <= set(driver.controls)
        assert driver.blemishes() == []


def test_a_stored_key_wins_over_one_that_has_become_usual_since(window):
    rebinding.apply({"threats": ["M"], "sort_hand": ["F1"], "measure_tool": ["K"]})
    actions = Input.THREATS, Input.RULER, Input.SORT_HAND, Input.SHOW_RULES, Input.MEASURE_TOOL
    assert list(map(rebinding.names, actions)) == ["M", "R", "F1", "R", "K"]
