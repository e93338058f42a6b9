"""Plays many bouts of bots on all cores, and remembers them, so that a run can be stopped and resumed."""

import argparse
import hashlib
import math
import multiprocessing
import os
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from tqdm import tqdm

import bugbattle
from bugbattle.engine.files import asset, home
from bugbattle.engine.game import Bot
from bugbattle.engine.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.engine.selfplay import play_out
from bugbattle.engine.worker import follow_parent
from bugbattle.games import GAMES
from bugbattle.war import library
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.levels import normal_bot
from bugbattle.war.geometry.contact import meets
from bugbattle.war.model.state import Action, Buy, EndTurn, Produce, View
from bugbattle.war.rules.rules import WarRules

Z = 1.96  # for intervals of 95%
_SOURCES = (".py", ".json", ".csv")


class Bout(Struct, frozen=True):
    """One hand of cards, or one battle."""

    game: str
    seed: int
    levels: tuple[str, ...]  # by seat
    map: str = ""
    races: tuple[str, ...] = ()


class Outcome(Struct, frozen=True):
    bout: Bout
    winner: int | None
    rounds: float
    at_limit: bool
    first: int  # the seat that began
    bought: dict[str, int]
    slowest: tuple[float, ...]  # by seat, the processor seconds of the longest card decision or war turn

    def points(self, seat: int) -> float:
        """A draw is shared."""
        return 1 / len(self.bout.levels) if self.winner is None else float(self.winner == seat)


class Share(NamedTuple):
    """How often something won, with Wilson's interval."""

    rate: float
    low: float
    high: float
    games: int

    @classmethod
    def of(cls, points: Iterable[float]) -> "Share":
        games = len(points := list(points))
        if not games:
            return cls(math.nan, 0, 1, 0)
        rate, pull = sum(points) / games, Z * Z / games
        middle, half = rate + pull / 2, math.sqrt(pull * (rate * (1 - rate) + pull / 4))
        return cls(rate, (middle - half) / (1 + pull), (middle + half) / (1 + pull), games)

    def __str__(self) -> str:
        return f"{self.rate:6.1%} ({self.low:.1%} to {self.high:.1%}, n={self.games})"


def sitter_bot(rules: WarRules, view: View, rng: Rng) -> Action:
    """Never goes out: it buys the most defence for its money, and walks every bug home to its artefact."""
    battle, seat = view.battle, view.seat or 0
    if battle.round == 0 or battle.pending or battle.sharing:
        return normal_bot(rules, view, rng)
    roster, kinds = rules.setup.roster(battle.races[seat] or 0), rules.kinds
    guard = max(roster, key=lambda kind: kinds[kind].defence / kinds[kind].price)
    for base in battle.bases(seat):
        for action in (Buy(base, guard), Produce(base)):
            if not rules.referee.refusal(battle, seat, action):
                return action
    artefact = battle.sites[battle.artefact(seat)]
    for bug in candidate_moves.ready_bugs(battle) if battle.turn.actions_left else ():
        if not meets(bug, artefact) and (sortie := candidate_moves.march(rules, battle, bug, artefact)):
            return sortie.action(rules, battle)
    return EndTurn()


def play(bout: Bout) -> Outcome:
    game, war = GAMES[bout.game], bout.game == "war"
    options = {"map": bout.map, "races": ",".join(bout.races)} if war else {}
    match = Match(game, game.setup(len(bout.levels), bout.seed, options), bout.seed)
    bots: dict[str, Bot[Any, Any]] = {**game.bots, "sitter": sitter_bot}
    thought = dict[tuple[int, int], float]()  # seconds, by seat and turn

    def timed(rules: Any, view: Any, rng: Rng) -> Any:
        began = time.process_time()
        action = bots[bout.levels[view.seat]](rules, view, rng)
        turn = view.seat, view.battle.throws if war else len(match.log)
        thought[turn] = thought.get(turn, 0) + time.process_time() - began
        return action

    result = play_out(match, [timed] * len(bout.levels), Rng.of(bout.seed, "bots"))
    buys = (entry.action for entry in match.log if isinstance(entry.action, Buy))
    return Outcome(
        bout,
        result.winner,
        result.rounds,
        result.at_limit,
        match.state.battle.first if war else 0,
        dict(Counter(match.setup.kinds[buy.kind].name for buy in buys)),
        tuple(
            max((seconds for (who, _), seconds in thought.items() if who == seat), default=0)
            for seat in range(len(bout.levels))
        ),
    )


def play_all(bouts: Sequence[Bout], jobs: int, folder: Path) -> list[Outcome]:
    """The outcomes so far: after Ctrl-C there are fewer than there are bouts."""
    folder.mkdir(parents=True, exist_ok=True)
    journal = folder / f"{_fingerprint()}.jsonl"
    known = {outcome.bout: outcome for outcome in _read(journal)}
    todo = sorted(
        (bout for bout in bouts if bout not in known), key=lambda bout: bout.map
    )  # caches stay warm
    spawn = multiprocessing.get_context(
        "spawn"
    )  # a fork would inherit handlers that keep it from being ended
    with journal.open("ab", buffering=0) as file, spawn.Pool(jobs, follow_parent) as pool:
        outcomes, done = pool.imap_unordered(play, todo), len(bouts) - len(todo)
        try:
            for outcome in tqdm(
                outcomes, total=len(bouts), initial=done, unit="bout", leave=False, disable=None
            ):
                # The line break comes first, so that it also ends a line that a kill cut short.
                file.write(b"\n" + msgspec.json.encode(outcome))
                known[outcome.bout] = outcome
        except KeyboardInterrupt:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
    return [known[bout] for bout in bouts if bout in known]


def two_seat_maps() -> list[str]:
    return [name for name, map_ in library.shipped_maps().items() if len(map_.starts) == 2]


def parser(about: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--seed", type=int, default=1_000_000, help="that of the first bout")
    options.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="processes")
    options.add_argument("--journal", type=Path, default=home() / "arena", help="the folder for outcomes")
    return options


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _read(journal: Path) -> Iterable[Outcome]:
    for line in journal.read_bytes().splitlines() if journal.exists() else ():
        try:
            yield msgspec.json.decode(line, type=Outcome)
        except msgspec.DecodeError:
            continue  # that bout is played again


def _fingerprint() -> str:
    """Of all that can change an outcome, so that a journal never mixes two versions."""
    code = (Path(bugbattle.__file__).parent / part for part in ("engine", "cards", "war"))
    data = (asset(part) for part in ("decks", "races", "maps"))
    paths = [
        path for folder in (*code, *data) for path in sorted(folder.rglob("*")) if path.suffix in _SOURCES
    ]
    return hashlib.blake2b(
        b"".join(map(Path.read_bytes, [*paths, Path(__file__)])), digest_size=8
    ).hexdigest()
