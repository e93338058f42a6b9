import json

from bugbattle.cards.game import CARDS
from bugbattle.commands import headless
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from tests.support.lan_party import think_here


def test_arriving_just_as_a_rematch_starts_prints_the_rematch(monkeypatch, capsys):
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    session = Session.offline(
        MatchPlan(CARDS, [SeatRequest(ME), SeatRequest("normal")], {"hands_to_win": 1}, 1)
    )
    headless.play(session, pace=0)
    capsys.readouterr()
    session.updates.skip_to_present()  # the finished match's last update is waiting
    assert session.start() is None
    headless.play(session, pace=0)
    *entries, over = map(json.loads, capsys.readouterr().out.splitlines())
    assert [line["hash"] for line in entries] == session.table.hashes
    assert (session.table.matches, over["hash"]) == (2, session.table.match.hash)
