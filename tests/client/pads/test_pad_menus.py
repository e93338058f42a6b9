import ctypes
from pathlib import Path

import pygame
import pytest
from pygame._sdl2 import controller

from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.kit.pads import gamepads
from bugbattle.client.shell.keyboard import Keyboard
from bugbattle.client.shell.screen import Screen
from tools.scenes.pad_driver import beyond_the_d_pad


class Form(Screen):
    """A column of buttons, a field, and a spot that only a pointer can press."""

    def __init__(self, window):
        super().__init__(window)
        self.pressed, self.name = [], ""

    def draw(self, ui):
        ui.surface.fill("white")
        *rows, field = ui.box.place(300, ui.box.h, 0).rows(9, 8)
        for number, row in enumerate(rows):
            ui.button(str(number), row, lambda number=number: self.pressed.append(number))
        change, submit = lambda name: setattr(self, "name", name), lambda: self.pressed.append(self.name)
        ui.field("Name", field, self.name, change, limit=4, submit=submit)
        spot = ui.box.place(40, 40, 0.8, 0.3)
        ui.add(Control("Spot", spot, lambda: self.pressed.append("spot"), focusable=False))


@pytest.fixture
def form(driver, pad):
    driver.window.push(form := Form(driver.window))
    pad.press(Pad.UP)
    return form


def focus(form):
    return form.controls.focused.id


def test_the_stick_has_a_dead_zone_moves_once_when_it_wobbles_and_repeats_while_held(driver, pad, form):
    pad.tilt(0.1, 0.2)
    driver.wait(1)
    assert focus(form) == "0"
    for wobble in (0.6, 0.5, 0.6):
        pad.tilt(0.3, wobble)
    driver.wait(0.3)
    assert focus(form) == "1"
    driver.wait(0.45, step=0.15)
    assert focus(form) == "4"
    pad.tilt(0, 0)
    driver.wait(1)
    assert focus(form) == "4"


def test_a_held_button_presses_once_and_an_unplugged_pad_holds_nothing(driver, pad, form):
    pad.hold(Pad.A)
    driver.wait(1)
    assert form.pressed == [0]
    pad.hold(Pad.DOWN)
    pad.unplug()
    driver.wait(1)
    assert focus(form) == "1"
    assert "A gamepad was unplugged." in driver.text
    assert not driver.window.pads.in_use


def test_prompts_show_only_while_a_pad_is_in_use_and_below_all_controls(driver, pad):
    driver.window.push(Form(driver.window))
    assert "A gamepad is plugged in." in driver.text
    assert "Choose" not in driver.text
    pad.press(Pad.DOWN)
    prompt = next(each for each in driver.window.writings if each.text == "Choose")
    assert max(control.box.bottom for control in driver.controls.values()) < prompt.box.y
    driver.hover("3")
    assert "Choose" in driver.text
    driver.wait(16, step=16)
    driver.hover("4")
    assert "Choose" not in driver.text


def test_a_resting_pad_draws_no_frames(driver, pad, form):
    driver.wait(10, step=5)
    frames = driver.window.frames
    pad.tilt(0.05, -0.1)
    driver.post(pygame.JOYAXISMOTION, instance_id=0, axis=0, value=0.05)
    driver.wait(2)
    assert (driver.window.frames, driver.window.busy) == (frames, False)


def test_the_on_screen_keyboard_types_deletes_keeps_the_limit_and_submits(driver, pad, form):
    pad.choose("Name")
    assert isinstance(driver.screen, Keyboard)
    pad.choose("Key 26", "Key 15", "Key 1")
    pad.press(Pad.X)
    pad.choose("More letters", "Key 10")
    assert form.name == "Zoé"
    pad.press(Pad.Y, Pad.A, Pad.A, Pad.START)
    assert (driver.screen, form.pressed) == (form, ["ZoéÉ"])
    pad.press(Pad.UP)
    assert focus(form) == "7"


def test_the_pointer_reaches_what_the_focus_cannot(driver, pad, form):
    pad.press(Pad.VIEW)
    pad.point_at(driver.find("Spot").box.center)
    pad.press(Pad.A, Pad.VIEW, Pad.A)
    assert form.pressed == ["spot", 0]


def test_a_virtual_pad_of_sdl_is_found_plays_and_is_lost(driver):
    libraries = list(Path(pygame.__file__).parent.parent.glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("SDL's own library is found only in pygame's Linux wheel")
    sdl, game_controller, axes, buttons = ctypes.CDLL(str(libraries[0])), 1, 6, 15
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # the tests' window never has the focus
    driver.window.push(form := Form(driver.window))
    before = gamepads.count_plugged_in()
    try:
        index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, 0)
        device = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        driver.wait()
        assert gamepads.count_plugged_in() == len(driver.window.pads.all) == before + 1
        for button in (pygame.CONTROLLER_BUTTON_DPAD_DOWN,) * 2 + (pygame.CONTROLLER_BUTTON_A,):
            for down in (1, 0):
                sdl.SDL_JoystickSetVirtualButton(device, button, down)
                driver.wait()
        assert form.pressed == [1]
        sdl.SDL_JoystickDetachVirtual(index)
        driver.wait()
        assert len(driver.window.pads.all) == before
    finally:
        controller.quit()


def test_a_control_that_the_d_pad_cannot_reach_is_found(driver):
    class Stacked(Screen):
        def draw(self, ui):
            for name in ("Above", "Under"):
                ui.button(name, ui.box.place(200, 60), self.close)

    driver.window.push(Stacked(driver.window))
    assert beyond_the_d_pad(driver) == ["Under"]


def test_the_d_pad_goes_through_a_whole_list_before_it_leaves_it(driver, pad):
    class Listing(Screen):
        def draw(self, ui):
            footer, rest = ui.box.place(300, 300).cut_bottom(50)
            for row, box in ui.listing("Rows", rest, 9, 50, gap=10):
                ui.button(str(row), box, self.close)
            ui.button("Footer", footer, self.close)

    driver.window.push(screen := Listing(driver.window))
    pad.press(Pad.UP)
    visited = []
    for _ in range(9):
        pad.press(Pad.DOWN)
        visited.append(focus(screen))
    assert visited == [*"12345678", "Footer"]
