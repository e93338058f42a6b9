import subprocess
import sys

_MENU = """
import sys
from bugbattle.cli import main
from bugbattle.client.shell.window import Window
Window.run = lambda window: (window.step(0), window.quit())
assert main([]) == 0
print({"numpy", "shapely", "pymunk", "bugbattle.war.game"} & set(sys.modules))
"""


def test_the_main_menu_opens_without_the_wargame_and_the_slow_libraries(home):
    done = subprocess.run([sys.executable, "-c", _MENU], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"
