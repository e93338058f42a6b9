"""run.py, with wheels made here in place of the internet."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import run

pytestmark = pytest.mark.slow

# Like the real backend, it notes the checkout's path in UTF-8.
BACKEND = """
import os, shutil, zipfile

def build_editable(folder, *_, **__):
    name = "bugbattle-1-py3-none-any.whl"
    with zipfile.ZipFile(shutil.copy(name, folder), "a") as wheel:
        wheel.writestr("_editable_impl_bugbattle.pth", os.getcwd())
    return name
"""
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
dependencies = {}
"""


def make_wheel(folder, name, tag="py3-none-any", needs=()):
    fields = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1", *(f"Requires-Dist: {n}" for n in needs)]
    with zipfile.ZipFile(folder / f"{name}-1-{tag}.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", "\n".join(fields))
        wheel.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """The only place where pip looks."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    monkeypatch.delenv("BUGBATTLE_VENV", raising=False)
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": folder.as_uri()}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    return folder


def checkout(folder, needs=()):
    folder.mkdir()
    shutil.copy(run.__file__, folder)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text(PYPROJECT.format(list(needs)))
    (folder / "bugbattle.py").write_text("print('playing')")
    make_wheel(folder, "bugbattle", needs=needs)
    return folder


def start(folder):
    command = [sys.executable, folder / "run.py"]
    return subprocess.run(command, cwd=folder.parent, capture_output=True, text=True, errors="replace")


def test_it_plays_in_a_folder_that_the_code_page_cannot_spell(wheels, tmp_path):
    folder = checkout(tmp_path / "Zoë Łukasz 王")
    assert start(folder).stdout == "playing\n"
    (note,) = folder.glob(".venv/**/*bugbattle.pth")
    assert note.read_bytes().isascii()  # which every code page reads alike


def test_an_environment_that_cannot_start_is_mended(wheels, tmp_path):
    folder = checkout(tmp_path / "game")
    start(folder)
    (note,) = folder.glob(".venv/**/*bugbattle.pth")
    note.write_bytes(b"\x81")  # a letter in neither UTF-8 nor Windows' western code page
    (folder / ".venv" / "installed").unlink()
    assert start(folder).stdout == "playing\n"


def test_a_library_with_no_wheel_for_this_system_is_named(wheels, tmp_path):
    make_wheel(wheels, "pip")
    make_wheel(wheels, "everywhere")
    make_wheel(wheels, "physics", tag="py3-none-other_system")
    done = start(checkout(tmp_path / "game", ["everywhere", "physics>=1"]))
    assert done.returncode == 1
    assert "no ready-made package (wheel) of physics>=1 for Python 3." in done.stderr.splitlines()[-1]
    assert "internet" not in done.stderr


def test_the_internet_is_blamed_only_when_nothing_can_be_fetched(wheels, monkeypatch):
    monkeypatch.setattr(run, "PIP_INSTALL", [sys.executable, *run.PIP_INSTALL[1:]])
    assert "needs the internet" in run.why_pip_failed(["physics"])
    make_wheel(wheels, "pip")
    make_wheel(wheels, "physics")
    assert "pip's message" in run.why_pip_failed(["physics"])
