import pytest

from bugbattle.client.shell.window import SMALLEST, Window
from tools.scenes.driver import Driver


@pytest.fixture
def window(home):
    window = Window(SMALLEST)
    window.voice.command = None  # tests do not talk
    yield window
    window.destroy()


@pytest.fixture
def driver(window):
    return Driver(window)
