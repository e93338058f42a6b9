import pytest

from bugbattle import cli
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.match.pad_seats import TakePads
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.setup import SetupScreen
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.layout import lay_out
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.session.table.seats import HERE, ME, Seat, sharing_fault
from bugbattle.swarm.game import SWARM
from tools.scenes.pad_driver import PadDriver
from tools.scenes.pads import shared_swarm, throw_by_pad
from tools.scenes.swarm import swarm_table


def sit_down(driver, count):
    """The first pad opens the card game's setup, and the others join."""
    first, *others = pads = [PadDriver(driver) for _ in range(count)]
    first.press(Pad.UP)
    first.choose("Play Bug Battle")
    assert isinstance(driver.screen, SetupScreen)
    for pad in others:
        pad.press(Pad.A)
    return pads


def cards_left(table):
    return [racer.cards_left for racer in table.scene.view.table.racers]


def test_pads_take_the_bots_seat_and_then_new_ones_and_can_stand_up(driver):
    pads = sit_down(driver, 3)
    assert [seat.player for seat in driver.screen.seats] == [ME] * 3
    pads[1].press(Pad.B)
    assert [seat.player for seat in driver.screen.seats] == [ME, "normal", ME]
    assert "Press A on a gamepad to sit down." in driver.text
    pads[0].choose("Remove seat 2")
    pads[0].press(Pad.START)
    assert [pad.player for pad in driver.window.pads.all] == ["Player 1", None, "Player 2"]


def test_swarm_needs_a_pad_for_all_but_one_person(driver):
    first, second = sit_down(driver, 2)
    first.choose("Swarm", "Seat 1: gamepad")
    assert driver.can_press("Start")
    second.unplug()
    assert "only one person can use the mouse" in str(driver.find("Start").refusal)


def test_only_an_offline_table_may_share_swarm():
    assert sharing_fault(SWARM, [Seat(peer=HERE)] * 4, hands=5) is None
    assert sharing_fault(SWARM, [Seat(peer=HERE)] * 5, hands=5)
    assert sharing_fault(SWARM, [Seat(peer="a computer")] * 2, hands=5)


@pytest.mark.parametrize("pads", [0, 1])
def test_the_command_line_seats_two_in_swarm_only_with_a_pad(monkeypatch, capsys, pads):
    opened = []
    monkeypatch.setattr("bugbattle.client.kit.pads.gamepads.count_plugged_in", lambda: pads)
    monkeypatch.setattr("bugbattle.client.app.run", lambda session, **_: opened.append(session.my_seats))
    cli.main(["play", "swarm", "--seats", "me,me"])
    assert opened == [(0, 1)] * pads
    assert ("each person needs a computer" in capsys.readouterr().err) == (not pads)


def test_a_pad_does_nothing_in_the_turn_of_another_but_can_pause(driver):
    pads = sit_down(driver, 2)
    pads[0].press(Pad.START)
    table = driver.screen
    driver.wait_until(lambda: table.ready)
    own, other = pads[table.near], pads[1 - table.near]
    other.press(Pad.A)
    assert table.hand_hidden
    assert "is playing now, with another gamepad." in driver.text
    other.press(Pad.START)
    assert table.paused
    other.press(Pad.A)
    own.press(Pad.A)
    assert not table.paused
    assert not table.hand_hidden


def test_a_pad_and_the_mouse_each_throw_from_their_own_hand(driver):
    table, (pad,) = shared_swarm(driver, people=2, pads=1)
    driver.wait_until(lambda: table.players[0].hand.view.fits)
    before = cards_left(table)
    throw_by_pad(table, 0, pad)
    driver.wait(0.6, step=0.3)
    assert cards_left(table) == [before[0] - 1, before[1]]
    driver.wait_until(lambda: table.players[1].hand.view.fits)
    play = table.players[1].hand.view.fits[0].play
    driver.click(card_id(play.slot))
    driver.click(pile_id(play.pile))
    driver.wait(0.6, step=0.3)
    assert cards_left(table) == [before[0] - 1, before[1] - 1]


