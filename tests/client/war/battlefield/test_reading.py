"""What the screen tells about the enemy, and where the camera looks."""

import pygame
import pytest

from bugbattle.client.war.battlefield.effects import Travel
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.battlefield.field.sprites import Sprites
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import block, field


def redness(player, point):
    driver = player.driver
    x, y = (round(side * driver.window.scale) for side in player.target(point))
    color = driver.window.native.get_surface().get_at((x, y))
    return color.r - color.g


def test_threats_and_danger_are_shown(driver):
    player = BattleDriver.of(driver, field(x=("ant", 1, 300, 700)))
    assert "In danger!" in driver.text
    near, far = (redness(player, point) for point in ((520, 700), (610, 700)))
    driver.press(pygame.K_t)
    driver.wait_until(lambda: redness(player, (520, 700)) > near + 10)
    assert redness(player, (610, 700)) == far


def test_a_clicked_enemy_keeps_its_card_and_range_on_show(driver):
    player = BattleDriver.of(driver, field(x=("hopper", 1, 600, 400)))
    plain = redness(player, (750, 400))
    player.click("x")
    driver.hover(player.target((200, 200)))
    driver.wait_until(lambda: redness(player, (750, 400)) > plain + 10)
    assert "Hopper" in driver.text
    assert "Reach 200 mm" in driver.text
    driver.press(pygame.K_ESCAPE)
    assert ("Hopper" in driver.text, redness(player, (750, 400))) == (False, plain)


def test_a_pile_shows_its_totals(driver, monkeypatch):
    BattleDriver.of(driver, field(x=("tank", 1, 600, 400), y=("ant", 1, 604, 400)))
    badge, badges = Sprites.badge, []
    monkeypatch.setattr(
        Sprites, "badge", lambda own, *numbers: badges.append(numbers) or badge(own, *numbers)
    )
    driver.wait(1)
    assert (1, 2, 6, 7) in badges


def test_a_hidden_bug_can_be_picked(driver):
    player = BattleDriver.of(driver, field(block(400, 340, 800, 500, 300), a=("ant", 0, 600, 300)))
    assert player.screen.camera_input.camera.spot_at(player.target((600, 300))).level > 0
    player.select("a")
    assert player.screen.battle_input.aim.bug == player.bug("a")


@pytest.mark.slow
def test_the_others_moves_leave_trails_until_one_acts_and_can_be_watched_again(driver):
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300), spare1=("ant", 1, 1100, 300)))
    player.end_turn()
    scene, present = player.screen.scene, player.battle
    assert any(played.trail for played in scene.missed)
    lines = len(scene.log)
    driver.press(pygame.K_g)
    driver.wait_until(lambda: isinstance(scene.effect, Travel), step=0.05)
    player.wait()
    assert (player.battle, len(scene.log)) == (present, lines)
    player.move("a", (400, 300))
    assert scene.missed == []
    player.click("Undo")
    assert scene.missed


@pytest.mark.parametrize(
    ("target", "line"),
    [
        ((480, 300), "The ant crawls toward a 1-star place. It ends 20 mm higher."),
        ("Site 1", "The ant crawls to a 1-star place."),
    ],
)
def test_the_log_says_where_a_bug_went(driver, target, line):
    places = [(900, 300, 1), (350, 450, 1)]
    player = BattleDriver.of(
        driver, field(block(420, 200, 600, 380, 20), places=places, a=("ant", 0, 350, 300))
    )
    player.move("a", target)
    assert str(player.screen.scene.log[-1][1]) == line


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.slow
def test_the_camera_follows_the_others_unless_the_player_has_taken_hold(driver, held):
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300), spare1=("ant", 1, 1100, 300)))
    camera = player.screen.camera_input.camera
    driver.wheel(player.target((200, 200)), 6)
    before = camera.center
    driver.drag((400, 400), (300, 400))
    assert camera.center[0] > before[0]
    player.click("End turn")
    driver.click("End turn")
    if held:
        driver.press(pygame.K_s)
    start, furthest = camera.center[0], 0
    driver.wait(0.1)
    while not player.screen.battle_input.in_turn:
        driver.wait(0.1)
        furthest = max(furthest, camera.center[0] - start)
    assert furthest == 0 if held else furthest > 200
    driver.press(pygame.K_f)
    assert camera.shows_all


def test_the_earn_button_covers_no_bug(driver):
    around = {
        f"a{n}": ("ant", 0, 300 + dx, 500 + dy) for n, (dx, dy) in enumerate([(0, -90), (-20, -150), (90, 0)])
    }
    player = BattleDriver.of(driver, field(places=[(300, 500, 2)], bases={"0": {"owner": 0}}, **around))
    button = driver.find("Earn at 0").box
    assert [name for name in around if button.overlap(driver.find(bug_control(player.bug(name))).box)] == []


@pytest.mark.parametrize("y", [100, 400, 700])
def test_the_bump_prompt_covers_neither_fighter(driver, y):
    player = BattleDriver.of(driver, field(a=("ant", 0, 500, y), x=("ant", 1, 600, y)), people=2)
    player.move("a", (690, y))
    question = driver.find("Question").box
    assert [name for name in "ax" if question.overlap(driver.find(player.target(name)).box)] == []


def test_tab_gets_to_every_bug_of_a_large_pile(driver):
    pile = {f"a{n}": ("ant", 0, 300 + n, 300) for n in range(6)}
    player = BattleDriver.of(driver, field(**pile))
    assert all(driver.find(player.target(name)).focusable for name in pile)


def test_a_right_click_on_an_enemy_lets_go(driver):
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300), x=("ant", 1, 420, 300)))
    player.select("a")
    driver.click(player.target("x"), pygame.BUTTON_RIGHT)
    assert player.screen.battle_input.aim is None


def test_a_badge_keeps_off_the_bug_in_front_and_picks_its_own(driver):
    player = BattleDriver.of(driver, field(a=("tank", 0, 300, 300), b=("ant", 0, 325, 400)))
    badge, front = driver.find(f"{player.target('a')} badge"), driver.find(player.target("b")).box
    assert not badge.box.inset(3).overlap(front._replace(h=front.h / 2))
    driver.click(badge.id)
    assert player.screen.battle_input.aim.bug == player.bug("a")
