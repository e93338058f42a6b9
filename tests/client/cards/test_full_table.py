"""Party on screen, and the pace and feel of every card table."""

from itertools import combinations
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import End, HandEnded, TurnEnded
from bugbattle.client.cards.race import line_up
from bugbattle.client.cards.table.chain import chain_box
from bugbattle.client.cards.table.layout import lay_out
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.kit.box import Box
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.session.update_feed import update_for
from tests.support.card_table import play_by_mouse, settle, sit_down
from tests.support.lan_party import think_here
from tools.scenes.party import CHAIN, party_table


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)


def ended_turn(table):
    return any(entry.action == End() and entry.seat == 0 for entry in table.session.table.match.log)


@pytest.mark.parametrize(
    ("setting", "second", "ends"),
    [(True, "red fly", True), (False, "red fly", False), (True, "green fly", False)],
)
def test_a_turn_with_nothing_left_to_do_ends_by_itself(driver, setting, second, ends):
    driver.window.settings.auto_end_turn = setting
    table = sit_down(driver, "green termite", ["green ant", second, "blue weevil"])
    driver.click("green ant")
    driver.wait(2.5)
    assert ended_turn(table) == ends


def test_a_turn_does_not_end_by_itself_before_a_draw_or_after_an_undo(driver):
    table = sit_down(driver, "green termite", ["green ant", "red fly"], ["red fly"], people=("Maya", "Sam"))
    for label in ("Show my cards", "green ant"):
        driver.click(label)
    driver.wait(2.5)
    driver.click("Undo")
    driver.click("Show my cards")
    driver.wait(3)
    assert (table.latest.entries, ended_turn(table)) == (1, False)
    table = sit_down(driver, "green termite", ["red fly"])
    driver.wait(3)
    assert table.latest.entries == 0


def test_a_chain_stays_laid_out_with_climbing_sounds_and_a_big_one_is_cheered(driver):
    table = party_table(driver, 2)
    for card in CHAIN[:3]:
        driver.click(card)
    settle(driver, table)
    assert "12 ÷ 2 = 6 6 × 2 = 12 12 × 2 = 24" in driver.text
    for card in CHAIN[3:]:
        driver.click(card)
    driver.wait_until(lambda: "A chain of 5!" in driver.text, step=0.1)
    heard = [name for name in driver.window.sounds.recent if "link" in name or "chain" in name]
    assert heard == ["link-1", "link-2", "link-3", "link-4", "link-5", "big-chain"]
    driver.wait_until(lambda: len(table.scene.hands[0]) == 5, step=0.1)
    assert [link.card.name for link in table.scene.chain] == list(CHAIN)


def test_a_last_card_is_announced(driver):
    sit_down(driver, "green termite", ["green ant", "red fly"])
    driver.click("green ant")
    driver.wait_until(lambda: "Maya: last card!" in driver.text, step=0.1)
    assert "LAST CARD" in driver.text


def test_the_rest_can_be_skipped_once_only_bots_are_left(driver):
    table = party_table(driver, 4, ["green bee"], [0, 2, 2, 2])
    driver.click("green bee")
    driver.wait_until(lambda: driver.can_press("Skip to the end"))
    assert table.controls.focused.id == "Skip to the end"
    driver.click("Skip to the end")
    driver.wait_until(lambda: table.scene.hand_result, step=0.05)
    assert "Player 1 wins the hand!" in driver.text
    assert "+4, now 4" in driver.text
    driver.wait(1)
    assert table.scene.hand_result, "the podium is not skipped"


def test_the_podium_names_the_team_with_the_most_points_and_not_that_of_the_first_out(driver):
    table = party_table(driver, 6, teams="1,2,1,2,1,2")
    shown = table.scene.table
    shown.finished, shown.points, shown.hand_over = [0, 1, 3, 5, 2, 4], [6, 5, 2, 4, 1, 3], True
    table.scene.hand_result = HandEnded(0, blocked=False)
    table.redraw()
    assert "Team 2 wins the hand! Hand 1 of 3 · Team 1: 9 · Team 2: 12" in driver.text


def test_a_card_under_a_resting_pointer_does_not_look_playable(driver):
    sit_down(driver, "green termite", ["green ant", "red fly"])
    box = driver.find("red fly").box
    at_rest = driver.pixels(box)
    driver.hover("red fly")
    driver.screen.controls.rest()
    driver.screen.redraw()
    driver.wait(1)
    assert driver.pixels(box) == at_rest


def test_a_seat_that_a_bot_is_keeping_is_marked(driver):
    table = party_table(driver, 3)
    assert "BOT PLAYS" not in driver.text
    seats = table.session.seats
    table.session.table.seats = (*seats[:2], replace(seats[2], peer="away"))
    table.redraw()
    assert "BOT PLAYS" in driver.text


@pytest.mark.slow
def test_a_party_of_two_people_and_two_bots_is_played_to_its_honors(driver):
    driver.window.push(MainMenu(driver.window))
    for label in (
        "Play Bug Battle",
        "Seat 2: previous",
        "Seat 2: previous",
        *["Add a player"] * 2,
        "Hands: previous",
    ):
        driver.click(label)
    for label in ("Teams", "People against bots", "Done", "Start"):
        driver.click(label)
    table = driver.screen
    assert (table.people, table.rules.teams.all) == ((0, 1), ((0, 1), (2, 3)))
    play_by_mouse(driver, table)
    assert "Most points after 2 hands" in driver.text or "Level on points" in driver.text
    assert "Longest chain" in driver.text


def test_seven_bots_turns_take_about_fifteen_seconds_to_watch():
    seconds = turns = 0
    for seed in range(6):
        match, rng = Match(CARDS, CARDS.setup(8, seed, CARDS.presets["party"].values), seed), Rng(seed)
        scene = TableScene(Mock(), match.rules, update_for((), match, 1, None, []), (), str)
        while not match.state.table.finished:
            seat = match.waiting_for[0]
            events = match.play(seat, CARDS.bots["normal"](match.rules, match.view(seat), rng))
            seconds += sum(scene.perform(update_for((), match, 1, seat, events)))
            turns += sum(isinstance(event, TurnEnded) for event in events)
    assert 12 < 7 * seconds / turns < 15.5


@given(st.lists(st.integers(1, 20), min_size=1, max_size=8))
def test_a_racer_with_fewer_cards_is_ahead_and_equals_stand_together(cards):
    counts = sorted(set(cards))
    spots = line_up([(20 - count) / 4 for count in counts], [cards.count(count) for count in counts])
    for (mine, (x, y)), (theirs, (other_x, other_y)) in combinations(
        zip(sorted(cards), spots, strict=True), 2
    ):
        assert max(abs(x - other_x), abs(y - other_y)) > 0.399
        if mine < theirs:
            assert x - other_x > 0.199
        elif cards.count(mine) == 2:
            assert x == other_x
    assert all(0 <= x <= 4.75 for x, _ in spots)


@pytest.mark.parametrize("size", [(1280, 800), (1598, 899), (1640, 1230)])
@pytest.mark.parametrize("racing", [False, True])
def test_a_chain_of_any_length_covers_no_player_and_no_card(size, racing):
    for seats in range(2, 9):
        layout = lay_out(Box(0, 0, *size), seats, racing)
        for links in range(2, 30):
            box = chain_box(links, layout.chain)
            assert not any(map(box.overlap, (*layout.plates, layout.discards.box, layout.hand.inset(0, 8))))
