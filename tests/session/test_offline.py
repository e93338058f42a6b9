import multiprocessing
import subprocess
import sys

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import End
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest, fit_name


@pytest.fixture
def session():
    session = Session.offline(MatchPlan(CARDS, [SeatRequest(ME), SeatRequest("normal")], seed=1))
    yield session
    session.close()


def next_entry(session):
    for _ in range(3000):
        if (update := session.next_update()) and not update.afresh:
            return update
        session.wait(0.02)
    raise TimeoutError


def test_a_screen_gets_only_its_own_seats_views(session):
    assert set(session.next_update().views) == {None, 0}


def test_a_refusal_says_why_and_brings_no_update(session):
    session.next_update()
    assert str(session.act(0, End())) == "Play a card or draw one first."
    assert session.next_update() is None


def test_bots_think_in_another_process_which_is_started_again_if_it_dies(session):
    before = set(multiprocessing.active_children())
    session.bots.autopilot = 0
    next_entry(session)
    (worker,) = set(multiprocessing.active_children()) - before
    worker.kill()
    worker.join()
    assert [next_entry(session).entries for _ in range(5)] == [2, 3, 4, 5, 6]


def test_the_worker_ends_with_a_killed_game():
    play = ["play", "cards", "--headless", "--pace=1", "--seats=normal,me"]
    with subprocess.Popen([sys.executable, "-m", "bugbattle", *play], stdout=subprocess.PIPE) as game:
        assert b"entry" in game.stdout.readline()
        game.kill()
        # The worker shares this pipe, so it closes only when both are gone.
        assert b"over" not in game.communicate(timeout=60)[0]


@pytest.mark.parametrize(
    ("wanted", "taken", "name"),
    [
        ("  Соня \n", [], "Соня"),
        ("\0\u200b\ud800", [], "Player 3"),
        ("Dot", ["Dot", "Dot 2"], "Dot 3"),
        ("maya", ["Maya", "MAYA 2"], "maya 3"),
        ("x" * 99, ["x" * 24], "x" * 22 + " 2"),
    ],
)
def test_names_are_printable_short_and_distinct(wanted, taken, name):
    assert fit_name(wanted, 2, taken) == name
