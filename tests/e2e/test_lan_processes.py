"""`host` and `join` as real processes, under real signals."""

import contextlib
import itertools
import json
import os
import secrets
import signal
import socket
import subprocess
import sys

import pytest

from bugbattle.cli import main
from bugbattle.session.lan import discovery
from tools.lan.players import GameProcess, free_port, wait_until

SETUPS = {
    "cards": ("cards", "--seed", 3, "--rule", "hands_to_win=2"),
    "war": ("war", "--seed", 3, "--rule", "round_limit=4"),
}
PACE = ("--pace", 0.03)
freezing = pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="this system cannot freeze a process")
JITTER = """
import os, random, pymunk

def shake(hit):
    open(os.environ["SHAKEN"], "a").close()
    return hit and hit._replace(alpha=hit.alpha + random.uniform(-1e-9, 1e-9))

many, one = pymunk.Space.segment_query, pymunk.Shape.segment_query
pymunk.Space.segment_query = lambda *args: [shake(hit) for hit in many(*args)]
pymunk.Shape.segment_query = lambda *args: shake(one(*args))
"""


@pytest.fixture
def run(tmp_path):
    players, numbers = [], itertools.count()

    def start(*arguments):
        players.append(GameProcess(tmp_path / f"run{next(numbers)}", *arguments))
        return players[-1]

    yield start
    for player in players:
        player.kill()


def host(run, game, *arguments):
    player = run("host", *SETUPS[game], "--port", free_port(), *arguments)
    wait_until(lambda: player.lines)
    return player, f"127.0.0.1:{player.lines[0]['port']}"


def under_way(*players):
    wait_until(lambda: all(len(player.hashes) >= 4 for player in players))


def assert_same_match(*players):
    over = players[0].finish()
    assert over["event"] == "over"
    for player in players:
        assert player.finish() == over
        entries = [line for line in player.lines if line["event"] == "entry"]
        assert [line["index"] for line in entries] == list(range(over["entries"]))
        assert player.hashes == players[0].hashes
    return over


