from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.table.orders import FillSeat, Say


def test_a_snapshot_stays_as_it_was_and_answers_for_its_own_moment(party):
    host = party.host("me,open,open")
    before = TableSnapshot.of(host)
    host.rearrange(seats=[0, 1])
    party.order(party.join("Ben"), Say("hi"))
    assert ([seat.name for seat in before.table.seats], before.table.evening.chat) == (["Ann", "", ""], ())
    assert (before.machines_present, TableSnapshot.of(host).machines_present) == (1, 2)
    assert before.refusal(FillSeat(2, "normal")) is None  # a seat that has gone since
