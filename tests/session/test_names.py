import sys

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest, fill, fit_name

FAMILY = "👩\u200d👧"


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        ("x" + "कि" * 12, "x" + "कि" * 11),
        ("x" + FAMILY * 8, "x" + FAMILY * 7),
        ("نیک\u200cبخت", "نیک\u200cبخت"),
        ("\u200d \u200c", "Player 1"),
        ("a\u202eb\u2068c", "a b c"),
    ],
)
def test_a_name_keeps_whole_letters_and_what_joins_them(wanted, name):
    assert fill(MatchPlan(CARDS, [SeatRequest(ME, wanted)]), "peer")[0].name == name


def test_what_every_peer_runs_needs_no_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "regex", None)
    long = "x" + "कि" * 12
    assert fit_name(long, 0, [long[:24]]) == long[:22] + " 2"
