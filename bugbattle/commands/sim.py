"""`bugbattle sim`: bots against bots, as fast as they can."""

import secrets
import statistics
import time
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from bugbattle.commands.output import emit
from bugbattle.engine.game import Result
from bugbattle.engine.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.session.table.seats import MatchPlan, check_level


def play_out(match: Match, levels: Sequence[str]) -> Result:
    """Let bots play one bout, in this process."""
    rng = Rng.of(match.seed, "bots")
    while (result := match.rules.sim_result(match.state)) is None:
        seat = match.waiting_for[0]
        match.play(seat, match.game.bots[levels[seat]](match.rules, match.view(seat), rng))
    return result


def simulate(plan: MatchPlan, games: int) -> dict[str, Any]:
    levels = [seat.player for seat in plan.seats]
    for level in levels:
        check_level(plan.game, level)
    seeds = Rng.of(secrets.randbits(32) if plan.seed is None else plan.seed, "sim")
    wins, results, decisions = [0] * len(levels), [], 0
    began = time.process_time()
    for number in tqdm(range(games), unit="game", leave=False, disable=None, delay=1):
        seed = seeds.below(1 << 32)
        match = Match(plan.game, plan.game.setup(len(levels), seed, plan.options), seed)
        players = [(seat + number) % len(levels) for seat in range(len(levels))]
        result = play_out(match, [levels[player] for player in players])
        if result.winner is not None:
            wins[players[result.winner]] += 1
        results.append(result)
        decisions += len(match.log)
    return {
        "games": games,
        "wins": wins,
        "draws": games - sum(wins),
        "round_limit": sum(result.at_limit for result in results),
        "rounds_median": round(statistics.median(result.rounds for result in results), 2),
        "decisions": decisions,
        "cpu_seconds": round(time.process_time() - began, 3),
    }


def run(plan: MatchPlan, games: int) -> None:
    emit(**simulate(plan, games))
