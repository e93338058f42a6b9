import itertools
import random
from unittest.mock import Mock

import pygame
import pytest

from bugbattle.cards.bots.choose_move import normal_bot
from bugbattle.cards.deck import COLORS
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning.learner import Learning
from bugbattle.cards.model import Play
from bugbattle.cards.rules.turn_order import next_turn
from bugbattle.cards.wording import explain
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.chain import Link
from bugbattle.client.cards.table.scene import LogLine
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit import art
from bugbattle.client.kit.theme import TINTS
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from tests.support.card_table import OTHER_HAND, play_by_keyboard, play_by_mouse, settle, sit_down
from tools.translation import pseudo

CARDS = {card.name: card for card in standard_deck()}


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


@pytest.mark.slow
def test_two_clicks_start_a_match_and_the_mouse_plays_it_to_a_rematch(driver):
    driver.window.push(MainMenu(driver.window))
    driver.click("Play Bug Battle")
    driver.click("Start")
    table = driver.screen
    assert isinstance(table, CardTable)

    play_by_mouse(driver, table)
    result = table.latest.result
    assert max(result.scores) == 3
    assert f"{table.name_of(result.winner)} wins!" in driver.text
    score = driver.window.profiles.value.of("Player 1").scores["cards"]
    assert (score.played, score.won) == (1, result.winner == 0)

    driver.click("Rematch")
    settle(driver, table)
    assert (driver.screen, table.scene.table.won, table.scene.counts) == (table, [0, 0], [7, 7])


@pytest.mark.slow
def test_a_whole_match_by_keyboard_alone(driver):
    driver.window.push(MainMenu(driver.window))
    driver.tab_to("Play Bug Battle")
    driver.press(pygame.K_RETURN)
    driver.tab_to("Add a player")
    driver.press(pygame.K_SPACE, pygame.K_SPACE)
    driver.tab_to("Seat 2")
    while driver.screen.seats[1].player != "me":
        driver.press(pygame.K_LEFT)
    driver.tab_to("Hands")
    driver.press(pygame.K_LEFT)
    driver.tab_to("Start")
    driver.press(pygame.K_RETURN)
    table = driver.screen
    assert (table.people, len(table.names)) == ((0, 1), 4)

    play_by_keyboard(driver, table)
    assert (table.view.table.hand_number, table.latest.result.unit) == (2, "points")
    driver.tab_to("Main menu")
    driver.press(pygame.K_RETURN)
    assert isinstance(driver.screen, MainMenu)


@pytest.mark.parametrize(
    ("top", "card", "why"),
    [
        ("green termite", "blue butterfly", "12 ÷ 4 = 3"),
        ("black spider", "red caterpillar", "Both end in R"),
        ("green flea", "red fly", "Both start with F"),
        ("gold dragonfly", "red ant", "After a King Card"),
    ],
)
def test_a_surprising_play_says_why_before_and_after(driver, top, card, why):
    table = sit_down(driver, top, [card, "brown weevil"])
    driver.hover(card)
    assert why in driver.text
    driver.click(card)
    settle(driver, table)
    assert driver.text.count(why) == 2  # under the card, and in the log


def test_a_refused_card_says_why_not_and_stays(driver):
    table = sit_down(driver, "green termite", ["red ant", "green bee"])
    driver.drag("red ant", "Draw pile")
    assert "It is not green, it does not start with T or end in E, and 7 does not follow 12." in driver.text
    assert (table.latest.entries, driver.window.sounds.recent[-1]) == (0, "refuse")


def test_a_card_is_played_by_dragging_it_out_of_the_hand(driver):
    table = sit_down(driver, "green termite", ["red ant", "green bee"])
    driver.drag("green bee", "red ant")
    assert table.latest.entries == 0
    driver.drag("green bee", "Draw pile")
    assert table.view.table.top == "green bee"


def test_quick_clicks_play_a_chain_without_waiting_for_the_animations(driver):
    table = sit_down(driver, "green termite", ["green bee", "green ant", "green fly", "green moth"])
    for card in ("green bee", "green ant", "green fly"):
        driver.click(card)
    settle(driver, table)
    assert "3/3" in driver.text
    driver.click("green moth")
    assert "You have played 3 cards" in driver.text


def test_a_hunter_asks_for_a_color_and_the_table_shows_it(driver):
    table = sit_down(driver, "green termite", ["black wasp", "blue ant"])
    driver.click("black wasp")
    driver.press(pygame.K_ESCAPE)
    assert table.latest.entries == 0
    driver.click("black wasp")
    driver.click("Blue")
    driver.wait_until(lambda: table.scene.effects.shout, step=0.1)
    assert str(table.scene.effects.shout.words) == "Bug Battle!"
    settle(driver, table)
    assert "Match blue" in driver.text
    assert "No limit!" in driver.text


