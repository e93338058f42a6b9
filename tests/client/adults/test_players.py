"""Renaming, merging and deleting, also while a second copy of the game uses the same folder."""

import datetime
import shutil
from pathlib import Path

import pytest

from bugbattle.cards.learning.learner import FactHistory
from bugbattle.cards.learning.memory import standing
from bugbattle.cards.learning.topics import topics_of
from bugbattle.client.app import new_window
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profile, Profiles, Score
from bugbattle.profiles.store import Store

TODAY, FACT = datetime.date(2026, 9, 7), "6 × 7 = 42"


def opened():
    return Store("profiles.json", Profiles, pytest.fail)


def answer(store, name, times=1):
    for _ in range(times):
        store.value.of(name).note(FACT, TODAY, right=True, seconds=2)
    store.save()
    disk_thread.run_round()


def move(store, old, new):
    store.rearrange(lambda profiles: profiles.move(old, new))
    disk_thread.run_round()


def on_disk():
    return {name: standing(profile, FACT).right for name, profile in opened().value.players.items()}


@pytest.mark.parametrize("new", ["Mia", "Maya"])
def test_a_renamed_player_keeps_what_a_second_copy_saved_and_nothing_counts_twice(new):
    answer(opened(), "maya", 3)
    one, two = opened(), opened()
    answer(two, "maya", 2)
    move(one, "maya", new)
    assert on_disk() == {new: 5}
    answer(one, "maya")  # as a saved match names her
    assert on_disk() == {new: 6}


def test_a_copy_that_missed_a_deletion_brings_back_only_its_new_work():
    answer(opened(), "Maya", 3)
    one, two = opened(), opened()
    one.rearrange(lambda profiles: profiles.remove("MAYA"))
    disk_thread.run_round()
    answer(two, "Ben")
    assert on_disk() == {"Ben": 1}
    answer(two, "Maya")
    assert on_disk() == {"Ben": 1, "Maya": 1}


def test_merging_adds_work_under_equal_keys_and_unites_the_rest():
    store = opened()
    maya, typo = store.value.add("Maya", child=True), store.value.of("Mya")
    typo.set_level("table-7", TODAY)
    for profile, number in ((maya, 1), (typo, 2)):
        profile.lessons, profile.missions = {f"lesson {number}"}, {"yard": {number}}
        profile.best_times, profile.scores = {"solo": 50 / number}, {"cards": Score(3, number)}
        profile.facts = {"ant": FactHistory(right=4, streak=number)}
    answer(store, "Maya", 2)
    answer(store, "Mya", 2)
    move(store, "mya", "Maya")
    (both,) = opened().value.players.values()
    assert (on_disk(), both.answered, both.level, both) == ({"Maya": 4}, 4, "table-7", store.value.of("Maya"))
    assert (both.lessons, both.missions) == ({"lesson 1", "lesson 2"}, {"yard": {1, 2}})
    assert (both.best_times, both.scores) == ({"solo": 25}, {"cards": Score(6, 3)})
    assert both.facts == {"ant": FactHistory(right=8, streak=2)}


def test_an_old_name_can_go_to_a_new_child_and_an_unnamed_seat_is_nobodys():
    profiles = Profiles(players={"Sam": Profile(answered=5), "Player 2": Profile(answered=7)})
    profiles.move("Sam", "Sam B")
    profiles.move("Player 2", "Ben")
    profiles.add("Sam", child=True)
    assert [profiles.peek(name).answered for name in ("Sam", "Sam B", "Player 2")] == [0, 5, 0]


def test_the_lessons_of_a_released_settings_file_go_to_those_who_played_then(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "settings-1.json", home / "settings.json")
    answer(opened(), "Dad")
    window = new_window()
    window.profiles.value.add("Baby", child=True)
    window.profiles.save()
    window.destroy()
    window = new_window()
    lessons = {name: profile.lessons for name, profile in window.profiles.value.players.items()}
    window.destroy()
    assert lessons == {"Dad": {"grasshopper"}, "Соня": {"grasshopper"}, "Baby": set()}


def test_after_its_last_day_a_weeks_table_gives_the_level_back():
    profiles = Profiles()
    maya = profiles.add("Maya", child=True)
    maya.set_level("letters", TODAY)
    for table in (3, 7):
        maya.begin_week(table, TODAY, until=TODAY)
    profiles.refresh(TODAY)
    assert (maya.level, maya.level_fixed) == ("table-7", True)
    profiles.refresh(TODAY + datetime.timedelta(1))
    assert (maya.level, maya.level_fixed, maya.week) == ("letters", False, None)


def test_no_two_of_a_large_class_look_alike():
    profiles = Profiles()
    for number in range(60):
        profiles.add(f"Child {number}", child=True)
    assert len({(each.avatar, each.color) for each in profiles.players.values()}) == 60


def test_every_stored_fact_is_in_a_topic():
    profile = Profile(facts={"woodlouse": FactHistory(right=1)})
    for fact in ("21 × 4 = 84", "match:color", "42 + 7 = 49"):
        profile.note(fact, TODAY, right=True)
    assert {*profile.facts, *profile.work} <= {fact for topic in topics_of([profile]) for fact in topic.facts}
