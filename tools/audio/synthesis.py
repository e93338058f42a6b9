"""The building blocks of the sound effects and the music. All noise is seeded."""

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 22050
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def semitone(name: str) -> int:
    """How far a name such as ``"A"``, ``"F#"`` or ``"Bb"`` is above C."""
    return _SEMITONES[name[0]] + {"": 0, "#": 1, "b": -1}[name[1:]]


def midi(note: str) -> int:
    """The MIDI number of a note such as ``"A4"``."""
    return 12 * (int(note[-1]) + 1) + semitone(note[:-1])


def hertz(number: int) -> float:
    """The frequency of a MIDI number."""
    return 440 * 2 ** ((number - 69) / 12)


def pitch(note: str) -> float:
    """The frequency of a note such as ``"A4"``."""
    return hertz(midi(note))


def clock(seconds: float) -> Signal:
    """The time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(seconds: float, *values: float) -> Signal:
    """A line through evenly spaced values."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def fade(signal: Signal, attack: float = 0.004, release: float = 0.02) -> Signal:
    """Ease a signal in and out, so that neither end clicks."""
    time = np.arange(len(signal)) / RATE
    ramp = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    eased: Signal = signal * np.sin(ramp * np.pi / 2) ** 2
    return eased


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add up signals, each starting at its own time in seconds."""
    placed = [(round(start * RATE), signal) for start, signal in parts]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def tone(frequency: Signal, *harmonics: float) -> Signal:
    """An oscillator that follows a frequency curve, with overtones of the given strengths."""
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    total: Signal = np.sin(phase)
    for number, strength in enumerate(harmonics, start=2):
        total += strength * np.sin(number * phase)
    return total


def noise(seconds: float, center: float) -> Signal:
    """Noise about two octaves wide around a frequency, seeded by its arguments."""
    count = len(clock(seconds))
    white = np.random.default_rng([count, round(center)]).standard_normal(count)
    octaves = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / center)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2)), count)
    scaled: Signal = band / np.abs(band).max()
    return scaled


def struck(frequency: float, seconds: float, partials: dict[float, float]) -> Signal:
    """A struck object. ``partials`` maps frequency ratios to strengths; the high ones die first."""
    time = clock(seconds)
    total = np.zeros(len(time))
    for ratio, strength in partials.items():
        if frequency * ratio < 0.4 * RATE:
            decay = np.exp(-4.5 * ratio**0.7 * time / seconds)
            total += strength * decay * np.sin(2 * np.pi * frequency * ratio * time)
    return fade(total, attack=0.003, release=seconds / 4)


def marimba(frequency: float, seconds: float) -> Signal:
    return struck(frequency, seconds, {1: 1, 2: 0.15, 4: 0.25})


def bell(frequency: float, seconds: float) -> Signal:
    return struck(frequency, seconds, {1: 1, 2: 0.3, 3: 0.1, 5.4: 0.05})
