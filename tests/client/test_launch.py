import shutil
import subprocess
import sys
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"

_MENU = """
import sys
from bugbattle.cli import main
from bugbattle.client.shell.window import Window
Window.run = lambda window: (window.step(0), print(*window.top.controls.all, sep="\\n"), window.quit())
assert main([]) == 0
print(*sys.modules, sep="\\n")
"""
_UNNEEDED = {
    *("numpy", "shapely", "pymunk", "babel", "fsrs", "chardet", "filelock", "tqdm"),
    *("importlib.metadata", "multiprocessing", "asyncio", "net"),
    *(f"bugbattle.{game}.game" for game in ("cards", "swarm", "war")),
    *("bugbattle.cards.rules", "bugbattle.commands", "bugbattle.session.session", "bugbattle.phones"),
    *("bugbattle.client.match", "bugbattle.client.menus.setup", "bugbattle.client.war"),
}


def launch():
    """The ids of the first frame's controls, and the names of the modules that are loaded."""
    done = subprocess.run([sys.executable, "-c", _MENU], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines())


def test_the_main_menu_opens_without_the_games_the_session_and_the_slow_libraries(home):
    shown_and_loaded = launch()
    assert {"Play Bug Battle", "pygame"} <= shown_and_loaded
    assert shown_and_loaded & _UNNEEDED == set()


def test_nor_do_saves_profiles_and_a_language_that_was_used_before_need_them(home, monkeypatch):
    monkeypatch.delenv("BUGBATTLE_LANGUAGE")
    (home / "saves").mkdir(parents=True)
    for save in ("cards-unfinished-penalty.save", "war-unfinished-fight.save"):
        shutil.copy(FIXTURES / "0.1.0" / save, home / "saves")
    shutil.copy(FIXTURES / "profiles-1.json", home / "profiles.json")
    (home / "settings.json").write_text('{"language": "de"}')
    assert "babel" in launch()
    shown_and_loaded = launch()
    assert {"Continue Bug Battle", "Continue War of Bugs"} <= shown_and_loaded
    assert shown_and_loaded & _UNNEEDED == set()
