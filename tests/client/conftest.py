import pytest

from bugbattle.client.driver import Driver
from bugbattle.client.window import SMALLEST, Window


@pytest.fixture
def window(home):
    window = Window(SMALLEST)
    window.voice.command = None  # tests do not talk
    yield window
    window.destroy()


@pytest.fixture
def driver(window):
    return Driver(window)
