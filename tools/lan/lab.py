"""Network namespaces joined by a switch in this process, and copies of the game in them."""

import contextlib
import fcntl
import os
import random
import select
import struct
import subprocess
import threading
from collections.abc import Collection, Sequence
from pathlib import Path

from tools.lan.players import GameProcess, wait_until

HOSTS = 8
SETUPS = {
    "swarm": ("swarm",),
    "cards": ("cards", "--rule", "hands_to_win=2"),
    "war": ("war", "--rule", "round_limit=3"),
}

_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
_MDNS = bytes.fromhex("01005e0000fb")  # its hardware address


class Switch:
    """Passes Ethernet frames between adapters, or doesn't."""

    def __init__(self, adapters: Sequence[int]) -> None:
        self.loss = 0.0
        self.multicast = True  # or else mDNS is dropped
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
        if self._random.random() < self.loss or (frame[:6] == _MDNS and not self.multicast):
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

    def run(self, host: int, command: str, *arguments: object) -> GameProcess:
        self._runs += 1
        inside = (*self._enter(host), "env", f"BUGBATTLE_HOME={self.folder / str(host)}")
        name = () if command == "resume" else ("--name", f"P{host}")
        player = GameProcess(self.folder / f"run{self._runs}", command, *arguments, *name, inside=inside)
        self._cleanup.callback(player.kill)
        return player

    def resume(self, host: int) -> GameProcess:
        (save,) = (self.folder / str(host)).rglob("*.save")
        return self.run(host, "resume", save, "--host")

    def start_table(
        self, game: str, *options: object, size: int = HOSTS, pace: float = 0
    ) -> list[GameProcess]:
        """A table that is under way. Nobody is told an address, unless the switch drops mDNS."""
        seats = ",".join(["me"] + ["open"] * (size - 1))
        players = [
            self.run(0, "host", *SETUPS[game], "--seats", seats, "--seed", 1, "--pace", pace, *options)
        ]
        wait_until(lambda: players[0].lines)
        address = [] if self.switch.multicast else [self.address(0)]
        players += [self.run(host, "join", *address, "--pace", pace) for host in range(1, size)]
        wait_until(lambda: all(len(player.hashes) >= 10 for player in players))
        return players

    def address(self, host: int) -> str:
        """The one that it had at first."""
        return f"192.168.77.{10 + host}"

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
