"""Drafts of races, suggested prices and the bot trial."""

import pytest
from msgspec.structs import replace

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import FileError, UserError
from bugbattle.war import library
from bugbattle.war.model.races import Kind, Race, plainest, read_race
from bugbattle.war.race_making import trial
from bugbattle.war.race_making.draft import Draft
from bugbattle.war.race_making.prices import suggested_price

COLONY = library.races()["colony"]


def test_an_unchanged_draft_is_its_race():
    assert all(Draft.of(race).finished() == plainest(race) for race in library.races().values())


def test_the_army_follows_renaming_even_through_another_bugs_name():
    draft = Draft.of(COLONY).with_bug_changed(0, name="Bee ")
    assert "Two bugs" in str(draft.fault())
    draft = draft.with_bug_changed(0, name="Beetle").without_bug(1)
    assert draft.finished().army == ("earwig", "bee", "beetle")


@pytest.mark.parametrize("typed", ["İ" * 20, " Gue\u0302pe  X ", "жук"])
def test_what_is_saved_is_read_back_the_same(tmp_path, typed):
    draft = Draft.blank().changed(name=typed, motto=typed).with_bug_changed(0, name=typed)
    write_json(tmp_path / "race.json", draft.finished())
    assert read_race(tmp_path / "race.json") == draft.finished()


def test_a_race_with_a_broken_picture_is_refused(tmp_path):
    write_json(tmp_path / "race.json", Draft.blank().with_bug_changed(0, picture="webp:AAAA").finished())
    with pytest.raises(FileError, match=r"bugs\[0\]: the picture is damaged"):
        read_race(tmp_path / "race.json")


def test_suggested_prices_are_near_the_shipped_ones_and_can_be_saved():
    misses = [
        abs(suggested_price(kind) - kind.price) for race in library.races().values() for kind in race.bugs
    ]
    assert sum(misses) / len(misses) < 1.2
    assert suggested_price(Kind("weakest", 0, 0, 1, 1)) == 1
    assert suggested_price(Kind("strongest", 99, 99, 99, 1, fly=True)) == 99


def test_a_race_of_giants_wins_from_both_seats_unless_it_cannot_be_bought():
    giant = Kind("giant", 14, 20, 20, 2, fly=True)
    assert [trial.battle(Race(1, "Giants", (giant,)), number) for number in (0, 1)] == [1, 1]
    with pytest.raises(UserError, match="the budget is only"):
        trial.battle(Race(1, "Giants", (replace(giant, price=99),)), 0)


def test_the_verdict_allows_for_luck():
    verdicts = [trial.verdict([1] * won + [0] * (80 - won)) for won in (20, 31, 32, 48, 49, 60)]
    assert verdicts == ["far-too-weak", "weak", "fair", "fair", "strong", "far-too-strong"]
