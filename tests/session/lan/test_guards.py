"""How the leader treats a peer that sends orders without checking them first."""

import random
from unittest import mock

import msgpack
import pytest
from msgspec.structs import replace

import net
from bugbattle.engine.codec import pack, plain
from bugbattle.session.lan import discovery, reasons
from bugbattle.session.lan.replication import replica
from bugbattle.session.table.orders import (
    Act,
    AnswerSeatRequest,
    AskForSeat,
    ChangeSeat,
    Configure,
    EndEvening,
    FillSeat,
    HandOver,
    Kick,
    NothingFurther,
    Pause,
    Pick,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    SaveAndStop,
    Say,
    Start,
    TableSettings,
    TimeOut,
    WaitLonger,
)
from bugbattle.war.model.state import Move


def refusal(party, session, order):
    """Send an order unchecked. It must change nothing."""
    before = party.state(session)
    with mock.patch.object(session.link._node._peer.local, "notify") as notify:
        session.link._node.propose(pack(order))
        party.until(lambda: notify.called)
    assert party.state(party.sessions[0]) == before
    return str(reasons.of_refusal(notify.call_args.args[0]))


def test_a_peer_acts_only_for_its_own_seat_in_turn_and_legally(party):
    host, ben, spectator = party.host(), party.join("Ben"), party.join("Cy", watch=True)
    party.start()
    while host.table.match.waiting_for != (0,):
        party.play(len(host.table.hashes) + 1)
    legal = plain(party.choice(host, 0))
    assert refusal(party, ben, Act(0, legal)) == "That is not your seat."
    assert refusal(party, spectator, Act(0, legal)) == "That is not your seat."
    assert "turn" in refusal(party, ben, Act(1, legal))
    assert "no such seat" in refusal(party, ben, Act(-1, legal))
    assert "cannot make sense" in refusal(party, ben, Act(1, {"type": "win"}))
    assert "too long" in refusal(party, ben, Act(1, "x" * 100_000))
    assert "Nobody is being waited for" in refusal(party, ben, ReplaceAbsent(0))
    for order in (
        Start(1),
        TimeOut(0),
        Kick(host.link.me),
        ReturnToLobby(),
        TableSettings(0),
        HandOver(ben.link.me),
        EndEvening(),
        SaveAndStop(),
        Configure("cards", 1, None, ()),
    ):
        assert refusal(party, ben, order) == "Only the host can do that."


def test_an_action_or_an_order_with_an_unknown_field_is_refused(party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    while host.table.match.waiting_for != (1,):
        party.play(len(host.table.hashes) + 1)
    action = plain(party.choice(ben, 1)) | {"twice": True}
    assert "the host's version of the game does not have (twice)" in refusal(party, ben, Act(1, action))
    assert "cannot make sense" in refusal(party, ben, ["ready", True, "token more field"])


def test_a_move_that_overstates_its_reach_is_refused(party):
    host, ben = party.host(game="war", options={"round_limit": 12}), party.join("Ben")
    party.start()
    while host.table.match.waiting_for != (1,) or not isinstance(move := party.choice(ben, 1), Move):
        party.play(len(host.table.hashes) + 1)
    further = replace(move, end=replace(move.end, x=move.end.x + 3))
    assert refusal(party, ben, Act(1, plain(further))) == "That route does not take the bug there."
    assert party.order(ben, Act(1, plain(move))) is None


def test_endless_chat_cannot_fill_the_log(party, monkeypatch):
    monkeypatch.setattr(replica, "SECONDS_PER_ORDER", 60)
    host, spectator = party.host(), party.join("Ben", watch=True)
    with spectator.lock:
        for number in range(100):
            spectator.link.send(Say(str(number)))
    party.settle()
    party.heard(spectator, "Not so fast")
    assert len(host.table.evening.chat) == replica.BURST
    assert party.order(host, Say("Hello!")) is None


@pytest.mark.parametrize("game", ["cards", "war"])
@pytest.mark.parametrize("started", [False, True], ids=["lobby", "match"])
def test_any_bytes_are_checked_and_what_passes_can_be_applied(party, game, started, caplog):
    host, ben = party.host("me,open,normal" + ("" if started else ",open"), game), party.join("Ben")
    spectator = party.join("Cy", watch=True)
    seeds = [
        Say("hi"),
        AskForSeat(2),
        FillSeat(3, "me", "x"),
        ChangeSeat(1, 3),
        Pick(1, "race", 1),
        Ready(True),
        ReplaceAbsent(1),
        AnswerSeatRequest("", True),
        AskForSeat(None),
        WaitLonger(""),
        Pause(False),
        NothingFurther(),
    ]
    if started:
        party.start()
        party.play(8)
        seeds += [Act(1, plain(entry.action)) for entry in host.table.match.log]
    leader = replica.TableReplica(host.lock, lambda *_: None, lambda entry: False)
    leader.table, peers = host.table, (ben.link.me, spectator.link.me)
    party.close()

    rng, passed = random.Random(1), 0
    for index in range(3000):
        data = bytearray(pack(rng.choice(seeds)))
        for _ in range(rng.randrange(3)):
            data[rng.randrange(len(data))] = rng.choice((rng.randrange(256), rng.randrange(8)))
        payload, peer = bytes(data) if index else b"\x91" * 2000 + msgpack.packb(0), rng.choice(peers)
        leader._rate_limit.clear()
        if leader.admit(peer, payload) is None:
            passed += 1
            assert len(leader.apply(net.LogEntry(index, 1, peer, net.Payload(payload)))) == 8
    assert passed > 20
    assert not caplog.records


def test_a_strange_advert_is_listed_harmlessly():
    info = {"host": "\0" + "x" * 999, "game": "../chess", "seats": "9" * 99, "open": "7", "state": "?"}
    listing = discovery.listing(net.FoundTable("id", (), info, locked=False))
    assert listing[2:9] == ("x" * 24, "", 0, 0, "lobby", False, False)
