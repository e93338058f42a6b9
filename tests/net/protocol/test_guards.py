"""Callers that misbehave are dropped, and the table plays on."""

from random import Random

import pytest

from net import Joined, JoinFailed, Lost, NewLeader
from net.protocol.door import MAX_GUESSES, MAX_GUESTS, WINDOW
from net.protocol.guest import ANSWER_TIMEOUT
from net.protocol.links import HANDSHAKE_TIMEOUT, MAX_STRANGERS
from net.wire import messages as m
from net.wire.frames import SMALL_FRAME, frame
from tests.net.wire.test_frames import MESSAGES
from tests.support.peers import PeerGroup, RawConnection


@pytest.fixture
def party():
    party = PeerGroup(3)
    yield party
    party.run(1)
    assert party.plays(party.players, b"undisturbed", within=ANSWER_TIMEOUT + 2)
    assert not any(player.machine.notices or player.ledger.resets for player in party.players)
    assert len(party.host.saw(NewLeader)) == 1


def vote(caller):
    [request] = [message for message in caller.read() if isinstance(message, m.RequestVote)]
    caller.say(m.Vote(request.epoch, 0, b""))


@pytest.mark.parametrize("target", [0, 1])
@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\n",
        b"\0\0\0\1\xc1",
        frame(m.Propose(1, b"move")),
        frame(m.Heartbeat()),
        frame(m.Goodbye()),
    ],
)
def test_a_stranger_may_only_say_hello(party, target, data):
    caller = RawConnection(party.players[target])
    caller.write(data)
    assert caller.link.closed


@pytest.mark.parametrize("greets", [False, True])
def test_large_frames_are_for_seated_players(party, greets):
    caller = RawConnection(party.host)
    if greets:
        caller.hello()
    caller.write((SMALL_FRAME + 1).to_bytes(4))
    assert caller.link.closed


def test_a_trickle_does_not_keep_a_stranger_alive(party):
    caller = RawConnection(party.host)
    caller.write((1000).to_bytes(4))
    for _ in range(int(HANDSHAKE_TIMEOUT) + 1):
        party.run(1)
        caller.write(b"x")
    assert caller.link.closed


def test_idle_callers_neither_pile_up_nor_keep_others_out(party):
    callers = [RawConnection(party.host) for _ in range(3 * MAX_STRANGERS)]
    assert sum(not caller.link.closed for caller in callers) == MAX_STRANGERS
    assert party.join("Ann").peer.local.seated


def test_guests_do_not_pile_up(party):
    callers = [RawConnection(party.host) for _ in range(MAX_GUESTS + 10)]
    for number, caller in enumerate(callers):
        caller.hello(b"%d" % number)
    assert sum(not caller.link.closed for caller in callers) == MAX_GUESTS - 2


def test_a_flood_is_cut_off(party):
    caller = RawConnection(party.host)
    caller.hello()
    caller.write(frame(m.Heartbeat()) * 1000)
    assert caller.link.closed


def test_a_joiner_that_sends_heartbeats_but_never_catches_up_holds_up_nobody(party):
    caller = RawConnection(party.host)
    caller.hello()
    vote(caller)
    for second in range(int(ANSWER_TIMEOUT) + 2):
        assert party.plays(party.players, b"%d" % second, within=0.1)
        party.run(1)
        caller.say(m.Heartbeat())
    assert caller.link.closed


def test_a_member_that_sends_heartbeats_but_never_answers_is_lost(party):
    silent = party.join("silent")
    silent.peer._follower.handle = lambda message: None
    assert party.plays(party.players, within=ANSWER_TIMEOUT + 2)
    assert party.host.saw(Lost) == [Lost(silent.id)]


def test_only_the_seated_may_propose(party):
    caller = RawConnection(party.host)
    caller.hello()
    vote(caller)
    caller.say(m.Propose(1, b"move"))
    party.run(1)
    assert party.host.ledger.payloads == []


def test_another_peers_incarnation_and_a_huge_epoch_are_turned_away(party):
    for fields in ({"incarnation": party.host.peer.local.incarnation}, {"promised": 2**53}):
        caller = RawConnection(party.host)
        caller.hello(**fields)
        assert isinstance(caller.read()[-1], m.Dismiss)


def test_well_formed_nonsense_is_harmless(party):
    random = Random(0)
    for number in range(300):
        caller = RawConnection(party.host, host=f"host {number}")
        caller.hello(b"%d" % number, watching=random.random() < 0.5)
        if random.random() < 0.8:
            vote(caller)
        while not caller.link.closed:
            caller.say(random.choice(MESSAGES))
    assert len(party.host.saw(Joined)) == 3


def test_the_code_is_never_sent_and_its_proof_works_once():
    party = PeerGroup(1, code="grasshopper")
    overheard = bytearray()
    receive = party.host.peer.receive
    party.host.peer.receive = lambda link, data: (overheard.extend(data), receive(link, data))
    assert party.join("Ann", code="grasshopper").peer.local.seated
    assert b"grasshopper" not in overheard

    caller = RawConnection(party.host)
    caller.write(bytes(overheard))
    assert caller.read()[-1].cause == "code_wrong"


def test_guessing_the_code_is_slow_and_hinders_nobody_else():
    party = PeerGroup(1, code="ant")
    for guess in range(MAX_GUESSES):
        party.join("guesser", code=str(guess))
    assert party.join("guesser", code="ant").heard(JoinFailed) == [JoinFailed("too_many_guesses")]
    assert party.join("Ann", code="ant").peer.local.seated
    party.run(WINDOW)
    assert party.join("guesser", code="ant").peer.local.seated
