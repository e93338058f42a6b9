import math

import pytest

from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.kit.pads.gamepads import RIGHT_STICK
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from bugbattle.war.game import WAR
from tools.scenes.pad_driver import beyond_the_d_pad
from tools.scenes.war import played, show, skirmish

ROUNDS = 3


def test_the_stick_aims_a_move_through_a_waypoint(driver, pad):
    screen, control = skirmish(driver)
    camera = screen.camera_input.camera
    pad.press(Pad.UP)
    pad.choose(control)
    aim = screen.battle_input.aim
    pad.point_at(camera.on_ground((370, 490)))
    pad.press(Pad.X, Pad.B, Pad.X)
    assert len(aim.waypoints) == 1
    pad.point_at(camera.on_ground((360, 450)))
    pad.press(Pad.A)
    driver.wait_until(lambda: screen.ready)
    bug = screen.scene.battle.find(aim.bug.id)
    assert math.dist((bug.x, bug.y), (360, 450)) < 8

    zoom = camera.zoom
    pad.press(Pad.RIGHT_TRIGGER, Pad.RIGHT_TRIGGER)
    center = camera.center
    pad.tilt(1, 0, RIGHT_STICK)
    driver.wait(0.1)
    assert camera.zoom > zoom
    assert camera.center[0] > center[0]


@pytest.mark.slow
def test_the_pointer_carries_a_recruit_to_its_place(driver, pad):
    screen = show(driver, played("desk", 0))
    builder, camera = screen.battle_input.builder, screen.camera_input.camera
    pad.press(Pad.UP)
    pad.choose("Recruit 2")
    place = builder.home.x + 60, builder.home.y - 60
    pad.point_at(camera.on_ground(place))
    pad.press(Pad.A)
    assert math.dist((builder.army[1].x, builder.army[1].y), place) < 8


@pytest.mark.slow
def test_a_pad_attacks_and_shares_the_damage(driver, pad):
    screen, control = skirmish(driver)
    enemies = len(screen.scene.battle.army(1))
    pad.press(Pad.UP)
    pad.choose(control)
    pad.point_at(screen.camera_input.camera.on_ground((560, 480)))
    pad.press(Pad.A)
    driver.wait_until(lambda: screen.ready and screen.scene.battle.turn.engaged)
    pad.press(Pad.Y, Pad.A)
    driver.wait_until(lambda: "Best split" in driver.controls)
    assert beyond_the_d_pad(driver) == []
    pad.press(Pad.A)
    driver.wait_until(lambda: len(screen.scene.battle.army(1)) < enemies)


@pytest.mark.slow
def test_a_pad_plays_a_short_battle_from_the_muster_to_the_result(driver, pad):
    plan = MatchPlan(WAR, [SeatRequest(ME)] * 2, {"map": "desk", "round_limit": ROUNDS}, seed=1)
    driver.window.push(screen := Battlefield(driver.window, Session.offline(plan)))
    battle_input = screen.battle_input
    pad.press(Pad.UP)
    while not screen.latest.result:
        driver.wait_until(lambda: screen.ready, step=5)
        driver.wait(0.1)
        if not screen.on_top or not battle_input.in_turn:
            pad.press(Pad.A)
        else:
            pad.press(Pad.Y)
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
    assert screen.scene.battle.round >= ROUNDS
