"""The benchmark's work that needs no window: geometry, the card rules, and how costs grow."""

import contextlib
import functools
import importlib.util
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from bugbattle.cards.game import CARDS
from bugbattle.client.war.battlefield.reach import Shade
from bugbattle.engine import saves
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.war.analysis.preview import Wish, preview
from bugbattle.war.model.state import Bug, Leg
from bugbattle.war.routing.contours import contours_for
from bugbattle.war.rules.rules import WarRules
from tools.benchmarks.crowds import crowded_battle

Figures = dict[str, Any]

RUNS = 7  # runs of each. The two card games take turns, so that a noisy moment hurts both
DECISIONS = 150_000  # in each run
HANDS = 4_000  # of ours take about as many decisions


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def spread(times: Iterable[float]) -> Figures:
    ranked = sorted(times)
    marks = {"median": statistics.median(ranked), "p99": ranked[len(ranked) * 99 // 100], "most": ranked[-1]}
    return {f"{name}_ms": round(ms, 2) for name, ms in marks.items()} | {"count": len(ranked)}


def geometry() -> Figures:
    """For each of a player's bugs on the crowded field. Nothing is cached but the contours."""
    match, rng = crowded_battle(), random.Random(1)
    rules, battle = WarRules(match.setup), match.state.battle
    army: list[Bug] = battle.army(0)
    terrains = dict.fromkeys(rules.terrain(bug.kind) for bug in army)
    figures = {"contours": spread(timed(functools.partial(contours_for, terrain)) for terrain in terrains)}

    def spots(bug: Bug, within: int, count: int) -> list[tuple[int, int]]:
        return [
            (bug.x + rng.randint(-within, within), bug.y + rng.randint(-within, within)) for _ in range(count)
        ]

    def previews(bugs: Sequence[Bug], within: int, count: int) -> Figures:
        wishes = [(bug, Wish(spot)) for bug in bugs for spot in spots(bug, within, count)]
        return spread(timed(functools.partial(preview, rules, battle, *wish)) for wish in wishes)

    legs = [(bug, [Leg("crawl", *spot)]) for bug in army for spot in spots(bug, 250, 20)]
    figures["measure"] = spread(timed(functools.partial(rules.measure, battle, *leg)) for leg in legs)
    figures["reach"] = spread(timed(functools.partial(Shade.of_reach, rules, bug, "red")) for bug in army)
    return figures | {"preview_near": previews(army, 250, 20), "preview_far": previews(army[:6], 1500, 50)}


def card_play() -> Figures:
    """Random play for four, deals included. Ours is what `bugbattle sim cards` itself reports."""
    players = {"ours": _our_cards} | ({"rlcard": _rlcard_uno} if importlib.util.find_spec("rlcard") else {})
    rates: dict[str, list[float]] = {name: [] for name in players}
    for seed in range(RUNS):
        for name, play in players.items():
            rates[name].append(play(seed))
    return {f"{name}_per_second": round(statistics.median(found)) for name, found in rates.items()}


def _our_cards(seed: int) -> float:
    sim = f"sim cards --seats random,random,random,random --games {HANDS} --seed {seed}".split()
    report = json.loads(subprocess.check_output([sys.executable, "-m", "bugbattle", *sim]))
    return float(report["decisions"] / report["cpu_seconds"])


def _rlcard_uno(seed: int) -> float:
    from rlcard.games.uno.game import UnoGame

    game, rng, made = UnoGame(num_players=4), random.Random(seed), 0
    game.np_random.seed(seed)
    began = time.process_time()
    while made < DECISIONS:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))
            made += 1
    return made / (time.process_time() - began)


def growth() -> Figures:
    """How many times the time and the peak of Python's memory grow, with ten times as much."""
    _field(21)()  # imports and first uses are not growth
    with tempfile.TemporaryDirectory() as folder:
        return {
            "obstacles": _tenfold(_field, 20, 22),
            "bugs": _tenfold(_army, 20, 20),
            "log": _tenfold(functools.partial(_log, Path(folder)), 200, 200),
        }


def _tenfold(prepare: Callable[[int], Callable[[], object]], size: int, again: int) -> Figures:
    """Tracing memory is slow, so it has a run of its own, with a size that nothing has cached."""
    small, large = (timed(prepare(size * factor)) for factor in (1, 10))
    peaks = []
    for factor in (1, 10):
        work = prepare(again * factor)
        with contextlib.ExitStack() as stack:
            tracemalloc.start()
            stack.callback(tracemalloc.stop)
            work()
            peaks.append(tracemalloc.get_traced_memory()[1])
    return {"from": size, "time": round(large / small, 1), "memory": round(peaks[1] / peaks[0], 1)}


def _field(obstacles: int) -> Callable[[], object]:
    """Laying out a table, and previewing a move on it."""
    return lambda: _previews(crowded_battle(obstacles, 1), 1)


def _army(bugs: int) -> Callable[[], object]:
    """Previewing moves among other bugs, over ground that is known."""
    _previews(match := crowded_battle(20, bugs), 100)
    return lambda: _previews(match, 100)


def _previews(match: AnyMatch, count: int) -> None:
    rules, battle = WarRules(match.setup), match.state.battle
    for step in range(count):
        preview(rules, battle, bug := battle.bugs[0], Wish((bug.x + 150 - 3 * step, bug.y + 100)))


def _log(folder: Path, entries: int) -> Callable[[], object]:
    """Playing, saving and loading a match. Eight seats and nine hands make it long enough."""

    def work() -> None:
        match, rng = Match(CARDS, CARDS.setup(8, 1, {"hands_to_win": 9, "match_color": False}), 1), Rng(1)
        path = Path(tempfile.mkdtemp(dir=folder), "match.save")
        with contextlib.closing(saves.Recorder.create(path, match, (saves.Player("a"),) * 8)) as recorder:
            moves = bot_moves(match, [CARDS.bots["random"]] * 8, rng)
            for _ in range(entries):
                next(moves)
                recorder.played()
        saves.load(path, GAMES)

    return work
