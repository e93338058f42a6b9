"""Picking a file, and a name to save under."""

import os

import pygame
import pytest
from PIL import Image

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.menus.main import MainMenu


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "things"
    (folder / "inner" / "deeper").mkdir(parents=True)
    for name in ("map 10.json", "map 9.JSON", "notes.txt", ".hidden.json", "inner/pond.json"):
        (folder / name).write_text("{}")
    return folder


def browse(driver, folder, suffixes=(".json",), **options):
    picked = []
    driver.window.push(MainMenu(driver.window))

    def pick(path):
        assert isinstance(driver.screen, MainMenu)
        picked.append(path)

    driver.window.push(FileBrowser(driver.window, "Pick", folder, suffixes, pick, **options))
    return picked


def shown(driver):
    return [id_.removeprefix("File: ") for id_ in driver.controls if id_.startswith("File: ")]


def test_folders_come_first_and_a_double_click_opens_only_one(driver, folder):
    picked = browse(driver, folder)
    assert shown(driver) == ["inner", "map 9.JSON", "map 10.json"]
    driver.double_click("File: inner")
    assert shown(driver) == ["deeper", "pond.json"]
    driver.click("Up")
    driver.double_click("File: map 9.JSON")
    assert picked == [folder / "map 9.JSON"]
    assert isinstance(driver.screen, MainMenu)


def test_the_keyboard_is_enough(driver, folder):
    picked = browse(driver, folder / "inner")
    driver.press(pygame.K_BACKSPACE, pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RETURN)
    assert picked == [folder / "inner" / "pond.json"]


def test_saving_adds_the_ending_and_asks_before_replacing(driver, folder):
    picked = browse(driver, folder, save_as="../up")
    assert not driver.can_press("Save")
    driver.fill("File name", "map 10")
    driver.press(pygame.K_RETURN)
    driver.click("Cancel")
    assert not picked
    driver.click("Save")
    driver.click("Replace it")
    assert picked == [folder / "map 10.json"]


def test_a_folder_that_cannot_be_read_says_why(driver, folder):
    browse(driver, folder / "notes.txt")
    driver.wait()
    assert "This folder cannot be read" in driver.text


def test_a_huge_folder_is_read_over_several_frames(driver, folder, monkeypatch):
    monkeypatch.setattr("bugbattle.client.kit.frame_budget._SECONDS_A_FRAME", 0.0001)
    for number in range(1000):
        (folder / f"{number}.json").touch()
    drawn = []
    browse(driver, folder, thumbnail=lambda ui, box, path: drawn.append(path))
    assert driver.screen.unfinished
    assert shown(driver)[:3] == ["inner", "0.json", "1.json"]
    driver.wait(4)
    assert 10 < len(set(drawn)) < 30


def test_pictures_get_thumbnails_even_beside_broken_ones(driver, folder):
    (folder / "a.png").write_bytes(b"\x89PNG")
    if os.name == "posix" and os.uname().sysname == "Linux":
        (folder / os.fsdecode(b"z\xff\n.png")).touch()
    Image.new("RGB", (900, 600), "#ff0000").save(folder / "b.jpg")
    browse(driver, folder, (".png", ".jpg"))
    box = driver.find("File: b.jpg").box.place(4, 4)
    driver.wait_until(lambda: driver.pixels(box)[1] < 20, step=0.05)
