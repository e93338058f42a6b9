"""The battlefield and the map editor, through finger events alone."""

import pygame
import pytest
from msgspec.structs import replace

from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.props import PROPS
from tests.support.battlefield import BattleDriver, with_rules
from tests.support.editor import Mapmaker
from tests.support.war_positions import field


def battle(driver, **bugs):
    return BattleDriver.of(driver, field(**bugs))


def tap(player, *targets):
    for what in targets:
        player.driver.touch(player.target(what))
    player.wait()


def test_a_move_is_shown_by_one_tap_and_made_exactly_so_by_the_next(driver):
    player = battle(driver, ant=("ant", 0, 300, 300))
    tap(player, "ant", (300, 420), (400, 300))
    shown = player.screen.battle_input.aim.shown.stop
    assert player.where("ant") == (300, 300, 0)
    tap(player, (408, 306))
    assert player.where("ant") == (shown.x, shown.y, 0) == pytest.approx((400, 300, 0), abs=3)


def test_buttons_set_waypoints_and_let_go_and_show_only_for_fingers(driver):
    player = battle(driver, ant=("ant", 0, 300, 300))
    battle_input = player.screen.battle_input
    tap(player, "ant", "Waypoint", (340, 350), (340, 350))
    assert (len(battle_input.aim.waypoints), battle_input.aim.waypoint_next) == (1, False)
    tap(player, "Let go")
    assert battle_input.aim.waypoints == []
    driver.wait(0.6)
    tap(player, "Let go")
    assert battle_input.aim is None
    player.select("ant")
    assert "Waypoint" not in driver.controls


def test_a_tap_fans_out_a_stack_and_the_next_picks_from_it(driver):
    player = battle(driver, ant=("ant", 0, 300, 300), gnat=("gnat", 0, 300, 300))
    driver.touch(driver.find(player.target("ant")).box.center)
    assert player.screen.battle_input.aim is None
    tap(player, f"{bug_control(player.bug('gnat'))} in its stack")
    assert player.screen.battle_input.aim.bug == player.bug("gnat")


def test_two_fingers_zoom_and_pan_with_the_table_staying_under_them(driver):
    player = battle(driver, ant=("ant", 0, 300, 300))
    camera = player.screen.camera_input.camera
    tap(player, "ant")
    (x, y), zoom = camera.clear.center, camera.zoom
    driver.pinch(((x - 50, y), (x + 50, y)), ((x - 150, y), (x + 150, y)))
    assert camera.zoom == pytest.approx(3 * zoom)
    held = camera.to_map((x, y))
    driver.pinch(((x, y), (x + 200, y)), ((x + 40, y + 30), (x + 240, y + 30)))
    assert camera.to_screen(held) == pytest.approx((x + 40, y + 30), abs=3)
    assert player.screen.battle_input.aim.bug == player.bug("ant")
    assert player.where("ant") == (300, 300, 0)


def test_a_finger_measures_inspects_and_pings(driver):
    skirmish = field(ant=("ant", 0, 300, 300), gnat=("gnat", 1, 700, 300), seats=3)
    player = BattleDriver.of(driver, with_rules(skirmish, teams=(1, 2, 1)))
    screen = player.screen
    tap(player, "gnat")
    assert screen.battle_input.inspected == player.bug("gnat")
    tap(player, "Ruler")
    driver.swipe(player.target((300, 300)), player.target((500, 300)))
    assert sum(screen.camera_input.ruler, ()) == pytest.approx((300, 300, 500, 300), abs=3)
    tap(player, "Ruler", "Ping a spot for your allies (P, or Alt-click)", (450, 400))
    assert screen.pings.shown[0].at == pytest.approx((450, 400), abs=3)


@pytest.mark.slow
def test_a_short_battle_with_a_fight_to_its_result(driver):
    skirmish = field(tank=("tank", 0, 900, 600), ant=("ant", 1, 980, 600), spare0=None)
    player = BattleDriver.of(driver, skirmish, people=2)
    tap(player, "tank", "ant")
    assert player.screen.battle_input.aim.shown.outcome.dead
    tap(player, "ant")
    while not player.battle.ending:
        assert player.battle.round < 6
        driver.wait(0.6, step=0.6)
        home = player.battle.sites[player.battle.artefact(1)]
        if player.screen.on_top and player.bug("tank") in player.screen.battle_input.ready_bugs():
            tap(player, "tank", (home.x, home.y), (home.x, home.y))
        else:
            tap(player, next(filter(driver.can_press, ("Go ahead", "Fight!", "On to bugs", "End turn"))))
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
    assert player.screen.latest.result.winners == (0,)
    assert player.bug("ant") is None


@pytest.fixture
def maker(window):
    books = tuple(PROPS["book-red"].at(at) for at in ((300, 250), (800, 250)))
    return Mapmaker(window).open(replace(edits.BLANK, obstacles=books))


def test_the_editors_shift_button_selects_several_until_the_mouse_is_used(maker):
    maker.touch(maker.at((300, 250)), "Shift", maker.at((800, 250)))
    assert len(maker.selected) == 2
    maker.touch("Copy", "Erase")
    assert maker.map.obstacles == ()
    maker.touch("Paste")
    assert len(maker.map.obstacles) == 2
    maker.click("Undo")
    assert "Shift" not in maker.controls
    assert not maker.editor.commands.shift_held


def test_a_corner_is_removed_by_finger(maker):
    maker.touch(maker.at((300, 250)), "Enter")
    book = maker.map.obstacles[0]
    maker.touch(maker.at(book.outline[0], book.height), "Erase")
    assert maker.map.obstacles[0].outline == book.outline[1:]


def test_one_finger_drags_a_thing_and_a_second_turns_the_drag_into_a_pinch(maker):
    before, camera = maker.map, maker.editor.commands.camera
    (x, y), zoom = maker.at((300, 250)), camera.zoom
    maker.swipe((x, y), (x, y + 60))
    moved = maker.map
    assert moved != before
    maker.finger(pygame.FINGERDOWN, (x, y + 60))
    maker.finger(pygame.FINGERMOTION, (x + 40, y + 60))
    maker.finger(pygame.FINGERDOWN, (x + 140, y + 60), 1)
    maker.finger(pygame.FINGERMOTION, (x + 240, y + 60), 1)
    maker.finger(pygame.FINGERUP, (x + 40, y + 60))
    maker.finger(pygame.FINGERUP, (x + 240, y + 60), 1)
    assert (maker.map, camera.zoom) == (moved, pytest.approx(2 * zoom))
