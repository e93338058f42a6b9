import contextlib
import random
import time

import pytest

from bugbattle.engine.errors import UserError
from bugbattle.games import GAMES
from bugbattle.session.lan import collecting, connect
from bugbattle.session.lan.collecting import Collecting, Collector, Sender
from bugbattle.session.lan.discovery import NearbyTables, typed_address
from bugbattle.session.link import Access
from bugbattle.session.table.seats import MatchPlan, SeatRequest


def read(data):
    if data == b"bad":
        raise UserError("it is bad")
    return data


@pytest.fixture
def collector():
    with contextlib.closing(Collector(read, b"the class")) as collector:
        yield collector


def send(address, code, *files):
    senders = [Sender(Collecting("", typed_address(address)), code, file) for file in files]
    while not all(sender.done or sender.failure for sender in senders):
        time.sleep(0.002)
        for sender in senders:
            sender.update()
    for sender in senders:
        sender.close()
    return senders


def test_six_send_at_once_and_none_sees_anothers_file(collector, monkeypatch):
    seen, apply = [], Sender.apply
    monkeypatch.setattr(Sender, "apply", lambda self, entry: seen.append(entry.body) or apply(self, entry))
    files = [random.Random(seed).randbytes(30_000) for seed in range(6)]
    senders = send(collector.address, collector.code, *files)
    assert [(sender.done, sender.handed_out) for sender in senders] == [(True, b"the class")] * 6
    assert {collector.arrived.get_nowait()[1] for _ in files} == set(files)
    assert {body.data for body in seen if hasattr(body, "data")} == {b"collects\nthe class"}


def test_a_wrong_code_gives_and_gets_nothing(collector):
    (sender,) = send(collector.address, "wrong", b"file")
    assert "not the code" in str(sender.failure)
    assert sender.handed_out is None
    assert collector.arrived.empty()


@pytest.mark.parametrize(
    ("file", "cause"),
    [(b"bad", "it is bad"), (bytes(collecting.MAX_BYTES + 9000), "refused")],
    ids=["bad", "large"],
)
def test_a_refusal_reaches_the_sender(collector, file, cause):
    (sender,) = send(collector.address, collector.code, file)
    assert cause in str(sender.failure)
    assert collector.arrived.empty()


def test_a_games_table_is_sent_nothing():
    plan = MatchPlan(GAMES["cards"], [SeatRequest("me"), SeatRequest("open")], {}, 1)
    with contextlib.closing(connect.host(plan, Access("Maya"))) as table:
        (sender,) = send(f"127.0.0.1:{table.link.port}", "123456", b"file")
    assert sender.failure
    assert sender.handed_out is None


def test_lan_play_does_not_list_a_collector(collector):
    (address,) = typed_address(collector.address)
    with contextlib.closing(NearbyTables(known=[address])) as nearby:
        deadline = time.monotonic() + 20
        while not any(address in table.addresses for table in nearby.every_answer):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert not any(address in table.addresses for table in nearby.tables)
