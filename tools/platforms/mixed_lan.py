"""LAN matches between this system and Windows, which must show the same hash for every entry."""

import contextlib
import itertools
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.lan.players import GameProcess, wait_until

SHORT_RULES = {"cards": "hands_to_win=2", "war": "round_limit=6"}


def all_agree(windows_python: Sequence[str]) -> bool:
    """Play each game twice, so that each system hosts it once."""
    pythons = {"Windows": windows_python, "Linux": [sys.executable]}
    verdicts = []
    for game, (host, guest) in itertools.product(SHORT_RULES, itertools.permutations(pythons)):
        ours, theirs = _play(game, pythons[host], pythons[guest])
        verdicts.append(ours == theirs)
        outcome = "agree" if ours == theirs else "DISAGREE"
        print(f"{game}, hosted on {host}: {len(ours)} hashes {outcome}, up to {ours[-1]}", flush=True)
    return all(verdicts)


def _play(game: str, host_python: Sequence[str], guest_python: Sequence[str]) -> tuple[list[str], list[str]]:
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))

        def start(name: str, python: Sequence[str], *arguments: str) -> GameProcess:
            own = ("env", f"BUGBATTLE_HOME={folder / name}", "BUGBATTLE_INTERFACE=127.0.0.1")
            player = GameProcess(folder / name, *arguments, "--name", name, inside=own, python=python)
            cleanup.callback(player.kill)
            return player

        host = start("Ann", host_python, "host", game, "--seed=1", "--rule", SHORT_RULES[game])
        wait_until(lambda: host.lines or host.process.poll() is not None)
        if not host.lines:
            raise RuntimeError(f"the host did not start: {host.stderr}")
        guest = start("Zoë", guest_python, "join")  # with no address, so mDNS is tried too
        guest.finish()
        host.finish()
        return host.hashes, guest.hashes
