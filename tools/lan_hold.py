"""Measures how long a silent computer holds up the others, and whether Wi-Fi's stalls drop anybody.

    python -m tools.lan_hold

Eight peers of the real protocol propose without a break, over the network in memory. One falls silent.
The hold is the longest that any other then goes without applying a payload.
"""

import argparse
import statistics
from functools import partial
from random import Random

from net import Identity, Lost
from net.protocol.local import PeerProfile
from tools.bots.arena import positive
from tools.lan.memory_network import Network
from tools.net_sim import STALLS_A_SECOND, WIFI, WIFI_STALL, Ledger

PEERS = 8
CABLE = (0.0, 0.002)
STEP = 0.01
SILENT = {"nobody": None, "a follower": 1, "the leader": 0}


class BusyTable:
    def __init__(self, seed: int, delays: tuple[float, float]) -> None:
        self.network = Network(seed, least=delays[0], delay=delays[1])
        self.ledgers = [Ledger() for _ in range(PEERS)]
        self.machines = [
            self.network.start(str(n), ledger, PeerProfile(Identity(bytes([n])), ""), ["0"] if n else None)
            for n, ledger in enumerate(self.ledgers)
        ]
        self.play(6 + seed % 100 / 100)

    def play(self, seconds: float, payload: bytes = b"") -> None:
        """The last peer keeps a proposal on its way."""
        player = self.machines[-1]
        for _ in range(round(seconds / STEP)):
            if not player.peer.local.proposals:
                self.network.act(player, partial(player.peer.propose, payload))
            self.network.run(STEP)


def hold(seed: int, delays: tuple[float, float], silent: int | None) -> float:
    table = BusyTable(seed, delays)
    if silent is not None:
        table.network.freeze(table.machines[silent])
    others = [ledger for number, ledger in enumerate(table.ledgers) if number != silent]
    seen, longest = [(len(ledger.payloads), table.network.now) for ledger in others], 0.0
    for _ in range(round(3 / STEP)):
        table.play(STEP)
        now = table.network.now
        longest = max(longest, *(now - when for _, when in seen))
        counts = (len(ledger.payloads) for ledger in others)
        seen = [old if old[0] == count else (count, now) for old, count in zip(seen, counts, strict=True)]
    return longest


def drops(seed: int, seconds: int, stall: float) -> tuple[int, int]:
    """How many stalls there were, and how many peers were logged as lost."""
    table, random, stalls = BusyTable(seed, WIFI), Random(seed), 0
    for _ in range(seconds):
        if random.random() < STALLS_A_SECOND * PEERS:
            table.network.stall(random.choice(table.machines), stall)
            stalls += 1
        table.play(1)
    return stalls, sum(isinstance(entry.body, Lost) for entry in table.ledgers[-1].entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=positive, default=50, help="tables for each figure")
    seeds = range(parser.parse_args().count)
    for network, delays in (("cable", CABLE), ("Wi-Fi", WIFI)):
        for who, silent in SILENT.items():
            holds = [hold(seed, delays, silent) for seed in seeds]
            print(
                f"{network}, {who} silent: median {statistics.median(holds):.2f} s, most {max(holds):.2f} s"
            )
    for stall in (WIFI_STALL, 2 * WIFI_STALL):
        stalls, lost = map(sum, zip(*(drops(seed, 30, stall) for seed in seeds), strict=True))
        print(f"Wi-Fi, {stalls} stalls of {stall} s: {lost} peers lost")


if __name__ == "__main__":
    main()
