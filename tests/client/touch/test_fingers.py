"""Menus and the card games, through finger events alone."""

import pygame
import pytest

from bugbattle.cards.decks.library import standard_deck
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.common.choices.settings_dialog import SettingsDialog
from bugbattle.client.expedition.result import StopResult
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.keyboard import Keyboard
from bugbattle.client.shell.screen import Screen
from bugbattle.client.swarm.screen import card_id, pile_id
from bugbattle.expedition.regions import stops
from tests.support.card_table import next_move, settle, sit_down
from tools.scenes.endless import endless_table
from tools.scenes.expedition import explorer
from tools.scenes.swarm import swarm_table


class Form(Screen):
    def __init__(self, window):
        super().__init__(window)
        self.pressed, self.name, self.listed = [], "", True

    def draw(self, ui):
        left, right = ui.box.inset(100).columns(2, 40)
        more, once, name = left.rows(3, 40, 60)
        ui.button("More", more, lambda: self.pressed.append("More"), tip="It adds one.", repeats=True)
        ui.button("Once", once, lambda: self.pressed.append("Once"))
        ui.field("Name", name, self.name, lambda text: setattr(self, "name", text))
        for row, box in ui.listing("List", right, 40 * self.listed, 60):
            ui.button(f"Row {row}", box, lambda row=row: self.pressed.append(row))


@pytest.fixture
def form(driver):
    driver.window.push(Form(driver.window))
    return driver.screen


def test_a_plain_button_is_pressed_once_by_each_tap_and_shows_no_tooltip(driver, form):
    driver.finger(pygame.FINGERDOWN, "More")
    assert "It adds one." not in driver.text
    driver.finger(pygame.FINGERUP, "More")
    driver.touch("More", "Once", "Once")  # the last is half of a double-click
    assert form.pressed == ["More", "More", "Once"]
    assert form.controls.hovered is None


def test_a_long_press_shows_the_tooltip_and_presses_only_a_button_that_has_none(driver, form):
    driver.long_press("More")
    assert "It adds one." in driver.text
    driver.long_press("Once")
    assert form.pressed == ["Once"]


def test_a_list_follows_the_finger_and_no_row_is_pressed(driver, form):
    x, y = driver.find("Row 6").box.center
    driver.swipe((x, y), (x, y - 100), (x, y - 250))
    assert driver.find("Row 6").box.center == pytest.approx((x, y - 250))
    driver.touch((x, y))
    assert form.pressed == [10]


def test_a_finger_that_slides_off_or_is_covered_by_a_dialog_presses_nothing(driver, form):
    driver.swipe("More", "Once")
    driver.finger(pygame.FINGERDOWN, "More")
    driver.window.pop_up(MessageDialog(driver.window, "News", "Something has happened."))
    driver.finger(pygame.FINGERUP, "OK")
    assert (form.pressed, type(driver.screen)) == ([], MessageDialog)


def test_a_text_field_opens_the_keyboard(driver, form):
    driver.touch("Name")
    assert isinstance(driver.screen, Keyboard)
    driver.touch("Key 1", "Key 14", "Key 14", "Done")
    assert (form.name, driver.screen) == ("Ann", form)


def test_a_slider_follows_the_finger(driver):
    driver.window.push(SettingsDialog(driver.window))
    row = driver.find("Music").box
    driver.swipe(row.at(0.7, 0.5), row.at(1.1, 0.9))
    assert driver.window.settings.music_volume == 1


def test_the_first_tap_on_a_card_gives_its_reason_and_the_second_plays_it(driver):
    table = sit_down(driver, "green termite", ["blue butterfly", "red ant", "black spider"])
    driver.touch("red ant")
    assert str(driver.find("red ant").refusal) in driver.text
    driver.touch("blue butterfly")
    assert "12 ÷ 4 = 3" in driver.text
    assert "Tap once to look" in driver.text
    assert table.latest.entries == 0
    driver.touch("blue butterfly")
    assert table.latest.entries == 1
    assert "Tap once to look" not in driver.text


def test_a_confirming_tap_counts_right_after_another_on_the_same_spot(driver):
    table = endless_table(driver, lambda *_: True)
    driver.touch("Play")
    card = table.state.playable[0]
    spot = driver.find(card).box.center
    driver.touch(spot, spot)
    assert table.state.chain == (card,)
    refusals = table.controls.refusals
    driver.touch(spot, spot)
    assert len(table.state.chain) + table.controls.refusals - refusals == 2


def test_a_card_is_played_by_dragging_it_out_but_not_by_a_tap_that_slips(driver):
    table = sit_down(driver, "green termite", ["green ant", "red fly", "green bee"])
    x, y = driver.find("green ant").box.center
    driver.swipe((x, y), (x + 10, y - 25))
    assert (table.latest.entries, table.controls.asked_about.id) == (0, "green ant")
    driver.swipe("green bee", (x, y - 350))
    settle(driver, table)
    assert table.view.table.top == "green bee"


def test_a_huge_hand_scrolls_and_no_card_is_played(driver):
    table = sit_down(driver, "gold dragonfly", [card.name for card in standard_deck()][:64])
    hand = table.controls.scrolls["Hand"]
    driver.swipe(hand.box.at(0.45, 0.8), hand.box.at(0.45, -1))
    assert hand.offset > 0
    assert table.latest.entries == 0


def test_in_swarm_one_tap_picks_and_a_pile_takes_the_card_as_the_next_finger_lands(driver):
    table = swarm_table(driver, 1)
    play = table.scene.view.fits[0].play
    driver.finger(pygame.FINGERDOWN, card_id(play.slot))
    driver.finger(pygame.FINGERDOWN, pile_id(play.pile), 1)
    driver.wait(0.2)
    assert table.scene.view.table.piles[play.pile].top == play.card


@pytest.mark.slow
def test_a_whole_match_of_cards(driver, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)
    driver.window.push(MainMenu(driver.window))
    driver.touch("Play Bug Battle", "Hands: previous", "Hands: previous", "Start")
    table, played = driver.screen, 0
    while id_ := next_move(driver, table):
        is_card = id_ in table.view.playable
        driver.touch(*[id_] * (1 + is_card))
        played += is_card
    assert played > 3
    assert table.latest.result


@pytest.mark.slow
def test_a_stop_of_the_expedition(driver, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda *_: "00")
    driver.window.push(MainMenu(driver.window))
    maya = explorer(driver, 13)
    driver.touch(stops()[13].id)
    driver.wait(0.6, step=0.6)
    driver.touch("Play")
    for _ in range(200):
        driver.wait(1, step=1)
        if isinstance(table := driver.screen, StopResult):
            break
        if table.ready and table.my_turn and table.overlay.verdict is None:
            id_ = control_for(table.overlay.best_move())
            driver.touch(*[id_] * (1 + (id_ in table.view.playable)))
    assert maya.expedition.has_passed(stops()[13])


@pytest.mark.slow
def test_a_whole_round_of_swarm(driver):
    table = swarm_table(driver, 2)
    while not table.latest.result:
        for fit in () if table.session.live.pause_left(0) else table.scene.view.fits[:1]:
            driver.touch(card_id(fit.play.slot), pile_id(fit.play.pile))
        driver.wait(0.5, step=0.5)
    assert table.latest.result.winners == (0,)
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))
