"""A reader that has seen enough, as in `bugbattle ... | head`, is no crash."""

import errno
import os
import subprocess
import sys

import pytest

from bugbattle.cli import main
from bugbattle.engine.system.files import asset

COMMANDS = {
    "play": ["play", "cards", "--headless", "--seed=1"],
    "sim": ["sim", "cards", "--games=1"],
    "check a race": ["check", str(asset("races", "wing.json"))],
    "check a map": ["check", str(asset("maps", "desk.json"))],
}


def status_with_failing_output(command, code, monkeypatch, tmp_path):
    def fail(text):
        raise OSError(code, os.strerror(code))

    with (tmp_path / "output").open("w") as output, monkeypatch.context() as patch:
        output.write = fail
        patch.setattr(sys, "stdout", output)
        return main(command)


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["POSIX", "Windows"])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_closed_pipe_is_no_crash(name, code, monkeypatch, tmp_path, capsys, home):
    assert status_with_failing_output(COMMANDS[name], code, monkeypatch, tmp_path) == 1
    assert capsys.readouterr().err == ""
    assert not (home / "reports").exists()


def test_the_same_error_from_anything_else_is_still_reported(monkeypatch, capsys):
    def fail(path):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("bugbattle.commands.headless.verify", fail)
    assert main(["replay", "match.save", "--verify"]) == 1
    assert "something went wrong" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["play", "check a race"])
def test_a_real_closed_pipe_ends_the_program_in_silence(name):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "bugbattle", *COMMANDS[name]], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"")
