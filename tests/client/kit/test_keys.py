"""Shortcuts under other layouts, on the keypad and on a Mac."""

# ruff: noqa: RUF001

import pygame
import pytest

from bugbattle.client.kit.input import inputs, layouts
from bugbattle.client.kit.input.inputs import BINDINGS, COMMAND, Digit, Input, Key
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