def test_with_no_limit_a_turn_begins_by_inviting_a_chain(driver):
    table = sit_down(driver, "green termite", ["green ant", "red ant"], no_limit=True)
    assert "Start a chain" in driver.text
    driver.click("green ant")
    settle(driver, table)
    assert "Chain of 1" in driver.text


def test_a_grasshopper_asks_who_is_next(driver):
    table = sit_down(driver, "green termite", ["green grasshopper", "red ant"], OTHER_HAND, OTHER_HAND)
    driver.click("green grasshopper")
    driver.click("Jump to Bot 2")
    assert next_turn(table.view.table).next_seat == 2


def test_a_bots_chain_is_shown_and_announced_card_by_card(driver):
    driver.window.settings.guidance = "nobody"
    chain = ["green grasshopper", "red moth", "red ladybug"]
    table = sit_down(driver, "green termite", ["green ant", "blue weevil"], [*chain, "brown weevil"])
    driver.click("green ant")
    driver.click("End turn")
    tops = []
    driver.wait_until(lambda: tops.append(table.scene.table.top) or table.my_turn, step=0.1)
    shown = [(top, len(list(frames))) for top, frames in itertools.groupby(tops)][-3:]
    assert sorted(top for top, _ in shown) == sorted(chain)
    assert all(tenths >= 7 for _, tenths in shown)
    spoken = list(map(str, driver.window.voice.recent))
    assert "Green grasshopper. Jump!" in spoken
    assert len(spoken) == 4
    assert "+1 PENALTY" in driver.text
    assert "Take 1" in driver.text


def test_the_speed_setting_shortens_animations(driver):
    def frames_to_play(card):
        driver.click(card)
        return next(frame for frame in itertools.count() if driver.wait(0.1) or table.ready)

    table = sit_down(driver, "green termite", ["green ant", "green bee", "red fly"])
    normal = frames_to_play("green ant")
    driver.window.settings.speed = 3
    assert frames_to_play("green bee") < normal / 2


@pytest.mark.parametrize("reduced", [False, True])
def test_cards_fly_unless_motion_is_reduced(driver, reduced):
    driver.window.settings.reduced_motion = reduced
    sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.click("Draw")
    frames = set()
    for _ in range(3):
        driver.wait(0.06, step=0.06)
        frames.add(pygame.image.tobytes(driver.window.native.get_surface(), "RGB"))
    assert len(frames) == (1 if reduced else 3)


def test_a_screen_far_behind_the_table_skips_to_the_present(driver):
    session = Session.offline(MatchPlan(GAMES["cards"], [SeatRequest(ME)] * 3, {"hands_to_win": 9}))
    match, rng = session.table.match, Rng.of(1)
    for _ in range(200):
        (seat,) = match.waiting_for
        session.act(seat, normal_bot(match.rules, match.view(seat), rng))
    driver.window.push(table := CardTable(driver.window, session))
    driver.wait(5)
    assert (table.ready, table.scene.table) == (True, match.state.table)


def test_after_missed_plays_the_table_gives_no_reason_that_belongs_to_another_card(driver):
    table = sit_down(driver, "green termite", ["blue butterfly", "blue ant", "red fly"])
    driver.click("blue butterfly")
    settle(driver, table)
    table.session.act(0, Play("blue ant"))
    table.session.updates.skip_to_present()
    settle(driver, table)
    assert table.scene.table.top == "blue ant"
    assert "÷" not in driver.text


def test_a_spectator_sees_no_hand_and_no_text_ever_collides(driver):
    bots = [
        SeatRequest("normal", name) for name in ("Grandpa", "Соня", "Al", "Dot", "小明", "Zoë", "Jo", "Sam")
    ]
    session = Session.offline(MatchPlan(GAMES["cards"], bots, {"hands_to_win": 1}))
    driver.window.push(CardTable(driver.window, session))

    def check():
        assert driver.blemishes() == []
        assert not set(driver.controls) & set(CARDS)
        return isinstance(driver.screen, ResultScreen)

    driver.wait_until(check, step=0.7)


