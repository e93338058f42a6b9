"""Real nodes, real threads and real mDNS, all on 127.0.0.1."""

import asyncio
import collections
import contextlib
import socket
import struct
import subprocess
import sys
import time

import pytest

import net
from net import Address, Browser, Identity, Node
from net.discovery import announcer, browser, mdns
from tools.net_sim import Ledger

LOOPBACK = "127.0.0.1"


def eventually(condition):
    deadline = time.monotonic() + 30  # only a failure waits this long
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return result


class RunningNode:
    def __init__(self, start, *arguments, ledger=None, **options):
        self.ledger, self.notices = ledger or Ledger(), []
        self.node = start(
            self.ledger,
            Identity.generate(),
            "Zoë",
            *arguments,
            interface=LOOPBACK,
            notify=self.notices.append,
            **options,
        )
        self.addresses = [(LOOPBACK, self.node.port)]


@pytest.fixture
def start_node():
    """Hosts a table, or given addresses, joins one."""
    with contextlib.ExitStack() as stack:

        def start_node(addresses=None, **options):
            peer = (
                RunningNode(Node.join, addresses, **options)
                if addresses
                else RunningNode(Node.host, **options)
            )
            stack.enter_context(peer.node)
            return peer

        yield start_node


@pytest.fixture
def closed_port():
    """An address of ours at which nobody listens."""
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        yield Address(*reserved.getsockname())


def party(start_node, size, **options):
    peers = [start_node(**options)]
    for _ in range(size - 1):
        peers.append(start_node(peers[0].addresses, **options))
        assert eventually(lambda: len(peers[-1].ledger.entries) > len(peers))
    return peers


def listed(tables, mark):
    """Other tests may be hosting at the same time."""
    return [table for table in tables.tables() if table.info.get("mark") == mark]


def test_a_match_with_a_large_setup_outlives_its_host(start_node):
    host, *others = peers = party(start_node, 3)
    assert host.node.leading
    setup = bytes(8 * 2**20)
    for payload in (setup, b"bad", b"move"):
        others[1].node.propose(payload)
    assert eventually(lambda: host.ledger.payloads == [setup, b"move"])
    host.node.close()
    others[0].node.propose(b"after")
    assert eventually(lambda: all(peer.ledger.payloads == [setup, b"move", b"after"] for peer in others))
    assert [peer.notices for peer in peers] == [
        [],
        [],
        [net.ProposalRefused(b"bad", "refused", b"That is bad.")],
    ]
    assert not host.node.leading


def test_a_host_may_close_from_inside_its_last_entry(start_node):
    host, other = party(start_node, 2)
    host.ledger.on_apply = lambda entry: host.ledger.payloads and host.node.close()
    host.node.propose(b"last")
    assert eventually(lambda: other.ledger.entries[-1].body == net.Left(host.node.me))
    assert other.ledger.payloads == [b"last"]


def test_both_ends_send_without_delay(start_node):
    for peer in party(start_node, 2):
        [connection] = peer.node._driver.connections.values()
        assert connection.transport.get_extra_info("socket").getsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY
        )


def test_a_replica_that_raises_is_reported_and_the_rest_play_on(start_node):
    host, *others = party(start_node, 3)
    host.ledger.admit = lambda peer, payload: 1 / 0
    others[1].node.propose(b"move")
    assert eventually(lambda: host.notices and all(peer.ledger.payloads == [b"move"] for peer in others))
    assert "division by zero" in host.notices[0].detail


class LoopThatStopsListening(asyncio.SelectorEventLoop):
    """What Windows' default loop becomes once an accept has failed."""

    async def create_server(self, *arguments, **options):
        server = await super().create_server(*arguments, **options)
        server.close()
        return server


@pytest.mark.parametrize("default_loop", ["this system's", "like Windows'"])
def test_connections_that_are_reset_at_once_leave_the_table_open(start_node, monkeypatch, default_loop):
    if default_loop == "like Windows'":  # elsewhere, a reset does not make `accept` fail
        monkeypatch.setattr("asyncio.events.new_event_loop", LoopThatStopsListening)
    monkeypatch.setattr(announcer.Announcer, "announce", lambda self, addresses: None)
    host = start_node()
    reset_on_close = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(20):
        with socket.create_connection(host.addresses[0]) as stranger:
            stranger.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
    joiner = start_node(host.addresses)
    assert eventually(lambda: joiner.notices or len(joiner.ledger.entries) == 3)
    assert joiner.notices == host.notices == []


def test_one_good_address_is_enough(start_node, closed_port):
    joiner = start_node([closed_port, *start_node().addresses])
    assert eventually(lambda: len(joiner.ledger.entries) == 3)


