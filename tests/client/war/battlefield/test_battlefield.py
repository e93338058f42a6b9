import random

import pygame
import pytest

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.battlefield.input.prompts import LookAway, ShareDialog
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.screen import Battlefield
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import block, field

BASE = {"places": [(300, 500, 2)], "bases": {"0": {"owner": 0, "money": 1}}}


def start_from_the_menu(driver, *setup):
    driver.window.push(MainMenu(driver.window))
    for label in ("Play War of Bugs", *setup, "Start"):
        driver.click(label)
    return BattleDriver(driver)


def march_on_the_enemy(player):
    """One decision of a simple player: buy what can be bought, and send everyone at the enemy's artefact."""
    driver, battle_input = player.driver, player.screen.battle_input
    enemy = player.battle.sites[player.battle.artefact(1 - player.battle.turn.seat)]
    wanted = ("Pick my army", "Ready", "Attack", "Intercept", "Fight!", "They are not looking")
    if label := next(filter(driver.can_press, wanted), None):
        player.click(label)
    elif battle_input.at_bases and player.battle.turn.actions_left > 2:
        player.click(f"Earn at {battle_input.unused_bases()[0]}")
        player.click(
            *[label for label in driver.controls if label.startswith("Buy") and driver.can_press(label)][:1]
        )
    elif driver.can_press("Close the shop"):
        player.click("Close the shop")
    elif bugs := battle_input.ready_bugs():
        player.move(bugs[0].id, (enemy.x, enemy.y))
        if battle_input.aim:  # it cannot get there
            player.click("Stay", *["Go ahead"] * battle_input.at_bases)
    else:
        player.end_turn()


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["Normal bot", "Person"])
def test_a_battle_from_the_menu_to_the_result_and_a_rematch(driver, monkeypatch, opponent):
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)
    driver.window.push(MainMenu(driver.window))
    driver.click("Play War of Bugs")
    while (driver.screen.seats[1].player == "me") != (opponent == "Person"):
        driver.click("Seat 2: next")
    for label in (
        "Map: next",
        "Round limit: previous",
        "Round limit: previous",
        "Round limit: previous",
        "Start",
    ):
        driver.click(label)
    player = BattleDriver(driver)
    while not player.battle.ending:
        march_on_the_enemy(player)
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
    assert "Army, in coins" in driver.text
    assert len(driver.screen.history) > player.battle.round
    assert driver.blemishes() == []
    driver.click("Rematch")
    driver.wait_until(
        lambda: driver.screen is player.screen and {"Ready", "Pick my army"} & set(driver.controls)
    )
    assert player.battle.round == 0


def test_an_army_is_built_and_placed_within_the_budget(driver):
    player = start_from_the_menu(driver, "Map: next")
    builder, rules = player.screen.battle_input.builder, player.screen.scene.rules
    player.click("Race: next")
    race, first = builder.race, rules.kinds[builder.army[0].kind]
    player.click(f"One {first.name} more")
    assert f"costs {first.price}, and you have {builder.coins} left" in driver.text
    while builder.army:
        player.click(f"One {rules.kinds[builder.army[0].kind].name} fewer")
    player.click("Ready")
    assert "at least one bug" in driver.text
    player.click(f"One {first.name} more")
    home = player.battle.sites[player.battle.artefact(0)]
    driver.drag("Recruit 1", player.target((home.x + 300, home.y)))
    assert "within 150 mm" in driver.text
    driver.drag("Recruit 1", player.target((home.x, home.y + 100)))
    driver.click("Ready")
    driver.wait_until(lambda: "Who starts?" in driver.text, step=0.2)
    (bug,) = player.battle.army(0)
    assert (player.battle.races[0], rules.kinds[bug.kind]) == (race, first)
    assert (bug.x, bug.y) == pytest.approx((home.x, home.y + 100), abs=2)


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
@pytest.mark.slow
def test_the_army_builder_closes_whoever_starts(driver, monkeypatch, seed):
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    player = start_from_the_menu(driver)
    driver.wait_until(lambda: player.screen.latest.waiting_for == (0,))
    player.click("Ready")
    driver.wait_until(lambda: player.screen.battle_input.in_turn)
    assert "Ready" not in driver.controls


def test_pointing_says_what_a_click_will_do_and_changes_nothing(driver):
    book = block(360, 100, 400, 500, 20)
    player = BattleDriver.of(driver, field(book, a=("tank", 0, 300, 300), x=("ant", 1, 300, 440)))
    before = player.screen.session.table.match.hash
    player.select("a")
    for point, words in [
        ((440, 300), ["of 8 steps", "+0.8 up", "+0.8 down"]),
        ((900, 300), ["About 4 turns"]),
        ((300, 440), ["Attack: 3.3 of 8 steps", "You kill Red’s ant, and lose nobody."]),
        ((300, 490), ["Red’s ant can intercept"]),
    ]:
        driver.hover(player.target(point))
        assert [word for word in words if word not in driver.text] == []
    assert player.screen.session.table.match.hash == before


