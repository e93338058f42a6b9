"""The tracks under assets/music, as the game's mixer decodes them, and the scores that they are made from."""

import re
from pathlib import Path

import msgspec
import numpy as np
import pygame
import pytest

from bugbattle.client.kit.audio.sound import MIXER_RATE
from tools.audio.harmony import wrong_notes
from tools.audio.measures import click, loudness, peak
from tools.audio.mixing import TRACK_RATE
from tools.audio.score import notes_of, read_scores
from tools.audio.synthesis import hertz

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "assets" / "music").iterdir())
SCORES = read_scores()
LOUDEST_CLICK, HIGHEST_PEAK = -55, -1  # dB

each_track = pytest.mark.parametrize("name", SCORES)


@pytest.fixture(scope="module")
def loops():
    pygame.mixer.quit()
    pygame.mixer.init(TRACK_RATE, allowedchanges=0)  # resampling would bend a Sound's ends
    decoded = {path.stem: pygame.sndarray.array(pygame.Sound(path)) / 32768 for path in FILES}
    pygame.mixer.quit()
    return decoded


def melody_heard(score, loop, transposed=0):
    """The share of the melody's notes that start as the strongest pitch from middle C up."""
    lead = {name for name, player in score.players.items() if player.plays == "melody" and not player.octave}
    size, heard = TRACK_RATE // 7, []
    frequencies = np.fft.rfftfreq(size, 1 / TRACK_RATE)
    for note in notes_of(score):
        if note.player in lead:
            start = round((score.time(note.start) + 0.1) * TRACK_RATE)
            spectrum = np.abs(np.fft.rfft(loop[start : start + size].mean(axis=1) * np.hanning(size)))
            strongest = frequencies[np.argmax(spectrum * (frequencies > 250))]
            heard.append(strongest == pytest.approx(hertz(note.pitch + transposed), rel=0.025))
    return np.mean(heard)


def test_every_track_that_a_screen_names_is_shipped_and_has_a_score():
    source = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "bugbattle" / "client").rglob("*.py")
    )
    named = set(re.findall(r'^    music\b.*= "(.+?)"', source, re.MULTILINE))
    assert {"menu", "cards", "swarm", "battle"} <= named <= {path.stem for path in FILES} == set(SCORES)


def test_the_music_is_small():
    assert sum(path.stat().st_size for path in FILES) < 4_000_000


def test_the_mixer_streams_the_music_at_a_multiple_of_its_rate():
    assert MIXER_RATE % TRACK_RATE == 0


@each_track
def test_a_track_plays_its_score_for_a_minute_or_more(loops, name):
    score, loop = SCORES[name], loops[name]
    assert len(loop) == round(score.seconds * TRACK_RATE) >= 60 * TRACK_RATE
    assert melody_heard(score, loop) > 0.9
    assert melody_heard(score, loop, transposed=1) < 0.1


@each_track
def test_a_track_loops_without_a_click_or_a_gap(loops, name):
    loop = loops[name]
    cut_in_a_note = loop[: np.abs(loop).max(axis=1).argmax()]
    assert click(loop) < LOUDEST_CLICK < click(cut_in_a_note)
    assert min(peak(loop[-TRACK_RATE // 100 :]), peak(loop[: TRACK_RATE // 100])) > -40


@each_track
def test_a_track_does_not_clip(loops, name):
    assert peak(loops[name]) < HIGHEST_PEAK < peak(np.clip(2 * loops[name], -1, 1))


def test_the_tracks_are_equally_loud(loops):
    levels = [loudness(loop, TRACK_RATE) for loop in loops.values()]
    assert np.ptp(levels) < 1 < np.ptp([*levels, loudness(0.85 * loops["menu"], TRACK_RATE)])


@each_track
def test_a_score_has_no_wrong_note(name):
    assert list(wrong_notes(SCORES[name])) == []


@pytest.mark.parametrize(
    ("bar", "problem"),
    [
        ("C | E5 F#5 G5 - - -", "box is outside the key"),
        ("C | D5 - E5 - - -", "box is outside the chord"),
        ("C | E5 - F5 - - -", "box is outside the chord"),
        ("C | B4 C5 - - - -", "two notes are a semitone apart"),
    ],
)
def test_a_wrong_note_is_found(bar, problem):
    score = msgspec.structs.replace(SCORES["menu"], form=SCORES["menu"].form[:1], tunes={"A": [bar]})
    assert f"bar 1: {problem}" in wrong_notes(score)