def test_nobody_listening(start_node, closed_port):
    joiner = start_node([closed_port])
    assert eventually(lambda: joiner.notices)
    assert joiner.notices[0].cause == "unreachable"


def test_a_port_in_use_is_named_and_the_default_gives_way(start_node):
    port = start_node().node.port
    with pytest.raises(net.CannotListen, match="port_in_use") as error:
        start_node(port=port)
    assert error.value.port == port
    assert start_node().node.port != port


def test_what_cannot_be_sent_is_rejected_at_once(start_node):
    node = start_node().node
    with pytest.raises(ValueError, match="payload"):
        node.propose(bytes(net.MAX_PAYLOAD + 1))
    with pytest.raises(ValueError, match="advert"):
        node.advertise({"name": "x" * 5000})


def test_importing_net_leaves_zeroconf_alone():
    code = "import net, sys; sys.exit('zeroconf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_table_is_found_updated_handed_over_and_withdrawn(start_node):
    host, other = party(start_node, 2, code="ant")
    mark = host.node.me
    host.node.advertise({"mark": mark, "name": "蟻.." * 100})
    with Browser(LOOPBACK) as tables:
        [table] = eventually(lambda: listed(tables, mark))
        assert (list(table.addresses), table.locked) == (host.addresses, True)
        assert table.info["name"] == "蟻.." * 100

        host.node.advertise({"mark": mark, "name": "full"})
        assert eventually(lambda: [t.info["name"] for t in listed(tables, mark)] == ["full"])
        host.node.close()
        assert eventually(
            lambda: [(t.id, t.port) for t in listed(tables, mark)] == [(table.id, other.node.port)]
        )
        other.node.close()
        assert eventually(lambda: not listed(tables, mark))


@pytest.mark.slow
def test_a_dead_host_leaves_the_list_though_its_record_stays(start_node, monkeypatch):
    monkeypatch.setattr(browser, "STALE", 1.5)
    monkeypatch.setattr(announcer.Announcer, "announce", lambda self, addresses: None)
    host = start_node()
    host.node.advertise({"mark": host.node.me})
    with mdns.registered([Address(*host.addresses[0])]), Browser(LOOPBACK) as tables:
        assert eventually(lambda: listed(tables, host.node.me))
        host.node.close()
        assert eventually(lambda: not listed(tables, host.node.me))


@pytest.mark.slow
def test_a_table_is_found_though_the_first_answers_are_lost(start_node, monkeypatch):
    resolve, tries = mdns._resolve, collections.Counter()

    def lossy(responder, name):
        tries[name] += 1
        return resolve(responder, name) if tries[name] > 2 else None

    monkeypatch.setattr(mdns, "_resolve", lossy)
    host = start_node()
    host.node.advertise({"mark": host.node.me})
    with Browser(LOOPBACK) as tables:
        assert eventually(lambda: listed(tables, host.node.me))


def test_a_table_that_never_answers_is_reported_as_blocked(closed_port, monkeypatch):
    monkeypatch.setattr(browser, "STALE", 0.1)
    with mdns.registered([closed_port]), Browser(LOOPBACK) as tables:
        assert eventually(lambda: tables.problem) == "blocked"


@pytest.mark.parametrize("error", [OSError("port taken"), RuntimeError("no interfaces")])
def test_without_mdns_there_is_a_notice_and_joining_by_address_works(start_node, monkeypatch, error):
    def broken(**options):
        raise error

    monkeypatch.setattr(mdns, "Zeroconf", broken)
    host, other = party(start_node, 2)
    host.node.advertise({})
    other.node.propose(b"move")
    with Browser(LOOPBACK) as tables:
        assert eventually(lambda: tables.problem) == "unavailable"
    assert eventually(lambda: host.notices and host.ledger.payloads)
    assert host.notices == [net.DiscoveryUnavailable()]


def test_the_table_is_announced_again_when_the_cable_goes_in(start_node, monkeypatch):
    adapters, announced = [LOOPBACK], []

    @contextlib.contextmanager
    def registered(addresses):
        announced.append([address.host for address in addresses])
        yield

    monkeypatch.setattr(mdns, "registered", registered)
    monkeypatch.setattr("net.node.local_addresses", lambda interface: list(adapters))
    monkeypatch.setattr("net.node.ADAPTER_POLL", 0.01)
    start_node().node.advertise({})
    assert eventually(lambda: announced)
    adapters[:] = ["192.168.1.5"]
    assert eventually(lambda: announced == [[LOOPBACK], ["192.168.1.5"]])
