"""`bugbattle sim`: bots against bots, as fast as they can."""

import secrets
import statistics
import time
from typing import Any

from tqdm import tqdm

from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.engine.system.output import emit
from bugbattle.session.table.seats import MatchPlan, check_level, players_seats, with_fixed_seats


def simulate(plan: MatchPlan, games: int) -> dict[str, Any]:
    """The players take the seats in turn. In a mission they keep theirs, and `wins` lists only them."""
    kept = players_seats(plan)[: len(plan.seats)]
    levels = [seat.player for seat in with_fixed_seats(plan).seats]
    for level in levels:
        check_level(plan.game, level)
    seeds = Rng.of(secrets.randbits(32) if plan.seed is None else plan.seed, "sim")
    wins, results, decisions = [0] * len(levels), [], 0
    seat_wins = [0] * len(levels)
    match: AnyMatch | None = None
    began = time.process_time()
    for number in tqdm(range(games), unit="game", leave=False, disable=None, delay=1):
        seed = seeds.below(1 << 32)
        if match and not plan.game.seeded_setup:
            match.start(seed)
        else:
            match = Match(plan.game, plan.game.setup(len(levels), seed, plan.options), seed)
        players = [seat if kept else (seat + number) % len(levels) for seat in range(len(levels))]
        result = play_out(match, [plan.game.bots[levels[player]] for player in players], Rng.of(seed, "bots"))
        for winner in result.winners:
            wins[players[winner]] += 1
            seat_wins[winner] += 1
        results.append(result)
        decisions += len(match.log)
    times = [result.seconds for result in results if result.seconds is not None]
    return {
        "games": games,
        "wins": [wins[seat] for seat in kept] or wins,
        "draws": sum(not result.winners for result in results),
        "round_limit": sum(result.at_limit for result in results),
        "rounds_median": round(statistics.median(result.rounds for result in results), 2),
        "decisions": decisions,
        "cpu_seconds": round(time.process_time() - began, 3),
        "seat_wins": seat_wins,
        **({"seconds_median": round(statistics.median(times), 1)} if times else {}),
    }


def run(plan: MatchPlan, games: int) -> None:
    emit(**simulate(plan, games))
