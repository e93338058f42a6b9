"""Plays many games between bots on all cores. A journal of the results lets a run be stopped and resumed."""

import argparse
import functools
import hashlib
import math
import multiprocessing
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from tqdm import tqdm

import bugbattle
from bugbattle.cards.game import CARDS
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.game import AnyGame, Bot
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.options import Value
from bugbattle.engine.rng import Rng
from bugbattle.engine.system.files import asset, home
from bugbattle.engine.system.worker import follow_parent
from bugbattle.games import GAMES
from bugbattle.war import library
from bugbattle.war.mapping import generator
from bugbattle.war.model.state import Buy
from bugbattle.war.options import ANY, RANDOM
from tools.bots.opponents import OPPONENTS

Z = 1.96  # for intervals of 95%
_GENERATED = "generated-"  # before the seed, in a generated map's name
_SUFFIXES = (".py", ".json", ".csv")


class Matchup(Struct, frozen=True):
    """A game to play: one hand of cards, one round of Swarm, or one battle."""

    game: str
    seed: int
    levels: tuple[str, ...]  # by seat
    map: str = ANY  # as `--rule map=` takes it, or one of `generated_maps`
    races: tuple[str, ...] = ()  # by seat; the seed picks them if there are none
    rules: tuple[tuple[str, Value], ...] = ()  # any others, such as `(("teams", "1,2,1,2"),)`


class MatchupResult(Struct, frozen=True):
    matchup: Matchup
    winners: tuple[int, ...]  # one seat, or all of a team; none in a draw
    rounds: float
    at_limit: bool
    first: int  # the seat that began
    bought: dict[str, int]
    slowest: tuple[float, ...]  # by seat, the processor seconds of the longest card decision or war turn

    def points(self, seat: int) -> float:
        """1 for a win, alone or with a team, 0 for a loss, and one seat's share of 1 for a draw."""
        return float(seat in self.winners) if self.winners else 1 / len(self.matchup.levels)


class WinRate(NamedTuple):
    """How often something won, with Wilson's score interval."""

    rate: float
    low: float
    high: float
    games: int

    @classmethod
    def of(cls, points: Iterable[float]) -> "WinRate":
        games = len(points := list(points))
        if not games:
            return cls(math.nan, 0, 1, 0)
        rate, z2n = sum(points) / games, Z * Z / games
        middle, half = rate + z2n / 2, math.sqrt(z2n * (rate * (1 - rate) + z2n / 4))
        return cls(rate, (middle - half) / (1 + z2n), (middle + half) / (1 + z2n), games)

    def __str__(self) -> str:
        return f"{self.rate:6.1%} ({self.low:.1%} to {self.high:.1%}, n={self.games})"


def game_called(name: str) -> tuple[AnyGame, Mapping[str, Value]]:
    """A game, or one of the card game's presets, with its options."""
    return (GAMES[name], {}) if name in GAMES else (CARDS, CARDS.presets[name].values)


def match_of(matchup: Matchup) -> AnyMatch:
    (game, options), seats = game_called(matchup.game), len(matchup.levels)
    if matchup.game == "war":
        options = {"map": _map_option(matchup.map, seats), "races": ",".join(matchup.races) or ANY}
    return Match(game, game.setup(seats, matchup.seed, {**options, **dict(matchup.rules)}), matchup.seed)


def play(matchup: Matchup) -> MatchupResult:
    match, war = match_of(matchup), matchup.game == "war"
    bots: dict[str, Bot[Any, Any]] = {**match.game.bots, **OPPONENTS}
    seconds_used = dict[tuple[int, int], float]()  # by seat and turn

    def timed(rules: Any, view: Any, rng: Rng) -> Any:
        began = time.process_time()
        action = bots[matchup.levels[view.seat]](rules, view, rng)
        turn = view.seat, view.battle.throws if war else len(match.log)
        seconds_used[turn] = seconds_used.get(turn, 0) + time.process_time() - began
        return action

    seated = [bots[level] if match.game.real_time else timed for level in matchup.levels]
    result = play_out(match, seated, Rng.of(matchup.seed, "bots"))
    buys = (entry.action for entry in match.log if isinstance(entry.action, Buy))
    return MatchupResult(
        matchup,
        result.winners,
        result.rounds,
        result.at_limit,
        match.state.battle.first if war else 0,
        dict(Counter(match.setup.kinds[buy.kind].name for buy in buys)),
        tuple(
            max((seconds for (who, _), seconds in seconds_used.items() if who == seat), default=0)
            for seat in range(len(matchup.levels))
        ),
    )


