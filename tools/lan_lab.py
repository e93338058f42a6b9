"""Eight copies of the game on a network of their own, which loses packets and splits. Linux only.

    python tools/lan_lab.py              every experiment
    python tools/lan_lab.py split-both   only the ones named

Each copy runs in its own network namespace with one TAP adapter, and this program is the switch between
them, so nothing touches the machine's real network. It needs iproute2, util-linux and /dev/net/tun.
"""

import argparse
import contextlib
import fcntl
import os
import random
import select
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from tools.lan.players import GameProcess, wait_until

HOSTS = 8
TIMEOUT = 600
SETUPS = {"cards": ("cards", "--rule", "hands_to_win=2"), "war": ("war", "--rule", "round_limit=3")}

_INSIDE = "BUGBATTLE_LAB_INSIDE"
_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002


class Switch:
    """Passes Ethernet frames between adapters, or doesn't."""

    def __init__(self, adapters: Sequence[int]) -> None:
        self.loss = 0.0
        self.island: Collection[int] = ()  # the hosts that are cut off from the rest
        self.frames = self.dropped = 0
        self._adapters = adapters
        self._random = random.Random(0)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        owners: dict[bytes, int] = {}  # of each hardware address
        while not self._stop.is_set():
            for adapter in select.select(self._adapters, [], [], 0.1)[0]:
                frame, source = os.read(adapter, 65536), self._adapters.index(adapter)
                owners[frame[6:12]] = source
                for target in [owners[frame[:6]]] if frame[:6] in owners else range(HOSTS):
                    if target != source and (source in self.island) == (target in self.island):
                        self._deliver(frame, target)

    def _deliver(self, frame: bytes, target: int) -> None:
        self.frames += 1
        if self._random.random() < self.loss:
            self.dropped += 1
        else:
            with contextlib.suppress(OSError):  # the adapter is down
                os.write(self._adapters[target], frame)


class Lab:
    def __init__(self, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.folder = folder
        self._cleanup = cleanup
        self._namespaces: list[int] = []  # the process that holds each open
        self._runs = 0
        self.switch = Switch([self._add_host(host) for host in range(HOSTS)])
        cleanup.callback(self.switch.close)

    def run(self, host: int, *arguments: object) -> GameProcess:
        self._runs += 1
        inside = (*self._enter(host), "env", f"BUGBATTLE_HOME={self.folder / str(host)}")
        player = GameProcess(
            self.folder / f"run{self._runs}", *arguments, "--name", f"P{host}", inside=inside
        )
        self._cleanup.callback(player.kill)
        return player

    def start_table(self, game: str, *options: object, pace: float = 0) -> list[GameProcess]:
        """A table of eight that is under way. Nobody is told an address."""
        seats = ",".join(["me"] + ["open"] * (HOSTS - 1))
        players = [
            self.run(0, "host", *SETUPS[game], "--seats", seats, "--seed", 1, "--pace", pace, *options)
        ]
        wait_until(lambda: players[0].lines)
        players += [self.run(host, "join", "--pace", pace) for host in range(1, HOSTS)]
        wait_until(lambda: all(len(player.hashes) >= 10 for player in players))
        return players

    def set_address(self, host: int, last: int) -> None:
        self._ip(host, "address", "flush", "dev", f"lab{host}")
        self._ip(host, "address", "add", f"192.168.77.{last}/24", "dev", f"lab{host}")

    def _add_host(self, host: int) -> int:
        holder = subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE)
        self._cleanup.enter_context(holder)
        self._namespaces.append(holder.pid)
        ours = Path("/proc/self/ns/net").readlink()
        wait_until(lambda: Path(f"/proc/{holder.pid}/ns/net").readlink() != ours)
        adapter, name = os.open("/dev/net/tun", os.O_RDWR), f"lab{host}"
        self._cleanup.callback(os.close, adapter)
        fcntl.ioctl(adapter, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TAP_WITHOUT_HEADER))
        subprocess.run(["ip", "link", "set", name, "netns", str(holder.pid)], check=True)
        for link in ("lo", name):
            self._ip(host, "link", "set", link, "up")
        self.set_address(host, 10 + host)
        return adapter

    def _enter(self, host: int) -> tuple[str, ...]:
        return "nsenter", "--target", str(self._namespaces[host]), "--net"

    def _ip(self, host: int, *arguments: str) -> None:
        subprocess.run([*self._enter(host), "ip", *arguments], check=True)


def agreed_result(players: Sequence[GameProcess]) -> str:
    lines = [player.finish(TIMEOUT) for player in players]
    if any(line != lines[0] for line in lines):
        raise RuntimeError(f"the players disagree: {lines}")
    return f"{len(players)} players agree on {lines[0]['hash']} after {lines[0]['entries']} entries"


def takeover(players: Sequence[GameProcess]) -> float:
    return wait_until(lambda: any("You are the host now" in player.stderr for player in players))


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
    if any(player.hashes != players[0].hashes for player in players):
        raise RuntimeError("a player was shown an entry that did not last")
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


EXPERIMENTS = {
    "lossy-cards": lossy("cards"),
    "lossy-war": lossy("war"),
    "split-waiting": split_waiting,
    "split-both": split_both,
    "new-address": new_address,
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
