"""Real nodes, real threads and real mDNS, all on 127.0.0.1."""

import collections
import contextlib
import socket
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


class Seat:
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
def sit():
    """Hosts a table, or given addresses, joins one."""
    with contextlib.ExitStack() as stack:

        def sit(addresses=None, **options):
            seat = Seat(Node.join, addresses, **options) if addresses else Seat(Node.host, **options)
            stack.enter_context(seat.node)
            return seat

        yield sit


@pytest.fixture
def deaf():
    """An address of ours at which nobody listens."""
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        yield Address(*reserved.getsockname())


def party(sit, size, **options):
    seats = [sit(**options)]
    for _ in range(size - 1):
        seats.append(sit(seats[0].addresses, **options))
        assert eventually(lambda: len(seats[-1].ledger.entries) > len(seats))
    return seats


def listed(tables, mark):
    """Other tests may be hosting at the same time."""
    return [table for table in tables.tables() if table.info.get("mark") == mark]


def test_a_match_with_a_large_setup_outlives_its_host(sit):
    host, *others = seats = party(sit, 3)
    assert host.node.leading
    setup = bytes(8 * 2**20)
    for payload in (setup, b"bad", b"move"):
        others[1].node.propose(payload)
    assert eventually(lambda: host.ledger.payloads == [setup, b"move"])
    host.node.close()
    others[0].node.propose(b"after")
    assert eventually(lambda: all(seat.ledger.payloads == [setup, b"move", b"after"] for seat in others))
    assert [seat.notices for seat in seats] == [[], [], [net.Refused(b"bad", "That is bad.")]]
    assert not host.node.leading


def test_a_host_may_close_from_inside_its_last_entry(sit):
    host, other = party(sit, 2)
    host.ledger.on_apply = lambda entry: host.ledger.payloads and host.node.close()
    host.node.propose(b"last")
    assert eventually(lambda: other.ledger.entries[-1].body == net.Left(host.node.me))
    assert other.ledger.payloads == [b"last"]


def test_both_ends_send_without_delay(sit):
    for seat in party(sit, 2):
        [connection] = seat.node._driver.connections.values()
        assert connection.transport.get_extra_info("socket").getsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY
        )


def test_a_replica_that_raises_is_reported_and_the_rest_play_on(sit):
    host, *others = party(sit, 3)
    host.ledger.admit = lambda peer, payload: 1 / 0
    others[1].node.propose(b"move")
    assert eventually(lambda: host.notices and all(seat.ledger.payloads == [b"move"] for seat in others))
    assert "division by zero" in host.notices[0].message


def test_one_good_address_is_enough(sit, deaf):
    joiner = sit([deaf, *sit().addresses])
    assert eventually(lambda: len(joiner.ledger.entries) == 3)


def test_nobody_listening(sit, deaf):
    joiner = sit([deaf])
    assert eventually(lambda: joiner.notices)
    assert joiner.notices[0].cause == "unreachable"


def test_a_port_in_use_is_named_and_the_default_gives_way(sit):
    port = sit().node.port
    with pytest.raises(net.CannotListen, match=f"Port {port} is in use"):
        sit(port=port)
    assert sit().node.port != port


def test_what_cannot_be_sent_is_rejected_at_once(sit):
    node = sit().node
    with pytest.raises(ValueError, match="payload"):
        node.propose(bytes(net.MAX_PAYLOAD + 1))
    with pytest.raises(ValueError, match="advert"):
        node.advertise({"name": "x" * 5000})


def test_importing_net_leaves_zeroconf_alone():
    code = "import net, sys; sys.exit('zeroconf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_table_is_found_updated_handed_over_and_withdrawn(sit):
    host, other = party(sit, 2, code="ant", version="1.0")
    mark = host.node.me
    host.node.advertise({"mark": mark, "name": "蟻.." * 100})
    with Browser(LOOPBACK) as tables:
        [table] = eventually(lambda: listed(tables, mark))
        assert (list(table.addresses), table.locked, table.version) == (host.addresses, True, "1.0")
        assert table.info["name"] == "蟻.." * 100

        host.node.advertise({"mark": mark, "name": "full"})
        assert eventually(lambda: [t.info["name"] for t in listed(tables, mark)] == ["full"])
        host.node.close()
        assert eventually(
            lambda: [(t.id, t.port) for t in listed(tables, mark)] == [(table.id, other.node.port)]
        )
        other.node.close()
        assert eventually(lambda: not listed(tables, mark))


def test_a_dead_host_leaves_the_list_though_its_record_stays(sit, monkeypatch):
    monkeypatch.setattr(browser, "STALE", 1.5)
    monkeypatch.setattr(announcer.Announcer, "announce", lambda self, addresses: None)
    host = sit()
    host.node.advertise({"mark": host.node.me})
    with mdns.registered([Address(*host.addresses[0])]), Browser(LOOPBACK) as tables:
        assert eventually(lambda: listed(tables, host.node.me))
        host.node.close()
        assert eventually(lambda: not listed(tables, host.node.me))


def test_a_table_is_found_though_the_first_answers_are_lost(sit, monkeypatch):
    resolve, tries = mdns._resolve, collections.Counter()

    def lossy(responder, name):
        tries[name] += 1
        return resolve(responder, name) if tries[name] > 2 else None

    monkeypatch.setattr(mdns, "_resolve", lossy)
    host = sit()
    host.node.advertise({"mark": host.node.me})
    with Browser(LOOPBACK) as tables:
        assert eventually(lambda: listed(tables, host.node.me))


def test_a_table_that_never_answers_points_to_the_firewall(deaf, monkeypatch):
    monkeypatch.setattr(browser, "STALE", 0.1)
    with mdns.registered([deaf]), Browser(LOOPBACK) as tables:
        assert "firewall" in eventually(lambda: tables.problem)


@pytest.mark.parametrize("error", [OSError("port taken"), RuntimeError("no interfaces")])
def test_without_mdns_there_is_a_plain_message_and_joining_by_address_works(sit, monkeypatch, error):
    def broken(**options):
        raise error

    monkeypatch.setattr(mdns, "Zeroconf", broken)
    host, other = party(sit, 2)
    host.node.advertise({})
    other.node.propose(b"move")
    with Browser(LOOPBACK) as tables:
        assert "typing its address" in eventually(lambda: tables.problem)
    assert eventually(lambda: host.notices and host.ledger.payloads)
    assert host.notices == [net.DiscoveryUnavailable(announcer.UNAVAILABLE)]


def test_the_table_is_announced_again_when_the_cable_goes_in(sit, monkeypatch):
    adapters, announced = [LOOPBACK], []

    @contextlib.contextmanager
    def registered(addresses):
        announced.append([address.host for address in addresses])
        yield

    monkeypatch.setattr(mdns, "registered", registered)
    monkeypatch.setattr("net.node.local_addresses", lambda interface: list(adapters))
    monkeypatch.setattr("net.node.ADAPTER_POLL", 0.01)
    sit().node.advertise({})
    assert eventually(lambda: announced)
    adapters[:] = ["192.168.1.5"]
    assert eventually(lambda: announced == [[LOOPBACK], ["192.168.1.5"]])
