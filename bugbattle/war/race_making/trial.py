"""Bot battles between a player's race and the shipped ones."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.game import WAR
from bugbattle.war.model.races import Race
from bugbattle.war.setup_checks import setup_fault

BATTLES = 80
Verdict = Literal["far-too-weak", "weak", "fair", "strong", "far-too-strong"]

_LOPSIDED = 0.25  # from an even share of the wins


def rival_in(number: int) -> Race:
    """Battles come in pairs, on one map against one rival, with the seats swapped."""
    rivals = list(library.races().values())
    return rivals[number // 2 % len(rivals)]


def battle(race: Race, number: int) -> float:
    """1 if the race wins this battle of the series, a half for a draw, and 0 if it loses."""
    usual, seat = WAR.setup(2, number // 2, {}), number % 2
    own, rival = len(usual.races), usual.races.index(rival_in(number))
    setup = replace(usual, races=(*usual.races, race), suggested=(rival, own) if seat else (own, rival))
    if fault := setup_fault(setup):
        raise UserError(fault)
    winner = play_out(Match(WAR, setup, number), [WAR.bots["normal"]] * 2, Rng.of(number, "trial")).winner
    return 0.5 if winner is None else float(winner == seat)


def luck(battles: int) -> float:
    """How far from a half a fair race's share of the wins stays, 19 times in 20."""
    return 1.96 * math.sqrt(0.25 / battles)


def verdict(points: Sequence[float]) -> Verdict:
    lead = statistics.mean(points) - 0.5
    if abs(lead) <= luck(len(points)):
        return "fair"
    if abs(lead) < _LOPSIDED:
        return "strong" if lead > 0 else "weak"
    return "far-too-strong" if lead > 0 else "far-too-weak"


def plays_alike(one: Race, other: Race) -> bool:
    """Names and pictures change no battle."""
    first, second = ([replace(kind, name="", picture="") for kind in race.bugs] for race in (one, other))
    return first == second