def verified(path, capsys):
    assert main(["replay", str(path), "--verify"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("game", ["cards", pytest.param("war", marks=pytest.mark.slow)])
def test_two_processes_discover_each_other_and_finish_on_equal_hashes(run, game, tmp_path, capsys):
    name = secrets.token_hex(4)  # other tests host on loopback too
    first, _ = host(run, game, "--name", name, "--save", tmp_path / "a.save")
    second = run("join", "--table", name, "--save", tmp_path / "b.save")
    over = assert_same_match(first, second)
    assert first.lines[0].keys() == {"event", "port"}
    assert first.lines[0]["event"] == "hosting"
    assert len(second.lines) == over["entries"] + 1
    assert verified(tmp_path / "a.save", capsys) == verified(tmp_path / "b.save", capsys) == over


@pytest.mark.slow
@pytest.mark.parametrize("game", SETUPS)
def test_the_leader_is_killed(run, game):
    leader, address = host(run, game, "--seats", "me,open,open", "--grace", 0.2, *PACE)
    others = [run("join", address, *PACE) for _ in range(2)]
    under_way(leader, *others)
    leader.kill()
    assert_same_match(*others)
    assert leader.hashes == others[0].hashes[: len(leader.hashes)]  # nothing that it showed was lost
    assert any("You are the host now" in player.stderr for player in others)


@pytest.mark.slow
@freezing
@pytest.mark.parametrize("game", SETUPS)
def test_the_leader_is_frozen_and_continued(run, game):
    leader, address = host(run, game, "--seats", "me,open,open", "--grace", 600, *PACE)
    others = [run("join", address, *PACE) for _ in range(2)]
    under_way(leader, *others)
    leader.process.send_signal(signal.SIGSTOP)
    wait_until(lambda: any("Others can now join" in player.stderr for player in others))
    leader.process.send_signal(signal.SIGCONT)
    assert_same_match(leader, *others)
    assert not any("the host now" in player.stderr.partition("has left")[0] for player in others)


@pytest.mark.slow
@freezing
def test_if_both_of_two_played_on_the_higher_seat_keeps_its_branch_and_goes_over(run, tmp_path, capsys):
    long = ("--seats", "open,me", "--rule", "hands_to_win=9", "--grace", 0, "--pace", 0.2)
    high, address = host(run, "cards", *long, "--name", "Ann", "--save", tmp_path / "ann.save")
    low = run("join", address, "--name", "Ben", "--pace", 0.2)
    under_way(high, low)
    for frozen, alone in ((high, low), (low, high)):
        frozen.process.send_signal(signal.SIGSTOP)
        alone.process.send_signal(signal.SIGCONT)
        wait_until(lambda: "has lost the connection" in alone.stderr)  # noqa: B023
    low.process.send_signal(signal.SIGCONT)
    wait_until(lambda: "Ann is back" in low.stderr)
    wait_until(lambda: high.hashes[-1] == low.hashes[-1])
    high.kill()
    assert verified(tmp_path / "ann-branch.save", capsys)["hash"] in high.hashes
    wait_until(lambda: verified(tmp_path / "ann.save", capsys)["hash"] in low.hashes)


@pytest.mark.slow
@freezing
def test_strangers_and_a_frozen_spectator_hold_up_nobody(run):
    leader, address = host(run, "cards")
    spectator = run("join", address, "--watch")
    wait_until(lambda: "is watching" in leader.stderr)
    spectator.process.send_signal(signal.SIGSTOP)
    with contextlib.ExitStack() as strangers:
        for data in (b"", b"\0", b"\xff" * 4, b"GET / HTTP/1.1\r\n\r\n", b"\0\0\0\2\x91\x11" * 5000):
            stranger = socket.create_connection(("127.0.0.1", leader.lines[0]["port"]))
            strangers.enter_context(stranger).sendall(data)
        assert_same_match(leader, run("join", address))


@pytest.mark.slow
def test_the_same_join_command_gets_a_killed_player_the_seat_back(run, tmp_path, capsys, monkeypatch):
    leader, address = host(run, "cards", "--grace", 600, *PACE)
    command = ("join", address, "--save", tmp_path / "b.save", *PACE)
    victim = run(*command)
    under_way(victim)
    victim.kill()
    with monkeypatch.context() as another_computer:
        another_computer.setenv("BUGBATTLE_HOME", str(tmp_path / "eve"))
        stranger = run("join", address, "--name", "Eve")
    assert stranger.process.wait(60) == 2
    over = assert_same_match(leader, run(*command))
    assert verified(tmp_path / "b.save", capsys) == over


@pytest.mark.slow
def test_one_of_two_plays_on_after_the_grace_time_and_a_spectator_follows(run):
    leader, address = host(run, "cards", *PACE)
    spectator = run("join", address, "--watch")
    wait_until(lambda: "is watching" in leader.stderr)
    survivor = run("join", address, "--grace", 0.2, *PACE)
    under_way(survivor)
    leader.kill()
    assert_same_match(survivor, spectator)


@pytest.mark.slow
@pytest.mark.parametrize("shaky", ["host", "joiner"])
def test_jitter_in_one_peer_causes_no_refusal_and_no_desync(run, shaky, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(JITTER)
    monkeypatch.setenv("SHAKEN", str(tmp_path / "shaken"))
    usual = os.environ.get("PYTHONPATH", "")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path) if shaky == "host" else usual)
    first, address = host(run, "war", "--rule", "round_limit=8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path) if shaky == "joiner" else usual)
    second = run("join", address)
    assert_same_match(first, second)
    assert (tmp_path / "shaken").exists()
    expected = ("has joined", "has left", "host now", "can now join")
    assert [
        line for line in (first.stderr + second.stderr).splitlines() if not any(w in line for w in expected)
    ] == []


def error(capsys, *arguments):
    assert main([*map(str, arguments), "--headless"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    return err


def test_a_user_error_is_one_line(capsys, party, tmp_path, monkeypatch):
    table = party.host("me,normal", code="ants").link
    assert "is in use" in error(capsys, "host", "cards", "--port", table.port)
    assert "must be an IP address" in error(capsys, "host", "cards", "--interface", "wifi")
    assert "cannot be 'nobody'" in error(capsys, "host", "cards", "--seats", "me,nobody")
    assert "not an address" in error(capsys, "join", "a b c")
    assert "has a join code" in error(capsys, "join", table.addresses[0])
    assert "not this table's join code" in error(capsys, "join", table.addresses[0], "--code", "bees")
    assert "full" in error(capsys, "join", table.addresses[0], "--code", "ANTS")
    (tmp_path / "notes").write_text("precious")
    assert "never overwritten" in error(capsys, "join", table.addresses[0], "--save", tmp_path / "notes")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "firewall" in error(capsys, "join", f"127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.setattr(discovery, "SEARCH_SECONDS", 0.1)
    assert "No table hosted by 'Nobody'" in error(capsys, "join", "--table", "Nobody")
    monkeypatch.setattr("net.protocol.search.PROTOCOL", 99)
    assert "another version" in error(capsys, "join", table.addresses[0])


def test_offline_play_loads_nothing_of_the_network():
    program = (
        "import sys; from bugbattle.cli import main; import bugbattle.client.app, bugbattle.client.match;"
        "main(['play', 'cards', '--headless', '--rule', 'hands_to_win=1']);"
        "sys.exit(any(name in sys.modules for name in ('net', 'zeroconf', 'ifaddr')))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


@pytest.mark.slow
def test_a_guest_hosts_the_saved_match_again_from_the_command_line(run, tmp_path):
    first, address = host(run, "cards", "--name", "Ann", *PACE)
    second = run("join", address, "--name", "Ben", "--save", tmp_path / "b.save", *PACE)
    under_way(first, second)
    for player in (first, second):
        player.kill()
    again = run("resume", tmp_path / "b.save", "--host", "--port", port := free_port())
    wait_until(lambda: again.lines)
    assert_same_match(again, run("join", f"127.0.0.1:{port}", "--name", "Ann"))
    assert again.hashes[: len(second.hashes)] == second.hashes


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit on open files")
def test_idle_connections_do_not_use_up_the_hosts_open_files(run, tmp_path):
    port, limited = free_port(), ("sh", "-c", 'ulimit -n 256; exec "$@"', "sh")
    first = GameProcess(tmp_path / "host", "host", *SETUPS["cards"], "--port", port, inside=limited)
    with contextlib.ExitStack() as opened:
        opened.callback(first.kill)
        wait_until(lambda: first.lines)
        for _ in range(500):
            opened.enter_context(socket.create_connection(("127.0.0.1", port)))
        assert_same_match(first, run("join", f"127.0.0.1:{port}"))
    assert "Too many open files" not in first.stderr
