"""Playing a score into a stereo loop. Whatever rings past its end is added to its start."""

import functools

import numpy as np

from tools.audio.instruments import DRUMS, PITCHED
from tools.audio.measures import loudness
from tools.audio.score import Note, Score, notes_of
from tools.audio.synthesis import RATE, Signal, clock, fade, hertz

TRACK_RATE = 24000  # half of the game's MIXER_RATE
LOUDNESS = -18  # LUFS
_LEAD_IN = 0.06  # seconds before the first beat, so that the loop is not cut in a note's attack
_STRUM = 0.011  # seconds between the notes of a chord
_WET = 0.33  # the room's sound, as a share of the direct one


def render(score: Score) -> Signal:
    """The loop at `TRACK_RATE`, with a column for each channel."""
    notes = notes_of(score)
    dry = np.zeros((round(score.seconds * RATE), 2))
    for name, player in score.players.items():
        part = _perform(score, name, [note for note in notes if note.player == name])
        angle = (player.pan + 1) * np.pi / 4
        dry += np.outer(_at_loudness(part, LOUDNESS + player.level), [np.cos(angle), np.sin(angle)])
    loop = _at_loudness(_in_room(dry, score.reverb), LOUDNESS)
    count = round(score.seconds * TRACK_RATE)
    return np.fft.irfft(np.fft.rfft(loop, axis=0), count, axis=0) * count / len(loop)


def _perform(score: Score, name: str, notes: list[Note]) -> Signal:
    """One player's part, with the small unevenness of a person's playing."""
    chance = np.random.default_rng(list(name.encode()))
    part = np.zeros(round(score.seconds * RATE))
    place_in_chord, last_start = 0, None
    for note in notes:
        place_in_chord, last_start = place_in_chord + 1 if note.start == last_start else 0, note.start
        held = round(score.time(note.end) - score.time(note.start), 3)
        sound = _sound(score.players[name].instrument, note.pitch, held)
        start = _LEAD_IN + score.time(note.start) + place_in_chord * _STRUM + chance.uniform(-0.005, 0.005)
        strength = note.strength * _stress(score, note.start) * chance.uniform(0.92, 1.08)
        part[(round(start * RATE) + np.arange(len(sound))) % len(part)] += strength * sound
    return part


@functools.cache
def _sound(instrument: str, pitch: int | None, seconds: float) -> Signal:
    return DRUMS[instrument]() if pitch is None else PITCHED[instrument](hertz(pitch), seconds)


def _stress(score: Score, step: int) -> float:
    """A bar's first beat is the strongest, and every four bars swell and fall as a phrase."""
    beat = 1 if step % score.bar == 0 else 0.9 if step % score.steps == 0 else 0.78
    return beat * float(0.85 + 0.15 * np.sin(np.pi * (step / (4 * score.bar) % 1)))


def _in_room(dry: Signal, seconds: float) -> Signal:
    """Add reverb and take out rumble. A product of spectra is circular, so the tail wraps around."""
    frequency = np.fft.rfftfreq(len(dry), 1 / RATE)[:, None]
    direct = np.fft.rfft(dry, axis=0)
    room = np.fft.rfft(_echoes(seconds), len(dry), axis=0)
    room *= (1 - np.exp(-((frequency / 220) ** 2))) / np.sqrt(1 + (frequency / 3000) ** 2)
    both = (direct + _WET * room * direct.mean(axis=1, keepdims=True)) * (
        1 - np.exp(-((frequency / 45) ** 2))
    )
    return np.fft.irfft(both, len(dry), axis=0)


def _echoes(seconds: float) -> Signal:
    """A room's answer to a clap: noise that falls by 60 dB, and is different in each ear."""
    time = clock(seconds)
    decay = fade(10 ** (-3 * time / seconds), attack=0.03)
    echoes = np.random.default_rng(0).standard_normal((len(time), 2)) * decay[:, None]
    scaled: Signal = echoes / np.linalg.norm(echoes, axis=0)
    return scaled


def _at_loudness(signal: Signal, lufs: float) -> Signal:
    return signal * float(10 ** ((lufs - loudness(signal, RATE)) / 20))
