"""The rule cases, through the `scenario` command."""

import json
from pathlib import Path

import pytest

from bugbattle.cli import main

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.with_name("cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
# The keys that mean something once there is a winner.
STILL_MEANT = ("winner", "hands", "alive", "refused", "finished", "points", "won", "places")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_case(case, tmp_path, capsys):
    file = tmp_path / "case.jsonl"
    file.write_text(json.dumps({key: value for key, value in case.items() if key != "expect"}))
    assert main(["scenario", str(file)]) == 0
    got, want = json.loads(capsys.readouterr().out), case["expect"]
    if want.get("winner") is not None:
        want = {key: value for key, value in want.items() if key in STILL_MEANT}
    assert {key: got[key] for key in want} == want
