import pygame

from bugbattle.engine.rng import Rng
from bugbattle.war.game import WAR
from bugbattle.war.model.state import Buy
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import field


def ask(driver):
    driver.press(pygame.K_h)
    driver.wait_until(lambda: "Hint:" in driver.text, step=0)


def test_a_hint_finds_a_win_that_the_weaker_bots_miss(driver):
    def position():
        """One action, and an enemy in the nearest bug's way to the artefact."""
        army = {"a": ("ant", 0, 900, 720), "b": ("tank", 0, 920, 600), "c": ("hopper", 0, 860, 520)}
        return field(rolls=(1, 0), picket=("grub", 1, 980, 740), **army)

    for level in ("easy", "normal"):
        skirmish, rng = position(), Rng(0)
        rules, state = skirmish.rules, skirmish.state
        while not state.battle.ending and state.battle.throws == 1:
            seat = rules.waiting_for(state)[0]
            bot = WAR.bots[level if seat == 0 else "normal"]
            rules.apply(state, seat, bot(rules, rules.view(state, seat), rng))
        assert not state.battle.ending

    player = BattleDriver.of(driver, position())
    ask(driver)
    player.click("Follow the hint")
    player.end_turn()
    assert player.battle.ending.winner == 0


def test_a_hint_selects_the_bug_and_following_it_wins(driver):
    player = BattleDriver.of(driver, field(rolls=(1, 0), ant=("ant", 0, 900, 700)))
    before = player.screen.session.table.match.hash
    ask(driver)
    assert "artefact with your ant: no guard will stop it." in driver.text
    assert (player.screen.battle_input.aim.bug, player.screen.session.table.match.hash) == (
        player.bug("ant"),
        before,
    )
    driver.hover(player.target((700, 400)))  # trying another move does not lose it
    player.click("Follow the hint")
    player.end_turn()
    assert player.battle.ending.winner == 0


def test_a_pointer_left_on_an_enemy_does_not_hide_the_hinted_move(driver):
    player = BattleDriver.of(
        driver, field(rolls=(1, 0), ant=("ant", 0, 900, 700), far=("hopper", 1, 200, 200))
    )
    driver.hover(f"Bug {player.ids['far']}")
    ask(driver)
    assert "artefact with your ant" in driver.text
    assert "to get there" not in driver.text


def test_a_hinted_attack_is_an_attack(driver):
    bugs = {"tank": ("tank", 0, 500, 300), "prey": ("hopper", 1, 680, 300), "guard": ("tank", 0, 100, 750)}
    player = BattleDriver.of(driver, field(rolls=(1, 0), **bugs))
    ask(driver)
    assert "Attack the hopper with your tank: the fight would kill" in driver.text
    player.click("Follow the hint")
    assert player.battle.turn.engaged == (player.ids["tank"],)


def test_a_hint_opens_the_shop_of_a_base_that_should_earn(driver):
    BattleDriver.of(driver, field(places=[(300, 500, 3)], bases={"0": {"owner": 0}}, spare0=None))
    ask(driver)
    assert "Let this base earn: it will have 3 coins, enough for a new bug." in driver.text
    assert (driver.screen.battle_input.base, driver.screen.controls.focused.id) == (0, "Earn")


def test_enter_follows_a_hint_to_buy(driver):
    player = BattleDriver.of(driver, field(places=[(300, 500, 2)], bases={"0": {"owner": 0, "money": 20}}))
    player.click("Earn at 0")
    kind = player.screen.scene.rules.setup.roster(player.battle.races[0])[-1]
    player.screen.overlay.hint = lambda: Buy(0, kind)
    ask(driver)
    driver.press(pygame.K_RETURN)
    player.wait()
    assert player.battle.army(0)[-1].kind == kind


def test_enter_follows_a_hint_to_move(driver):
    player = BattleDriver.of(driver, field(rolls=(1, 0), ant=("ant", 0, 900, 700)))
    ask(driver)
    driver.press(pygame.K_RETURN)
    player.wait()
    player.end_turn()
    assert player.battle.ending.winner == 0


def test_a_hint_to_guard_names_the_threat(driver):
    BattleDriver.of(driver, field(rolls=(1, 0), tank=("tank", 0, 100, 520), raider=("hopper", 1, 340, 760)))
    ask(driver)
    assert "Guard your artefact with your tank: " in driver.text
    assert "’s hopper can reach it next turn." in driver.text