def test_each_child_has_their_own_level(driver):
    driver.window.profiles.value.of("Dot").level = "table-7"
    table, _ = shared_swarm(driver, people=2, pads=2)
    assert [player.tutor.is_learning for player in table.players.values()] == [False, True]


def test_an_unplugged_pad_pauses_the_match_and_another_takes_its_seat(driver):
    table, pads = shared_swarm(driver, people=3, pads=3, bots=1)
    pads[1].unplug()
    entries = table.latest.entries
    driver.wait(20, step=5)
    pads[0].press(Pad.A)
    assert (type(driver.screen), table.latest.entries) == (TakePads, entries)
    PadDriver(driver).press(Pad.A)
    assert (driver.screen, table.pad_seats.without_pad) == (table, [])


def test_a_lone_player_throws_with_a_pad_and_is_paused_without_it(driver, pad):
    table = swarm_table(driver, 1)
    before = cards_left(table)
    pad.press(Pad.RIGHT)
    throw_by_pad(table, 0, pad)
    driver.wait(0.6, step=0.3)
    assert cards_left(table) == [before[0] - 1]
    pad.unplug()
    assert table.paused


def test_continue_seats_bots_without_the_pads_and_the_people_again_with_them(driver):
    table, pads = shared_swarm(driver, people=3, pads=3)
    throw_by_pad(table, 0, pads[0])
    driver.window.go_home()
    for pad in pads:
        pad.unplug()
    driver.click("Continue Bug Battle")
    assert driver.screen.people == (0,)
    assert "bots play for Dot and Соня" in driver.text
    driver.wait(8, step=1)
    driver.window.go_home()

    first, second = PadDriver(driver), PadDriver(driver)
    driver.click("Continue Bug Battle")
    first.choose("Gamepad of seat 3")
    second.press(Pad.A)
    assert (driver.screen.people, driver.screen.at_mouse.seat) == ((0, 1, 2), 1)


@pytest.mark.slow
def test_four_pads_play_swarm_from_the_menu_to_a_rematch(driver):
    pads = sit_down(driver, 4)
    pads[0].choose("Swarm")
    pads[0].go_to("Reserve")
    pads[0].press(*[Pad.LEFT] * 4)
    pads[0].press(Pad.START)
    table = driver.screen
    assert isinstance(table, SwarmTable)
    dealt = cards_left(table)
    driver.wait(3.5, step=3.5)
    while not table.latest.result:
        for seat, pad in enumerate(pads):
            if not table.latest.result:
                throw_by_pad(table, seat, pad)
                driver.wait(0.5, step=0.5)
    assert all(left < start for left, start in zip(cards_left(table), dealt, strict=True))
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))
    pads[2].choose("Rematch")
    driver.wait_until(lambda: not table.latest.result and table.on_top)
    assert (cards_left(table), table.pad_seats.without_pad) == (dealt, [])


@pytest.mark.slow
def test_two_pads_play_a_card_match_to_its_end(driver):
    pads = sit_down(driver, 2)
    pads[0].go_to("Hands")
    pads[0].press(Pad.LEFT, Pad.LEFT, Pad.START)
    table = driver.screen
    assert isinstance(table, CardTable)
    while not table.latest.result:
        driver.wait_until(lambda: table.ready, step=5)
        if not table.latest.result:
            pads[table.latest.waiting_for[0]].press(Pad.A)
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))
    assert "wins!" in driver.text


def test_the_label_under_a_pile_stays_clear_of_the_trays(driver, monkeypatch):
    table, _ = shared_swarm(driver, people=4, pads=3)
    scene, labels, pill = table.scene, [], Canvas.pill

    def draw_pill(canvas, *args):
        labels.append((canvas.box, pill(canvas, *args)))
        return labels[-1][1]

    monkeypatch.setattr(Canvas, "pill", draw_pill)
    scene.piles[0].reason, scene.piles[0].by = "Both are red", 0
    table.redraw()
    assert "Both are red" in driver.text
    window, label = labels[0]
    trays = lay_out(window, 4, len(scene.piles), scene.people).hands.values()
    assert not any(label.overlap(tray.box) for tray in trays)
