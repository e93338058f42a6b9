"""The map editor never loses work: saving, leaving, and crashes."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from bugbattle.cli import main
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.editor import drafts
from bugbattle.client.war.editor.document import Document
from bugbattle.engine.content.writer import write_json
from bugbattle.war import library
from bugbattle.war.mapping import edits
from bugbattle.war.model.maps import read_map
from tests.support.editor import Mapmaker

DESK = library.shipped_maps()["desk"]


@pytest.fixture
def path(tmp_path):
    write_json(tmp_path / "files" / "desk.json", DESK)
    return tmp_path / "files" / "desk.json"


@pytest.fixture
def maker(window, path):
    """With a change to a file that is not saved yet."""
    maker = Mapmaker(window).open(DESK, path)
    maker.tap((330, 350))
    maker.press(pygame.K_DELETE)
    return maker


@pytest.mark.parametrize(
    ("step", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.replace", errno.EACCES)]
)
def test_a_full_disk_or_a_locked_file_leaves_the_old_map_whole(step, code, maker, path, monkeypatch):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        maker.click("Leave the editor")
        maker.click("Save")
        assert os.strerror(code) in maker.text
    assert list(path.parent.iterdir()) == [path]
    assert read_map(path) == DESK
    maker.click("OK")
    maker.click("Save")
    assert read_map(path) == maker.map != DESK


@pytest.mark.parametrize("answer", ["Save", "Don’t save"])
def test_closing_the_window_asks_about_unsaved_work(answer, maker, path):
    maker.wait(2)
    maker.post(pygame.QUIT)
    maker.click("Cancel")
    maker.post(pygame.WINDOWCLOSE)
    maker.post(pygame.QUIT)
    assert len(maker.window.screens) == 3
    maker.click(answer)
    assert maker.window.screens == []
    assert (read_map(path) == DESK) == (answer != "Save")
    assert drafts.leftover() is None


def test_undoing_to_what_is_saved_leaves_nothing_to_ask(maker):
    maker.wait(2)
    maker.command(pygame.K_z)
    maker.click("Leave the editor")
    assert isinstance(maker.screen, MainMenu)
    assert drafts.leftover() is None


def test_a_dropped_map_opens_once_unsaved_work_is_settled(maker, tmp_path):
    (tmp_path / "notes.txt").write_text("milk, eggs")
    maker.drop(tmp_path / "notes.txt")
    assert "not a deck, a race, a map" in maker.text
    maker.click("OK")
    write_json(tmp_path / "blank.json", edits.BLANK)
    maker.drop(tmp_path / "blank.json")
    maker.click("Don’t save")
    assert maker.map == edits.BLANK


def test_a_map_dropped_on_the_main_menu_is_installed_and_can_be_edited(window, path):
    window.push(MainMenu(window))
    maker = Mapmaker(window)
    maker.drop(path)
    maker.click("Edit it")
    assert list(library.MAPS.own()) == [maker.screen.commands.document.path]


def test_an_unfinished_map_saves_and_says_that_it_cannot_be_played(window):
    maker = Mapmaker(window).open(edits.BLANK)
    maker.click("Save")
    assert "once its errors are mended" in maker.text
    assert Document.open("my-table").map == edits.BLANK


def test_saving_never_replaces_a_shipped_map_or_another_of_the_same_name():
    paths = [Document.open("desk").save() for _ in range(2)]
    assert paths == [library.MAPS.folder / name for name in ("desk.json", "desk-2.json")]
    for name, stem in {"../..": "map", "NUL": "nul-map", "Стол 1": "стол-1", "तितली": "तितली"}.items():
        assert Document(replace(DESK, name=name)).save() == library.MAPS.folder / f"{stem}.json"


def test_editing_a_map_that_does_not_exist_is_refused(capsys):
    assert main(["edit", "nowhere"]) == 2
    assert "there is no map called 'nowhere'" in capsys.readouterr().err


NUDGING = """
import sys, pygame
from bugbattle.client.app import new_window
from bugbattle.client.shell.window import SMALLEST, Window
from bugbattle.war.model.maps import Path, read_map
from tests.support.editor import Mapmaker

maker = Mapmaker(new_window(SMALLEST)).open(read_map(Path(sys.argv[1])), Path(sys.argv[1]))
maker.tap((140, 630))
for second in range(8):
    maker.press(pygame.K_RIGHT)
    maker.wait(1)
maker.press(pygame.K_RIGHT)
print("mid-edit", flush=True)
input()
"""


def test_killing_the_editor_loses_at_most_the_last_seconds(window, path):
    with subprocess.Popen(
        [sys.executable, "-c", NUDGING, path],
        cwd=Path(__file__).parents[4],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as editor:
        assert "mid-edit\n" in editor.stdout
        editor.kill()
    window.push(MainMenu(window))
    maker = Mapmaker(window)
    maker.click("Editor")
    maker.click("Recover")
    assert maker.map.starts[0].artefact == (140 + 8, 630)  # a millimeter for each second
    maker.click("Save")
    assert read_map(path) == maker.map
    assert drafts.leftover() is None


def test_a_damaged_draft_is_left_alone(home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "cut.json").write_text('{"map": {"form')
    assert drafts.leftover() is None
    assert (home / "drafts" / "cut.json").exists()


def test_a_saved_map_is_shown_in_match_setup(window):
    maker = Mapmaker(window).open(replace(DESK, name="Attic"))
    for label in ("Save", "Leave the editor", "Play War of Bugs", "Map: previous", "Map: previous"):
        maker.click(label)
    assert "Attic (mine)" in maker.text
