"""Who may ping at a LAN table, and who sees it."""

import pytest

from bugbattle.engine.codec import pack
from bugbattle.session.lan.replication.replica import BURST
from bugbattle.session.table.orders import Ping


@pytest.fixture
def table(party):
    """Ann and Bea against Cy, with a spectator."""
    ann = party.host("me,open,open", "war", options={"teams": "1,1,2"})
    others = party.join("Bea"), party.join("Cy"), party.join("Di", watch=True)
    party.start()
    return ann, *others


def test_a_ping_reaches_only_its_own_side_and_changes_nothing(party, table):
    ann, bea, *_ = table
    before, ping = ann.table.hash, Ping(1, 300, 200)
    assert party.order(bea, ping) is None
    party.order(ann, Ping(0, 1, 1))  # it follows the first in the log
    assert [session.next_ping() for session in table] == [ping, ping, None, None]
    assert {(session.table.hash, len(session.table.match.log)) for session in table} == {(before, 0)}


def test_a_ping_needs_ones_own_seat_and_an_ally(party, table):
    _, bea, cy, di = table
    assert party.order(bea, Ping(0, 1, 1)) == party.order(di, Ping(0, 1, 1)) == "That is not your seat."
    assert party.order(bea, Ping(9, 1, 1)) == "There is no such seat."
    assert party.order(cy, Ping(2, 1, 1)) == "You have no ally to ping a spot for."


def test_the_leader_refuses_a_ping_with_bad_numbers_and_a_flood(table):
    ann, bea, *_ = table
    replica = ann.link._replica
    assert replica.admit(bea.link.me, pack(Ping(1, -5, 10**12))) is not None
    answers = [replica.admit(bea.link.me, pack(Ping(1, 5, 5))) for _ in range(10 * BURST)]
    assert answers[0] is None
    assert any(answers)


def test_a_card_table_has_no_pings(party):
    host = party.host("me,normal,normal,normal", options={"teams": "1,2,1,2"})
    party.start()
    assert "no ally" in str(host.order(Ping(0, 1, 1)))
