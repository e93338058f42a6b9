"""`bugbattle check`: whether a map, a race or a deck can be played, and the file as clean JSON."""

import json
from pathlib import Path

import msgspec

from bugbattle.cards.deck import load_deck
from bugbattle.commands.output import warn, write
from bugbattle.engine.content.reader import read_json, read_text
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg
from bugbattle.war.mapping.map_warnings import review
from bugbattle.war.model import maps, races


def run(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".csv" or (suffix != ".json" and not read_text(path).lstrip().startswith(("{", "["))):
        _show(load_deck(path))
        return
    # Whichever has more of its keys is meant, so that one mistyped key gets the right advice.
    keys = read_json(path, dict, max(maps.FORMAT, races.FORMAT)).keys()
    of_race, of_map = (len(keys & set(kind.__struct_fields__)) for kind in (races.Race, maps.Map))
    if of_race > of_map:
        _show(races.read_race(path))
    elif of_map > of_race:
        _check_map(path)
    else:
        raise FileError(path, msg('this is neither a race, which has "bugs", nor a map, which has "starts"'))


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
    write(json.dumps(msgspec.to_builtins(data), indent=2) + "\n")
