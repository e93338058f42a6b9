"""Measures what a slow connection costs in Swarm.

    python -m tools.swarm_lag --rounds 1000 --lag 100

Four equal bots play on four peers of the real protocol, over the network in memory. Every packet to or from
one of the guests takes `--lag` milliseconds longer. Prints that guest's wins against a fair share.
"""

import argparse
import math
from collections.abc import Sequence
from functools import partial

from tqdm import tqdm

from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.matches.match import Entry, Match
from bugbattle.engine.matches.real_time import Schedule
from bugbattle.engine.rng import Rng
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.model import Action
from net import Identity, LogEntry, Payload
from net.protocol.local import PeerProfile
from tools.bots.arena import WinRate, positive
from tools.lan.memory_network import Network

SEATS = 4
JOINING = 3.0  # seconds in which all four come to the table


class BotPeer:
    """One peer: its copy of the match, which is the protocol's replica, and the bot that plays its seat."""

    def __init__(self, network: Network, seat: int, seed: int, level: str) -> None:
        self._network, self._bots = network, {seat: SWARM.real_time_bot(level)}
        self.match = Match(SWARM, SWARM.setup(SEATS, seed, {}), seed)
        self.schedule = Schedule(self.match, JOINING, Rng.of(seed, "bot", seat))
        profile = PeerProfile(Identity(bytes([seat])), str(seat))
        self.machine = network.start(f"10.0.0.{seat}", self, profile, ["10.0.0.0"] if seat else None)

    def play(self) -> None:
        self.schedule.now = self._network.now
        if not self.machine.peer.local.proposals:
            self.schedule.nothing_on_its_way()
        for entry in self.schedule.due_actions(self._bots):
            self._network.act(self.machine, partial(self.machine.peer.propose, pack(entry)))

    def welcome(self, peer: str, name: str, watching: bool) -> bytes | None:
        return None

    def admit(self, peer: str, payload: bytes) -> bytes | None:
        entry = unpack(payload, Entry[Action])
        return b"refused" if self.match.check_as_leader(entry.seat, entry.action) else None

    def seat_of(self, peer: str) -> int:
        return 0

    def apply(self, logged: LogEntry) -> bytes:
        if isinstance(logged.body, Payload):
            entry = unpack(logged.body.data, Entry[Action])
            self.schedule.now = self._network.now
            self.schedule.applied(entry.seat, self.match.play(entry.seat, entry.action))
        return self.match.state.rng.state.to_bytes(8)

    def reset(self) -> None:
        raise RuntimeError("the peers disagree")


def slow_guest_wins(seed: int, lag: float, level: str, guest_level: str) -> bool:
    network, slow = Network(seed), 1 + seed % (SEATS - 1)
    racers = [BotPeer(network, seat, seed, guest_level if seat == slow else level) for seat in range(SEATS)]
    racers[slow].machine.lag = lag
    network.run(JOINING)
    while not (result := racers[0].match.result):
        for racer in racers:
            racer.play()
        waiting = (racer.schedule.next_due for racer in racers if racer.match.waiting_for)
        network.run(min(waiting, default=math.inf) - network.now + 1e-9 if racers[0].match.waiting_for else 0)
    return result.winner == slow


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=positive, default=1000)
    parser.add_argument("--lag", type=float, default=100, help="milliseconds each way")
    parser.add_argument("--level", choices=SWARM.ladder, default="normal")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first round's seed")
    options = parser.parse_args(arguments)
    seeds = tqdm(range(options.seed, options.seed + options.rounds), unit="round", leave=False, disable=None)
    wins = WinRate.of(
        slow_guest_wins(seed, options.lag / 1000, options.level, options.level) for seed in seeds
    )
    print(f"the slow guest wins {wins}: {wins.rate * SEATS:.2f} of its share")


if __name__ == "__main__":
    main()
