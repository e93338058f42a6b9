"""Measures the game's speed, and prints the figures of docs/developers/performance.md as JSON.

    python -m tools.benchmark                    all of it; needs the bench extra
    python -m tools.benchmark editor launch      some parts

Each part runs in a new process, with cold caches and a scratch home. Windows are drawn in memory, unless
SDL_VIDEODRIVER names a real driver.
"""

import argparse
import json
import multiprocessing
import os
import platform
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import psutil
from tqdm import tqdm

from tools.benchmarks import battles, cards, rules, window
from tools.benchmarks.rules import Figures

PARTS: dict[str, Callable[[], Figures]] = {
    "reference": window.reference,
    "card-table": partial(cards.table, "cards"),
    "card-table-hard": partial(cards.table, "cards", "hard"),
    "party": partial(cards.table, "party"),
    "swarm": partial(cards.table, "swarm"),
    "big-screen": partial(cards.table, "cards", people=0),
    "big-screen-swarm": partial(cards.table, "swarm", people=0),
    "expedition": cards.expedition,
    "endless": cards.endless,
    "menu": cards.menu,
    "editor": battles.editor,
    "battlefield-steady": battles.steady_battlefield,
    "battlefield-shipped": battles.shipped_battlefield,
    "sharpening": battles.sharpening,
    "battlefield": battles.crowded_battlefield,
    "battlefield-hard": battles.battlefield_while_thinking,
    "idle": partial(window.idling, "cards"),
    "idle-still": partial(window.idling, "cards", still=True),
    "idle-battle": partial(window.idling, "war"),
    "idle-battle-still": partial(window.idling, "war", still=True),
    "launch": window.launch,
    "geometry": rules.geometry,
    "card-play": rules.card_play,
    "growth": rules.growth,
    "memory": window.memory,
}


def measure(part: str) -> Figures:
    """Also reports the whole machine's load, since a busy machine spoils the figures."""
    psutil.cpu_percent()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        figures = pool.submit(PARTS[part]).result()
    return figures | {"machine_busy_percent": round(psutil.cpu_percent())}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args(arguments).parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]!r}")
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        os.environ.setdefault(driver, "dummy")
    machine = {"system": platform.platform(), "python": platform.python_version(), "cores": os.cpu_count()}
    with tempfile.TemporaryDirectory() as home:
        os.environ["BUGBATTLE_HOME"] = home
        figures = {part: measure(part) for part in tqdm(parts, unit="part", leave=False, disable=None)}
    print(json.dumps({"machine": machine | {"video": os.environ["SDL_VIDEODRIVER"]}, **figures}, indent=1))


if __name__ == "__main__":
    main()
