"""Two copies of the game share one folder, and lose nothing of each other's."""

import datetime
import subprocess
import sys
import threading

import filelock
import pytest

from bugbattle.cards.learning.memory import days_of
from bugbattle.client.app import new_window
from bugbattle.client.shell.settings import Settings
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import write_atomically
from bugbattle.profiles.players import Profiles, Score
from bugbattle.profiles.store import Store


def profiles(report=pytest.fail):
    return Store("profiles.json", Profiles, report)


def win(store, name):
    store.value.of(name).note_match("cards", won=True)
    store.save()
    disk_thread.run_round()


def test_two_players_at_two_copies_both_keep_their_progress():
    one, two = profiles(), profiles()
    for _ in range(2):
        win(one, "Maya")
        win(two, "Sam")
    players = profiles().value.players
    assert {name: player.scores["cards"] for name, player in players.items()} == {
        "Maya": Score(2, 2),
        "Sam": Score(2, 2),
    }


@pytest.mark.parametrize("known_before", [False, True])
def test_one_players_answers_at_two_copies_add_up_and_each_counts_once(known_before):
    if known_before:
        win(profiles(), "Maya")
    one, two = profiles(), profiles()
    one.value.of("Maya").learning.name_cards = True
    for store, name, right in ((one, "Maya", True), (two, "maya", False), (one, "Maya", True)):
        store.value.of(name).note("bee", datetime.date(2026, 9, 1), right=right)
        for _ in range(2):
            store.save()
            disk_thread.run_round()
    (maya,) = profiles().value.players.values()
    (bee,) = days_of(maya, "bee")
    assert (maya.answered, bee.right, bee.wrong, maya.learning.name_cards) == (3, 2, 1, True)


def test_lessons_done_are_united_and_a_setting_that_we_did_not_touch_stays_theirs():
    one, two = (Store("settings.json", Settings, pytest.fail) for _ in range(2))
    one.value.volume, two.value.muted = 0.3, True
    for store, lesson in ((one, "bumps"), (two, "guards")):
        store.value.lessons_done.add(lesson)
        store.save()
    disk_thread.run_round()
    now = Store("settings.json", Settings, pytest.fail).value
    assert (now.volume, now.muted, now.lessons_done) == (0.3, True, {"bumps", "guards"})


def test_progress_that_could_not_be_written_is_written_later(home):
    home.write_text("a file in the folder's way")
    complaints = []
    store = profiles(complaints.append)
    win(store, "Maya")
    win(store, "Maya")
    home.unlink()
    disk_thread.run_round()
    assert (profiles().value.of("Maya").scores["cards"], len(complaints)) == (Score(2, 2), 1)


def test_a_write_that_meets_the_other_copys_lock_is_made_later_without_a_complaint(home):
    store = profiles()
    with filelock.FileLock(home / ".profiles.json.lock"):
        win(store, "Maya")
        assert profiles().value.players == {}
    disk_thread.run_round()
    assert list(profiles().value.players) == ["Maya"]


def test_the_frame_only_notes_the_value_as_it_is(monkeypatch):
    threads, written = [], threading.Event()

    def write(path, data):
        threads.append(threading.current_thread())
        write_atomically(path, data)
        written.set()

    monkeypatch.setattr("bugbattle.profiles.store.write_atomically", write)
    store = profiles()
    store.value.of("Maya")
    store.save()
    store.value.of("Sam")
    assert written.wait(60)
    assert threading.current_thread() not in threads
    assert list(profiles().value.players) == ["Maya"]


def test_closing_the_window_writes_what_is_waiting():
    window = new_window()
    window.profiles.value.of("Maya")
    window.profiles.save()
    window.destroy()
    assert list(profiles().value.players) == ["Maya"]


WIN_OFTEN = """
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from bugbattle.engine.system import disk_thread
store = Store("profiles.json", Profiles, print)
for _ in range(100):
    store.value.of("Maya").note_match("cards", won=True)
    store.save()
    disk_thread.run_round()
"""


@pytest.mark.slow
def test_two_processes_that_write_at_once_lose_no_win():
    copies = [subprocess.Popen([sys.executable, "-c", WIN_OFTEN]) for _ in range(2)]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert profiles().value.of("Maya").scores["cards"] == Score(200, 200)


KILLED_ONCE_IT_IS_WRITTEN = """
import os, time
from bugbattle.client.shell.settings import Settings
from bugbattle.profiles.store import Store
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system import files

disk_thread.INTERVAL = 3600
Store("settings.json", Settings, print).save()
while not (files.home() / "settings.json").exists():
    time.sleep(0.01)
os._exit(0)
"""


def test_saving_does_not_wait_for_the_next_round(home):
    subprocess.run([sys.executable, "-c", KILLED_ONCE_IT_IS_WRITTEN], timeout=30, check=True)
    assert (home / "settings.json").read_bytes()
