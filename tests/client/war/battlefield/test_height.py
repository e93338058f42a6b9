"""Pointing at tops and walls, and the route in three dimensions."""

import math
import random
from itertools import pairwise

import pygame
import pytest
from msgspec.structs import replace

from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.hud.side_view import ceilings
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import block, clutter, field

PARCEL = block(500, 200, 700, 400, 120)


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(("x", "y", "level"), [(600, 380, 120), (560, 470, 0)])
def test_a_bug_goes_to_the_spot_under_the_pointer(driver, flat, x, y, level):
    player = BattleDriver.of(driver, field(PARCEL, a=("gnat", 0, 600, 520)))
    driver.press(*[pygame.K_c] * flat)
    player.move("a", (x, y))
    assert player.where("a") == pytest.approx((x, y, level), abs=1)


@pytest.mark.parametrize(("start", "sticky", "level"), [(470, True, 70), (350, True, 70), (470, False, 0)])
def test_pointing_at_a_wall_clings_there_or_goes_to_its_foot(driver, start, sticky, level):
    player = BattleDriver.of(driver, field(PARCEL, sticky=sticky, a=("ant", 0, 560, start)))
    player.select("a")
    driver.click(player.screen.camera_input.camera.to_screen((630, 400), 70))
    player.wait()
    bug = player.bug("a")
    assert (bug.x, bug.y - bug.size[1] / 2, bug.level) == pytest.approx((630, 400, level), abs=3)
    assert (bug.foot is not None) == sticky


@pytest.mark.parametrize("seed", range(6))
def test_the_tape_is_unbroken_and_costs_what_the_move_does(seed):
    rng, checked = random.Random(seed), 0
    bugs = {kind: (kind, 0, 140, 200 + 90 * n) for n, kind in enumerate(("ant", "grub", "hopper", "gnat"))}
    skirmish = field(*clutter(seed, 6), sticky=bool(seed % 2), rules={"step": 60}, **bugs)
    for name in bugs:
        battle = skirmish.state.battle
        aim = Aim(skirmish.rules, battle, battle.bug(skirmish.ids[name]))
        for _ in range(6):
            preview = aim.preview((rng.randint(200, 700), rng.randint(150, 600)))
            if strides := aim.strides(preview):
                checked += 1
                assert all(math.dist(a.points[-1], b.points[0]) < 4 for a, b in pairwise(strides))
                assert strides[-1].points[-1][2] == preview.stop.level
                assert sum(stride.cost for stride in strides) == pytest.approx(preview.now.cost, abs=4)
    assert checked > 12


def test_the_side_view_says_how_near_a_jump_is_to_its_ceiling(driver):
    player = BattleDriver.of(driver, field(block(500, 200, 700, 400, 80), a=("hopper", 0, 600, 480)))
    player.select("a")
    driver.hover(player.target((600, 350)))
    aim = player.screen.battle_input.aim
    (ceiling,) = ceilings(aim.strides(aim.shown), aim.rules.mobilities[aim.bug.kind])
    assert (ceiling.needed, ceiling.allowed) == (80, 100)
    assert "80 of 100 mm high" in driver.text


def test_clicking_an_enemy_below_falls_on_it(driver):
    cliff = block(400, 200, 700, 400, 400)
    player = BattleDriver.of(driver, field(cliff, a=("ant", 0, 550, 330), x=("ant", 1, 550, 460)))
    player.move("a", "x")
    assert (player.battle.turn.engaged, player.where("a")[2]) == ((player.ids["a"],), 0)


def test_clicking_an_enemy_that_clings_climbs_to_it(driver):
    skirmish = field(PARCEL, sticky=True, a=("ant", 0, 560, 480), x=("ant", 1, 620, 428))
    battle = skirmish.state.battle
    battle.put(replace(battle.bug(skirmish.ids["x"]), level=70, foot=0))
    player = BattleDriver.of(driver, skirmish)
    player.move("a", "x")
    assert (player.battle.turn.engaged, player.bug("a").foot) == ((player.ids["a"],), 0)


def test_pointing_into_a_gap_stops_at_its_edge(driver):
    gap, bridge = block(500, 0, 640, 800, -750, unstable=True), block(470, 480, 670, 580, 10)
    player = BattleDriver.of(driver, field(gap, bridge, a=("hopper", 0, 420, 380)))
    player.select("a")
    driver.hover(player.screen.camera_input.camera.to_screen((570, 380)))
    driver.wait(0.3)
    stop = player.screen.battle_input.aim.shown.stop
    assert (stop.level, stop.y) == pytest.approx((0, 380), abs=45)
    assert "cannot get there" in driver.text
