"""All that is spoken has its clip. If not, run `python tools/make_speech.py`.

The tests of the gallery and of the lessons check what is said in those.
"""

import random
from collections import deque
from pathlib import Path

import pygame
import pytest

import bugbattle
from bugbattle.client.cards.coaching.questions import QuestionDialog
from bugbattle.client.kit.audio import clips
from bugbattle.client.kit.audio.sound import Sounds
from tests.support.card_table import sit_down
from tests.support.speech import said_and_offered, without_clip
from tools.scenes import coaching
from tools.speech.lines import LABELED, SPOKEN, collect
from tools.speech.matching import agreement
from tools.speech.record import read_record


def test_every_collected_line_has_a_checked_clip_and_none_is_left_over():
    assert set(collect()) == set(clips.shipped()) == set(read_record())


def test_no_listed_module_has_moved_away():
    source = Path(bugbattle.__file__).parent
    assert [pattern for pattern in (*SPOKEN, *LABELED) if not any(source.glob(pattern))] == []


def test_the_clips_are_small_and_the_mixer_can_play_them():
    paths = sorted(map(clips.path_of, clips.shipped()))
    assert sum(path.stat().st_size for path in paths) < 12_000_000
    assert Sounds().open()
    assert all(pygame.Sound(path).get_length() > 0.1 for path in paths[::50])


def test_a_clip_that_is_gone_is_found_in_play(driver, monkeypatch):
    others = clips.shipped() - {"your-turn"}
    monkeypatch.setattr(clips, "shipped", lambda: others)
    sit_down(driver, "green termite", ["green ant"])
    assert without_clip(said_and_offered(driver)) == ["Your turn!"]


def try_anything(driver, dice):
    if isinstance(driver.screen, QuestionDialog) and driver.can_press("7"):
        driver.click("7")
        driver.click("OK")
    tools = ("Hint", "Undo", "Rules", "Menu", "Sort", "Recent plays", "Close", "Draw pile")
    choices = [id_ for id_, each in driver.controls.items() if each.press and not each.refusal]
    if choices := [id_ for id_ in choices if id_ not in tools]:
        driver.click(dice.choice(choices))


@pytest.mark.parametrize(
    ("level", "preset"),
    [
        ("letters", "standard"),
        *(
            pytest.param(*each, marks=pytest.mark.slow)
            for each in (("colors", "party"), ("doubles", "standard"), ("table-7", "times-7"))
        ),
    ],
)
def test_all_that_a_child_hears_in_a_whole_hand_has_its_clips(driver, level, preset):
    window, dice, offered = driver.window, random.Random(level), []
    window.voice.recent = deque()
    window.settings.reduced_motion = True
    window.profiles.value.of("Player 1").learning.give_reasons = level == "doubles"
    table = coaching.sit_down(driver, level, preset)
    while not table.view.table.hand_over:
        offered += said_and_offered(driver)
        try_anything(driver, dice)
        driver.wait_until(lambda: table.ready or not table.on_top, step=5)
    driver.wait(10, step=2)
    assert len(window.voice.recent) > 10
    assert without_clip({*offered, *said_and_offered(driver)}, ["Player 1"]) == []


def test_a_transcript_counts_only_against_the_lines_that_it_has_wrong():
    lines = ["Blue bee.", "Red ant.", "Your turn!", "Draw."]
    shares = agreement(lines, "blue B, red hat, your turn", lambda word: {"b": "bee"}.get(word, word))
    assert [share == 1 for share in shares] == [True, False, True, False]
