import pytest

from bugbattle.client.menus.main import MainMenu
from tools.scenes.pad_driver import PadDriver


@pytest.fixture(autouse=True)
def menu(window, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    window.push(MainMenu(window))


@pytest.fixture
def pad(driver):
    return PadDriver(driver)
