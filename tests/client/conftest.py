import pytest

from bugbattle.client.driver import Driver
from bugbattle.client.window import SMALLEST, Window


@pytest.fixture
def window(home):
    window = Window(SMALLEST)
    yield window
    window.destroy()


@pytest.fixture
def driver(window):
    return Driver(window)