def test_refusals_say_why(driver):
    player = BattleDriver.of(
        driver, field(rolls=(1,), a=("ant", 0, 300, 300), b=("ant", 0, 300, 500), x=("ant", 1, 900, 300))
    )
    player.move("a", (400, 300))
    player.click("a")
    assert "This bug has had its turn" in driver.text
    player.click("b")
    assert "used all the actions" in driver.text


def test_the_shop_earns_first_and_says_what_is_too_dear(driver):
    player = BattleDriver.of(driver, field(**BASE))
    player.click("Site 0", "Buy tank")
    assert "costs 5. After earning, this base has 3" in driver.text
    player.click("Buy ant", "Buy grub")
    assert (player.battle.sites[0].money, len(player.battle.army(0)), player.battle.turn.actions_left) == (
        0,
        3,
        2,
    )


def test_unused_bases_and_actions_are_not_left_by_accident(driver):
    player = BattleDriver.of(driver, field(**BASE, a=("ant", 0, 300, 300)))
    player.click("a", (400, 300), "Use a base")
    assert (player.where("a"), player.screen.battle_input.base) == ((300, 300, 0), 0)
    player.click("On to bugs", "a", (400, 300), "End turn")
    assert "2 actions left" in driver.text
    player.click("Keep playing")
    assert (player.battle.turn.seat, player.battle.round) == (0, 1)


def test_undo_reaches_back_to_the_throw_and_takes_a_move_back_with_its_answers(driver):
    player = BattleDriver.of(driver, field(**BASE, a=("tank", 0, 300, 300), x=("ant", 1, 420, 300)))
    start = player.screen.session.table.match.hash
    player.click("Earn at 0")
    player.move("a", "x")
    assert player.battle.turn.engaged
    player.click("Undo")
    assert (player.where("a"), player.battle.pending, player.battle.sites[0].money) == (
        (300, 300, 0),
        None,
        3,
    )
    player.click("Recent plays")
    assert driver.text.count("That is taken back.") == 1
    player.click("Undo")
    assert player.screen.session.table.match.hash == start
    assert not driver.can_press("Undo")


def test_a_shop_stays_open_through_buying_and_undoing(driver):
    player = BattleDriver.of(driver, field(**BASE))
    player.click("Site 0", "Buy ant", "Undo")
    assert (len(player.battle.army(0)), driver.can_press("Buy ant")) == (1, True)
    driver.press(pygame.K_ESCAPE)
    assert "Buy ant" not in driver.controls


def test_the_bump_that_was_aimed_at_needs_no_answer_even_after_another(driver):
    driver.window.settings.intercept_order = "never"
    bugs = {"a": ("tank", 0, 300, 300), "x": ("ant", 1, 370, 350), "y": ("ant", 1, 520, 300)}
    player = BattleDriver.of(driver, field(**bugs), people=2)
    player.move("a", "y")
    assert "Blue: attack?" in driver.text
    player.click("Go on")
    assert (player.battle.turn.engaged, player.battle.pending) == ((player.ids["a"],), None)
    assert player.where("a")[0] > 450


def test_a_forced_mode_and_a_picked_cling(driver):
    wall = block(360, 100, 700, 500, 250)
    player = BattleDriver.of(
        driver, field(wall, sticky=True, a=("hopper", 0, 300, 300), b=("ant", 0, 300, 450))
    )
    player.click("a", "Crawl", (200, 300))
    assert [leg.mode for leg in player.screen.session.table.match.log[-1].action.route] == ["crawl"]
    player.select("b")
    driver.tab_to("Cling")
    driver.press(*[pygame.K_RIGHT] * 3)
    player.click((500, 450))
    assert player.where("b")[::2] == (340, 60)


def test_any_bug_of_a_stack_can_be_picked(driver):
    stack = {f"a{n}": ("ant", 0, 300 + n, 300) for n in range(20)}
    player = BattleDriver.of(driver, field(**stack))
    for name in stack:
        player.select(name)
        driver.press(pygame.K_ESCAPE)
    assert player.screen.battle_input.aim is None


@pytest.mark.parametrize(
    ("order", "enemy", "engaged"),
    [("always", "tank", True), ("never", "gnat", False), ("wins", "gnat", True), ("wins", "tank", False)],
)
def test_standing_orders_answer_without_asking(driver, order, enemy, engaged):
    driver.window.settings.attack_order, driver.window.settings.intercept_order = order, "never"
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300), x=(enemy, 1, 400, 300)), people=2)
    player.move("a", (490, 300))
    assert (bool(player.battle.turn.engaged), player.battle.pending) == (engaged, None)


