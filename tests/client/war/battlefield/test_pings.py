"""Pings in the window. tests/session/lan/test_pings.py has who gets them."""

import pygame
import pytest

from bugbattle.client.kit import ui
from bugbattle.session.table.orders import Ping
from tests.support.battlefield import BattleDriver, with_rules
from tests.support.war_positions import field

BUTTON = "Ping a spot for your allies (P, or Alt-click)"
SPOT = (700, 300)


@pytest.fixture
def play(driver):
    return BattleDriver.of(driver, with_rules(field(seats=3, ant=("ant", 0, 600, 300)), teams=(1, 1, 2)))


def by_button(driver, at):
    driver.click(BUTTON)
    driver.click(at)


def by_key(driver, at):
    driver.hover(at)
    driver.press(pygame.K_p)


def by_alt_click(driver, at):
    driver.post(pygame.KEYDOWN, key=pygame.K_LALT, mod=0)
    driver.click(at)
    driver.post(pygame.KEYUP, key=pygame.K_LALT, mod=0)


@pytest.mark.parametrize("ping", [by_button, by_key, by_alt_click])
def test_a_ping_shows_for_a_while_and_is_no_move(driver, play, ping):
    match = play.screen.session.table.match
    before = match.hash
    play.select("ant")
    ping(driver, play.target(SPOT))
    assert play.screen.pings.shown[0].at == pytest.approx(SPOT, abs=2)
    assert "ping" in driver.window.sounds.recent
    assert (match.hash, len(match.log)) == (before, 0)
    driver.wait(5, step=1)
    assert not play.screen.pings.shown
    play.click(SPOT)
    assert play.where("ant")[:2] == pytest.approx(SPOT, abs=2)


def test_a_ping_on_a_figure_marks_where_it_stands(driver, play):
    by_alt_click(driver, driver.find(play.target("ant")).box.at(0.5, 0.2))
    assert play.screen.pings.shown[0].at == (600, 300)
    assert play.screen.battle_input.aim is None


def test_a_player_who_is_not_in_turn_can_ping(driver, play):
    play.screen.battle_input.end_turn()
    driver.click("End turn")
    driver.wait_until(lambda: play.battle.turn.seat == 1, step=0.1)
    by_key(driver, play.target(SPOT))
    assert 0 in play.screen.pings.shown


def test_quick_pings_count_once(driver, play):
    for _ in range(5):
        by_key(driver, play.target(SPOT))
    assert driver.window.sounds.recent.count("ping") == 1


def test_a_ping_beside_the_table_is_refused_and_can_be_given_up(driver, play):
    by_button(driver, (4, 300))
    assert "Point at a spot on the table" in driver.text
    assert play.screen.pings.armed
    driver.press(pygame.K_ESCAPE)
    assert play.screen.on_top
    assert (play.screen.pings.armed, play.screen.pings.shown) == (False, {})


def test_a_ping_out_of_view_has_a_mark_at_the_edge_that_leads_to_it(driver, play):
    camera_input, camera = play.screen.camera_input, play.screen.camera_input.camera
    camera_input.zoom(8)
    camera_input.approach((100, 100))
    play.screen.session.order(Ping(0, 1000, 700))
    driver.wait(0.1)
    assert camera.clear.holds(driver.find("Ping of seat 1").box.center)
    driver.click("Ping of seat 1")
    driver.wait(2)
    assert camera.clear.holds(camera.on_ground((1000, 700)))


@pytest.mark.parametrize("rules", [{}, {"teams": (0, 1, 1)}])
def test_a_player_without_an_ally_has_no_pings(driver, rules):
    play = BattleDriver.of(driver, with_rules(field(seats=3), **rules))
    by_key(driver, play.target(SPOT))
    assert BUTTON not in driver.controls
    assert not play.screen.pings.shown


def test_a_tooltip_does_not_cover_a_ping(driver, play, monkeypatch):
    kept_clear = []
    monkeypatch.setattr(ui, "draw_tip", lambda _ui, _tip, _target, needed: kept_clear.extend(needed))
    x, y = play.target(SPOT)
    by_key(driver, (x, y))
    driver.hover("Menu")
    driver.wait(1)
    assert any(box.holds((x, y - 30)) for box in kept_clear)
