"""The computer's side of playing with phones, which here are only sockets."""

import socket

import pytest

from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.common.phones import phones_of
from bugbattle.client.lobby.lobby import Lobby
from bugbattle.client.match.lan.phones import PhonesDialog
from bugbattle.client.match.screen import MatchScreen, show_with_phones
from bugbattle.session.saving import save_folder
from bugbattle.session.table.orders import TableSettings
from tests.support.lobby import click, sees, show
from tests.support.sofa import Sofa


class SofaWithWindow(Sofa):
    """The window runs its own session whenever a test waits."""

    def __init__(self, driver):
        super().__init__()
        self.driver = driver

    def until(self, condition):
        super().until(lambda: self.driver.wait(0.02) or condition())

    @property
    def session(self):
        return self.driver.window.screens[1].session

    @property
    def room(self):
        return phones_of(self.session)

    def show(self, session):
        self.sessions.remove(session)
        show_with_phones(self.driver.window, session)

    def seat(self, *names):
        return [self.phone(self.room, name) for name in names]

    def start(self, host=None):
        if host:
            return super().start(host)
        self.until(lambda: not self.session.link.sending)
        click(self.driver, "Start")
        return self.until(lambda: isinstance(self.driver.screen, MatchScreen))


@pytest.fixture
def sofa(driver, monkeypatch):
    monkeypatch.setattr("bugbattle.phones.server.USUAL_PORT", 0)  # tests run side by side
    sofa = SofaWithWindow(driver)
    yield sofa
    driver.window.go_home()
    sofa.close()


def names(session):
    return [seat.name for seat in session.seats]


@pytest.mark.parametrize("page", ["Play Bug Battle", "Play War of Bugs", "LAN play"])
def test_two_clicks_lead_to_the_code_and_no_seat_is_taken(driver, sofa, page):
    click(driver, page, "Play with phones")
    code = sofa.room.gate.code
    assert sofa.room.address in driver.text
    assert f"{code[:3]} {code[3:]}" in driver.text
    assert all(seat.open for seat in sofa.session.seats)
    assert "Nobody has joined" in str(driver.find("Start").refusal)


def test_one_phone_gets_a_bot_to_play_with_and_the_hosts_own_name(driver, sofa):
    driver.window.settings.name = "Maya"
    click(driver, "Play Bug Battle", "Play with phones")
    sofa.seat("Maya")
    sofa.start()
    assert [(seat.name, seat.bot) for seat in sofa.session.seats] == [("Maya", None), ("Dot", "normal")]


def test_the_hosts_seat_and_a_bots_give_way_to_phones(driver, sofa):
    sofa.show(sofa.host("me" + ",easy" * 7, grows=True))
    sofa.seat("Leo")
    assert names(sofa.session)[::7] == ["Ann", "Leo"]
    click(driver, "Own seat")
    sofa.seat("Zoe")
    assert names(sofa.session)[0] == "Zoe"
    assert sofa.session.hosting
    click(driver, "Seats and rules")
    assert "Table for phones" in driver.text
    assert driver.text.count("On a phone") == 2


def test_the_host_can_sit_down_at_a_table_of_phones(driver, sofa):
    driver.window.settings.name = "Ann"
    click(driver, "Play Bug Battle", "Play with phones")
    sofa.seat("Leo", "Zoe")
    click(driver, "Own seat")
    sofa.until(lambda: names(sofa.session) == ["Leo", "Zoe", "Ann"])
    assert sofa.session.my_seats == (2,)


