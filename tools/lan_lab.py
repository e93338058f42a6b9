"""Up to eight copies of the game on a network of their own, which loses packets and splits. Linux only.

    python tools/lan_lab.py              every experiment
    python tools/lan_lab.py split-both   only the ones named

Each copy runs in its own network namespace with one TAP adapter, and this program is the switch between
them, so nothing touches the machine's real network. It needs iproute2, util-linux and /dev/net/tun.
"""

import argparse
import contextlib
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tools.lan.lab import Lab
from tools.lan.players import GameProcess, wait_until

TIMEOUT = 600
_INSIDE = "BUGBATTLE_LAB_INSIDE"


def agreed_result(players: Sequence[GameProcess]) -> str:
    lines = [player.finish(TIMEOUT) for player in players]
    if any(line != lines[0] for line in lines):
        raise RuntimeError(f"the players disagree: {lines}")
    return f"{len(players)} players agree on {lines[0]['hash']} after {lines[0]['entries']} entries"


def takeover(players: Sequence[GameProcess]) -> float:
    return wait_until(lambda: any("Others can now join" in player.stderr for player in players))


def lossy(game: str) -> Callable[[Lab], str]:
    def experiment(lab: Lab) -> str:
        lab.switch.loss = 0.05
        outcome = agreed_result(lab.start_table(game))
        return f"{outcome}; {lab.switch.dropped} of {lab.switch.frames} frames were lost"

    return experiment


def split_waiting(lab: Lab) -> str:
    """The leader ends up on the small side, which waits."""
    players = lab.start_table("war", "--grace", TIMEOUT, pace=0.05)
    lab.switch.island = (0, 1, 2)
    seconds = takeover(players[3:])
    time.sleep(3)
    lab.switch.island = ()
    outcome = agreed_result(players)
    kept(players, players[0].hashes)
    return f"{outcome}; the five had a new leader after {seconds:.1f} s"


def split_both(lab: Lab) -> str:
    """Both sides play on. The small one must keep its branch, and come back."""
    players = lab.start_table("cards", "--grace", 0.5, "--rule", "hands_to_win=3", pace=0.15)
    lab.switch.island = (5, 6, 7)
    takeover(players[5:])
    shown = len(players[5].hashes)
    wait_until(lambda: len(players[5].hashes) > shown + 3)
    lab.switch.island = ()
    outcome = agreed_result(players)
    keepers = sorted(path.relative_to(lab.folder).parts[0] for path in lab.folder.rglob("*-branch.save"))
    if keepers != ["5", "6", "7"]:
        raise RuntimeError(f"branches were kept by hosts {keepers}")
    return f"{outcome}; the three kept their branch as a save"


def new_address(lab: Lab) -> str:
    """The host's power fails. It comes back with another address, and joins its own table."""
    players = lab.start_table("cards", "--grace", TIMEOUT, pace=0.05)
    lab.switch.island = (0,)
    players[0].kill()
    seconds = takeover(players[1:])
    lab.set_address(0, 99)
    lab.switch.island = ()
    players[0] = lab.run(0, "join")
    return f"{agreed_result(players)}; the seven had a new leader after {seconds:.1f} s"


def kept(players: Sequence[GameProcess], shown: Sequence[str]) -> None:
    if any(player.hashes[: len(shown)] != shown for player in players):
        raise RuntimeError("a player was shown an entry that did not last")


def in_person(players: Sequence[GameProcess]) -> None:
    if any("A bot keeps the seat until" in player.stderr for player in players):
        raise RuntimeError("a bot had to stand in")


def longest_history(lab: Lab) -> str:
    """One leaves early, and the others play on and stop. The next day the first hosts the match."""
    players = lab.start_table("cards", "--rule", "hands_to_win=9", size=3, pace=0.02)
    players[2].interrupt()
    wait_until(lambda: len(players[0].hashes) >= 120)
    for player in players:
        player.kill()
    again = [lab.resume(2), lab.run(0, "join"), lab.run(1, "join")]
    outcome = agreed_result(again)
    kept(again, players[0].hashes)
    return f"{outcome}; the host had {len(players[2].hashes)} of the {len(players[0].hashes)} that were kept"


