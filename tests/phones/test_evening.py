"""What phones show between the matches of an evening."""

import pytest

from bugbattle.phones import views
from bugbattle.session.table.orders import EndEvening, ReturnToLobby
from tests.support.war_phones import at_position, duel


def test_a_phone_shows_its_points_and_at_the_end_the_champion(sofa):
    host, _, (maya, leo) = at_position(sofa, duel(a=("ant", 0, 900, 500), b=("ant", 1, 200, 500)))
    maya.move(**maya.view["resign"]["move"])
    sofa.until(lambda: maya.view["screen"] == leo.view["screen"] == "result")
    assert maya.view["heading"] == "Leo wins!"
    assert maya.view["evening"] == "Your evening so far: 1 point, place 2."
    sofa.order(host, ReturnToLobby())
    sofa.until(lambda: leo.view["screen"] == "lobby")
    assert leo.view["evening"] == "Your evening so far: 8 points, place 1."
    sofa.order(host, EndEvening())
    sofa.until(lambda: maya.view["evening"] == "Leo is the champion!")


def test_a_late_phone_is_told_that_it_plays_in_the_next_match(sofa):
    room = sofa.serve(sofa.host("me,easy"))
    sofa.start()
    late = sofa.connect(room, secret=room.gate.secret)
    late.send(do="join", name="Noah")
    sofa.until(lambda: late.view.get("note") == "The others have begun. You play in the next match.")


def test_the_bug_that_a_player_was_given_is_not_on_offer(sofa):
    host = sofa.host("me,open")
    room = sofa.serve(host)
    bugs = sofa.connect(room, secret=room.gate.secret).view["bugs"]
    assert [bug["takenBy"] for bug in bugs if bug["takenBy"]] == [host.seats[0].name]


@pytest.mark.parametrize(("options", "heading"), [({}, "Classic"), ({"reserve": 10}, "Party")])
def test_the_lobby_names_the_way_to_play(sofa, options, heading):
    host = sofa.host("open,easy", options=options)
    assert str(views.lobby(host.table, "", [])["heading"]) == heading