@pytest.mark.parametrize("watch", [False, True])
def test_a_guest_serves_phones_and_switches_them_off(driver, sofa, watch):
    host = sofa.host("me,open,open")
    guest = sofa.join("Ben", watch=watch)
    show(driver, sofa, guest)
    click(driver, "Play with phones")
    (leo,) = sofa.seat("Leo")
    sofa.until(lambda: "Leo" in names(host))
    port = int(sofa.room.address.rpartition(":")[2])
    click(driver, "Switch phones off", "Switch off")
    sofa.until(lambda: "Leo" not in names(host))
    assert isinstance(driver.screen, Lobby)
    assert sofa.room is None
    sofa.until(lambda: leo.view["refusal"] == "Ben has switched phones off.")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_without_a_network_it_says_so_in_place_of_a_code(driver, sofa, monkeypatch):
    click(driver, "Play Bug Battle", "Play with phones")
    monkeypatch.setattr("bugbattle.phones.room.own_addresses", lambda _: ["127.0.0.1"])
    monkeypatch.setattr(sofa.session.link, "interface", None)  # after the server has bound loopback
    driver.wait(0.1)
    assert "on no network" in driver.text
    assert "Code:" not in driver.text
    monkeypatch.setattr("bugbattle.phones.room.own_addresses", lambda _: ["192.168.1.20"])
    driver.wait(3, step=1)
    assert "192.168.1.20" in driver.text


def test_a_phone_is_sent_away_and_let_back(driver, sofa):
    click(driver, "Play Bug Battle", "Play with phones")
    (leo,) = sofa.seat("Leo")
    click(driver, "Seats and rules", "Change seat 1", "Send away")
    assert "That phone cannot join again" in driver.text
    click(driver, "Send away")
    sofa.until(lambda: leo.view["screen"] == "closed")
    click(driver, "Send away or let back", "Let Leo back")
    sofa.until(lambda: leo.view.get("me"))
    click(driver, "Back")
    assert "the table closes for them too" in driver.text


def test_the_host_is_asked_about_a_phone_that_wants_an_absent_phones_seat(driver, sofa):
    click(driver, "Play Bug Battle", "Play with phones")
    leo, _ = sofa.seat("Leo", "Zoe")
    sofa.start()
    leo.close()
    sofa.until(lambda: "Show the code" in driver.controls)
    again = sofa.connect(sofa.room, secret=sofa.room.gate.secret)
    again.send(do="join", name="Leo", avatar="")
    sees(driver, "A phone that the table does not know asks for Leo’s seat")
    click(driver, "Yes")
    sofa.until(lambda: again.view.get("hand"))
    assert names(sofa.session) == ["Leo", "Zoe"]


def test_the_code_is_offered_when_the_computer_of_a_phone_has_gone(driver, sofa):
    host = sofa.host("me,open,open")
    guest = sofa.join("Ben")
    sofa.phone(sofa.serve(guest), "Leo")
    sofa.order(host, TableSettings(grace=60))
    sofa.start(host)
    show(driver, sofa, host)
    sofa.leave(guest)
    sees(driver, "Leo played on a phone")
    click(driver, "Show the code")
    assert isinstance(driver.screen, PhonesDialog)
    (leo,) = sofa.seat("Leo")
    sofa.until(lambda: leo.view.get("hand"))
    click(driver, "Done")
    assert isinstance(driver.screen, CardTable)
    assert not host.table.missing


def test_a_saved_match_of_phones_is_hosted_again(driver, sofa):
    click(driver, "Play Bug Battle", "Play with phones")
    leo, _ = sofa.seat("Leo", "Zoe")
    sofa.start()
    sofa.until(lambda: leo.view.get("hand"))
    hand = [card["id"] for card in leo.view["hand"]]
    click(driver, "Menu", "Leave", "Leave")
    driver.wait_until(save_folder.recent_lan_matches)

    click(driver, "LAN play", "Go on with match 1")
    sees(driver, "Leo and Zoe played on phones")
    click(driver, "Show the code")
    _, leo = sofa.seat("Zoe", "Leo")
    sofa.start()
    sofa.until(lambda: leo.view.get("hand"))
    assert [card["id"] for card in leo.view["hand"]] == hand


def test_a_rematch_seats_a_phone_that_came_during_the_match(driver, sofa):
    host = sofa.host("me,easy", grows=True)
    sofa.start(host)
    sofa.play()
    show(driver, sofa, host)
    late = sofa.connect(room := sofa.serve(host), secret=room.gate.secret)
    late.send(do="join", name="Late")
    sofa.until(lambda: "Waiting: Late" in driver.text)
    click(driver, "Rematch")
    sofa.until(lambda: "Late" in names(host) and isinstance(driver.screen, Lobby))
    sofa.start()
    sofa.until(lambda: late.view["screen"] == "cards")
