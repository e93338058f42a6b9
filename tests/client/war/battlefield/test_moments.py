"""Fights and throws on the screen."""

import pygame
import pytest

from bugbattle.client.war.battlefield.effects import Fight
from bugbattle.client.war.battlefield.moments import blows
from bugbattle.client.war.battlefield.moments.close_up import CloseUp
from bugbattle.client.war.battlefield.moments.dice import flights
from bugbattle.war.model.state import Strike
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import field


def begin_fight(driver, mine, theirs, count=1):
    bugs = {f"a{n}": (mine, 0, 300, 230 + 70 * n) for n in range(count)}
    player = BattleDriver.of(driver, field(rolls=(count,) * 9, x=(theirs, 1, 420, 300), **bugs), people=2)
    driver.window.settings.intercept_order = "never"
    for name in bugs:
        player.move(name, "x")
    driver.click("End turn")
    driver.wait_until(lambda: isinstance(player.screen.scene.effect, Fight), step=0)
    return player


def seconds_of_fight(player):
    steps = 0
    while isinstance(player.screen.scene.effect, Fight):
        player.driver.window.step(0.1)
        steps += 1
    return steps / 10


def test_each_bug_shows_its_total_damage_against_its_defence(driver):
    begin_fight(driver, "tank", "grub", 3)
    driver.wait_until(lambda: "Takes" in driver.text, step=0.1)
    assert "Takes 12" in driver.text
    assert "4 from tank + 4 from tank + 4 from tank" in driver.text
    assert driver.blemishes() == []


@pytest.mark.parametrize(("mine", "speed", "seconds"), [("ant", 1, 3), ("tank", 1, 1.8), ("ant", 2, 1.5)])
def test_a_fight_takes_three_seconds_and_a_lopsided_one_less(driver, mine, speed, seconds):
    driver.window.settings.speed = speed
    assert seconds_of_fight(begin_fight(driver, mine, "ant")) == pytest.approx(seconds, abs=0.25)


@pytest.mark.parametrize(
    "skip", [lambda d: d.press(pygame.K_x), lambda d: d.click("Skip"), lambda d: d.click((90, 300))]
)
def test_a_fight_can_be_skipped(driver, skip):
    player = begin_fight(driver, "tank", "ant")
    driver.wait(0.6)
    skip(driver)
    assert (player.screen.scene.effect, player.bug("x")) == (None, None)


def test_with_reduced_motion_a_fight_is_two_still_pictures(driver):
    driver.window.settings.reduced_motion = True
    player, pictures = begin_fight(driver, "ant", "ant"), set()
    while isinstance(player.screen.scene.effect, Fight):
        pictures.add(driver.pixels(player.screen.camera_input.camera.clear))
        driver.window.step(0.3)
    assert len(pictures) == 2


@pytest.mark.parametrize("count", [1, 5, 12])
def test_thrown_cards_stay_on_the_table_and_come_to_rest(count):
    for flight in (flight for seed in range(8) for flight in flights(count, seed)):
        assert all(abs(x) < 320 and abs(y) < 175 for x, y in flight.points)
        assert flight.points[-1] == pytest.approx(flight.points[-2], abs=2)


def test_shift_that_is_let_go_during_a_fight_sets_no_waypoint_afterwards(driver):
    player = begin_fight(driver, "tank", "ant")
    player.screen._table_input.watch(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0))
    driver.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
    player.wait()
    player.click("spare1", (300, 120))
    assert player.where("spare1")[:2] == pytest.approx((300, 120), abs=1)


def test_each_blow_is_an_arrow_from_its_striker_and_the_bugs_face_their_targets(driver, monkeypatch):
    arrows, faces_left, arrow, figure = set(), {}, blows._arrow, CloseUp._draw_bug

    def draw_arrow(length, rightward, points, *rest):
        arrows.add((length > 400, rightward, points))
        return arrow(length, rightward, points, *rest)

    def draw_bug(self, ui, place, *rest):
        faces_left[place.bug.id] = place.left
        figure(self, ui, place, *rest)

    monkeypatch.setattr(blows, "_arrow", draw_arrow)
    monkeypatch.setattr(CloseUp, "_draw_bug", draw_bug)
    begin_fight(driver, "tank", "grub", 3)
    driver.wait_until(lambda: "Takes" in driver.text, step=0.1)
    assert list(faces_left.values()) == [False, False, True, True]  # tank, tank, grub, tank
    assert arrows == {(True, True, 4), (False, True, 4), (False, False, 4), (False, False, 1)}


def test_fighters_stand_beside_their_targets_and_no_arrow_covers_another():
    strikes = (Strike(1, 3, 2), Strike(3, 1, 2), Strike(2, 4, 1), Strike(2, 3, 1))
    row = blows.in_a_row((1, 2, 3, 4), strikes)
    assert row in ((1, 3, 2, 4), (4, 2, 3, 1))
    assert list(blows.levels(row, (*strikes, Strike(1, 4, 1))).values()) == [0, 1, 0, 0, 2]


def test_the_buildings_stay_on_the_table_as_a_close_up_begins(driver):
    position = field(rolls=(1,) * 9, a=("tank", 0, 300, 230), x=("ant", 1, 420, 300))
    player = BattleDriver.of(driver, position, people=2)
    driver.window.settings.intercept_order = "never"
    player.move("a", "x")
    roof = player.screen._table.pieces.sprites.building_box(player.battle.sites[1]).place(8, 8)
    before = driver.pixels(roof)
    driver.click("End turn")
    driver.wait_until(lambda: isinstance(player.screen.scene.effect, Fight), step=0)
    assert driver.pixels(roof) == before
