"""The music's instruments. A pitched one is given a frequency, and the seconds for which it is held."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tools.audio.synthesis import RATE, Signal, clock, curve, fade, marimba, mix, noise, struck, tone


def _string(frequency: float, seconds: float, *, ring: float, mellow: float, after: float) -> Signal:
    """A plucked string. It dies away in `ring` seconds, or is damped `after` seconds past its note.

    Overtones above `mellow` hertz are weak and die early, so the sound darkens as a real string's does.
    """
    time = clock(min(seconds + after, ring))
    total = np.zeros(len(time))
    for number in range(1, min(18, int(0.4 * RATE / frequency)) + 1):
        height = number * frequency / mellow
        strength = np.sin(number * np.pi * 0.19) / number**1.2 / (1 + height**2)  # plucked near one end
        decay = np.exp(-4.5 * time / ring * (1 + 1.5 * height))
        phase = 2 * np.pi * number * frequency * time
        total += strength * decay * (np.sin(phase) + 0.3 * np.sin(1.0012 * phase))
    finger = fade(noise(0.025, mellow), attack=0.003, release=0.02)
    return mix((0, fade(total, attack=0.005, release=after)), (0, 0.04 * finger))


def _wind(
    frequency: float, seconds: float, *, overtones: tuple[float, ...], breath: float, attack: float
) -> Signal:
    """A blown note. It brightens as it swells, and a long one gains vibrato."""
    seconds += 0.06  # into the next note, so that a phrase is joined
    time = clock(seconds)
    tremble = np.clip((time - 0.22) / 0.5, 0, 1) * np.sin(2 * np.pi * 5.1 * time)
    frequencies = frequency * (1 + 0.004 * tremble - 0.006 * np.exp(-time / 0.03))
    swell = curve(seconds, 0.85, 1, 0.92, 0.7) * (1 + 0.07 * tremble)
    pure, full = tone(frequencies), tone(frequencies, *overtones)
    voice = pure + (full - pure) * fade(swell, attack=2 * attack, release=0.15)
    air = noise(seconds, 2.5 * frequency) * (1 + 2 * np.exp(-time / 0.06))
    return fade((voice + breath * air) * swell, attack=attack, release=0.11)


def _pad(frequency: float, seconds: float) -> Signal:
    """Three soft voices that drift a little out of tune with each other, as bowed strings do."""
    time = clock(seconds + 0.3)
    total = np.zeros(len(time))
    for detune, rate, strength in ((-0.003, 4.3, 0.5), (0, 4.9, 1), (0.0034, 5.6, 0.5)):
        drift = 1 + detune + 0.0012 * np.sin(2 * np.pi * rate * time)
        total += strength * tone(frequency * drift, 0.4, 0.2, 0.1, 0.05, 0.025)
    return fade(total, attack=0.35, release=0.5)


def _music_box(frequency: float, seconds: float) -> Signal:
    ring = min(seconds + 0.9, 2.4)
    tine = struck(frequency, ring, {1: 1, 1.002: 0.25, 2: 0.22, 3: 0.07, 4: 0.04})
    return mix((0, tine), (0, struck(frequency, 0.5, {6.27: 0.14})))


def _marimba(frequency: float, seconds: float) -> Signal:
    mallet = fade(noise(0.02, 900), attack=0.002, release=0.016)
    return mix((0, marimba(frequency, min(seconds + 0.45, 1.2))), (0, 0.12 * mallet))


def _kalimba(frequency: float, seconds: float) -> Signal:
    tine = struck(frequency, min(seconds + 0.5, 1.3), {1: 1, 2: 0.3, 3: 0.16, 5.9: 0.1})
    thumb = fade(noise(0.03, 400), attack=0.003, release=0.025)
    return mix((0, tine), (0, 0.18 * thumb))


def _rustle(seconds: float, center: float, attack: float) -> Signal:
    return fade(noise(seconds, center) * np.exp(-4 * clock(seconds) / seconds), attack, seconds / 3)


def _drum() -> Signal:
    """A hand drum, whose skin drops in pitch as it settles."""
    time = clock(0.3)
    skin = tone(98 + 50 * np.exp(-time / 0.025), 0.3, 0.1) * np.exp(-time / 0.06)
    return mix((0, fade(skin, release=0.1)), (0, 0.35 * _rustle(0.08, 500, 0.003)))


PITCHED: dict[str, Callable[[float, float], Signal]] = {
    "harp": partial(_string, ring=3.0, mellow=1300, after=0.55),
    "guitar": partial(_string, ring=2.6, mellow=1900, after=0.3),
    "ukulele": partial(_string, ring=1.2, mellow=2200, after=0.12),
    "pizzicato": partial(_string, ring=0.7, mellow=1200, after=0.2),
    "bass": partial(_string, ring=2.4, mellow=600, after=0.1),
    "flute": partial(_wind, overtones=(0.3, 0.12, 0.04, 0.015), breath=0.09, attack=0.05),
    "clarinet": partial(_wind, overtones=(0.06, 0.5, 0.08, 0.22, 0.04, 0.07), breath=0.04, attack=0.035),
    "horn": partial(_wind, overtones=(0.6, 0.3, 0.14, 0.06, 0.025), breath=0.02, attack=0.07),
    "pad": _pad,
    "music box": _music_box,
    "marimba": _marimba,
    "kalimba": _kalimba,
}
DRUMS: dict[str, Callable[[], Signal]] = {
    "brush": partial(_rustle, 0.24, 2600, 0.014),
    "shaker": partial(_rustle, 0.11, 5000, 0.022),
    "drum": _drum,
}
