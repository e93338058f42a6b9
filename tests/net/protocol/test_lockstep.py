"""A table where nothing goes wrong with the network."""

import pytest

from net import (
    Dismissed,
    Joined,
    JoinFailed,
    Left,
    Mismatch,
    NoMajority,
    Payload,
    ProposalRefused,
    Unsupported,
)
from net.wire.frames import MAX_PAYLOAD, pack
from tests.support.peers import PeerGroup
from tools.net_sim import Ledger


@pytest.mark.parametrize("packet", [None, 1])
def test_everyone_applies_the_same_entries(packet):
    party = PeerGroup(3, packet=packet)
    for number, player in enumerate(party.players):
        player.do("propose", b"%d" % number)
    party.run(1)
    assert sorted(party.host.ledger.payloads) == [b"0", b"1", b"2"]
    assert all(player.ledger.entries == party.host.ledger.entries for player in party.players)
    authors = {e.body.data: e.author for e in party.host.ledger.entries if isinstance(e.body, Payload)}
    assert authors == {b"%d" % number: player.id for number, player in enumerate(party.players)}


def test_an_action_waits_for_no_timer():
    party = PeerGroup(8, delay=0)
    assert party.plays(party.players, within=0)


def test_a_refusal_goes_to_the_proposer_alone():
    party = PeerGroup(3)
    host, proposer, other = party.players
    proposer.do("propose", b"bad move")
    assert party.plays([host, other, proposer])
    assert proposer.machine.notices == [ProposalRefused(b"bad move", "refused", b"That is bad.")]
    assert host.machine.notices == other.machine.notices == []


def test_each_proposal_is_checked_after_all_earlier_entries():
    party = PeerGroup(4)
    party.host.ledger.admit = lambda peer, payload: b"Taken." if party.host.ledger.payloads else None
    for player in party.players:
        player.do("propose", b"the last seat")
    party.run(1)
    assert len(party.host.ledger.payloads) == 1
    assert sum(len(player.heard(ProposalRefused)) for player in party.players) == 3


def test_a_long_queue_does_not_keep_others_waiting():
    party = PeerGroup(3)
    for _ in range(50):
        party.host.do("propose", b"again")
    assert party.plays(party.players, b"my turn")
    assert party.host.ledger.payloads.index(b"my turn") <= 3


def test_an_entry_is_applied_only_when_every_member_holds_it():
    party = PeerGroup(3)
    party.network.freeze(party.players[2].machine)
    assert not party.plays(party.players[:2], within=0.5)
    party.network.thaw(party.players[2].machine)
    party.run(0.1)
    assert all(player.ledger.payloads == [b"go"] for player in party.players)


def test_a_typical_entry_costs_under_200_bytes_in_all():
    party = PeerGroup(2)
    party.host.ledger.apply = party.players[1].ledger.apply = lambda entry: bytes(16)
    before = sum(player.machine.sent for player in party.players)
    party.players[1].do("propose", bytes(40))
    party.run(0.05)
    assert 80 < sum(player.machine.sent for player in party.players) - before < 200


def test_the_largest_payload_reaches_members_and_latecomers():
    party = PeerGroup(2, packet=2**16)
    assert party.plays(party.players, bytes(MAX_PAYLOAD))
    assert party.join("late").ledger.state == party.host.ledger.state


@pytest.mark.slow
def test_a_latecomer_catches_up_on_a_long_match():
    party = PeerGroup(1)
    for _ in range(20_000):
        party.host.do("propose", b"move")
    assert party.join("late").ledger.state == party.host.ledger.state
    assert party.host.saw(Joined)[-1].name == "late"


def test_the_log_holds_no_token():
    party = PeerGroup(1)
    player = party.join("Ann", token=b"a secret token")
    assert not any(b"a secret token" in pack(entry) for entry in player.ledger.entries)


def test_two_who_race_for_the_last_seat():
    party = PeerGroup(1)
    party.host.ledger.welcome = lambda *_: b"Full." if len(party.host.saw(Joined)) > 1 else None
    racers = [party.start(name, ["p0"], token=name.encode()) for name in "ab"]
    party.run(1)
    assert [notice for racer in racers for notice in racer.machine.notices] == [
        JoinFailed("refused", b"Full.")
    ]
    assert len(party.host.saw(Joined)) == 2


def test_a_joiner_tries_every_address_at_once():
    party = PeerGroup(1)
    player = party.start("Ann", ["vpn", "container", "p0"])
    assert party.run(0.1, lambda: player.peer.local.seated)


