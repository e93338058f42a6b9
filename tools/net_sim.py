"""Put the LAN protocol through seeded schedules of delay, stalls, crashes, freezes, splits and new addresses.

    python tools/net_sim.py                          10,000 schedules
    python tools/net_sim.py --first 17 --count 1 -v  one of them, with its events

Each schedule seats 2 to 8 peers, plays through a series of faults, repairs everything, and checks that

- on one branch, every peer applies the same entry at an index, so none is ever replaced or lost;
- an entry is applied only when every member holds it;
- a proposal is applied once, in order, or else refused;
- a replica is reset only when it was damaged or its player changed branch;
- a player who comes back is taken in by its token, and is never a newcomer;
- afterwards all play at one table again, and unless somebody crashed or left, without being asked.
"""

import argparse
import sys
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from tqdm import tqdm

from net import (
    Identity,
    Joined,
    Left,
    LogEntry,
    MajorityAgain,
    Mismatch,
    NoMajority,
    OnMinorityBranch,
    Payload,
    ProposalRefused,
)
from net.protocol.local import PeerProfile
from tools.lan.memory_network import Machine, Network

STEP = 0.25  # seconds between the players' reactions to notices
GRACE = 12.0  # seconds that a patient player waits for a majority, once all is repaired
RECOVERY = 60.0
WIFI = (0.005, 0.08)  # seconds for a packet, at least and at most
WIFI_STALL = 0.5
STALLS_A_SECOND = 0.1  # for each machine
FAULTS = (
    "crash",
    "power cut",
    "quit",
    "freeze",
    "split",
    "split",
    "mend",
    "damage",
    "new address",
    "hotspot",
)


class Violation(Exception):
    """An invariant of the protocol does not hold."""


def require(condition: object, invariant: str) -> None:
    if not condition:
        raise Violation(invariant)


class Ledger:
    """The simplest of games: it keeps every entry, and refuses a payload that starts with "bad"."""

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        self.state = 0
        self.resets = 0
        self.on_apply: Callable[[LogEntry], None] = lambda entry: None

    @property
    def payloads(self) -> list[bytes]:
        return [entry.body.data for entry in self.entries if isinstance(entry.body, Payload)]

    def welcome(self, peer: str, name: str, watching: bool) -> bytes | None:
        return None

    def admit(self, peer: str, payload: bytes) -> bytes | None:
        return b"That is bad." if payload.startswith(b"bad") else None

    def seat_of(self, peer: str) -> int:
        return 0

    def apply(self, entry: LogEntry) -> bytes:
        require(entry.index == len(self.entries), "entries are applied in order")
        self.entries.append(entry)
        self.on_apply(entry)
        data = entry.body.data if isinstance(entry.body, Payload) else repr(entry.body).encode()
        self.state = zlib.crc32(data, self.state)
        return self.state.to_bytes(8)

    def reset(self) -> None:
        self.entries, self.state = [], 0
        self.resets += 1


@dataclass
class PeerRun:
    """One player's program, from its start until it stops."""

    profile: PeerProfile
    ledger: Ledger
    machine: Machine
    incarnation: str
    proposed: list[bytes] = field(default_factory=list)
    refused: set[bytes] = field(default_factory=set)
    stalled_since: float | None = None
    may_reset: bool = False


