"""The commands that measure strength and balance."""

from pathlib import Path

import pytest

from bugbattle.war import library
from bugbattle.war.bots import beam_search
from bugbattle.war.mapping import map_errors
from bugbattle.war.rules import fights
from tools import strength
from tools.benchmarks.crowds import crowded_map
from tools.bots import arena
from tools.bots.arena import Matchup, MatchupResult, WinRate


def test_intervals_are_wilsons():
    assert WinRate.of([1] * 81 + [0] * 182) == pytest.approx((0.308, 0.2553, 0.3662, 263), abs=1e-4)
    assert WinRate.of([0] * 20)[1:3] == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_run_goes_on_from_its_journal_even_after_a_cut_line(tmp_path):
    matchups = strength.matchups_of(strength.duel("cards:normal:easy:6"), seed=1)
    before = arena.play_all(matchups[:4], 1, tmp_path)
    (journal,) = tmp_path.iterdir()
    journal.write_bytes(journal.read_bytes()[:-9])
    after = arena.play_all(matchups, 1, tmp_path)
    assert after[:3] == before[:3]  # times and all, so they were not played again
    assert [outcome.matchup for outcome in after] == matchups
    assert arena.play_all(matchups, 1, tmp_path) == after


def test_an_edit_in_a_nested_folder_changes_the_fingerprint(tmp_path):
    nested = tmp_path / "war" / "bots"
    nested.mkdir(parents=True)
    (nested / "levels.py").write_text("WIDTH = 3")
    before = arena.fingerprint([tmp_path])
    (nested / "levels.pyc").write_text("compiled")
    assert arena.fingerprint([tmp_path]) == before
    (nested / "levels.py").write_text("WIDTH = 4")
    assert arena.fingerprint([tmp_path]) != before


@pytest.mark.parametrize("edited", [beam_search, fights, arena], ids=lambda module: module.__name__)
def test_a_journal_is_not_reused_after_an_edit_to_the_code(edited, tmp_path, monkeypatch):
    arena.play_all([], 1, tmp_path)
    read, path = Path.read_bytes, Path(edited.__file__)
    monkeypatch.setattr(Path, "read_bytes", lambda self: read(self) + b"\n" * (self == path))
    arena.play_all([], 1, tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_matchup_carries_its_rules():
    setup = arena.match_of(Matchup("war", 1, ("easy",) * 2, rules=(("budget", 7), ("dice", 3)))).setup
    assert (setup.budget, setup.dice) == (7, 3)


def test_a_generated_map_is_the_same_for_every_seed():
    first, second = arena.generated_maps(2, seed=5)
    one, again, other = (
        arena.match_of(Matchup("war", seed, ("easy",) * 2, name)).setup.map
        for seed, name in enumerate((first, first, second))
    )
    assert one == again != other


@pytest.mark.parametrize(("winners", "points"), [((1, 3), [0, 1, 0, 1]), ((), [0.25] * 4)])
def test_every_winner_is_credited_and_a_draw_is_shared(winners, points):
    outcome = MatchupResult(Matchup("war", 1, ("easy",) * 4), winners, 9, False, 0, {}, ())
    assert [outcome.points(seat) for seat in range(4)] == points


def test_a_duel_gives_each_level_both_seats_and_every_map():
    matchups = strength.matchups_of(strength.duel("war:hard:sitter:200"), seed=0)
    assert {matchup.map for matchup in matchups} == set(arena.two_seat_maps())
    assert len({(matchup.map, matchup.races) for matchup in matchups}) == 16 * len(arena.two_seat_maps())
    for one, other in zip(matchups[::2], matchups[1::2], strict=True):
        assert (one.seed, one.races, one.levels) == (other.seed, other.races, other.levels[::-1])


@pytest.mark.parametrize("text", ["cards:hard:sitter:5", "chess:a:b:1", "war:hard:normal:0", "war:hard"])
def test_a_duel_that_cannot_be_played_is_refused(text, capsys):
    with pytest.raises(SystemExit):
        strength.main([text])
    assert text in capsys.readouterr().err


@pytest.mark.slow
def test_the_sitter_buys_guards_and_is_still_beaten():
    outcome = arena.play(Matchup("war", 1, ("hard", "sitter"), "garden", ("colony", "meadow")))
    assert outcome.winners == (0,)
    guard = max(library.races()["meadow"].bugs, key=lambda kind: kind.defence / kind.price)
    assert outcome.bought[guard.name] >= 2


def test_the_benchmarks_crowded_map_could_be_played():
    assert map_errors.errors(crowded_map(200)) == []
