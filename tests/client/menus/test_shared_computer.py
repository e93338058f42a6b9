"""Children who take turns at one computer do not get each other's matches or tables."""

import datetime

from bugbattle.client.common.people.players import delete_player, play_as
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.system import disk_thread

TODAY = datetime.date.today()


def leave_a_match_as_ada(driver):
    driver.window.push(MainMenu(driver.window))
    for name in ("Ada", "Ben"):
        driver.window.profiles.value.add(name, child=True).set_level("doubles", TODAY)
    driver.window.profiles.value.of("Ada").begin_week(7, TODAY, TODAY + datetime.timedelta(3))
    play_as(driver.window, "Ada")
    for label in ("Play Bug Battle", "Start"):
        driver.click(label)
    assert driver.screen.rules.house.tables == (7,)
    driver.wait_until(lambda: driver.screen.ready and driver.screen.my_turn)
    for label in ("Draw pile", "Menu", "Leave", "Leave"):
        driver.click(label)
    disk_thread.run_round()
    driver.wait_until(lambda: isinstance(driver.screen, MainMenu))


def test_the_next_child_gets_neither_the_match_nor_the_weeks_table(driver):
    leave_a_match_as_ada(driver)
    assert "Continue Bug Battle" in driver.controls
    driver.click("Who is playing?")
    driver.click(next(label for label in driver.controls if "Ben" in label))
    assert "Continue Bug Battle" not in driver.controls
    for label in ("Play Bug Battle", "Start"):
        driver.click(label)
    assert not driver.screen.rules.house.tables


def test_a_deleted_childs_match_does_not_bring_them_back_without_a_level(driver):
    leave_a_match_as_ada(driver)
    delete_player(driver.window, "Ada")
    driver.click("Continue Bug Battle")
    assert driver.screen.tutor.profile.awaits_placement
