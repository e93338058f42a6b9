import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from bugbattle.cli import main

ROOT = Path(__file__).parents[2]


def output(capsys, *args):
    assert main([str(arg) for arg in args]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dance", "invalid choice: 'dance'"),
        ("play chess", "invalid choice: 'chess'"),
        ("play cards --headless --seats me", "2 to 8 seats, not 1"),
        ("play cards --headless --seats " + ",".join(["normal"] * 9), "2 to 8 seats, not 9"),
        ("play cards --headless --seats me,wizard", "cannot be 'wizard'"),
        ("play cards --headless --seats me,open", "use `host`"),
        ("play cards --headless --rule hand_size=4", "hand_size cannot be '4'"),
        ("play cards --headless --rule neighbors=maybe", "neighbors cannot be 'maybe'"),
        ("play cards --headless --rule speed=9", "no rule called 'speed'"),
        ("play cards --headless --rule neighbors", "ID=VALUE"),
        ("play cards --headless --map desk", "no rule called 'map'"),
        ("play cards --headless --seed x", "'x' is not a whole number"),
        ("play cards --headless --pace nan", "'nan' is not a number"),
        ("play cards --headless --save nowhere/match.save", "cannot save to"),
        ("play war --headless --map moon", "no map called 'moon'"),
        ("play war --headless --map desk --seats me,me,me", "room for 2 players, not 3"),
        ("play war --headless --rule dice=11", "from 1 to 10"),
        ("play war --headless --rule races=elves", "no race called 'elves'"),
        ("sim cards --seats me,normal", "cannot be 'me'"),
        ("sim cards --games 0", "'0' is not a whole number from 1"),
        ("replay missing.save --verify", "missing.save"),
        ("scenario missing.jsonl", "missing.jsonl"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(command, cause, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "line 2"),
        ("[]", 'needs a "game"'),
        ('{"game": "cards", "top": "red ant"}', "hands"),
        ('{"game": "cards", "top": "red unicorn", "hands": [[], []]}', "no card called 'red unicorn'"),
        ('{"game": "cards", "top": "red ant", "hands": [[], []], "steps": ["dance"]}', "'dance'"),
        ('{"game": "war", "kinds": {}}', "map"),
    ],
)
def test_a_broken_case_is_named_by_its_line(line, cause, tmp_path, capsys):
    (tmp_path / "cases.jsonl").write_text(f"\n{line}\n")
    assert main(["scenario", str(tmp_path / "cases.jsonl")]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_the_game_says_so_instead_of_running_unseen():
    env = {key: value for key, value in os.environ.items() if not key.endswith(("DISPLAY", "VIDEODRIVER"))}
    env["WAYLAND_DISPLAY"] = "none"
    done = subprocess.run([sys.executable, "-m", "bugbattle"], env=env, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no screen" in done.stderr


def test_a_save_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "mine").write_text("precious")
    assert main(["play", "cards", "--headless", "--save", str(tmp_path / "mine")]) == 2
    assert (tmp_path / "mine").read_text() == "precious"


def test_seat_wins_show_an_unfair_race(tmp_path, capsys):
    giant = {"name": "giant", "move": 9, "attack": 50, "defence": 50, "price": 3}
    (tmp_path / "giants.json").write_text(json.dumps({"format": 1, "name": "Giants", "bugs": [giant]}))
    races = f"races=colony,{tmp_path / 'giants.json'}"
    (result,) = output(capsys, "sim", "war", "--rule", races, "--games", 2, "--seed", 1)
    assert (result["wins"], result["seat_wins"]) == ([1, 1], [0, 2])


@pytest.mark.parametrize(("game", "games"), [("cards", 200), ("war", 4)])
def test_sim_adds_up_and_repeats_from_a_seed(game, games, capsys):
    command = ("sim", game, "--seats", "random,normal", "--games", games, "--seed", 1)
    (first,), (second,) = output(capsys, *command), output(capsys, *command)
    assert list(first) == [
        "games",
        "wins",
        "draws",
        "round_limit",
        "rounds_median",
        "decisions",
        "cpu_seconds",
        "seat_wins",
    ]
    assert sum(first["wins"]) + first["draws"] == first["games"] == games
    assert first["wins"][1] > first["wins"][0]  # so wins follow the players as they rotate
    assert first | {"cpu_seconds": 0} == second | {"cpu_seconds": 0}


def test_sim_counts_battles_that_the_round_limit_ends(capsys):
    (totals,) = output(
        capsys, "sim", "war", "--seats", "random,random", "--games", 3, "--rule", "round_limit=2"
    )
    assert (totals["round_limit"], totals["rounds_median"]) == (3, 2)


@pytest.mark.parametrize("game", ["cards", "war"])
@pytest.mark.slow
def test_the_wheel_plays_outside_the_checkout(game, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # With -S, no .pth file leads back to the checkout.
    libraries = [str(tmp_path / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    script = f"import sys; sys.path[:0] = {libraries}; from bugbattle.cli import main; sys.exit(main())"
    play = ["play", game, "--headless", "--seats=me,random", "--seed=1"]
    done = subprocess.run(
        [sys.executable, "-S", "-c", script, *play], cwd=tmp_path, capture_output=True, check=True
    )
    assert json.loads(done.stdout.splitlines()[-1])["event"] == "over"