def test_two_people_answer_a_bump_and_share_damage_in_secret(driver):
    bugs = {"a": ("ant", 0, 300, 300), "x": ("ant", 1, 400, 270), "y": ("hopper", 1, 400, 330)}
    player = BattleDriver.of(driver, field(**bugs), people=2)
    player.move("a", (490, 300))
    assert "Blue: attack?" in driver.text
    player.click("Go on")
    assert "Red: intercept?" in driver.text
    player.click("Intercept")
    player.end_turn()
    assert isinstance(driver.screen, LookAway)
    driver.click("They are not looking")
    assert isinstance(driver.screen, ShareDialog)
    assert "This kills Red’s hopper" in driver.text
    driver.click("One point more")
    assert "Take a point back first" in driver.text
    for label in ("One point less #2", "One point less #2", "One point more", "One point more"):
        driver.click(label)
    player.click("Fight!")
    assert [name for name in bugs if player.bug(name)] == ["y"]


def test_the_ruler_measures_anything_and_moves_nothing(driver):
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300)))
    driver.press(pygame.K_r)
    driver.drag(player.target((300, 300)), player.target((600, 700)))
    assert "20.0 steps" in driver.text
    assert player.screen.battle_input.aim is None


def test_a_move_by_keyboard_alone(driver):
    player = BattleDriver.of(driver, field(a=("ant", 0, 300, 300)))
    driver.tab_to(player.target("a"))
    driver.press(pygame.K_RETURN, *[pygame.K_RIGHT] * 5, pygame.K_RETURN)
    player.wait()
    assert player.where("a") == (360, 300, 0)


def test_a_player_who_resigns_keeps_watching(driver):
    player = BattleDriver.of(driver, field(seats=3))
    for label in ("Menu", "Resign", "Resign"):
        driver.click(label)
    driver.wait_until(lambda: player.battle.round > 1 or player.battle.ending)
    assert (0, "Blue resigns.") in [(seat, str(line)) for seat, line in player.screen.scene.log]
    assert len(player.screen.scene.log) > 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_input_raises_nothing(driver, seed):
    rng = random.Random(seed)
    bugs = {
        f"b{n}": (
            rng.choice(["ant", "tank", "hopper", "gnat", "grub"]),
            n % 2,
            400 + 45 * n,
            250 + 30 * (n % 5),
        )
        for n in range(10)
    }
    skirmish = field(block(500, 420, 700, 600, 150), **BASE, sticky=True, rolls=(3,) * 99, **bugs)
    player = BattleDriver.of(driver, skirmish, people=2)
    keys = [pygame.K_TAB, pygame.K_RETURN, pygame.K_LEFT, pygame.K_UP, *map(ord, "eztrfwyn-=")]
    moved = False  # the moves may all be undone by the end
    for _ in range(250):
        if not isinstance(driver.window.screens[0], Battlefield) or player.battle.ending:
            break
        skipped = ("Menu", "Leave", "Hint")  # a hint comes when it is ready, so no seed would repeat
        controls = [control for label, control in driver.controls.items() if label not in skipped]
        match rng.randrange(5):
            case 0:
                driver.press(rng.choice(keys))
            case 1:
                driver.click((rng.uniform(0, 950), rng.uniform(80, 800)), rng.choice([1, 1, 3]))
            case 2:
                driver.wait(0.5, step=0.5)
            case _:
                driver.click(rng.choice(controls).box.center if controls else (0, 0))
        moved |= player.screen.latest.entries > 0
    assert moved


@pytest.mark.parametrize("x", [100, 500, 900])
def test_damage_is_shared_out_beside_the_fight(driver, x):
    driver.window.settings.always_share = True
    player = BattleDriver.of(driver, field(a=("ant", 0, x, 250), x=("ant", 1, x, 400)))
    player.move("a", "x")
    player.end_turn()
    rows = [driver.find(id_).box for id_ in (f"Fighter {player.bug('a').id}", "Best split", "Fight!")]
    panel = rows[0].around_both(rows[1]).around_both(rows[2]).inset(-18)
    assert not any(panel.overlap(player.screen.pieces.box_of(player.bug(name))) for name in "ax")


def test_the_zoom_buttons_and_their_keys_each_zoom_by_one_step(driver):
    view = BattleDriver.of(driver, field()).screen.camera_input
    whole = view.camera.zoom
    driver.click("Zoom in")
    step = view.camera.zoom / whole
    assert step > 1
    assert view.held
    driver.press(pygame.K_PLUS)
    assert view.camera.zoom == pytest.approx(whole * step**2)
    driver.click("Zoom out")
    assert view.camera.zoom == pytest.approx(whole * step)


def test_the_zoom_buttons_keep_the_selected_bug_in_view(driver):
    player = BattleDriver.of(driver, field(a=("ant", 0, 150, 200)))
    driver.click(bug_control(player.bug("a")))
    for _ in range(5):
        driver.click("Zoom in")
    camera = player.screen.camera_input.camera
    assert camera.clear.holds(camera.center_of(player.bug("a")))


@pytest.mark.parametrize("button", ["Zoom out", "Rules"])
def test_a_click_between_two_tools_does_not_reach_the_table(driver, button):
    controls = BattleDriver.of(driver, field()).screen.controls
    box = driver.find(button).box
    assert controls.at((box.right + 2, box.y + 2)).id in ("Tools", "View tools")
