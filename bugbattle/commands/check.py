"""`bugbattle check`: whether a map, a race or a deck can be played, and the file as clean JSON."""

import json
from pathlib import Path

import msgspec

from bugbattle.cards.deck import load_deck
from bugbattle.commands.output import warn
from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import read_json
from bugbattle.war import maps, races
from bugbattle.war.review import review


def run(path: Path) -> None:
    if path.suffix.lower() == ".csv":
        _show(load_deck(path))
    elif "bugs" in read_json(path, dict, max(maps.FORMAT, races.FORMAT)):
        _show(races.read_race(path))
    else:
        _check_map(path)


def _check_map(path: Path) -> None:
    map_ = maps.read_map(path)
    problems = review(map_)
    lines = [f"{path}: {'error' if problem.error else 'warning'}: {problem}" for problem in problems]
    refusal = lines.pop() if problems and problems[-1].error else None
    for line in lines:
        warn(line)
    if refusal:
        raise Mistake(refusal)
    print(maps.map_text(map_, ascii_only=True), end="")


def _show(data: object) -> None:
    print(json.dumps(msgspec.to_builtins(data), indent=2))
