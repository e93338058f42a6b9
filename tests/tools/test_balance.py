"""The balance tool: the races' figures, and the search for the best army."""

import itertools

import pytest

from bugbattle.engine.rng import Rng
from bugbattle.war import library
from bugbattle.war.model.races import Kind, Race
from tools.balance import army_report, best_reply, races
from tools.balance.__main__ import main
from tools.balance.best_reply import Findings, Trials
from tools.bots import arena
from tools.bots.arena import MatchupResult, WinRate

ANT, BEE, MOTH, WASP = (
    Kind(name, 8, 3, 3, price) for name, price in (("ant", 3), ("bee", 4), ("moth", 5), ("wasp", 7))
)
RACE = Race(1, "Test", (ANT, BEE, MOTH, WASP))


def won_by(matchup, *winners):
    return MatchupResult(matchup, winners, 9, False, 0, {"ant": 2}, ())


def rows_of(report):
    """The first row of each name: that of all maps together."""
    rows = [line for line in report.splitlines() if "n=" in line and line[0] == " "]
    return {row.split("  ")[1]: row for row in reversed(rows)}


def test_the_report_flags_a_race_that_always_wins():
    outcomes = [
        won_by(matchup, *(seat for seat, race in enumerate(matchup.races) if race == "shell"))
        for matchup in races.matchups_of(120, "normal", 0, ["desk", *arena.generated_maps(1, 0)])
    ]
    rows = rows_of(races.report(outcomes))
    assert "100.0%" in rows["Shellbacks"]
    assert rows["Shellbacks"].endswith("OUTSIDE")
    assert " 50.0%" in rows["Colony v Meadow"]
    assert "OUTSIDE" not in rows["Colony v Meadow"]
    assert "n=60" in rows["generated"]


def test_at_four_seats_every_race_has_every_seat_and_a_quarter_is_fair():
    report = races.report([won_by(each, 0) for each in races.matchups_of(24, "normal", 0, ["picnic"], 4)])
    assert report.count(" 25.0%") == 4
    assert "OUTSIDE" not in report


def test_the_search_tries_every_army_that_leaves_no_bug_affordable():
    assert set(best_reply.full_armies([ANT, WASP], 10)) == {(ANT, ANT, ANT), (ANT, WASP)}


def test_armies_clearly_differ_if_they_share_at_most_half_of_the_budget():
    assert best_reply.all_differ([(WASP, BEE, BEE), (WASP, MOTH, ANT), (MOTH, MOTH, MOTH)])
    assert not best_reply.all_differ([(WASP, BEE, BEE), (WASP, BEE, ANT)])
    assert not best_reply.all_differ([(MOTH, MOTH, MOTH), (ANT, WASP, BEE), (MOTH, MOTH, BEE)])


def test_the_finalists_hold_three_different_armies_and_every_bug():
    ranking = [(MOTH,) * 3, (MOTH, MOTH, BEE), (BEE, BEE, BEE, ANT), (ANT,) * 5, (MOTH, BEE, ANT, ANT)]
    ranking += [(WASP, WASP), (WASP, BEE, BEE)]
    assert best_reply.finalists_of(ranking) == [ranking[0], ranking[2], ranking[3], ranking[5]]


@pytest.fixture
def rigged(monkeypatch):
    """Trials of `RACE` in which each bee adds to an army's chance, and the matchups that they ask for."""
    monkeypatch.setattr(library, "races", lambda: {"test": RACE, "other": RACE})
    played = []

    def outcome(matchup):
        armies = dict(matchup.rules)["armies"].split(",")
        rival = armies.index("auto")
        wins = Rng.of(matchup.seed).below(100) < 40 + 15 * armies[1 - rival].count("bee")
        played.append(matchup)
        return won_by(matchup, 1 - rival if wins else rival)

    return Trials("test", "normal", ["desk", "wall"], 0, lambda asked: list(map(outcome, asked))), played


def test_the_search_finds_an_army_that_is_too_good_and_confirms_it_on_new_seeds(rigged):
    trials, played = rigged
    findings = best_reply.search(trials, battles=8, confirm=200, also=[(WASP, WASP)])
    leader, wins = next(iter(findings.finalists.items()))
    assert leader == (ANT, BEE, BEE, BEE)
    assert wins.low < 0.85 < wins.high
    assert (WASP, WASP) in findings.finalists
    assert len({matchup.seed for matchup in played}) == len(played)
    assert "FAULT: ant+bee+bee+bee wins more than 60%" in army_report.report(findings)


def test_an_army_meets_every_rival_from_both_seats_on_every_map(rigged):
    trials, played = rigged
    trials.points([(WASP, WASP)], 8, ["other", "third"])
    seatings = [("test", "other"), ("other", "test"), ("test", "third"), ("third", "test")]
    assert {(each.races, each.map) for each in played} == set(itertools.product(seatings, ["desk", "wall"]))


@pytest.mark.parametrize(
    ("rates", "at_home", "expected"),
    [
        ((0.6, 0.5, 0.46), 0.6, []),
        ((0.61, 0.5, 0.5), 0.5, ["moth+moth+moth wins more than 60%"]),
        ((0.5, 0.5, 0.5), 0.61, ["the leader wins more than 60% against its own race"]),
        (
            (0.5, 0.45, 0.5),
            0.5,
            [
                "fewer than 3 clearly different armies win more than 45%",
                "the ant is in no army that wins more than 45%",
            ],
        ),
    ],
)
def test_each_fault_is_named(rates, at_home, expected):
    armies = [(MOTH,) * 3, (ANT,) * 5, (BEE, BEE, WASP)]
    finalists = {army: WinRate(rate, 0, 1, 100) for army, rate in zip(armies, rates, strict=True)}
    findings = Findings(RACE, 9, 99, finalists, WinRate(at_home, 0, 1, 100))
    assert list(army_report.faults(findings)) == expected


def test_a_trial_musters_its_army_in_a_real_battle():
    army = next(best_reply.full_armies(library.races()["shell"].bugs[1:], best_reply.BUDGET))
    setups = []

    def play(matchups):
        setups.extend(arena.match_of(matchup).setup for matchup in matchups)
        return [won_by(matchup) for matchup in matchups]

    Trials("shell", "easy", ["wall"], 0, play).points([army], 2, ["wing"])
    assert len(setups) == 2
    for seat, setup in enumerate(setups):
        assert tuple(setup.kinds[kind] for kind in setup.army_of(seat)) == army
        assert not setup.army_of(1 - seat)
        assert setup.races[setup.suggested[1 - seat]] == library.races()["wing"]


@pytest.mark.parametrize("army", ["ant+moth", "unicorn", "+".join(["ant"] * 16)])
def test_an_army_that_cannot_be_mustered_is_refused(army, capsys):
    with pytest.raises(SystemExit):
        main(["armies", "--also", army])
    assert army in capsys.readouterr().err
