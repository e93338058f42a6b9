"""The client on machines of different kinds."""

import os
import subprocess
import sys

import pytest

from bugbattle.client.app import new_window


def test_without_a_sound_device_the_game_is_silent_and_prints_nothing():
    program = (
        "from bugbattle.client.kit.audio.sound import Sounds;"
        "sounds = Sounds(); sounds.play('click'); raise SystemExit(sounds.open())"
    )
    no_device = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-card"}
    done = subprocess.run([sys.executable, "-c", program], env=os.environ | no_device, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    "desktop", [(800, 600), (1280, 720), (1366, 768), (1536, 864), (3840, 2160), (1080, 1920)]
)
def test_the_window_fits_the_desktop(monkeypatch, desktop):
    monkeypatch.setattr("pygame.display.get_desktop_sizes", lambda: [desktop])
    window = new_window()
    width, height = window.native.size
    window.destroy()
    assert desktop[0] * 0.75 <= width <= desktop[0]
    assert height <= max(600, desktop[1] - 60)  # room for a title bar and a task bar
