from functools import partial
from unittest.mock import Mock

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugbattle.client.kit import text
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture, clear_caches, fit_caches
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.labels import columns_for, draw_label
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import Weight
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.screen import Screen


class Sampler(Screen):
    """One of each widget."""

    def __init__(self, window):
        super().__init__(window)
        self.pressed = []
        self.name, self.on, self.size, self.level = "", False, 5, 0.5

    def draw(self, ui):
        ui.surface.fill("#2b7c76")
        ui.panel(ui.box.inset(40))
        left, right = ui.box.inset(70).columns(2, 40)
        rows = iter(left.rows(7, 16, height=56))
        ui.button("Go", next(rows), partial(self.pressed.append, "Go"), primary=True, hotkey=Input.SNAPPING)
        ui.button("Stop", next(rows), partial(self.pressed.append, "Stop"), refusal="Nothing is moving.")
        ui.field("Name", next(rows), self.name, partial(setattr, self, "name"), limit=12)
        ui.toggle("Light", next(rows), self.on, partial(setattr, self, "on"))
        ui.choice("Size", next(rows), self.size, {5: "Five", 6: "Six"}, partial(setattr, self, "size"))
        ui.slider("Level", next(rows), self.level, partial(setattr, self, "level"))
        for index, row in ui.listing("Rows", right, 500, 50, gap=8):
            ui.button(f"Row {index}", row, partial(self.pressed.append, index))


@pytest.fixture
def sampler(window):
    window.push(Sampler(window))
    return window.top


def test_the_mouse_works_every_widget(driver, sampler):
    for label in ("Go", "Light", "Size: next"):
        driver.click(label)
    driver.drag("Level", driver.find("Level").box.at(1.5, 0.5))
    assert (sampler.pressed, sampler.on, sampler.size, sampler.level) == (["Go"], True, 6, 1)


def test_the_keyboard_works_every_widget(driver, sampler):
    driver.press(pygame.K_RETURN, pygame.K_g)
    driver.tab_to("Light")
    driver.press(pygame.K_SPACE, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT)
    assert (sampler.pressed, sampler.on, sampler.size, sampler.level) == (["Go", "Go"], True, 6, 0.4)


def test_chores_go_on_between_frames_until_they_are_done(window, sampler):
    waiting = iter(range(3))
    sampler.idle_work = lambda: waiting
    for _ in range(3):  # however slow the frame, each takes at least one step
        window.step(0)
    assert not list(waiting)


def test_a_refused_button_says_why_and_does_nothing(driver, sampler):
    driver.click("Stop")
    assert "Nothing is moving." in driver.text
    assert sampler.pressed == []
    assert list(driver.window.sounds.recent) == ["refuse"]


def test_a_press_that_slides_off_its_button_is_no_click(driver, sampler):
    driver.drag("Go", "Light")
    assert (sampler.pressed, sampler.on) == ([], False)


def test_a_held_key_presses_once(driver, sampler):
    for _ in range(3):
        driver.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert sampler.pressed == ["Go"]


def test_a_list_scrolls_by_wheel_and_follows_the_focus(driver, sampler):
    driver.click("Row 0")
    driver.press(*[pygame.K_DOWN] * 30, pygame.K_RETURN)
    assert sampler.pressed == [0, 30]
    assert "Row 30" in driver.text
    driver.wheel("Row 30", 1000)
    assert "Row 0" in driver.text


def test_accents_input_methods_and_paste_are_typed(driver, sampler):
    driver.click("Name")
    driver.write("Zoe\N{COMBINING DIAERESIS}")
    driver.post(pygame.TEXTEDITING, text="ni", start=2, length=0)
    driver.press(pygame.K_BACKSPACE)  # the input method's to handle
    assert sampler.name == "Zoë"
    driver.write("你")
    pygame.scrap.put_text("a\tb\x07 and far too much")
    driver.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    assert sampler.name == "Zoë你a b and "


