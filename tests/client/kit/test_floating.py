"""Tooltips, toasts, prompts and fans leave what the player needs next in view."""

import contextlib
import random

import pygame
import pytest

from bugbattle.client.kit import tips
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.placing import clear_of, covered
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from tests.support.battlefield import BattleDriver
from tests.support.card_table import settle, sit_down
from tests.support.war_positions import field
from tools import gallery, monkey

HAND = ["green ant", "green bee", "green fly", "green moth", "red weevil"]
NOTICE = (
    "A notice that is long enough to reach across most of the window, and then to go on in a second line."
)
ROOM = Box(0, 0, 1000, 1000)
SLOW = ("table-8-seats", "table-40-cards", "table", "setup-war", "lesson", "war-bump", "war-lesson")
SLOW += ("editor-map", "replay-war", "lan-lobby-cards")


@pytest.mark.parametrize(
    ("needed", "place"),
    [
        ([], (400, 400)),
        ([Box(400, 400, 10, 10)], (400, 600)),
        ([Box(480, 0, 100, 1000)], (376, 400)),
        ([Box(0, 0, 1000, 950), Box(0, 950, 900, 50)], (900, 900)),
    ],
)
def test_a_box_takes_a_wished_place_or_the_nearest_free_one_or_hides_least(needed, place):
    assert clear_of(needed, ROOM, Box(400, 400, 100, 100), Box(400, 600, 100, 100))[:2] == place


@pytest.mark.parametrize(
    "scene", ["war-shop", *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)]
)
def test_no_tooltip_of_a_scene_covers_what_is_needed_and_no_toast_a_button(scene, monkeypatch):
    hidden = []

    def place(needed, *others):
        hidden.append(covered(box := clear_of(needed, *others), needed))
        return box

    monkeypatch.setattr(tips, "clear_of", place)
    with monkey.sealed(random.Random(0)), gallery.staged(scene, gallery.SIZES[0]) as driver:
        for id_ in list(driver.controls):
            with contextlib.suppress(LookupError):  # one piece lies under another
                driver.hover(id_)
        assert set(hidden) == {0}
        driver.hover((0, 0))
        driver.window.toast(NOTICE)
        driver.wait()
        lines = [writing.box for writing in driver.window.writings if writing.text in NOTICE]
        lines = [line for line in lines if line.w > 100]
        buttons = [each for each in driver.controls.values() if each.press and not each.coverable]
        assert lines
        assert [each.id for each in buttons if not each.scroll and covered(each.box, lines)] == []


def test_the_tooltip_of_end_turn_leaves_draw_in_view(driver):
    sit_down(driver, "green termite", HAND)
    draw = driver.find("Draw").box.inset(8)
    before = driver.pixels(draw)
    driver.hover("End turn")
    assert str(driver.find("End turn").refusal) in driver.text
    assert driver.pixels(draw) == before


def test_the_tooltip_of_a_card_leaves_the_top_card_and_its_reason_in_view(driver):
    table = sit_down(driver, "green termite", HAND)
    driver.click("green fly")
    driver.hover((0, 0))
    driver.wait(2)
    reason = next(each.box for each in driver.window.writings if each.text == str(table.scene.chain[-1].why))
    before = driver.pixels(reason)
    for card in table.view.hand:
        driver.hover(card)
        assert driver.pixels(reason) == before


@pytest.mark.parametrize("clicks", [["green bee"], ["green bee", "End turn"]])
def test_a_pointer_that_is_left_alone_gets_no_tooltip(driver, clicks):
    table = sit_down(driver, "green termite", HAND)
    for id_ in clicks:
        driver.click(driver.find(id_).box.at(0.75, 0.5))
    driver.wait_until(lambda: table.ready and table.my_turn)
    under = table.controls.hovered
    tip = str(under.tip.text if under.tip else under.refusal)
    assert tip not in driver.text
    driver.hover(under.id)
    assert tip in driver.text


def test_a_refusal_goes_away_under_a_still_pointer(driver):
    settle(driver, sit_down(driver, "green termite", HAND))
    driver.click("Undo")
    driver.wait(3)
    assert "you can undo" in driver.text
    driver.wait(3)
    assert "you can undo" not in driver.text


def test_a_keyboard_player_sees_the_hint_and_enter_follows_it(driver):
    table = sit_down(driver, "green termite", ["green ant", "green weevil", "red moth"])
    driver.press(pygame.K_RIGHT, pygame.K_h)
    driver.wait_until(lambda: "Play the green weevil" in driver.text, patience=20)
    driver.press(pygame.K_RETURN)
    assert table.view.table.top == "green weevil"


def test_the_color_prompt_leaves_the_hand_in_view(driver):
    sit_down(driver, "green termite", [*HAND, "black spider"])
    highest = driver.find("green fly").box.y
    driver.click("black spider")
    assert max(control.box.bottom for control in driver.controls.values()) + 40 < highest


@pytest.mark.parametrize(("scene", "prefix"), [("lan-lost-war", "Recruit"), ("war-bump", "Bug")])
def test_a_banner_or_a_question_leaves_the_players_bugs_in_view(scene, prefix):
    with monkey.sealed(random.Random(0)), gallery.staged(scene, gallery.SIZES[0]) as driver:
        notice = driver.controls.get("Banner") or driver.find("Question")
        pending = driver.screen.scene.battle.pending
        wanted = f"{prefix} {pending.move.bug}" if pending else prefix
        bugs = [control.box for id_, control in driver.controls.items() if id_.startswith(wanted)]
        assert bugs
        assert covered(notice.box, bugs) == 0


def test_a_fan_opens_away_from_a_bug_that_can_act(driver):
    stack = dict.fromkeys("xyz", ("ant", 1, 600, 300))
    player = BattleDriver.of(driver, field(mine=("ant", 0, 600, 390), **stack))
    driver.hover(player.target((600, 300)))
    assert not driver.find("Stack").box.overlap(driver.find(bug_control(player.bug("mine"))).box)
