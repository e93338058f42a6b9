"""The loop in which bots play a match in this process, for simulations, playtests and measurements."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bugbattle.engine.game import Action, Bot, RealTimeBot, Setup, State, View
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.real_time import Schedule
from bugbattle.engine.result import Result
from bugbattle.engine.rng import Rng


def bot_moves(
    match: Match[Setup, State, Action, View], bots: Sequence[Bot[View, Action]], rng: Rng
) -> Iterator[int]:
    """Let each seat's bot act until the match is over. Yields the seat after each action."""
    rules = match.rules
    while waiting := rules.waiting_for(match.state):
        seat = waiting[0]
        match.play(seat, bots[seat](match.public_rules, rules.view(match.state, seat), rng))
        yield seat


def play_out(match: Match[Setup, State, Action, View], bots: Sequence[Bot[View, Action]], rng: Rng) -> Result:
    """Play what a simulation counts as one game: a hand of cards, a round of Swarm, or a battle."""
    if match.game.real_time:
        return _race(match, bots, rng)
    moves = bot_moves(match, bots, rng)
    while (result := match.rules.sim_result(match.state)) is None:
        next(moves)
    return result


def _race(match: AnyMatch, bots: Sequence[object], rng: Rng) -> Result:
    """Play a real-time match on a virtual clock."""
    schedule = Schedule(match, 0, rng)
    seated = {seat: bot for seat, bot in enumerate(bots) if isinstance(bot, RealTimeBot)}
    while True:
        for entry in schedule.due_actions(seated):
            refused = match.refusal(entry.seat, entry.action)
            schedule.applied(entry.seat, [] if refused else match.play(entry.seat, entry.action))
        if result := match.result:
            return replace(result, seconds=schedule.now)
        schedule.now = schedule.next_due
