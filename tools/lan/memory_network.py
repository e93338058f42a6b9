"""Drives peers over a network that exists only in memory, on a clock that moves only when told to.

It behaves as TCP does: bytes arrive late but in order, and those that meet a split or a frozen machine wait
until it is over. The same seed gives the same run.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from net.addresses import DEFAULT_PORT, Address
from net.notices import Notice
from net.protocol.links import TICK, Dial, HangUp, PeerLink, Send
from net.protocol.local import PeerProfile, PeerState
from net.protocol.peer import Peer
from net.protocol.replica import Replica


@dataclass(eq=False)
class Machine:
    """One run of one peer."""

    peer: Peer
    notices: list[Notice]
    address: Address
    frozen: bool = False
    dead: bool = False
    stalled_until: float = 0  # its packets wait until then, as on Wi-Fi
    lag: float = 0  # seconds that are added to every packet to or from it
    sent: int = 0  # bytes
    sockets: dict[PeerLink, "_Socket"] = field(default_factory=dict)

    @property
    def running(self) -> bool:
        return not self.dead and not self.peer.stopped


@dataclass(eq=False)
class _Socket:
    machine: Machine
    link: PeerLink
    other: "_Socket" = field(init=False)
    inbox: deque[bytes] = field(default_factory=deque)  # an empty item ends the stream
    broken: bool = False


class Network:
    def __init__(
        self, seed: int = 0, *, delay: float = 0.002, least: float = 0, packet: int | None = None
    ) -> None:
        """Each packet takes from `least` to `delay` seconds, and carries at most `packet` bytes."""
        self.now = 0.0
        self.delay = delay
        self._least = least
        self._packet = packet
        self._random = Random(seed)
        self._machines: dict[Address, Machine] = {}
        self._island: frozenset[str] = frozenset()
        self._events: list[tuple[float, int, Callable[[], None]]] = []
        self._blocked: list[Callable[[], None]] = []
        self._order = itertools.count()

    def start(self, host: str, replica: Replica, profile: PeerProfile, join: Iterable[str] | None) -> Machine:
        """Switch on a machine that joins one of the hosts in `join`, or without them, opens a table."""
        address = Address(host, DEFAULT_PORT)
        notices: list[Notice] = []
        local = PeerState(
            replica, profile, (address,), notices.append, Random(self._random.random()), self.now
        )
        peer = Peer(local, None if join is None else [Address(other, DEFAULT_PORT) for other in join])
        machine = self._machines[address] = Machine(peer, notices, address)
        self.act(machine)
        self._later(self._random.random() * TICK, partial(self._tick, machine))
        return machine

    def act(self, machine: Machine, event: Callable[[], object] | None = None) -> None:
        """Run `event` on a machine's peer, and carry out the effects."""
        machine.peer.advance(self.now)
        if event is not None:
            event()
        self._step(machine)

    def run(self, seconds: float, until: Callable[[], bool] | None = None) -> bool:
        """Let time pass. Stop early, and say so, as soon as `until` holds."""
        end = self.now + seconds
        while not (until and until()):
            if not self._events or self._events[0][0] > end:
                self.now = end
                return False
            self.now, _, event = heapq.heappop(self._events)
            event()
        return True

    def kill(self, machine: Machine, *, silently: bool = False) -> None:
        """End a process, whose system then closes its sockets; or `silently` cut the machine's power."""
        machine.dead = True
        for socket in machine.sockets.values():
            if silently:
                socket.other.inbox.clear()
            else:
                self._write(socket, b"")

    def freeze(self, machine: Machine) -> None:
        machine.frozen = True

    def thaw(self, machine: Machine) -> None:
        machine.frozen = False
        self._unblock()

    def stall(self, machine: Machine, seconds: float) -> None:
        machine.stalled_until = self.now + seconds

    def move(self, machine: Machine, host: str) -> None:
        """Give a machine another address. Its connections fall silent, and so do calls to the old one."""
        self._machines.pop(machine.address, None)
        machine.address = Address(host, DEFAULT_PORT)
        machine.peer.local.addresses = (machine.address,)
        self._machines[machine.address] = machine
        for socket in machine.sockets.values():
            socket.broken = socket.other.broken = True

    def announced(self, seeker: Machine) -> list[Address]:
        """What mDNS would tell this machine."""
        others = (machine for machine in self._machines.values() if machine is not seeker and machine.running)
        return [other.address for other in others if other.peer.findable and self._reaches(seeker, other)]

    def split(self, island: Iterable[Machine]) -> None:
        """Cut these machines off from the rest, in place of any earlier split."""
        self._island = frozenset(machine.address.host for machine in island)
        self._unblock()

    def heal(self) -> None:
        self.split(())

    def _later(self, seconds: float, event: Callable[[], None]) -> None:
        heapq.heappush(self._events, (self.now + seconds, next(self._order), event))

    def _soon(self, event: Callable[[], None]) -> None:
        self._later(self._transit(), event)

    def _transit(self) -> float:
        return self._least + self._random.random() * (self.delay - self._least)

    def _waits_for_stall(self, ends: Iterable[Machine], event: Callable[[], None]) -> bool:
        wait = max(machine.stalled_until for machine in ends) - self.now
        if wait > 1e-9:
            self._later(wait, event)
        return wait > 1e-9

    def _unblock(self) -> None:
        while self._blocked:
            self._soon(self._blocked.pop())

    def _reaches(self, source: Machine, target: Machine) -> bool:
        same_side = (source.address.host in self._island) == (target.address.host in self._island)
        return same_side and not target.frozen

    def _tick(self, machine: Machine) -> None:
        if machine.running:
            if not machine.frozen:
                self.act(machine)
            self._later(TICK, partial(self._tick, machine))

    def _step(self, machine: Machine) -> None:
        while True:
            for effect in machine.peer.step():
                socket = machine.sockets.get(effect.link)
                match effect:
                    case Dial(link):
                        self._soon(partial(self._connect, machine, link))
                    case Send(_, data) if socket:
                        machine.sent += len(data)
                        size = self._packet or len(data)
                        for start in range(0, len(data), size):
                            self._write(socket, data[start : start + size])
                    case HangUp(link) if socket:
                        self._write(machine.sockets.pop(link), b"")
            if not machine.peer.busy:
                return

    def _connect(self, caller: Machine, link: PeerLink) -> None:
        callee = self._machines.get(link.address)
        if link.closed or caller.dead or callee is None:
            return
        if self._waits_for_stall((caller, callee), partial(self._connect, caller, link)):
            return
        if caller.frozen or not self._reaches(caller, callee):
            self._blocked.append(partial(self._connect, caller, link))
        elif not callee.running:
            self.act(caller, partial(caller.peer.disconnect, link))
        else:
            callee.peer.advance(self.now)
            near, far = _Socket(caller, link), _Socket(callee, callee.peer.accept(caller.address.host))
            near.other, far.other = far, near
            caller.sockets[near.link], callee.sockets[far.link] = near, far
            self._step(callee)

    def _write(self, socket: _Socket, data: bytes) -> None:
        # A delivery takes whatever is first in the inbox, so random delays never reorder a stream.
        socket.other.inbox.append(data)
        lag = socket.machine.lag + socket.other.machine.lag
        self._later(lag + self._transit(), partial(self._deliver, socket.other))

    def _deliver(self, socket: _Socket) -> None:
        machine, link = socket.machine, socket.link
        if machine.dead or link.closed or socket.broken or not socket.inbox:
            return
        if self._waits_for_stall((machine, socket.other.machine), partial(self._deliver, socket)):
            return
        if not self._reaches(socket.other.machine, machine):
            self._blocked.append(partial(self._deliver, socket))
        elif data := socket.inbox.popleft():
            self.act(machine, partial(machine.peer.receive, link, data))
        else:
            self.act(machine, partial(machine.peer.disconnect, link))
