"""Which music plays, and how loudly."""

import json
from itertools import pairwise
from unittest.mock import Mock

import pygame
import pytest

from bugbattle.client.app import new_window
from bugbattle.client.common.choices.settings_dialog import SettingsDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import SMALLEST


class Blank(Screen):
    def draw(self, ui):
        pass


class Table(Blank):
    music = "cards"


@pytest.fixture
def loaded(window, monkeypatch):
    """The tracks that the window has started, with the menu's playing in full."""
    names, load = [], pygame.mixer.music.load
    monkeypatch.setattr("pygame.mixer.music.load", lambda path: (names.append(path.stem), load(path)))
    window.sounds.open()
    window.push(Blank(window))
    gains(window, 2)
    return names


def gains(window, seconds):
    """The mixer's gain for music after each step of an idle window."""
    heard = []
    for _ in range(round(seconds * 20)):
        window.step(0.05)
        heard.append(pygame.mixer.music.get_volume())
    return heard


def is_smooth(heard):
    return max(abs(after - before) for before, after in pairwise(heard)) < max(heard) / 4


def test_one_track_fades_out_and_the_next_fades_in(window, loaded):
    full = pygame.mixer.music.get_volume()
    window.push(Table(window))
    heard = [full, *gains(window, 3)]
    assert loaded == ["menu", "cards"]
    assert (min(heard), heard[-1]) == (0, full)
    assert is_smooth(heard)


def test_a_track_goes_on_under_a_dialog_and_into_a_screen_that_shares_it(window, loaded):
    window.push(Table(window))
    full = gains(window, 3)[-1]
    window.replace(window.top, Table(window))
    window.push(SettingsDialog(window))
    assert set(gains(window, 1)) == {full}
    assert loaded == ["menu", "cards"]


def test_music_starts_quiet_and_ducks_under_speech(window, loaded, monkeypatch):
    full = pygame.mixer.music.get_volume()
    assert 0 < full < window.sounds.volume**2 / 2
    monkeypatch.setattr(window, "voice", Mock(window.voice, speaking=True))
    down = gains(window, 0.5)
    window.voice.speaking = False
    up = gains(window, 2)
    assert 0 < down[-1] < full / 3
    assert up[-1] == full
    assert is_smooth([full, *down, *up])


def test_a_fade_draws_no_frame(window, loaded):
    window.push(Table(window))
    window.step(0.05)
    frames = window.frames
    assert len(set(gains(window, 3))) > 5
    assert (window.frames, window.busy) == (frames, False)


def test_music_stops_at_a_volume_of_0_and_is_heard_just_above(window, loaded):
    for volume in (0, 0.02):
        window.settings.music_volume = volume
        window.apply_settings()
        assert (gains(window, 2)[-1] > 0) == pygame.mixer.music.get_busy() == (volume > 0)


def test_a_missing_track_is_silent_and_is_tried_once(window, loaded):
    window.top.music = "no-such-track"
    gains(window, 2)
    assert (loaded, pygame.mixer.music.get_busy()) == (["menu", "no-such-track"], False)


def test_music_does_not_open_the_device(window):
    pygame.mixer.quit()
    window.push(Blank(window))
    window.step(0.05)
    assert (pygame.mixer.get_init(), window.music.track) == (None, None)


@pytest.mark.parametrize(
    ("stored", "heard"),
    [
        ({"muted": True}, (0, 0, 0)),
        ({"volume": 0}, (0, 0, 0)),
        ({"volume": 0.5, "voice": False}, (0.3, 0.5, 0)),
    ],
)
def test_released_settings_keep_their_meaning(home, stored, heard):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(stored))
    window = new_window(SMALLEST)
    window.destroy()
    assert (window.music.volume, window.sounds.volume, window.voice.volume) == heard


@pytest.mark.parametrize(
    ("label", "part"), [("Music", "music"), ("Sound effects", "sounds"), ("Voice", "voice")]
)
def test_each_slider_turns_down_only_its_own_part(driver, label, part):
    window = driver.window
    window.push(Blank(window))
    window.push(SettingsDialog(window))
    driver.wait()
    driver.tab_to(label)
    driver.press(*[pygame.K_LEFT] * 10)
    assert [name for name in ("music", "sounds", "voice") if getattr(window, name).volume == 0] == [part]


def test_the_slider_brings_back_a_voice_that_the_first_release_switched_off(driver):
    window = driver.window
    window.settings.voice = False
    window.push(Blank(window))
    window.push(SettingsDialog(window))
    driver.wait()
    driver.tab_to("Voice")
    driver.press(pygame.K_RIGHT)
    assert window.voice.volume == pytest.approx(0.1 * window.settings.volume)
