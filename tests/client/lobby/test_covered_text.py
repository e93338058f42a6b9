"""In the smallest window, nothing that floats lies on other text."""

import itertools
from unittest.mock import Mock

import pytest

from bugbattle.client.cards.race import Runner, draw_racers
from bugbattle.client.cards.table.layout import lay_out
from bugbattle.client.common.people.seating import looks_of
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.shell.screen import Screen
from bugbattle.session.table.seats import Seat
from tools.scenes import lan, swarm


def written(driver, words):
    assert words in driver.text
    return [writing.box for writing in driver.window.writings if words in writing.text]


def test_a_long_name_leaves_the_share_button_free_and_notices_cover_no_label(driver):
    lan.lan_notices(driver)
    (title,) = written(driver, "’s table")
    assert not title.overlap(driver.find("Share the game").box)
    labels = [title, *written(driver, "Evening"), *written(driver, "Players")]
    notices = [writing.box for writing in driver.window.writings if writing.floating]
    assert notices
    assert not any(notice.overlap(label) for notice in notices for label in labels)


def test_the_timer_and_notices_leave_eight_players_and_the_recent_plays_in_view(driver):
    lan.lan_timer(driver)
    kept = [*lay_out(Box(0, 0, 1280, 800), 8, False).plates, driver.find("Recent plays").box]
    floating = [*written(driver, "9 s"), *written(driver, "host"), *written(driver, "keeps")]
    assert not any(each.overlap(box) for each in floating for box in kept)


def test_swarms_hint_is_below_the_reasons(driver):
    table = swarm.swarm_table(driver, 4, 12)
    (hint,) = written(driver, "Pick a card")
    reasons = [box for pile in table.scene.piles if pile.reason for box in written(driver, str(pile.reason))]
    assert hint.center[1] - max(box.center[1] for box in reasons) >= 18 * 1.8  # the height of a pill


@pytest.mark.parametrize("own", [0, 1])
def test_you_is_on_the_side_of_a_racer_that_faces_away_from_the_other_lane(driver, own):
    class Race(Screen):
        def draw(self, ui):
            looks = looks_of([Seat("Ann"), Seat("Ben")])
            runners = [Runner(look, 20 + seat, seat == own) for seat, look in enumerate(looks)]
            draw_racers(ui, Box(0, 0, 1280, 124), 1000, runners, 21)

    driver.window.push(Race(driver.window))
    you, mine, theirs = (
        written(driver, words)[0].center[1] for words in ("YOU", str(20 + own), str(21 - own))
    )
    assert min(you, theirs) < mine < max(you, theirs)


@pytest.mark.parametrize("cards", [[9] * 8, [1, 4, 5, 5, 8, 11, 14, 15], range(1, 16, 2)])
def test_racers_are_on_the_road_and_do_not_cover_each_other(window, monkeypatch, cards):
    bugs = []
    monkeypatch.setattr("bugbattle.client.cards.race._running_bug", lambda _, __, size: size)
    monkeypatch.setattr("bugbattle.client.cards.race.draw_count", lambda *_: None)
    ui = Mock(px=int, tween=lambda _, to: to, stamp=lambda size, at: bugs.append(Box.around(at, size)))
    looks = looks_of([Seat(name) for name in "ABCDEFGH"])
    draw_racers(ui, Box(0, 0, 1280, 124), 1000, list(map(Runner, looks, cards)), 15)
    assert len(bugs) == 8
    assert not any(one.inset(0.01).overlap(other) for one, other in itertools.combinations(bugs, 2))
    for scene in ("track-day", "track-night"):
        track = art.picture(f"scene/{scene}", (1280, 124))
        grounds = (track.get_at((20, round(bug.center[1]))) for bug in bugs)
        assert all(red > green > blue > 100 for red, green, blue, _ in grounds)  # sand


def test_the_wait_in_swarm_leaves_the_race_in_view(driver):
    lan.lan_table(driver, "swarm", playing=True)
    assert not written(driver, "YOU")[0].overlap(driver.find("Banner").box)
