import pytest

from bugbattle.client.app import new_window
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.window import SMALLEST
from tools.lan.players import free_port
from tools.scenes.driver import Driver


@pytest.fixture(autouse=True)
def menu(driver, party, monkeypatch):
    # Other tests may want the real default port.
    monkeypatch.setattr("net.drivers.transport.DEFAULT_PORT", free_port())
    driver.window.push(MainMenu(driver.window))


@pytest.fixture
def other(driver):
    window = new_window(SMALLEST)
    window.push(MainMenu(window))
    yield Driver(window)
    window.destroy()
