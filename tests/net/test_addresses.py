import doctest

import ifaddr
import pytest

from net import DEFAULT_PORT, BadAddress, addresses, local_addresses, parse_address


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", DEFAULT_PORT),
        ("  192. 168.1.20 : 4000\n", "192.168.1.20", 4000),
        ("annas-laptop.local", "annas-laptop.local", DEFAULT_PORT),
        ("localhost:", "localhost", DEFAULT_PORT),
        ("küche:80", "küche", 80),
        ("::1", "::1", DEFAULT_PORT),
        ("[::1]", "::1", DEFAULT_PORT),
        ("[fe80::1%eth0]:4000", "fe80::1%eth0", 4000),
    ],
)
def test_typed_addresses(text, host, port):
    address = parse_address(text)
    assert address == (host, port)
    assert parse_address(str(address)) == address


@pytest.mark.parametrize(
    "text", ["", ":80", "two words", "192.168.1", "300.1.1.1", "[::1", "a/b", "a..b", "a\0"]
)
def test_a_bad_host_is_named(text):
    with pytest.raises(BadAddress, match="host"):
        parse_address(text)


@pytest.mark.parametrize("port", ["0", "65536", "http", "-1", "²", "9" * 5000], ids=range(6))
def test_a_bad_port_is_named(port):
    with pytest.raises(BadAddress, match="port"):
        parse_address(f"host:{port}")


@pytest.mark.parametrize(
    ("ips", "expected"),
    [
        (
            ["127.0.0.1", "169.254.3.3", "172.17.0.1", "192.168.1.5"],
            ["192.168.1.5", "172.17.0.1", "169.254.3.3"],
        ),
        (["127.0.0.1", ("::1", 0, 0)], ["127.0.0.1"]),
        ([], ["127.0.0.1"]),
    ],
)
def test_loopback_is_offered_only_when_there_is_nothing_else(monkeypatch, ips, expected):
    adapters = [ifaddr.Adapter("eth", "eth", [ifaddr.IP(ip, 24, "eth")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == expected
    assert local_addresses("10.1.1.1") == ["10.1.1.1"]


def test_the_examples_run():
    assert doctest.testmod(addresses).failed == 0