def test_every_reason_fits_the_log_beside_every_name(driver):
    table = sit_down(driver, "green termite", ["green ant"])
    lines = {
        (card.species.capitalize(), explain(reason, card, top)): card
        for card in CARDS.values()
        for top in (CARDS["black wasp"], card)
        for reason in ("color", "first-letter", "after-king")
        if len(card.species) > 9
    }
    for (what, why), card in lines.items():
        table.scene.log.append((0, LogLine(0, what, why, Link(card, card, "color", len(table.scene.log)))))
        driver.window.redraw()
        assert driver.blemishes() == []


def test_the_table_offers_to_play_on_while_it_lacks_a_majority(driver):
    link = sit_down(driver, "green termite", ["green ant"]).session.link
    link.problem, link.play_on = "Waiting for Sam.", Mock()
    assert "Waiting for Sam." in driver.text
    link.lacks_majority = True
    assert driver.can_press("Play on")
    link.lacks_majority = False
    assert not driver.can_press("Play on")
    link.lacks_majority = True
    for label in ("Wait", "Menu", "Play on with bots"):
        driver.click(label)
    link.play_on.assert_called_once()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_and_keys_break_nothing(driver, seed):
    rng = random.Random(seed)
    for name in ("Maya", "Sam"):
        driver.window.profiles.value.of(name).learning = Learning(*(rng.random() < 0.5 for _ in range(3)))
    seats = [SeatRequest(ME, "Maya"), SeatRequest(ME, "Sam"), SeatRequest(ME), SeatRequest(ME)][: seed + 2]
    session = Session.offline(MatchPlan(GAMES["cards"], seats, {"hands_to_win": 1, "open_hands": seed == 1}))
    driver.window.push(table := CardTable(driver.window, session))
    keys = (pygame.K_RETURN,) * 6 + (
        pygame.K_RIGHT,
        pygame.K_UP,
        pygame.K_ESCAPE,
        pygame.K_u,
        pygame.K_e,
        pygame.K_d,
    )
    for _ in range(500):
        box = rng.choice(list(driver.controls.values())).box
        if driver.can_press("Leave") or driver.can_press("Main menu"):
            driver.press(pygame.K_ESCAPE)
        elif rng.random() < 0.6:
            driver.press(rng.choice(keys))
        else:
            driver.drag(box.center, rng.choice([box.center, (600, 300)]))
        driver.window.step(rng.choice([0, 0.1, 3]))
    while not table.on_top:
        driver.press(pygame.K_ESCAPE)
    settle(driver, table)
    state = session.table.match.state
    assert table.latest.entries > 5
    assert (table.scene.table, table.scene.hands) == (state.table, dict(enumerate(state.hands)))


def test_a_dialog_pauses_an_offline_match(driver):
    table = sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.click("green ant")
    driver.click("End turn")
    driver.press(pygame.K_ESCAPE)
    driver.wait(30, step=1)
    assert len(table.session.table.match.log) == 2
    driver.click("Leave")
    driver.click("Leave")
    assert isinstance(driver.screen, MainMenu)


def test_a_shared_screen_never_shows_one_person_the_others_cards(driver):
    maya, sam = ["green ant", "red fly"], ["blue moth", "brown bee"]
    table = sit_down(driver, "green termite", maya, sam, people=("Maya", "Sam"))

    def shown():
        return set(driver.controls) & set(CARDS)

    assert (shown(), "Pass to Maya" in driver.text) == (set(), True)
    driver.click("Show my cards")
    assert shown() == set(maya)
    driver.click("green ant")
    driver.click("End turn")
    assert shown() == set()
    settle(driver, table)
    assert (shown(), "Pass to Sam" in driver.text) == (set(), True)
    assert not driver.can_press("Hint")
    driver.click("Show my cards")
    assert shown() == set(sam)
    driver.click("Undo")
    settle(driver, table)
    assert (shown(), "Pass to Maya" in driver.text) == (set(), True)


def test_undo_goes_back_to_the_last_hidden_card_seen(driver):
    table = sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.click("Draw")
    driver.click("green ant")
    driver.click("Undo")
    settle(driver, table)
    assert (table.scene.table.top, len(table.scene.hands[0])) == ("green termite", 3)
    assert [str(line.what) for _, line in table.scene.log] == ["Draws a card"]
    driver.click("Undo")
    assert "nothing that you can undo" in driver.text


def test_at_a_shared_screen_a_play_is_undone_until_somebody_learns_a_card(driver):
    sam = ["green bee", "green fly", "blue moth"]
    table = sit_down(driver, "green termite", ["green ant", "red fly"], sam, people=("Maya", "Sam"))

    def click(*ids):
        for id_ in ids:
            driver.click(id_)
            settle(driver, table)

    click("Show my cards", "green ant", "Undo")
    assert (table.view.table.top, table.hand_hidden) == ("green termite", False)
    click("green ant", "End turn", "Show my cards", "green bee", "Undo")
    assert (table.view.table.top, driver.can_press("Undo")) == ("green ant", False)  # Maya has seen the bee
    click("Draw")
    assert not driver.can_press("Undo")


