"""The loop in which bots play a match in this process, for simulations, playtests and measurements."""

from collections.abc import Iterator, Sequence

from bugbattle.engine.game import Action, Bot, Setup, State, View
from bugbattle.engine.match import Match
from bugbattle.engine.result import Result
from bugbattle.engine.rng import Rng


def bot_moves(
    match: Match[Setup, State, Action, View], bots: Sequence[Bot[View, Action]], rng: Rng
) -> Iterator[int]:
    """Let each seat's bot act until the match is over. Yields the seat after each action."""
    while waiting := match.waiting_for:
        seat = waiting[0]
        match.play(seat, bots[seat](match.public_rules, match.view(seat), rng))
        yield seat


def play_out(match: Match[Setup, State, Action, View], bots: Sequence[Bot[View, Action]], rng: Rng) -> Result:
    """Play what a simulation counts as one game: a hand of cards, or a battle."""
    moves = bot_moves(match, bots, rng)
    while (result := match.rules.sim_result(match.state)) is None:
        next(moves)
    return result
