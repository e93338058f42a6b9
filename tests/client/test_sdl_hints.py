import os
import subprocess
import sys

WATCH_FOR_PYGAME = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "pygame":
        print(os.environ.get("SDL_WINDOWS_DPI_AWARENESS"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
import bugbattle.client.shell.window
"""


def test_windows_is_asked_for_real_pixels_before_sdl_starts():
    """`allow_high_dpi` does nothing there, and SDL reads this hint only once."""
    env = {name: value for name, value in os.environ.items() if name != "SDL_WINDOWS_DPI_AWARENESS"}
    said = subprocess.check_output([sys.executable, "-c", WATCH_FOR_PYGAME], env=env, text=True)
    assert said == "permonitorv2\n"
