"""Helpers for testing peers on an in-memory network."""

from functools import partial

from net import Identity
from net.protocol.links import Send
from net.protocol.local import PeerProfile
from net.wire.frames import LARGE_FRAME, FrameReader, frame
from net.wire.messages import Hello, LogPosition
from tools.lan.memory_network import Network
from tools.net_sim import Ledger


class SimulatedPeer:
    def __init__(self, network, machine, ledger):
        self.network, self.machine, self.ledger = network, machine, ledger
        self.peer = machine.peer
        self.id = machine.peer.local.me

    def do(self, method, *arguments):
        self.network.act(self.machine, partial(getattr(self.peer, method), *arguments))

    def heard(self, kind):
        return [notice for notice in self.machine.notices if isinstance(notice, kind)]

    def saw(self, kind):
        return [entry.body for entry in self.ledger.entries if isinstance(entry.body, kind)]


class PeerGroup:
    def __init__(self, size, *, code=None, **network_options):
        self.network = Network(**network_options)
        self.run = self.network.run
        self.host = self.start("p0", None, code=code)
        self.players = [self.host, *(self.join(f"p{number}", code=code) for number in range(1, size))]

    def start(self, name, join, *, at=None, token=None, ledger=None, **options):
        ledger = ledger or Ledger()
        profile = PeerProfile(Identity(token or name.encode()), name, **options)
        return SimulatedPeer(self.network, self.network.start(at or name, ledger, profile, join), ledger)

    def join(self, name, via="p0", **options):
        """Start a joiner, and wait until it is seated or has given up."""
        player = self.start(name, [via], **options)
        assert self.run(15, lambda: player.peer.local.seated or player.peer.stopped)
        self.run(0.1)
        return player

    def kill(self, player, **options):
        self.network.kill(player.machine, **options)

    def split(self, *island):
        self.network.split(player.machine for player in island)

    def plays(self, players, payload=b"go", within=5.0):
        """Whether a proposal by the last of `players` reaches them all in time, on equal states."""
        players[-1].do("propose", payload)
        return self.run(
            within,
            lambda: (
                all(p.ledger.state == players[0].ledger.state for p in players)
                and payload in players[0].ledger.payloads
            ),
        )


class RawConnection:
    """A hand-driven connection to a peer, for saying what no real peer would."""

    def __init__(self, player, host="stranger"):
        self._player = player
        self._reader = FrameReader()
        self._reader.limit = LARGE_FRAME
        self.link = player.peer.accept(host)
        self._collect()

    def write(self, data):
        self._player.peer.receive(self.link, data)
        self._collect()

    def say(self, message):
        self.write(frame(message))

    def hello(self, token=b"stranger", **fields):
        usual = {
            "proof": b"",
            "incarnation": "run",
            "name": "?",
            "watching": False,
            "addresses": (),
            "promised": 0,
        }
        self.say(Hello(token=token, position=LogPosition(0, 0), **usual | fields))

    def read(self):
        return list(iter(self._reader.next_message, None))

    def _collect(self):
        peer = self._player.peer
        effects = peer.step()
        for effect in effects:
            if isinstance(effect, Send) and effect.link is self.link:
                self._reader.feed(effect.data)
        peer.local.links.effects += effects  # the network carries out those for other links
        self._player.network.act(self._player.machine)
