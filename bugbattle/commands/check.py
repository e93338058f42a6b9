"""`bugbattle check`: whether a player's file can be played, and the file as clean JSON."""

import json
from pathlib import Path

from tqdm import tqdm

from bugbattle.cards.deck import load_deck
from bugbattle.engine.content.validation import without_defaults
from bugbattle.engine.content.writer import json_text
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg
from bugbattle.engine.system.output import warn, write
from bugbattle.file_kinds import kind_of, wrong_kind
from bugbattle.war.campaign import problems
from bugbattle.war.campaign.library import CAMPAIGNS
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.mapping.map_warnings import review
from bugbattle.war.model import maps, races
from bugbattle.war.model.mission_map import MissionMap, read_mission

_SHOW_PROGRESS_AFTER = 1  # seconds


def run(path: Path) -> None:
    match kind := kind_of(path):
        case "deck":
            _show(load_deck(path))
        case "race":
            _show(races.plainest(races.read_race(path)))
        case "map":
            map_ = maps.read_map(path)
            _report(path, map_, _review(map_))
        case "mission":
            mission = read_mission(path)
            _report(path, mission, problems.errors(mission) or _warnings(mission))
        case "campaign":
            _check_campaign(path)
        case _:
            raise wrong_kind(path, kind)


def _review(map_: maps.Map) -> list[Problem]:
    """With a bar of progress, if it takes a while and standard error is a terminal."""
    with tqdm(
        total=1, bar_format="{l_bar}{bar}| {elapsed}", leave=False, disable=None, delay=_SHOW_PROGRESS_AFTER
    ) as bar:
        return review(map_, lambda share: bar.update(share - bar.n))


def _warnings(mission: MissionMap) -> list[Problem]:
    return problems.review(mission) + problems.solution_problems(mission)


def _check_campaign(path: Path) -> None:
    campaign = CAMPAIGNS.find(str(path.absolute()))
    for number, stop in enumerate(campaign.stops, start=1):
        for problem in () if isinstance(stop.mission, str) else _warnings(stop.mission):
            text = msg("mission {number}: {problem}", number=number, problem=problem.message)
            warn(msg("{path}: warning: {problem}", path=path, problem=text))
    write(json_text(campaign, ascii_only=True))


def _report(path: Path, map_: maps.Map, found: list[Problem]) -> None:
    lines = [
        msg("{path}: error: {problem}", path=path, problem=problem.message)
        if problem.error
        else msg("{path}: warning: {problem}", path=path, problem=problem.message)
        for problem in found
    ]
    refusal = lines.pop() if found and found[-1].error else None
    for line in lines:
        warn(line)
    if refusal:
        raise UserError(refusal)
    write(json_text(map_, ascii_only=True))


def _show(data: object) -> None:
    write(json.dumps(without_defaults(data), indent=2) + "\n")
