import datetime
import time

import pygame
import pytest

from bugbattle.client.adults.arrivals import gather
from bugbattle.client.adults.gathering import GatherDialog
from bugbattle.client.adults.gathering_lan import ConsentDialog
from bugbattle.client.adults.records import file
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.lobby.own_copy import Place
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profile, Profiles
from bugbattle.profiles.store import Store
from bugbattle.session.lan.collecting import Collecting, Collector, Sender
from bugbattle.session.lan.discovery import typed_address
from tools.scenes.family import enter_corner, pass_gate


def child(answers=1):
    profile = Profile(level="fours")
    for _ in range(answers):
        profile.note("2 × 4 = 8", datetime.date(2026, 3, 2), right=True)
    return profile


def stored():
    disk_thread.run_round()
    return {
        name: each.answered for name, each in Store("profiles.json", Profiles, print).value.players.items()
    }


@pytest.fixture
def stick(tmp_path, window, monkeypatch):
    folder = tmp_path / "stick"
    monkeypatch.setattr("bugbattle.client.adults.gathering.places", lambda: [Place("", folder)])
    file.save(folder / "a.bugrecords", {"Ada": child(2)})
    file.save(folder / "b.bugrecords", {"Ben": child(3)})
    window.push(MainMenu(window))
    return folder


def test_a_stick_is_gathered_twice_and_gets_all_records_back(driver, stick):
    (stick / "c.bugrecords").write_bytes((stick / "a.bugrecords").read_bytes()[:-9])
    enter_corner(driver)
    driver.click("Gather")
    for expected in ("3 new answers. 1 new name: Ben", "Nothing new."):
        for control in ("Open records files", "File: a.bugrecords", "All of them", "Gather files"):
            driver.click(control)
        assert expected in driver.text
        assert stored() == {"Ada": 2, "Ben": 3}
    driver.click("Save this computer’s records")
    driver.click("Save")
    assert file.load(next(stick.glob("records-*"))).keys() == {"Ada", "Ben"}


def test_dropped_files_wait_behind_the_gate(driver, window, stick):
    for name in "ab":
        driver.post(pygame.DROPFILE, file=str(stick / f"{name}.bugrecords"))
    assert [isinstance(screen, Gate) for screen in window.screens] == [False, True]
    pass_gate(driver)
    assert "Gather 2 files" in driver.text
    assert not window.profiles.value.players
    driver.press(pygame.K_ESCAPE)
    driver.click("Gather")
    assert stored() == {"Ada": 2, "Ben": 3}


def test_two_windows_that_gather_one_file_count_it_once(driver, window, stick):
    window.profiles.value.of("Ada")
    window.profiles.save()
    assert stored() == {"Ada": 0}
    other = Store("profiles.json", Profiles, print)
    other.value.players = file.load(stick / "a.bugrecords")
    other.save()
    assert stored() == {"Ada": 2}
    window.push(GatherDialog(window, [stick / "a.bugrecords"]))
    driver.click("Gather files")
    assert stored() == {"Ada": 2}


def test_the_teacher_collects_only_after_starting(driver, window):
    window.push(GatherDialog(window))
    driver.click("Collect on this computer")
    assert driver.screen.collector is None
    driver.click("Start collecting")
    collector = driver.screen.collector
    assert collector.address.startswith("127.0.0.1:")
    to = Collecting("", typed_address(collector.address))
    sender = Sender(to, collector.code, file.packed({"Ada": child(2)}))
    driver.wait_until(lambda: sender.update() or time.sleep(0.002) or "2 new answers" in driver.text)
    sender.close()
    assert sender.handed_out == b""
    assert stored() == {"Ada": 2}


def test_a_laptop_sends_once_an_adult_has_typed_the_code_and_gets_the_class(driver, window):
    collector = Collector(file.unpacked, file.packed({"Ben": child(3)}))
    window.profiles.value.players["Ada"] = child(2)
    window.push(GatherDialog(window))
    driver.click("Send to another computer")
    driver.fill("Address", collector.address)
    driver.click("Look there")
    driver.wait_until(lambda: driver.can_press("computer.0"))
    driver.screen._choose(Collecting("Desk", typed_address(collector.address)))  # other tests may be listed
    assert isinstance(driver.screen, ConsentDialog)
    assert not driver.can_press("send")
    driver.fill("Code", f"{(int(collector.code) + 1) % 10**6:06}")
    driver.click("send")
    driver.wait_until(lambda: "That is not the code" in driver.text)
    assert collector.arrived.empty()
    driver.fill("Code", f"{collector.code[:3]} {collector.code[3:]}")
    driver.click("send")
    driver.wait_until(lambda: "They have arrived at Desk." in driver.text)
    collector.close()
    assert collector.arrived.get_nowait()[1].keys() == {"Ada"}
    assert stored() == {"Ada": 2, "Ben": 3}


def test_what_an_adult_sets_in_the_corner_outlasts_an_older_file(driver, window):
    older = Profile(level="table-12", level_fixed=True, level_since=datetime.date.today())
    window.profiles.value.players["Ada"] = Profile(level="fours")
    window.push(window.routes.adults_corner())
    driver.click("Level doubles")
    driver.click("Show playable cards")
    gather(window, "", {"Ada": older})
    ada = window.profiles.value.of("Ada")
    assert (ada.level, ada.level_fixed, ada.learning.highlights) == ("doubles", False, False)


def test_a_laptops_file_shows_its_name_and_enter_gathers_it(driver, stick):
    (stick / "a.bugrecords").unlink()
    (stick / "b.bugrecords").rename(stick / "records-lab-7.bugrecords")
    enter_corner(driver)
    driver.click("Gather")
    driver.press(pygame.K_RETURN)
    assert "records-lab-7" in driver.text
    driver.press(pygame.K_RETURN)
    driver.wait(0.2)
    driver.press(pygame.K_RETURN)
    assert stored() == {"Ben": 3}
