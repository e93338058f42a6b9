"""A profile keeps the record and one whole run, whatever happens to it."""

import itertools

import pytest
from msgspec.structs import replace

from bugbattle.client.adults.records.combining import combined
from bugbattle.endless.progress import Progress
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profile, Profiles
from bugbattle.profiles.store import Store
from tools.endless import PLAYERS, play


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr("bugbattle.endless.progress.time.time_ns", itertools.count(10**9, 10**7).__next__)


def run(progress, seed, moves):
    state = progress.begin(seed)
    for _, move, _ in itertools.islice(play(PLAYERS["greedy"], seed), moves):
        state = progress.play(state, move)
    return state


def opened():
    return Store("profiles.json", Profiles, pytest.fail)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_windows_keep_the_best_record_and_the_run_that_was_played_last(order):
    stores = opened(), opened()
    long = run(stores[0].value.of("Maya").endless, 1, 60)
    latest = run(stores[1].value.of("Maya").endless, 2, 20)
    for index in order:
        stores[index].save()
        disk_thread.run_round()
    kept = opened().value.of("Maya").endless
    assert (kept.best_score, kept.best_round, kept.run.replayed()) == (long.total, long.round, latest)
    assert long.total > latest.total > 0


@pytest.mark.parametrize(("old", "new"), [("Maya", "Mya"), ("Mya", "Maya")])
def test_merging_and_gathering_keep_the_same(old, new):
    profiles = Profiles()
    long, latest = run(profiles.of("Maya").endless, 1, 60), run(profiles.of("Mya").endless, 2, 20)
    gathered = combined({"Maya": profiles.of(old)}, {"Maya": profiles.of(new)})["Maya"]
    profiles.move(old, new)
    for kept in (profiles.of(new).endless, gathered.endless):
        assert (kept.best_score, kept.best_round, kept.run.replayed()) == (long.total, long.round, latest)


def test_a_run_from_a_clock_that_is_ahead_does_not_undo_later_play():
    ahead = Profile()
    run(ahead.endless, 1, 5)
    ahead.endless.run = replace(ahead.endless.run, moved_at=10**15)
    here = combined({"Maya": ahead}, {})
    latest = run(here["Maya"].endless, 2, 5)
    assert combined({"Maya": ahead}, here)["Maya"].endless.run.replayed() == latest


@pytest.mark.parametrize(
    "damage",
    [{"seed": 10**30}, {"hash": "0"}, {"moves": ('{"type":"fly"}',)}, {"moves": ("[",)}, {"moves": ()}],
)
def test_a_run_that_leads_elsewhere_does_not_replay(damage):
    progress = Progress()
    assert run(progress, 1, 9) == progress.run.replayed()
    assert replace(progress.run, **damage).replayed() is None