def test_following_the_hints_finds_the_one_order_that_wins(driver):
    table = sit_down(driver, "green termite", ["green ant", "green weevil", "red moth"])
    for card in ("green weevil", "green ant", "red moth"):
        driver.click("Hint")
        driver.wait_until(lambda: "Hint Play the" in driver.text)
        assert f"Play the {card}." in driver.text
        driver.press(pygame.K_RETURN)  # the hint has moved the focus to the card
        settle(driver, table)
        assert "Hint Play the" not in driver.text
    assert table.view.table.hand_winner == 0


def test_the_log_is_worded_again_when_the_language_changes(driver):
    table = sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.click("Draw")
    driver.click("green ant")
    settle(driver, table)
    driver.click("Recent plays")
    assert "Ant Both are green" in driver.text
    with pseudo.spoken():
        driver.window.redraw()
        assert pseudo.unmarked(driver.text, allowed=("Maya", "ant")) == []


def test_the_hand_is_sorted_three_ways(driver):
    sit_down(driver, "green termite", ["blue bee", "red weevil", "green ant"])
    orders = []
    for _ in range(3):
        orders.append([label.split()[1] for label in driver.controls if label in CARDS])
        driver.click("Sort")
    assert orders == [["weevil", "ant", "bee"], ["bee", "ant", "weevil"], ["ant", "bee", "weevil"]]


@pytest.mark.parametrize("count", [8, 9, 17, 40, pytest.param(90, marks=pytest.mark.slow)])
def test_every_card_of_a_big_hand_can_be_seen_whole_and_picked_in_the_smallest_window(driver, count):
    hand = list(CARDS)[:count]
    table = sit_down(driver, "gold dragonfly", hand)
    boxes = [driver.find(card).box for card in hand]
    assert not any(first.inset(0.1).overlap(second) for first, second in itertools.combinations(boxes, 2))
    assert min(box.w for box in boxes) >= 98
    if count <= 40:  # without scrolling
        assert all(driver.find(card).holds(driver.find(card).box.at(0.5, 0.95)) for card in hand)
    for card in hand:
        driver.hover(card)
        assert table.controls.hovered.id == card
    driver.click("blue butterfly" if count > 10 else hand[0])
    assert table.latest.entries == 1


def test_the_table_draws_no_frames_while_it_waits_for_a_person(driver):
    sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.wait(1)
    frames = driver.window.frames
    driver.wait(10)
    assert driver.window.frames == frames


def test_a_hand_that_nobody_can_finish_is_explained(driver):
    table = sit_down(driver, "green termite", ["red ant"], ["red ant", "blue ant"], pile=[], hands_to_win=1)
    driver.click("Draw")
    driver.click("End turn")
    driver.wait_until(lambda: table.scene.hand_result)
    assert "No one can go on" in driver.text
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))


def test_a_blocked_hand_that_is_tied_is_explained_and_dealt_again(driver):
    table = sit_down(driver, "green termite", ["red ant"], ["blue ant"], pile=[], hands_to_win=1)
    driver.click("Draw")
    driver.click("End turn")
    driver.wait_until(lambda: "Nobody wins this hand" in driver.text)
    settle(driver, table)
    driver.click("Deal")
    settle(driver, table)
    assert (table.scene.table.hand_number, table.scene.table.won) == (2, [0, 0])


def test_every_color_has_a_symbol_of_its_own_that_shows_in_grayscale(window):
    def gray(color):
        return pygame.Color(color).grayscale().r

    shapes = [pygame.mask.from_surface(art.picture(f"icons/{TINTS[c].symbol}", (16, 16))) for c in COLORS]
    for first, second in itertools.combinations(shapes, 2):
        assert first.count() + second.count() - 2 * first.overlap_area(second, (0, 0)) >= 12
    assert all(abs(gray(tint.main) - gray(tint.lettering)) > 100 for tint in TINTS.values())


def test_every_species_has_its_own_picture_and_the_yellow_strider_is_striped():
    pictures = {faces.picture_of(card) for card in CARDS.values()}
    assert len(pictures) == 22
    assert "species/generic" not in pictures
    assert faces.picture_of(CARDS["yellow water strider"]) == "species/water-strider-striped"
