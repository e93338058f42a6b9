"""The big screen while a phone plays."""

import pytest

from bugbattle.client.war.battlefield.screen import Battlefield
from tests.phones.conftest import sofa  # noqa: F401
from tests.support.war_phones import ask, at_position, duel


def test_the_big_screen_shows_a_phones_aim_and_leaves_its_questions_to_it(driver, sofa):  # noqa: F811
    position = duel(a=("ant", 0, 900, 500), b=("ant", 1, 970, 500))
    host, room, (maya, _) = at_position(sofa, position)
    driver.window.push(screen := Battlefield(driver.window, host))
    screen.camera_input.zoom(6, (0, 0))
    camera, phone = screen.camera_input.camera, screen.phone_input
    assert not camera.clear.holds(camera.to_screen((900, 500)))

    ask(sofa, maya, type="bug", bug=0)
    go = ask(sofa, maya, type="point", x=0.95, y=0)["buttons"][1]["move"]
    driver.wait_until(lambda: phone.aim and phone.aim.shown and phone.aim.reach, step=0.1)
    assert phone.aim.shown == room.controller_of(0).steering.forecast.preview
    assert maya.view["aim"]["forecast"]["title"] in driver.text
    driver.wait_until(lambda: camera.clear.holds(camera.center_of(phone.aim.shown.stop)))

    maya.move(**go)
    driver.wait_until(lambda: maya.view["phase"] == "bump" and screen.scene.battle.pending and screen.ready)
    driver.wait(0.1)
    assert phone.aim is None
    assert "attack?" not in driver.text


def test_the_big_screen_shows_no_phones_army(driver, sofa):  # noqa: F811
    host = sofa.host("open,open", "war", options={"map": "desk"})
    room = sofa.serve(host)
    maya, _ = sofa.phone(room, "Maya"), sofa.phone(room, "Leo")
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "war")
    driver.window.push(screen := Battlefield(driver.window, host))
    maya.move(**maya.view["buttons"][0]["move"])
    driver.wait_until(lambda: screen.latest.entries and screen.ready)
    assert host.table.match.state.battle.bugs
    assert not screen.scene.battle.bugs
    assert not driver.can_press("Ready")


def test_the_big_screen_moves_in_for_a_phones_turn_and_has_no_end_turn(driver, sofa):  # noqa: F811
    host, _, (maya, _) = at_position(sofa, duel(a=("ant", 0, 900, 500), b=("ant", 1, 200, 500)))
    driver.window.push(screen := Battlefield(driver.window, host))
    driver.wait_until(lambda: screen.ready)
    camera = screen.camera_input.camera
    before = camera.zoom
    assert "End turn" not in driver.text

    end = ask(sofa, maya, type="bug", bug=0)["buttons"][0]["move"]
    driver.wait_until(lambda: screen.phone_input.aim)
    assert camera.zoom > 1.3 > before
    maya.move(**end)
    driver.wait_until(lambda: screen.scene.battle.turn.seat == 1 and screen.ready)
    assert camera.zoom == pytest.approx(before)


def test_a_phones_far_aim_keeps_its_bug_in_view_and_is_written_large(driver, sofa):  # noqa: F811
    position = duel(a=("ant", 0, 600, 680), b=("ant", 1, 100, 300), rules={"step": 75})
    host, _, (maya, _) = at_position(sofa, position)
    driver.window.push(screen := Battlefield(driver.window, host))
    camera, phone = screen.camera_input.camera, screen.phone_input
    ask(sofa, maya, type="bug", bug=0)
    title = ask(sofa, maya, type="point", x=0, y=-0.95)["aim"]["forecast"]["title"]
    driver.wait_until(lambda: phone.aim and phone.aim.shown, step=0.1)
    driver.wait(2)
    for end in (phone.aim.bug, phone.aim.shown.stop):
        assert camera.clear.inset(40).holds(camera.center_of(end))
    assert max(each.box.h for each in driver.window.writings if each.text == title) > 22
