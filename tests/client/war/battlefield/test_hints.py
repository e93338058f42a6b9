import pygame

from bugbattle.client.kit.zooming import Zooming
from bugbattle.games import GAMES
from tests.support.battlefield import General
from tests.support.fields import field


def ask(driver):
    driver.press(pygame.K_h)
    driver.wait_until(lambda: "Hint:" in driver.text, step=0)


def test_hints_come_from_the_hard_bot():
    assert [list(game.bots)[-1] for game in GAMES.values()] == ["hard", "hard"]


def test_a_hint_selects_the_bug_and_following_it_wins(driver):
    general = General.of(driver, field(rolls=(1, 0), ant=("ant", 0, 900, 700)))
    before = general.screen.session.table.match.hash
    ask(driver)
    assert "Move your ant this way" in driver.text
    assert (general.screen.battle_input.aim.bug, general.screen.session.table.match.hash) == (
        general.bug("ant"),
        before,
    )
    driver.hover(general.target((700, 400)))  # trying another move does not lose it
    general.click("Follow the hint")
    general.end_turn()
    assert general.battle.ending.winner == 0


def test_a_pointer_left_on_an_enemy_does_not_hide_the_hinted_move(driver):
    general = General.of(driver, field(rolls=(1, 0), ant=("ant", 0, 900, 700), far=("hopper", 1, 200, 200)))
    driver.hover(f"Bug {general.ids['far']}")
    ask(driver)
    assert "Move your ant this way" in driver.text
    assert "to get there" not in driver.text


def test_a_hinted_attack_is_an_attack(driver):
    bugs = {"tank": ("tank", 0, 500, 300), "prey": ("hopper", 1, 680, 300), "guard": ("tank", 0, 100, 750)}
    general = General.of(driver, field(rolls=(1, 0), **bugs))
    ask(driver)
    assert "Attack the hopper with your tank" in driver.text
    general.click("Follow the hint")
    assert general.battle.turn.engaged == (general.ids["tank"],)


def test_a_hint_opens_the_shop_of_a_base_that_should_earn(driver):
    General.of(driver, field(places=[(300, 500, 3)], bases={"0": {"owner": 0}}, spare0=None))
    ask(driver)
    assert "Let this base earn" in driver.text
    assert driver.screen.battle_input.base == 0


def test_pictures_are_stretched_while_the_zoom_changes_and_sharp_once_it_rests():
    zooming, rendered = Zooming(), []

    def frame(zoom):
        zooming.begin(zoom)
        picture = zooming.picture("ant", lambda: rendered.append(zoom) or pygame.Surface((10 * zoom,) * 2))
        return picture.width, zooming.rough

    assert [frame(zoom) for zoom in (1, 2, 3, 3, 3)] == [
        (10, False),
        (20, True),
        (30, True),
        *[(30, False)] * 2,
    ]
    assert rendered == [1, 3]
