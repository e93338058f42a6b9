"""The server's guards. Each bad client is refused or closed, and play goes on."""

import http.client
import socket
import subprocess
import sys

import aiohttp
import pytest

from bugbattle.phones import gate, server
from bugbattle.phones.gate import Gate


@pytest.fixture
def room(sofa):
    return sofa.serve(sofa.host("open,open"))


def fetch(room, path, method="GET", **headers):
    connection = http.client.HTTPConnection(room.address)
    connection.request(method, path, headers=headers)
    answer = connection.getresponse()
    answer.read()
    connection.close()
    return answer


def test_the_page_comes_with_a_strict_policy(room):
    policy = fetch(room, "/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path",
    [
        "/../pyproject.toml",
        "/%2e%2e/decks/standard.csv",
        "/art/red/../../decks/standard.csv",
        "/art/red/species/..%2fregions%2flawn.svg",
        "/art/red/regions/lawn.svg",
        "/styles/",
        "/main.js%00",
        "/pictures/0.webp",
    ],
)
def test_only_the_pages_own_files_are_served(room, path):
    assert (fetch(room, path).status, fetch(room, "/art/red/species/ant.svg").status) == (404, 200)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:PORT", 200),
        ("laptop.local:PORT", 200),
        ("[::1]:PORT", 200),
        ("example.com:PORT", 421),
        ("laptop.local.example.com:PORT", 421),
        ("example.com@127.0.0.1:PORT", 421),
        ("x; script-src *:PORT", 421),
        ("127.0.0.1", 421),
        ("", 421),
    ],
)
def test_the_host_header_must_name_this_server(room, host, status):
    assert fetch(room, "/", Host=host.replace("PORT", room.address.rpartition(":")[2])).status == status


@pytest.mark.parametrize("origin", [None, "null", "http://example.com", "http://127.0.0.1:1"])
def test_another_pages_socket_is_refused(sofa, room, origin):
    async def connect():
        await sofa.http.ws_connect(f"http://{room.address}/play", origin=origin)

    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        sofa.call(connect())


def test_without_the_secret_there_is_no_view_and_no_seat(sofa, room):
    sofa.phone(room, "Maya")
    stranger = sofa.connect(room, secret="wrong", token="wrong")
    stranger.send(do="join", name="Eve")
    sofa.until(lambda: stranger.is_closed)
    assert not any(word in "".join(stranger.received) for word in ("Maya", room.gate.secret, room.gate.code))
    assert [phone.name for phone in room.phones.values()] == ["Maya"]


def test_the_typed_code_lets_in(sofa, room):
    phone = sofa.connect(room, code="x")
    assert "not the code" in phone.view["refusal"]
    phone.send(do="hello", code=f"{room.gate.code[:3]} {room.gate.code[3:]}")
    sofa.until(lambda: phone.view["screen"] == "join")


def test_guesses_are_limited_for_each_address_and_for_all():
    door = Gate()
    for _ in range(gate.GUESSES_BY_ONE):
        door.code_refusal("x", "a", 0)
    assert "Too many" in str(door.code_refusal(door.code, "a", 1))
    assert door.code_refusal(door.code, "b", 1) is None
    for address in range(gate.GUESSES_BY_ALL):
        door.code_refusal("x", str(address), 2)
    assert "Too many" in str(door.code_refusal(door.code, "b", 3))
    assert door.code_refusal(door.code, "a", 63) is None


@pytest.mark.parametrize(
    "messages",
    [
        ["x" * (server.MAX_MESSAGE + 1)],
        ["{"],
        ['{"do": "act", "seat": 1}'],
        ['{"do": "move", "move": {"a":' + "[" * 900 + "]" * 900 + '}, "seat": 1}'],
        [""] * 20 * server.BURST,
    ],
    ids=["long", "broken", "unknown", "another seat", "flood"],
)
def test_a_bad_client_is_closed_and_the_others_go_on(sofa, room, messages):
    good, bad = sofa.phone(room, "Maya"), sofa.phone(room, "Eve")
    for message in messages:
        bad.send_text(message)
    sofa.until(lambda: bad.is_closed)
    good.send(do="chat", text="Still here")
    sofa.until(lambda: good.view["chat"]["lines"])


def test_connections_are_limited_and_a_seated_phone_keeps_its_own(sofa, room, monkeypatch):
    monkeypatch.setattr(server, "CONNECTIONS_BY_ONE", 3)
    good = sofa.phone(room, "Maya")
    host, _, port = room.address.partition(":")
    idle = [socket.create_connection((host, int(port)), timeout=30) for _ in range(2)]
    with pytest.raises(ConnectionError):
        fetch(room, "/")
    good.send(do="chat", text="Still here")
    sofa.until(lambda: good.view["chat"]["lines"])
    for each in idle:
        each.close()


def test_it_listens_only_on_the_tables_interface_and_only_while_it_is_on(sofa, room):
    port = int(room.address.rpartition(":")[2])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", port))
    room.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_aiohttp_is_not_loaded_until_phones_are_switched_on():
    modules = (
        "bugbattle.cli, bugbattle.client.app, bugbattle.client.lobby.lobby, bugbattle.session.lan.connect"
    )
    check = f"import sys, {modules}; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).returncode == 0
