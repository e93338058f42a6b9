"""What is read to whom, and when."""

import pygame
import pytest

from bugbattle.client.common.people.players import play_as
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import msg
from tests.support.card_table import sit_down


class Buttons(Screen):
    narration = ""

    def draw(self, ui):
        first, second, third = ui.box.inset(200).columns(3, 20)
        ui.button(msg("Rules"), first, lambda: self.window.push(Buttons(self.window)))
        ui.button(msg("Menu"), second, self.close)
        ui.button(msg("Draw"), third, self.close, refusal=msg("Wait for your turn."))


@pytest.fixture
def screen(window):
    window.push(Buttons(window))
    return window.top


def said(driver):
    return list(map(str, driver.window.voice.recent))


def test_a_button_is_read_once_after_the_pointer_has_rested_on_it(driver, screen):
    for button, seconds in (("Menu", 0.2), ("Rules", 3), ("Rules", 3)):
        driver.hover(button)
        driver.wait(seconds)
    assert said(driver) == ["Rules"]


def test_the_keyboards_focus_is_read(driver, screen):
    driver.wait(1)
    driver.tab_to("Menu")
    driver.wait(1)
    assert said(driver) == ["Menu"]


def test_a_button_that_opens_under_a_resting_pointer_is_not_read(driver, screen):
    driver.click("Rules")
    driver.wait(2)
    assert said(driver) == []


def test_each_refused_press_is_explained(driver, screen):
    for _ in range(2):
        driver.click("Draw")
        driver.wait(3)
    assert said(driver) == ["Wait for your turn."] * 2


def test_pointing_waits_for_the_narration(driver, screen):
    screen.narration = "Get rid of your cards to win!"
    driver.hover("Rules")
    driver.wait(1)
    assert said(driver) == [screen.narration]
    driver.wait(5)
    assert said(driver) == [screen.narration, "Rules"]


def test_a_screen_that_closes_stops_talking_but_its_successor_does_not(driver, screen):
    window = driver.window
    driver.click("Rules")
    window.voice.say("Get rid of your cards to win!")
    driver.wait(0.2)
    driver.press(pygame.K_ESCAPE)
    assert not window.voice.speaking
    window.voice.say("Your turn!")
    window.replace(screen, Buttons(window))
    driver.wait(0.1)
    assert window.voice.speaking


@pytest.mark.parametrize(
    ("guidance", "name", "screens_wish", "read"),
    [
        ("children", "", None, True),
        ("children", "Maya", None, True),
        ("children", "Mom", None, False),
        ("children", "Maya", False, False),
        ("everyone", "Mom", False, True),
        ("nobody", "Maya", True, False),
    ],
)
def test_who_has_buttons_read(driver, screen, guidance, name, screens_wish, read):
    driver.window.profiles.value.add("Maya", child=True)
    driver.window.settings.guidance, screen.guided = guidance, screens_wish
    play_as(driver.window, name)
    driver.hover("Rules")
    driver.wait(1)
    assert said(driver) == ["Rules"] * read


def test_a_turn_is_told_with_its_reason_and_the_prompt_follows_the_bots_card(driver):
    table = sit_down(driver, "green termite", ["green ant", "blue weevil"], ["green flea", "brown moth"])
    driver.click("green ant")
    driver.wait_until(lambda: not table.my_turn, step=0.1)
    driver.wait_until(lambda: table.my_turn and table.ready, step=0.1)
    driver.wait(0.1)
    assert said(driver) == [
        "Your turn! Play a card or draw.",
        "Green ant",
        "Both are green",
        "Green flea",
        "Your turn! No match: draw.",
    ]


def test_a_message_is_read_but_not_its_words_for_adults(driver, screen):
    title, text = msg("Begin a new run?"), msg("This run ends here. Its score still counts for your record.")
    for words in (text, "/home/ada/decks/sevens.csv"):
        driver.window.push(MessageDialog(driver.window, title, words))
        driver.wait(1)
    assert said(driver) == [f"{title} {text}", str(title)]