def test_a_follower_sends_a_joiner_on_to_the_leader():
    party = PeerGroup(2)
    assert party.plays([*party.players, party.join("Ann", via="p1")])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"via": "nowhere"}, "unreachable"),
        ({}, "code_needed"),
        ({"code": "bee"}, "code_wrong"),
        ({"code": "ant", "token": b"p0"}, "already_here"),
    ],
)
def test_a_failed_join_names_its_cause(options, cause):
    party = PeerGroup(1, code="ant")
    assert party.join("Ann", **options).heard(JoinFailed) == [JoinFailed(cause)]
    assert len(party.host.saw(Joined)) == 1


def test_the_protocol_must_agree_and_the_version_need_not(monkeypatch):
    party = PeerGroup(1)
    later = party.join("Ann", version="2.0")
    assert party.plays([party.host, later])
    monkeypatch.setattr("net.protocol.search.PROTOCOL", 99)
    assert party.join("Bo", via="Ann").heard(JoinFailed) == [JoinFailed("protocol", detail="2.0")]


class OlderLedger(Ledger):
    def apply(self, entry):
        if isinstance(entry.body, Payload) and entry.body.data == b"new":
            raise Unsupported(b"what is that?")
        return super().apply(entry)


@pytest.mark.parametrize("older", [0, 1], ids=["leader", "follower"])
def test_a_peer_that_does_not_understand_an_entry_leaves_and_cannot_join_again(older):
    party = PeerGroup(2)
    gone = party.players.pop(older)
    gone.ledger.__class__ = OlderLedger
    [other] = party.players
    assert party.plays([other], b"new")
    assert party.plays([other], b"more")
    assert gone.machine.notices == [Dismissed("unsupported", b"what is that?")]
    joiner = party.join("Ann", via=other.machine.address.host, ledger=OlderLedger())
    assert joiner.machine.notices == [JoinFailed("unsupported", b"what is that?")]
    assert (len(other.saw(Joined)), other.machine.notices) == (2, [])


def test_a_spectator_never_holds_up_play():
    party = PeerGroup(2)
    spectator = party.join("fan", watching=True)
    party.network.freeze(spectator.machine)
    assert party.plays(party.players, within=0.1)
    party.network.thaw(spectator.machine)
    assert party.plays([*party.players, spectator], b"hello")


@pytest.mark.parametrize("leaver", [0, 1])
def test_after_a_goodbye_one_of_two_plays_on_unasked(leaver):
    party = PeerGroup(2)
    gone = party.players.pop(leaver)
    gone.do("close")
    assert party.plays(party.players, within=0.1)
    assert party.players[0].saw(Left) == [Left(gone.id)]
    assert not party.players[0].heard(NoMajority)


def test_a_host_that_leaves_on_the_last_entry_strands_nobody():
    party = PeerGroup(2)
    spectator = party.join("fan", watching=True)
    party.network.freeze(spectator.machine)
    for payload in (b"1", b"2", b"last"):
        party.host.do("propose", payload)
    assert party.run(1, lambda: b"last" in party.host.ledger.payloads)
    party.host.do("close")
    party.kill(party.players[1])
    party.network.thaw(spectator.machine)
    party.run(0.1)
    assert spectator.ledger.payloads == [b"1", b"2", b"last"]


def test_a_dismissed_player_leaves_and_stays_out():
    party = PeerGroup(2)
    pest = party.players[1]
    party.host.do("dismiss", pest.id, b"Go away.")
    assert party.plays([party.host])
    assert pest.heard(Dismissed) == [Dismissed("refused", b"Go away.")]
    assert party.host.saw(Left) == [Left(pest.id)]
    assert party.join("p1").heard(JoinFailed) == [JoinFailed("refused", b"Go away.")]


@pytest.mark.parametrize(("size", "damaged"), [(2, 1), (3, 0), (3, 2)])
def test_a_damaged_replica_is_named_on_the_entry_and_recovers(size, damaged):
    party = PeerGroup(size)
    victim = party.players[damaged]
    victim.ledger.state ^= 1
    index = len(victim.ledger.entries)
    assert party.plays(party.players)
    party.run(0.1)
    for player in party.players:
        assert player.machine.notices == [Mismatch(index, victim.id)]
        assert player.ledger.resets == (player is victim)


def test_a_damaged_leader_of_two_recovers_too():
    party = PeerGroup(2)
    party.host.ledger.state ^= 1
    assert party.plays(party.players)
    assert party.host.heard(Mismatch)[-1].peer == party.host.id


class OtherRules(Ledger):
    def apply(self, entry):
        return super().apply(entry) + (b"!" if self.payloads else b"")


@pytest.mark.parametrize("odd", [0, 2])
def test_a_peer_with_other_rules_has_to_leave(odd):
    party = PeerGroup(3)
    outsider = party.players.pop(odd)
    outsider.ledger.__class__ = OtherRules
    assert party.plays(party.players)
    assert party.plays(party.players, b"more")
    assert outsider.heard(Dismissed) == [Dismissed("desynced")]
