"""`bugbattle scenario`: run positions and steps through the rules."""

from pathlib import Path

from bugbattle.engine.content.reader import parse_json
from bugbattle.engine.content.text import read_text
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg, one_of
from bugbattle.engine.system.output import emit
from bugbattle.games import GAMES


def run(path: Path) -> None:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            case = parse_json(line)
            name = case.get("game") if isinstance(case, dict) else None
            if not isinstance(name, str) or name not in GAMES:
                raise UserError(msg('a case needs a "game": {games}', games=one_of(list(GAMES))))
            emit(**GAMES[name].scenario(case))
        except UserError as error:
            raise FileError(path, error.message, line=number) from None