def play_all(matchups: Sequence[Matchup], jobs: int, folder: Path) -> list[MatchupResult]:
    """The outcomes so far: after Ctrl-C some are missing."""
    folder.mkdir(parents=True, exist_ok=True)
    journal = folder / f"{fingerprint(_sources())}.jsonl"
    known = {outcome.matchup: outcome for outcome in _read(journal)}
    todo = [matchup for matchup in matchups if matchup not in known]
    todo.sort(key=lambda matchup: matchup.map)  # so that each process reuses its cached routes
    spawn = multiprocessing.get_context("spawn")  # a fork would inherit signal handlers, and not terminate
    with journal.open("ab", buffering=0) as file, spawn.Pool(jobs, follow_parent) as pool:
        outcomes, done = pool.imap_unordered(play, todo), len(matchups) - len(todo)
        try:
            for outcome in tqdm(
                outcomes, total=len(matchups), initial=done, unit="game", leave=False, disable=None
            ):
                # The line break comes first, so that it also ends a line that a kill cut short.
                file.write(b"\n" + msgspec.json.encode(outcome))
                known[outcome.matchup] = outcome
            pool.close()
            pool.join()  # so that the processes remove their scratch folders
        except KeyboardInterrupt:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
    return [known[matchup] for matchup in matchups if matchup in known]


def two_seat_maps() -> list[str]:
    """Those that a seed picks from."""
    return [name for name in library.DEFAULT_MAPS if len(library.shipped_maps()[name].starts) == 2]


def generated_maps(count: int, seed: int) -> list[str]:
    """A pool of maps for any number of seats. Battles on one share its routes, which `random` cannot do."""
    return [f"{_GENERATED}{number}" for number in range(seed, seed + count)]


def maps_chosen(options: argparse.Namespace) -> list[str]:
    """Those that the options of `add_maps_option` ask for."""
    return [*options.maps, *generated_maps(options.generated, options.seed)]


def parser(about: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--seed", type=int, default=1_000_000, help="the first game's seed")
    options.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="processes")
    options.add_argument("--journal", type=Path, default=home() / "arena", help="the folder for outcomes")
    return options


def add_maps_option(options: argparse.ArgumentParser) -> None:
    options.add_argument(
        "--maps",
        nargs="+",
        choices=[*library.shipped_maps(), RANDOM],
        default=(),
        metavar="MAP",
        help="for battles; usually the two-seat maps that a seed picks from",
    )
    options.add_argument(
        "--generated", type=positive, default=0, metavar="N", help="play on this many generated maps"
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


@functools.cache
def _map_option(name: str, seats: int) -> str:
    """A generated map is written to a file once, since generating it takes about as long as a battle."""
    if not name.startswith(_GENERATED):
        return name
    path = Path(_scratch_folder().name, f"{name}-{seats}.json")
    write_json(path, generator.generate(seats, int(name.removeprefix(_GENERATED))))
    return str(path)


@functools.cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="arena-")


def _read(journal: Path) -> Iterable[MatchupResult]:
    for line in journal.read_bytes().splitlines() if journal.exists() else ():
        try:
            yield msgspec.json.decode(line, type=MatchupResult)
        except msgspec.DecodeError:
            continue  # a line that was cut short: its game is played again


def _sources() -> list[Path]:
    """The folders and files that can change an outcome."""
    code = (Path(bugbattle.__file__).parent / part for part in ("engine", "cards", "swarm", "war"))
    return [
        *code,
        *(asset(part) for part in ("decks", "races", "maps")),
        Path(__file__),
        Path(__file__).with_name("opponents.py"),
    ]


def fingerprint(sources: Iterable[Path]) -> str:
    """A hash of the code and data in these files and folders, so that a journal never mixes two versions."""
    paths = (path for source in sources for path in [source, *sorted(source.rglob("*"))])
    contents = (path.read_bytes() for path in paths if path.suffix in _SUFFIXES)
    return hashlib.blake2b(b"".join(contents), digest_size=8).hexdigest()
