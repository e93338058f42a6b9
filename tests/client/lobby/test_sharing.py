"""Passing the game on to a friend."""

import zipfile

import pytest

from bugbattle.client.lobby import own_copy
from bugbattle.client.lobby.sharing import ShareDialog
from bugbattle.engine.errors import UserError
from tests.support.lan_party import think_here


@pytest.fixture
def build(tmp_path, monkeypatch):
    folder = tmp_path / "build"
    for name in ("bugbattle", "_internal/library.so", "home/saves/private.save"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    monkeypatch.setenv("BUGBATTLE_HOME", str(folder / "home"))
    return folder


def test_a_copy_holds_the_build_and_neither_the_players_files_nor_an_earlier_copy(build):
    first, second = (own_copy.save_zip(build, f' "{build}" ') for _ in range(2))
    assert first != second
    with zipfile.ZipFile(second) as archive:
        assert archive.namelist() == ["bugbattle/_internal/library.so", "bugbattle/bugbattle"]


def test_a_full_stick_is_reported_and_keeps_no_half_of_a_copy(build, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(zipfile.ZipFile, "write", full)
    with pytest.raises(UserError, match=r"(?i)space|full"):
        own_copy.save_zip(build, str(stick))
    assert list(stick.iterdir()) == []
    with pytest.raises(UserError, match="no folder called"):
        own_copy.save_zip(build, str(stick / "missing"))


def test_the_dialog_saves_to_a_stick_that_is_put_in_while_it_is_open(driver, build, tmp_path, monkeypatch):
    places = [own_copy.Place("Home", tmp_path)]
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    monkeypatch.setattr(own_copy, "stand_alone_folder", lambda: build)
    monkeypatch.setattr(own_copy, "places", lambda: list(places))
    driver.window.push(ShareDialog(driver.window))
    (tmp_path / "STICK").mkdir()
    places.insert(0, own_copy.Place("STICK", tmp_path / "STICK"))
    driver.wait(2)
    driver.click("Save a copy")
    driver.wait_until(lambda: "The copy is saved" in driver.text)
    assert len(list(tmp_path.glob("STICK/*.zip"))) == 1