def no_multicast(lab: Lab) -> str:
    """All join by address. The host is killed three times, and comes back in three ways."""
    lab.switch.multicast = False
    players = lab.start_table("cards", "--rule", "hands_to_win=9", "--grace", TIMEOUT, size=3, pace=0.05)
    for address in ([lab.address(2)], [lab.address(0)], []):
        players[0].kill()
        shown, players[0] = players[0].hashes, lab.run(0, "join", *address, "--pace", 0.05)
        wait_until(lambda: len(players[0].hashes) > len(shown) + 5)  # noqa: B023
    in_person(players)
    return f"{agreed_result(players)}; a guest's address, its own old one, and none all led to the table"


def hotspot(lab: Lab) -> str:
    """Every computer gets a new address at once."""
    players = lab.start_table("cards", size=3, pace=0.05)
    for host in range(3):
        lab.set_address(host, 100 + host)
    time.sleep(0.5)
    shown = max(len(player.hashes) for player in players)
    seconds = 0.5 + wait_until(lambda: all(len(player.hashes) > shown for player in players))
    outcome = agreed_result(players)
    in_person(players)
    return f"{outcome}; they went on after {seconds:.1f} s"


def two_tables(*, both: bool, multicast: bool) -> Callable[[Lab], str]:
    def experiment(lab: Lab) -> str:
        lab.switch.multicast = multicast
        players = lab.start_table("cards", size=2, pace=0.05)
        for player in players[: 1 + both]:
            player.kill()
        shown = players[0].hashes
        players = [lab.resume(0), lab.resume(1) if both else players[1]]
        outcome = agreed_result(players)
        kept(players, shown)
        in_person(players)
        return outcome

    return experiment


def silent_in_swarm(lab: Lab) -> str:
    """First the leader freezes, and then a follower."""
    players = lab.start_table("swarm", "--grace", TIMEOUT)
    watcher, holds = players[-1], []
    for silent in (players[0], players[5]):
        silent.process.send_signal(signal.SIGSTOP)
        time.sleep(0.3)
        shown = len(watcher.hashes)
        holds.append(0.3 + wait_until(lambda: len(watcher.hashes) > shown))  # noqa: B023
        silent.process.send_signal(signal.SIGCONT)
        time.sleep(2)
    return f"{agreed_result(players)}; the next card came after {holds[0]:.2f} s and {holds[1]:.2f} s"


EXPERIMENTS = {
    "lossy-cards": lossy("cards"),
    "lossy-war": lossy("war"),
    "split-waiting": split_waiting,
    "split-both": split_both,
    "new-address": new_address,
    "longest-history": longest_history,
    "no-multicast": no_multicast,
    "hotspot": hotspot,
    "host-again": two_tables(both=False, multicast=True),
    "both-resume": two_tables(both=True, multicast=True),
    "both-resume-no-multicast": two_tables(both=True, multicast=False),
    "silent-in-swarm": silent_in_swarm,
}


@contextlib.contextmanager
def laboratory() -> Iterator[Lab]:
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        try:
            yield Lab(folder, cleanup)
        except Exception:
            for path in sorted(folder.glob("*.err")):
                print(f"{path.stem} stderr:\n{path.read_text()}", file=sys.stderr)
            raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(EXPERIMENTS))
    names = parser.parse_args().names or list(EXPERIMENTS)
    if unknown := set(names) - set(EXPERIMENTS):
        parser.error(f"there is no experiment called {unknown.pop()!r}")
    if _INSIDE not in os.environ:  # the adapters are made here before they move, so even that is sealed off
        as_root = ["--map-root-user"] if os.geteuid() else []
        command = ["unshare", *as_root, "--net", sys.executable, *sys.argv]
        os.execvpe("unshare", command, os.environ | {_INSIDE: "1", "BUGBATTLE_INTERFACE": ""})
    for name in names:
        began = time.monotonic()
        with laboratory() as lab:
            print(f"{name}: {EXPERIMENTS[name](lab)} ({time.monotonic() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
