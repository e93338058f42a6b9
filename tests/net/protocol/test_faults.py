"""Machines that crash, freeze and lose each other."""

import pytest

from net import (
    Branched,
    Dismissed,
    JoinFailed,
    Lost,
    MajorityAgain,
    NewLeader,
    NoMajority,
    OnMinorityBranch,
    Returned,
)
from tests.support.peers import PeerGroup
from tools import lan_hold
from tools.net_sim import WIFI_STALL, Schedule


@pytest.mark.parametrize("fault", ["quit", "crash", "power cut", "freeze"])
def test_the_next_in_rank_takes_over_within_five_seconds_again_and_again(fault):
    party = PeerGroup(6)
    while len(party.players) > 2:
        leader = party.players.pop(0)
        assert leader.peer.leading
        if fault == "quit":
            leader.do("close")
        elif fault == "freeze":
            party.network.freeze(leader.machine)
        else:
            party.kill(leader, silently=fault == "power cut")
        assert party.plays(party.players, leader.id.encode(), within=5)
        party.run(0.1)
    assert not any(player.machine.notices for player in party.players)


@pytest.mark.parametrize("moment", range(24))
def test_a_proposal_is_applied_once_whenever_the_leader_dies(moment):
    party = PeerGroup(3, delay=0.004, seed=moment)
    party.players[2].do("propose", b"once")
    party.run(moment / 2000)
    party.kill(party.host, silently=True)
    assert party.plays(party.players[1:], b"next")
    assert party.players[1].ledger.payloads == [b"once", b"next"]
    shown = party.host.ledger.entries
    assert party.players[1].ledger.entries[: len(shown)] == shown


def test_the_longest_log_beats_the_lowest_rank():
    party = PeerGroup(3)
    host, behind, ahead = party.players
    party.split(behind)
    host.do("propose", b"pending")
    party.run(0.1)
    party.kill(host, silently=True)
    party.network.heal()
    assert party.plays([behind, ahead])
    assert ahead.peer.leading
    assert behind.ledger.payloads == [b"pending", b"go"]


def test_a_frozen_leader_wakes_as_a_follower():
    party = PeerGroup(3)
    party.network.freeze(party.host.machine)
    assert party.plays(party.players[1:])
    party.network.thaw(party.host.machine)
    assert party.plays(party.players[::-1], b"back")
    assert not party.host.peer.leading
    assert [body.peer for body in party.host.saw(Lost | Returned)] == [party.host.id] * 2
    assert party.host.ledger.resets == 0


def test_the_next_leader_keeps_the_advert_and_the_code():
    party = PeerGroup(3, code="ant")
    party.host.peer.local.advert = (("game", "war"),)
    party.run(0.5)
    party.kill(party.host)
    assert party.plays(party.players[1:])
    assert [player.peer.findable for player in party.players[1:]] == [True, False]
    assert party.join("Ann", via="p1").heard(JoinFailed)
    assert not party.join("Bo", via="p1", code=" A N T ").heard(JoinFailed)


@pytest.mark.parametrize(("size", "victim"), [(2, 0), (2, 1), (3, 0), (3, 2)])
def test_a_token_gets_its_place_back_after_a_crash_from_a_new_address(size, victim):
    party = PeerGroup(size)
    gone = party.players.pop(victim)
    survivor = party.players[0]
    party.kill(gone)
    party.run(5)
    for player in party.players:
        player.ledger.welcome = lambda *_: b"Full."
    via = survivor.machine.address.host
    assert party.join(f"p{victim}", via, at="thief", token=b"another token").heard(JoinFailed)
    back = party.join(f"p{victim}", via, at="elsewhere")
    assert party.plays([*party.players, back])
    assert [body.peer for body in back.saw(Lost | Returned)] == [gone.id, back.id]
    assert not back.saw(Branched)


def test_a_second_copy_replaces_the_first():
    party = PeerGroup(2)
    copy = party.join("p1", at="laptop")
    assert party.plays([party.host, copy])
    assert party.players[1].heard(Dismissed)


def test_one_of_two_is_asked_and_may_wait():
    party = PeerGroup(2)
    host, other = party.players
    party.split(other)
    assert not party.plays(party.players, within=30)
    assert host.machine.notices == [NoMajority((other.id,))]
    assert other.machine.notices == [NoMajority((host.id,))]
    party.network.heal()
    assert party.plays(party.players, b"more")
    assert host.ledger.payloads == [b"go", b"more"]
    assert host.heard(MajorityAgain) == other.heard(MajorityAgain) == [MajorityAgain()]


