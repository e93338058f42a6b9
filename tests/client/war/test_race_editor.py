"""Making a race in the window."""

import pygame
import pytest

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.race_editor.screen import RaceEditor
from bugbattle.engine.content.pictures import is_embedded
from bugbattle.war.model.races import RACES, read_race
from bugbattle.war.race_making import trial
from bugbattle.war.race_making.prices import suggested_price
from tools.scenes.drawings import photograph


@pytest.fixture
def editor(driver):
    driver.window.push(MainMenu(driver.window))
    driver.window.push(editor := RaceEditor(driver.window, None))
    return editor


def click(driver, *controls):
    for control in controls:
        driver.click(control)


def test_a_shipped_race_is_copied_changed_saved_and_opened_again(driver, tmp_path):
    driver.window.push(MainMenu(driver.window))
    click(driver, "Play War of Bugs", "My races", "Make a copy")
    driver.fill("Bug’s name", "Snail")
    click(driver, "Defence: next", "Defence: next", "Climbs", "Suggested price")
    driver.post(pygame.DROPFILE, file=str(photograph("snail", tmp_path / "snail.jpg")))
    driver.wait_until(lambda: driver.can_press("Use this picture"), step=0.05)
    click(driver, "Use this picture", "Bug 2", "Remove", "Add a bug", "Picture…", "weevil", "Save", "Back")
    snail, *_, added = read_race(RACES.folder / "my-colony.json").bugs
    assert (snail.name, snail.defence, snail.climb) == (
        "snail",
        RACES.shipped["colony"].bugs[0].defence + 2,
        False,
    )
    assert (snail.price, is_embedded(snail.picture), added.picture) == (
        suggested_price(snail),
        True,
        "weevil",
    )
    driver.wait(1)
    click(driver, "Edit my-colony.json", "Price: next", "Save")
    assert [race.bugs[0].price for race in RACES.own().values()] == [snail.price + 1]


def test_undo_takes_back_a_whole_name_and_a_removed_bug(driver, editor):
    start = editor.document.draft
    driver.fill("Race’s name", "P")
    driver.write("ond")
    click(driver, "Add a bug", "Remove", "Undo")
    assert (len(editor.document.draft.race.bugs), editor.document.chosen) == (2, 1)
    click(driver, "Undo")
    driver.press(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert editor.document.draft == start
    click(driver, "Redo")
    assert editor.document.draft.race.name == "Pond"


def test_a_number_stops_at_its_limit(driver, editor):
    click(driver, *["Defence: previous"] * 4)
    assert editor.document.bug.defence == 1


def test_unsaved_work_is_asked_about_and_a_nameless_bug_is_not_saved(driver, editor):
    driver.click("Bug’s name")
    driver.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    driver.press(pygame.K_BACKSPACE)
    driver.post(pygame.QUIT)
    click(driver, "Save")
    assert "Every bug needs a name." in driver.text
    click(driver, "OK")
    driver.fill("Bug’s name", "newt")
    click(driver, "Back", "Save")
    assert isinstance(driver.screen, MainMenu)
    assert read_race(RACES.folder / "my-race.json").bugs[0].name == "newt"


def test_a_failed_save_keeps_the_work(driver, editor):
    RACES.folder.parent.mkdir(parents=True, exist_ok=True)
    RACES.folder.write_text("a file where the folder should be")
    click(driver, "Move: next", "Back", "Save")
    assert "The race was not saved" in driver.text
    assert editor in driver.window.screens


def test_the_trial_reports_and_knows_when_it_is_out_of_date(driver, editor, monkeypatch):
    monkeypatch.setattr(trial, "BATTLES", 1)
    click(driver, "Let bots try it")
    assert "Battle 1 of 1" in driver.text
    driver.wait_until(lambda: editor.trial.points, step=0.05)
    driver.fill("Bug’s name", "newt")
    assert "of 1 battles" in driver.text
    assert "has changed" not in driver.text
    click(driver, "Move: next")
    assert "has changed" in driver.text
