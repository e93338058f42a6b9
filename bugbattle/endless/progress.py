"""What a profile keeps of the endless chain: the record, and the latest run as a seed and a log."""

import time

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bugbattle.endless import rules
from bugbattle.endless.model import Move, State
from bugbattle.engine import languages
from bugbattle.engine.codec import digest
from bugbattle.engine.errors import Refused
from bugbattle.engine.messages import ENGLISH, locale


class StoredRun(Struct, frozen=True, order=True):
    """Runs are ordered by the time of their last move."""

    moved_at: int = 0  # milliseconds since 1970; 0 before the player's first run
    seed: int = 0
    # Each move is a JSON text of its own, so that one of another version cannot make the profile unreadable.
    moves: tuple[str, ...] = ()
    hash: str = ""  # of the state that the moves led to
    language: str = ENGLISH

    def replayed(self) -> State | None:
        """None if the moves no longer lead to the same state."""
        if self.language not in languages.available():
            return None
        state = rules.begin(self.seed, language=self.language)
        try:
            for move in self.moves:
                state = rules.after(state, msgspec.json.decode(move, type=Move))
        except (msgspec.DecodeError, RecursionError, Refused):
            return None
        return state if _hash(state) == self.hash else None


class Progress(Struct):
    best_score: int = 0
    best_round: int = 0  # the highest that was reached
    run: StoredRun = StoredRun()  # it stays once it is over, so that no older copy takes its place

    @property
    def has_played(self) -> bool:
        return self.run.moved_at > 0

    def begin(self, seed: int) -> State:
        """A run that is only dealt must not replace one that was played on another computer."""
        return self._keep(rules.begin(seed, language=locale()), (), now=0)

    def play(self, state: State, move: Move) -> State:
        """`state` is where the stored run stands. Raises Refused for a move that is not allowed."""
        moves = (*self.run.moves, msgspec.json.encode(move).decode())
        return self._keep(rules.after(state, move), moves, now=time.time_ns() // 10**6)

    def joined(self, other: "Progress") -> "Progress":
        """The better of each record, and the whole of the run that was played last."""
        return Progress(
            max(self.best_score, other.best_score),
            max(self.best_round, other.best_round),
            max(self.run, other.run),
        )

    def _keep(self, state: State, moves: tuple[str, ...], now: int) -> State:
        now = max(now, self.run.moved_at + 1)  # another computer's clock may be ahead
        self.run = StoredRun(now, state.seed, moves, _hash(state), state.language)
        self.best_score, self.best_round = (
            max(self.best_score, state.total),
            max(self.best_round, state.round),
        )
        return state


def _hash(state: State) -> str:
    """Without the seed, since a damaged one may be too large to pack."""
    return digest(replace(state, seed=0))