class Schedule:
    def __init__(self, seed: int, log: Callable[[str], None] = lambda line: None) -> None:
        self.random = Random(seed)
        least, delay = self.random.choice([(0, 0.001), (0, 0.02), (0, 0.15), WIFI, WIFI, WIFI])
        self.network = Network(seed, delay=delay, least=least)
        self.wifi = (least, delay) == WIFI
        self.patient = self.random.random() < 0.5  # or else players go on as soon as they are asked
        self.runs: dict[str, PeerRun] = {}
        self.history: dict[tuple[str, int], LogEntry] = {}
        self.counts: Counter[str] = Counter()
        self.repaired: float | None = None
        self._log = log

    def play(self) -> Counter[str]:
        """Run the schedule, and count what happened in it."""
        for number in range(self.random.randint(2, 8)):
            name = f"p{number}"
            watching = number > 1 and self.random.random() < 0.15
            self.start(PeerProfile(Identity(name.encode()), name, watching=watching))
        self.pass_time(self.random.uniform(0.5, 2))
        for _ in range(self.random.randint(1, 6)):
            self.inject_fault()
            self.pass_time(self.random.choice([0, 0.01, 0.3, 1, 3, 6]) * self.random.uniform(0.5, 1))
        self.repair()
        self.check_proposals()
        return self.counts

    def record(self, what: str, who: object = "") -> None:
        self.counts[what] += 1
        self._log(f"{self.network.now:7.3f} {what} {who}")

    def active(self) -> list[PeerRun]:
        return [run for run in self.runs.values() if run.machine.running and not run.machine.frozen]

    def start(self, profile: PeerProfile) -> None:
        host = f"{profile.name}.{self.counts['start'] if self.random.random() < 0.5 else 'home'}"
        others = [run.machine.address.host for run in self.runs.values()]
        self.record("start", host)
        ledger = Ledger()
        machine = self.network.start(host, ledger, profile, others or None)
        machine.peer.local.advert = None if others else ()
        run = self.runs[profile.name] = PeerRun(profile, ledger, machine, machine.peer.local.incarnation)
        ledger.on_apply = partial(self.check_entry, run)

    def inject_fault(self) -> None:
        network, active = self.network, self.active()
        if not active:
            return
        leaders = [run for run in active if run.machine.peer.leading]
        run = self.random.choice(leaders if leaders and self.random.random() < 0.6 else active)
        self.propose(self.random.choice(active))
        network.run(self.random.random() * 4 * network.delay)  # so that the fault finds an entry under way

        fault = self.random.choice(FAULTS)
        survivors = [r for r in self.runs.values() if r is not run and r.machine.running]
        if fault in ("crash", "power cut", "quit") and not any(
            r.machine.peer.local.may_lead for r in survivors
        ):
            return  # the match would be gone with the last copy of its log
        self.record(fault, run.profile.name)
        match fault:
            case "crash" | "power cut":
                network.kill(run.machine, silently=fault == "power cut")
            case "quit":
                network.act(run.machine, run.machine.peer.close)
            case "freeze":
                network.freeze(run.machine)
            case "split":
                island = [r for r in self.runs.values() if r is run or self.random.random() < 0.3]
                self.record("island", [r.profile.name for r in island])
                network.split(r.machine for r in island)
            case "mend":
                self.mend(chance=0.6)
            case "new address" | "hotspot":
                for moved in active if fault == "hotspot" else [run]:
                    network.move(moved.machine, f"{moved.profile.name}.moved.{network.now}")
            case "damage":
                run.ledger.state ^= self.random.getrandbits(32)

    def mend(self, chance: float) -> None:
        if self.random.random() < chance:
            self.network.heal()
        for run in list(self.runs.values()):
            if run.machine.frozen and self.random.random() < chance:
                self.network.thaw(run.machine)
            elif not run.machine.running and self.random.random() < chance:
                self.start(run.profile)

    def repair(self) -> None:
        self.record("repair")
        self.repaired = self.network.now
        while not self.is_one_table():
            require(self.network.now - self.repaired < RECOVERY, "all play at one table again")
            self.mend(chance=1)
            for run in self.active():
                if not run.proposed or not run.proposed[-1].startswith(b"last"):
                    self.propose(run, "last")
            self.pass_time(STEP)

    def is_one_table(self) -> bool:
        runs = list(self.runs.values())
        return len(self.active()) == len(runs) and all(
            run.proposed
            and run.proposed[-1].startswith(b"last")
            and not run.machine.peer.local.proposals
            and run.machine.peer.local.log.agreed.has(
                run.machine.peer.local.me, run.machine.peer.local.incarnation
            )
            and run.ledger.state == runs[0].ledger.state
            for run in runs
        )

    def pass_time(self, seconds: float) -> None:
        while seconds > 0:
            self.network.run(min(seconds, STEP))
            seconds -= STEP
            for run in self.active():
                self.react(run)
                self.look_around(run)
                if self.wifi and self.random.random() < STALLS_A_SECOND * STEP:
                    self.counts["stall"] += 1
                    self.network.stall(run.machine, WIFI_STALL)
                if self.repaired is None and self.random.random() < 0.08:
                    self.propose(run, self.random.choice(["good", "good", "good", "bad"]))

    def look_around(self, run: PeerRun) -> None:
        """Pass on what mDNS finds while somebody is missing, as the game does."""
        places = run.machine.peer.local.log.roster.places.values()
        if run.stalled_since is not None or not all(place.present for place in places):
            self.network.act(run.machine, partial(run.machine.peer.hint, self.network.announced(run.machine)))

    def propose(self, run: PeerRun, kind: str = "good") -> None:
        self.counts["proposal"] += 1
        run.proposed.append(f"{kind} {self.counts['proposal']}".encode())
        self.network.act(run.machine, partial(run.machine.peer.propose, run.proposed[-1]))

    def react(self, run: PeerRun) -> None:
        """Do what a player would about the notices on the screen."""
        peer, now = run.machine.peer, self.network.now
        while run.machine.notices:
            notice = run.machine.notices.pop(0)
            self.record(type(notice).__name__, f"{run.profile.name} {notice}")
            match notice:
                case ProposalRefused(payload):
                    run.refused.add(payload)
                case NoMajority():
                    run.stalled_since = run.stalled_since or now
                case MajorityAgain():
                    run.stalled_since = None
                case Mismatch(_, culprit):
                    require(self.counts["damage"], "digests differ only after damage")
                    run.may_reset |= culprit == peer.local.me
                case OnMinorityBranch():
                    run.may_reset, run.stalled_since = True, None
                    self.network.act(run.machine, peer.rejoin)
        if run.incarnation != peer.local.incarnation:  # what it proposed on its own branch is gone
            run.incarnation, run.proposed = peer.local.incarnation, [p.data for p in peer.local.proposals]
        require(run.may_reset or not run.ledger.resets, "no applied entry is taken back")
        if run.stalled_since is None or run.profile.watching:
            return
        if self.patient:
            if self.repaired is None or now - max(self.repaired, run.stalled_since) < GRACE:
                return
            gone = self.counts["crash"] + self.counts["power cut"] + self.counts["quit"]
            require(gone, "a table whose members are all there needs no branch")
        self.record("play on", run.profile.name)
        run.stalled_since = now
        self.network.act(run.machine, peer.play_on)

    def check_entry(self, run: PeerRun, entry: LogEntry) -> None:
        log = run.machine.peer.local.log
        place = (log.agreed.lineage[-1].branch, entry.index)
        if place in self.history:
            require(self.history[place] == entry, "one branch has one history")
            return
        self.history[place] = entry
        if isinstance(entry.body, Joined):
            earlier = (e.body for e in log.entries[: entry.index] if isinstance(e.body, Joined | Left))
            last = [body for body in earlier if body.peer == entry.body.peer][-1:]
            require(not any(isinstance(body, Joined) for body in last), "who returns has the same place")
        if not isinstance(entry.body, Payload):
            self.record(type(entry.body).__name__, f"{run.profile.name} {entry}")
        for other in self.runs.values():
            local = other.machine.peer.local
            if log.agreed.members.get(local.me) == local.incarnation and not self.counts["Branched"]:
                require(local.log.entries[entry.index : entry.index + 1] == [entry], "every member holds it")

    def check_proposals(self) -> None:
        for run in self.runs.values():
            self.react(run)
            payloads = run.ledger.payloads
            require(len(set(payloads)) == len(payloads), "a proposal is applied at most once")
            applied = [payload for payload in payloads if payload in run.proposed]
            expected = [payload for payload in run.proposed if payload not in run.refused]
            require(applied == expected, "a proposal is applied in order, or refused")
            require(not any(payload.startswith(b"bad") for payload in payloads), "a refusal is final")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="how many schedules")
    parser.add_argument("-v", "--verbose", action="store_true", help="print every event")
    options = parser.parse_args()

    totals: Counter[str] = Counter()
    failures = 0
    for seed in tqdm(range(options.first, options.first + options.count), disable=options.verbose or None):
        try:
            totals += (Schedule(seed, print) if options.verbose else Schedule(seed)).play()
        except Violation as violation:
            failures += 1
            tqdm.write(f"seed {seed} broke the invariant: {violation}")
    print(f"{options.count} schedules, {failures} failed:", dict(totals.most_common()))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
