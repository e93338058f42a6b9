import pytest

from bugbattle.client.app import new_window
from bugbattle.client.shell.window import SMALLEST
from tools.scenes.driver import Driver


@pytest.fixture
def window(home):
    window = new_window(SMALLEST)
    window.voice.system.program = None  # tests do not talk
    yield window
    window.destroy()


@pytest.fixture
def driver(window):
    return Driver(window)
