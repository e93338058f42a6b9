"""A file is told by its content, on every screen and by `edit` and `check`."""

import shutil
from pathlib import Path
from unittest import mock

import pygame
import pytest
from PIL import Image

from bugbattle.cards.decks.library import DECKS
from bugbattle.cli import main
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.editor.dialogs.photo import PhotoDialog
from bugbattle.client.war.editor.screen import Editor
from bugbattle.engine.system.files import asset
from bugbattle.session.replay import Replay
from bugbattle.war.mapping import photos
from bugbattle.war.model.races import RACES
from tools.scenes import homemade

TESTS = Path(__file__).parents[1]
FILES = {
    "deck": TESTS / "fixtures" / "deck-1.csv",
    "workbook": TESTS / "samples" / "class.ods",
    "race": TESTS / "fixtures" / "race-1.json",
    "map": asset("maps", "garden.json"),
    "saved match": TESTS / "fixtures" / "cards-1.save",
    "photo": TESTS / "samples" / "turned.heic",
}
SCREENS = [
    ("Play Bug Battle", "My decks"),
    *(pytest.param(clicks, marks=pytest.mark.slow) for clicks in [(), ("Play Bug Battle",), ("Editor",)]),
]


@pytest.fixture
def misnamed(tmp_path):
    return lambda kind, ending=".jpg": shutil.copy(FILES[kind], tmp_path / f"file{ending}")


@pytest.fixture
def drop(driver, misnamed):
    driver.window.push(MainMenu(driver.window))
    return lambda *named: driver.post(pygame.DROPFILE, file=str(misnamed(*named)))


@pytest.mark.parametrize("clicks", SCREENS)
def test_each_kind_gets_its_action_on_any_screen(clicks, driver, drop):
    for label in clicks:
        driver.click(label)
    for kind in ("deck", "deck", "workbook", "race"):
        drop(kind)
        assert "A copy is in your folder" in driver.text
        driver.click("OK")
    assert [path.name for path in (*DECKS.own(), *RACES.own())] == ["file-2.ods", "file.csv", "file.json"]
    drop("photo", ".csv")
    assert isinstance(driver.screen, PhotoDialog)
    drop("map")
    assert driver.screen.commands.map.surface == "lawn"
    assert sum(isinstance(screen, Editor) for screen in driver.window.screens) == 1
    drop("saved match")
    assert isinstance(driver.screen.session, Replay)


@pytest.mark.parametrize("kind", ["photo", "saved match"])
def test_a_drop_never_takes_the_player_out_of_a_match(kind, driver, drop):
    homemade.table(driver)
    table = driver.screen
    drop(kind)
    assert driver.screen is table
    assert f"That is a {kind}." in driver.text


def test_a_faulty_deck_is_not_copied(driver, drop, tmp_path):
    (tmp_path / "pink.txt").write_text("species,colors\nant,pink")
    driver.post(pygame.DROPFILE, file=str(tmp_path / "pink.txt"))
    assert 'colors cannot be "pink"' in driver.text
    assert not DECKS.own()


def test_a_guessed_encoding_is_shown_on_the_drop_and_in_my_decks(driver, drop, tmp_path):
    (tmp_path / "old.csv").write_bytes("species,colors,copies\nguêpe,red,20".encode("cp1252"))
    driver.post(pygame.DROPFILE, file=str(tmp_path / "old.csv"))
    assert "read as Windows-1252" in driver.text
    for label in ("OK", "Play Bug Battle", "My decks"):
        driver.click(label)
    assert "The file is in order" in driver.text
    assert "read as Windows-1252" in driver.text


@pytest.mark.parametrize("ending", ["", ".csv", ".json", ".png"])
@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("edit", "deck"),
        ("edit", "race"),
        ("edit", "saved match"),
        ("check", "photo"),
        ("check", "saved match"),
    ],
)
def test_a_command_names_a_file_that_it_cannot_use(command, kind, ending, misnamed, capsys):
    assert main([command, str(misnamed(kind, ending))]) == 2
    assert f"this is a {kind};" in capsys.readouterr().err


def test_a_foreign_file_is_named_by_its_type(tmp_path, capsys):
    Image.new("RGB", (8, 8)).save(tmp_path / "deck", "PDF")
    assert main(["check", str(tmp_path / "deck")]) == 2
    assert "of type application/pdf" in capsys.readouterr().err


def test_edit_opens_a_photo(misnamed, monkeypatch):
    shown = []

    def look(window):
        shown.append(type(window.top))
        window.destroy()

    monkeypatch.setattr("bugbattle.client.app.run_guarded", look)
    monkeypatch.setattr(photos, "read_photo", read := mock.Mock(wraps=photos.read_photo))
    assert main(["edit", str(misnamed("photo", ".json"))]) == 0
    assert (shown, read.call_count) == ([PhotoDialog], 1)
