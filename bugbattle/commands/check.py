"""`bugbattle check`: whether a map, a race or a deck can be played, and the file as clean JSON."""

import json
from pathlib import Path

from bugbattle.cards.deck import load_deck
from bugbattle.engine.content.validation import without_defaults
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg
from bugbattle.engine.output import warn, write
from bugbattle.file_kinds import kind_of, wrong_kind
from bugbattle.war.mapping.map_warnings import review
from bugbattle.war.model import maps, races


def run(path: Path) -> None:
    match kind := kind_of(path):
        case "deck":
            _show(load_deck(path))
        case "race":
            _show(races.plainest(races.read_race(path)))
        case "map":
            _check_map(path)
        case _:
            raise wrong_kind(path, kind)


def _check_map(path: Path) -> None:
    map_ = maps.read_map(path)
    problems = review(map_)
    lines = [
        msg("{path}: error: {problem}", path=path, problem=problem.message)
        if problem.error
        else msg("{path}: warning: {problem}", path=path, problem=problem.message)
        for problem in problems
    ]
    refusal = lines.pop() if problems and problems[-1].error else None
    for line in lines:
        warn(line)
    if refusal:
        raise UserError(refusal)
    write(maps.map_text(map_, ascii_only=True))


def _show(data: object) -> None:
    write(json.dumps(without_defaults(data), indent=2) + "\n")