def test_any_player_of_a_minority_may_play_on_and_one_who_waited_follows():
    party = PeerGroup(4)
    waiting, playing = party.players[:2], party.players[2:]
    party.split(*playing)
    party.run(6)
    playing[1].do("play_on")
    assert party.plays(playing)
    assert {body.peer for body in playing[0].saw(Lost)} == {player.id for player in waiting}
    party.network.heal()
    assert party.plays(playing + waiting, b"together", within=10)
    assert not any(player.ledger.resets for player in party.players)


def test_playing_on_does_nothing_while_there_is_a_majority():
    party = PeerGroup(2)
    party.players[1].do("play_on")
    assert party.plays(party.players)
    assert len(party.host.saw(Branched | NewLeader)) == 1


@pytest.mark.parametrize(("size", "losers"), [(2, [1]), (4, [1, 2]), (5, [0, 1])])
def test_if_both_sides_played_on_the_smaller_may_rejoin(size, losers):
    party = PeerGroup(size)
    small = [party.players[number] for number in losers]
    large = [player for player in party.players if player not in small]
    party.split(*small)
    party.run(6)
    for side, payload in ((small, b"small"), (large, b"large")):
        side[0].do("play_on")
        assert party.plays(side, payload)
    party.network.heal()
    party.run(10)
    assert [player for player in party.players if player.heard(OnMinorityBranch)] == small
    assert small[0].ledger.payloads == [b"small"]

    for player in small:
        player.do("rejoin")
    party.run(0.1)  # a hub first calls the other side once more
    assert party.plays(large + small)
    assert all(player.ledger.payloads == [b"large", b"go"] for player in party.players)


def test_a_member_that_forgot_cannot_give_a_deposed_leader_a_majority():
    party = PeerGroup(3)
    old, forgetful, other = party.players
    party.split(old)
    assert party.plays([forgetful, other], within=10)
    party.kill(forgetful)
    again = party.start("p1", ["p0"], at="beside p0")
    party.split(old, again)
    assert not party.plays([again, old], b"behind their backs", within=20)
    assert old.heard(NoMajority)


def test_a_leader_requests_votes_again_for_a_member_that_promised_a_later_epoch():
    party = PeerGroup(2)
    host, voter = party.players
    party.split(voter)
    party.run(3)
    voter.peer.local.promised = 5  # as if it had voted for a candidate that then died
    party.network.heal()
    assert party.plays(party.players, within=10)
    assert host.ledger.entries[-1].epoch == 6


def test_a_leader_whose_address_changed_is_called_back():
    party = PeerGroup(2)
    host, other = party.players
    party.split(host)
    party.run(6)
    party.network.move(host.machine, "new address")
    party.network.heal()
    assert party.plays([host, other], within=10)


@pytest.mark.parametrize("silent", [0, 1], ids=["leader", "follower"])
def test_a_silent_peer_holds_the_others_for_under_a_second(silent):
    assert 0.5 < lan_hold.hold(1, lan_hold.CABLE, silent) < 0.8


def test_a_stall_of_half_a_second_drops_nobody_and_a_longer_one_does():
    (stalls, lost), (_, lost_in_longer) = (lan_hold.drops(1, 10, s) for s in (WIFI_STALL, 2 * WIFI_STALL))
    assert (stalls > 5, lost, lost_in_longer > 0) == (True, 0, True)


def test_a_new_leader_may_be_slow_until_it_has_admitted_a_payload():
    party = PeerGroup(3)
    party.network.freeze(party.host.machine)
    party.run(2)
    party.network.thaw(party.host.machine)
    assert party.plays(party.players)
    assert not party.host.saw(Lost)


def test_peers_that_all_have_new_addresses_meet_again_once_they_are_told_where():
    party = PeerGroup(3)
    for player in party.players:
        party.network.move(player.machine, f"hotspot {player.id}")
    assert not party.plays(party.players, within=10)
    for player in party.players:
        player.do("hint", [other.machine.address for other in party.players])
    assert party.plays(party.players, b"again")
    assert not party.host.saw(Branched)


@pytest.mark.parametrize("first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(50, 300, 50))])
def test_random_schedules(first):
    for seed in range(first, first + 50):
        assert Schedule(seed).play()["repair"], f"python tools/net_sim.py --first {seed} --count 1 -v"
