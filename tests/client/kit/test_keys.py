"""Shortcuts under other layouts, on the keypad and on a Mac."""

# ruff: noqa: RUF001

from collections import defaultdict

import pygame
import pytest

from bugbattle.client.cards.rulebook import Rulebook
from bugbattle.client.kit.input import inputs, layouts
from bugbattle.client.kit.input.inputs import BINDINGS, COMMAND, Digit, Input, Key
from bugbattle.client.kit.input.key_groups import LABELS
from bugbattle.client.shell.dialogs import MessageDialog
from tests.support.card_table import sit_down

US = "qwertyuiopasdfghjklzxcvbnm1234567890"
LAYOUTS = {  # what each has in the places of those keys
    "russian": "йцукенгшщзфывапролдячсмить1234567890",
    "greek": ";ςερτυθιοπασδφγηξκλζχψωβνμ1234567890",
    "hebrew": "/'קראטוןםפשדגכעיחלךזסבהנמצ1234567890",
    "azerty": "azertyuiopqsdfghjklwxcvbn,&é\"'(-è_çàm",
    "dvorak": "',.pyfgcrlaoeuidhtn;qjkxbm1234567890swvz",
}


def key_down(key, mod=0, **details):
    return pygame.Event(pygame.KEYDOWN, key=key, mod=mod, **details)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_letter_and_digit_has_one_key_and_that_is_the_printed_one_if_there_is_one(layout, monkeypatch):
    monkeypatch.setattr(layouts, "layout_has", lambda key: chr(key) in layout)
    places = [getattr(pygame, f"KSCAN_{name.upper()}") for name in US] + [0] * 4
    events = [key_down(ord(name), scancode=place) for name, place in zip(layout, places, strict=False)]
    for name in US:
        found = [index for index, event in enumerate(events) if layouts.stands_for(event, ord(name))]
        assert found == [layout.index(name) if name in layout else US.index(name)]


def test_the_present_layout_is_asked_what_it_has(window):
    assert (layouts.layout_has(pygame.K_s), layouts.layout_has(ord("ы"))) == (True, False)


def test_a_russian_keyboard_draws_a_card(driver):
    table = sit_down(driver, "green termite", ["red fly"])
    driver.post(pygame.KEYDOWN, key=ord("в"), scancode=pygame.KSCAN_D, mod=0)
    assert len(table.view.hand) == 2


def test_the_keypad_has_the_digits():
    digits = {Digit(number): number for number in range(10)}
    typed = [inputs.pick(key_down(getattr(pygame, f"K_KP{number}")), digits) for number in range(10)]
    assert typed == list(range(10))


def test_cmd_does_what_ctrl_does():
    keys = [(action, key) for action, keys in BINDINGS.items() for key in keys if isinstance(key, Key)]
    commands = [(action, key) for action, key in keys if key.modifiers and action != Input.FULL_SCREEN]
    for action, key in commands:
        with_ctrl, with_cmd = (
            inputs.triggers(key_down(key.code, held | pygame.KMOD_LSHIFT), action)
            for held in (pygame.KMOD_LCTRL, pygame.KMOD_LGUI)
        )
        assert (with_ctrl, with_cmd) == (True, True)
    assert COMMAND & pygame.KMOD_RGUI


def test_full_screen_has_the_macs_key_which_no_screen_keeps_for_itself(driver):
    driver.window.push(MessageDialog(driver.window, "Hello", "there"))
    driver.screen.handle = lambda event: True
    driver.press(pygame.K_f, mod=pygame.KMOD_LGUI)
    assert not driver.window.settings.full_screen
    driver.press(pygame.K_f, mod=pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
    assert driver.window.settings.full_screen


@pytest.mark.parametrize(("system", "names"), [("darwin", ["Cmd", "Ctrl+Cmd+F"]), ("win32", ["Ctrl", "F11"])])
def test_help_names_the_keys_that_work_on_this_system(window, monkeypatch, system, names):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        assert [str(inputs.command_name()), str(inputs.full_screen_name())] == names


def test_what_has_one_name_has_one_key_in_every_game(window):
    keys = defaultdict(set)
    for action, label in LABELS.items():
        keys[str(label).removesuffix(" or help")].add(inputs.key_name(action))
    assert {label for label in keys if len(keys[label]) > 1} == set()
    assert (keys["Rules"], keys["Ruler"]) == ({"F1"}, {"M"})


@pytest.mark.parametrize("key", [pygame.K_F1, pygame.K_r])
def test_the_card_tables_rules_open_with_the_common_key_and_with_the_first_releases(driver, key):
    sit_down(driver, "green termite", ["red fly"])
    driver.press(key)
    assert isinstance(driver.screen, Rulebook)


@pytest.mark.parametrize("tip", ["Hint (H)", "Undo (U)", "Rules (F1)", "Draw (D)"])
def test_the_card_tables_tooltips_name_the_keys(driver, tip):
    sit_down(driver, "green termite", ["red fly"])
    driver.hover(tip.split()[0])
    assert tip in driver.text


def test_a_tooltip_names_the_keys_that_are_held_too(window, monkeypatch):
    monkeypatch.setattr(inputs, "command_name", lambda: "Ctrl")
    assert str(inputs.with_key("Save as", Input.SAVE_COPY)) == "Save as (Ctrl+Shift+S)"


def test_a_click_on_a_disabled_button_leaves_the_focus_where_it_was(driver):
    table = sit_down(driver, "green termite", ["green fly", "green ant"])
    driver.tab_to("Rules")
    driver.click("Undo")
    assert (table.controls.refused, table.controls.focused.id) == ("Undo", "Rules")