def test_editing_keys(driver, sampler):
    driver.fill("Name", "grub")
    driver.press(pygame.K_g, pygame.K_HOME, pygame.K_DELETE, pygame.K_END, pygame.K_BACKSPACE)
    driver.press(pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    driver.write("ed")
    assert (sampler.name, sampler.pressed) == ("red", [])


def test_a_dialog_keeps_input_from_the_screen_under_it(driver, sampler):
    go = driver.find("Go").box.center
    answers = [Answer("Yes"), Answer("No", partial(sampler.pressed.append, "No"))]
    driver.window.push(MessageDialog(driver.window, "Sure?", "Think.", answers))
    driver.click(go)
    driver.press(pygame.K_g, pygame.K_ESCAPE)
    assert (driver.screen, sampler.pressed) == (sampler, ["No"])


def test_an_idle_screen_draws_nothing(driver, sampler):
    driver.click("Light")
    driver.wait(2)
    frames = driver.window.frames
    driver.hover(driver.find("Light").box.at(0.4, 0.4))
    driver.wait(5)
    assert driver.window.frames == frames


def test_a_toast_goes_away(driver, sampler):
    driver.window.toast("Tea is ready")
    assert "Tea is ready" in driver.text
    driver.wait(6)
    assert "Tea is ready" not in driver.text


@pytest.mark.parametrize("size", [(1024, 640), (1024, 1400), (2560, 700), (3840, 2160)])
def test_every_window_has_room_for_the_layout_and_clicks_land(driver, sampler, size):
    driver.resize(size)
    driver.click("Go")
    assert sampler.pressed == ["Go"]
    assert size[0] / driver.window.scale >= 1280
    assert size[1] / driver.window.scale >= 800


def test_on_a_high_dpi_display_the_mouse_moves_in_points_and_drawing_is_in_pixels(driver, sampler):
    driver.resize((2560, 1600))
    native = driver.window.native
    driver.window.native = Mock(wraps=native, size=(1280, 800))
    x, y = (side * driver.window.scale / 2 for side in driver.find("Light").box.center)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=(x, y), button=1)
    assert sampler.on
    assert driver.window.scale > 1.7


def test_any_string_can_be_drawn_inside_its_box(window):
    awkward = st.sampled_from(
        ["\0", "\u200b", "\ud800", "\u0301", "\u0483\u064b", "שלום", "你好", "🐞", "\n", " "]
    )

    @given(st.lists(awkward | st.text(), max_size=6).map("".join))
    def check(words):
        canvas = Canvas.blank(200, 100, 1)
        canvas.text(words, canvas.box.inset(40, 0))
        canvas.paragraph(words, canvas.box.inset(40, 0))
        assert all(writing.box.w <= 122 for writing in canvas.writings)

    check()


def test_wrapping_loses_no_word():
    words = "A caterpillar follows a spider, because both end in R."
    lines = text.wrap(words, 20, Weight.BOLD, 150)
    assert " ".join(lines) == words
    assert max(text.width(line, 20, Weight.BOLD) for line in lines) <= 150


@pytest.mark.parametrize(("pixels", "megabytes"), [(3840 * 2160, 1), (1920 * 1080, 2), (640 * 480, 2)])
def test_a_picture_cache_forgets_the_oldest_and_holds_half_as_much_in_a_small_window(pixels, megabytes):
    fit_caches(pixels)
    square = cached_picture(megabytes)(lambda key: pygame.Surface((300, 300)))
    first, second = square(1), square(2)
    assert square(1) is first
    square(3)
    assert square(1) is first
    assert square(2) is not second


def test_one_cache_s_unused_pictures_make_way_for_another_s():
    fit_caches(1920 * 1080)
    old, new = (cached_picture(999)(lambda key: pygame.Surface((1920, 1080))) for _ in range(2))
    unused, used = old(1), old(2)
    for key in range(9):
        new(key)
        assert old(2) is used
    assert old(1) is not unused


def test_a_recorded_function_draws_the_same_but_is_laid_out_only_when_something_changes(window):
    laid_out = []

    def label(canvas, words):
        laid_out.append(words)
        canvas.panel(Box(5, 5, 80, 30))
        canvas.text(words, Box(5, 5, 80, 30))

    def drawn(paint, words, scale=1):
        paint(canvas := Canvas.blank(90, 40, scale), words)
        return pygame.image.tobytes(canvas.surface, "RGBA"), canvas.writings

    kept, plain = recorded(label), drawn(label, "ant")
    laid_out.clear()
    assert drawn(kept, "ant") == drawn(kept, "ant") == plain != drawn(kept, "bee")
    drawn(kept, "ant", scale=2)
    clear_caches()
    drawn(kept, "bee")
    assert laid_out == ["ant", "bee", "ant", "bee"]


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("End turn", ["End turn"]),
        ("Terminar turno", ["Terminar", "turno"]),
        ("Zurücknehmen", ["Zurücknehmen"]),
    ],
)
def test_a_long_label_takes_two_lines_or_its_icons_room(words, lines, window):
    canvas = Canvas.blank(150, 60, 1)
    draw_label(canvas, words, canvas.box, 24, icon="check")
    assert [writing.text for writing in canvas.writings] == lines
    assert not any(writing.shortened for writing in canvas.writings)


def test_a_row_of_buttons_is_even_until_a_label_needs_more(window):
    canvas = Canvas.blank(400, 60, 1)
    assert columns_for(canvas, ["Print", "Editor"], canvas.box, 21, 10) == canvas.box.columns(2, 10)
    short, long = columns_for(canvas, ["Print", "A much longer label"], canvas.box, 21, 10)
    assert long.w > 195 > short.w
    assert (short.x, long.x - short.right, long.right) == pytest.approx((0, 10, 400))
