"""Synthesize the game's sound effects.

Run ``python tools/make_sounds.py`` to rewrite ``assets/sounds``. The noise is seeded, so a sound changes
only when its recipe does. The tunes are all in C major, which keeps overlapping effects in harmony.
"""

import argparse
import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tools.audio.synthesis import (
    RATE,
    Signal,
    bell,
    clock,
    curve,
    fade,
    marimba,
    mix,
    noise,
    pitch,
    struck,
    tone,
)

LOUDNESS = 0.13  # RMS of a sound's loudest tenth of a second
CEILING = 0.5  # highest peak; a sharp sound that would pass it is left a little quieter
SOUNDS_DIR = Path(__file__).resolve().parent.parent / "assets" / "sounds"


# Instruments


def horn(frequency: float, seconds: float) -> Signal:
    vibrato = 1 + curve(seconds, 0, 0.006) * np.sin(2 * np.pi * 6 * clock(seconds))
    voice = tone(frequency * vibrato, 0.5, 0.28, 0.12, 0.05) * curve(seconds, 0.6, 0.45, 0.3)
    return fade(voice, attack=0.02, release=seconds / 2.5)


def knock(frequency: float, seconds: float = 0.07) -> Signal:
    """A tap on wood."""
    tick = fade(noise(0.015, 3 * frequency), attack=0.002, release=0.012)
    return mix((0, struck(frequency, seconds, {1: 1, 1.6: 0.5, 2.7: 0.3})), (0, 0.4 * tick))


def swish(seconds: float, start: float, end: float) -> Signal:
    """Paper or air, moving from one band of noise to another."""
    blend = curve(seconds, 0, 1)
    air = noise(seconds, start) * (1 - blend) + noise(seconds, end) * blend
    return fade(air, attack=0.4 * seconds, release=0.6 * seconds)


def whistle(seconds: float, *frequencies: float) -> Signal:
    """A slide whistle."""
    return fade(tone(curve(seconds, *frequencies), 0.15, 0.05), attack=0.015, release=seconds / 2)


def spring(seconds: float, low: float, high: float) -> Signal:
    """A cartoon boing."""
    wobble = 1 + curve(seconds, 0.16, 0.02) * np.sin(2 * np.pi * 21 * clock(seconds))
    voice = tone(curve(seconds, low, 0.85 * high, high) * wobble, 0.35, 0.15)
    return fade(voice * curve(seconds, 1, 0.6, 0.2), attack=0.008, release=seconds / 3)


def wings(seconds: float) -> Signal:
    """A small buzz that passes by."""
    flutter = 0.75 + 0.25 * np.sin(2 * np.pi * 27 * clock(seconds))
    voice = tone(curve(seconds, 190, 250, 265, 215), 0.8, 0.6, 0.35, 0.2, 0.1)
    return fade(voice * flutter, attack=0.3 * seconds, release=0.5 * seconds)


def tune(instrument: Callable[[float, float], Signal], notes: str, step: float, ring: float) -> Signal:
    """Play notes ``step`` seconds apart (0 for a chord). The last rings longest; ``-`` is a rest."""
    names = notes.split()
    short = min(ring, 2.2 * step) if step else ring
    parts = [
        (index * step, instrument(pitch(name), ring if index == len(names) - 1 else short))
        for index, name in enumerate(names)
        if name != "-"
    ]
    return mix(*parts)


def taps(times: list[float], frequencies: list[float], falloff: float = 1) -> Signal:
    """Knocks that cycle through the frequencies, each ``falloff`` times as strong as the one before."""
    parts = [
        (start, falloff**index * knock(frequencies[index % len(frequencies)], 0.05))
        for index, start in enumerate(times)
    ]
    return mix(*parts)


# Recipes


def interface_sounds() -> dict[str, Signal]:
    return {
        "click": knock(760, 0.06),
        "refuse": mix((0, knock(260, 0.12)), (0.11, knock(220, 0.16))),
        "join": mix((0, 0.6 * whistle(0.07, 300, 620)), (0.06, tune(marimba, "E5 A5", 0.09, 0.3))),
        "your-turn": tune(bell, "G5 C6", 0.13, 0.5),
        "win": mix(
            (0, tune(marimba, "C5 E5 G5 C6 - A5 B5", 0.11, 0.24)),
            (0.8, 0.45 * tune(horn, "C4 G4 E5", 0, 0.7)),
            (0.8, 0.7 * tune(bell, "C6 E6 G6", 0.07, 0.7)),
        ),
        "lose": mix(
            (0, tune(marimba, "A4 G4 E4 D4", 0.16, 0.35)),
            (0.66, 0.5 * tune(marimba, "C4 E4 G4", 0, 0.55)),
        ),
    }


def card_sounds() -> dict[str, Signal]:
    riffle = [(0.42 * (card / 15) ** 0.8, swish(0.03, 1300 + 50 * card, 2000)) for card in range(16)]
    return {
        "deal": mix((0, swish(0.1, 2400, 1300)), (0.07, 0.2 * knock(330, 0.05))),
        "draw": swish(0.2, 900, 2300),
        "play": mix((0, 0.6 * swish(0.07, 2000, 1000)), (0.045, knock(240, 0.11))),
        "shuffle": mix(*riffle, (0.44, 0.7 * swish(0.16, 1700, 800)), (0.6, 0.6 * knock(280))),
        "reverse": mix((0, tune(marimba, "C5 E5 A5 E5 C5", 0.065, 0.22)), (0, 0.4 * swish(0.35, 700, 1800))),
        "skip": mix((0, 0.6 * whistle(0.13, 520, 900, 700)), (0.16, marimba(pitch("G4"), 0.2))),
        "jump": spring(0.38, 210, 540),
        "penalty": mix((0, tune(marimba, "A4 F4 D4", 0.1, 0.3)), (0.2, 0.5 * knock(147, 0.2))),
        "hunter": mix((0, tune(marimba, "A3 - C4 - D4 E4", 0.07, 0.2)), (0.44, 1.1 * horn(pitch("A4"), 0.3))),
        "king": mix(
            (0, horn(pitch("G4"), 0.11)),
            (0.12, horn(pitch("G4"), 0.11)),
            (0.24, 0.6 * tune(horn, "E4 G4 C5", 0, 0.55)),
            (0.3, 0.3 * tune(bell, "C6 G6", 0.1, 0.5)),
        ),
        "right": tune(bell, "E5 G5 C6", 0.07, 0.36),
        "wrong": mix((0, whistle(0.15, 349, 345)), (0.17, whistle(0.26, 300, 294, 275))),
        "hand-won": mix(
            (0, tune(marimba, "G4 C5 E5 G5", 0.09, 0.2)),
            (0.38, 0.5 * tune(bell, "E5 G5 C6", 0, 0.55)),
        ),
    }


def swarm_sounds() -> dict[str, Signal]:
    scale = ["C5", "D5", "E5", "F5", "G5", "A5", "B5", "C6"]
    links = {
        f"link-{number}": mix((0, 0.35 * knock(240, 0.06)), (0.005, marimba(pitch(note), 0.22)))
        for number, note in enumerate(scale, start=1)
    }
    roll = [(0.036 * beat, (0.25 + 0.04 * beat) * knock(220 if beat % 2 else 196)) for beat in range(11)]
    return links | {
        "big-chain": mix(
            (0, 0.8 * tune(horn, "G4 C5 E5", 0.1, 0.11)),
            (0.32, 0.55 * tune(horn, "C4 E4 C5 G5", 0, 0.68)),
            (0.32, 0.5 * knock(131, 0.2)),
            (0.38, 0.4 * tune(bell, "C6 E6 G6 C7", 0.07, 0.45)),
        ),
        "last-card": mix(*roll, (0.42, 0.6 * tune(bell, "G5 D6", 0, 0.45))),
        "out": mix(
            (0, 0.5 * whistle(0.18, 390, 520, 780)),
            (0.16, tune(marimba, "G5 E5 G5", 0.08, 0.16)),
            (0.42, 0.6 * tune(bell, "C5 E5 C6", 0, 0.42)),
        ),
        "late": mix(
            (0, whistle(0.1, 300, 392, 392)),
            (0.14, 0.55 * whistle(0.08, 320, 392, 392)),
            (0.24, 0.3 * whistle(0.06, 340, 392, 392)),
        ),
        "miss": mix((0, 0.4 * knock(165, 0.09)), (0.01, spring(0.42, 262, 165))),
        "freeze": mix(
            (0, tune(bell, "C7 G6 A6 E6 G6 D6 E6", 0.05, 0.32)),
            (0, 0.25 * swish(0.4, 4200, 2600)),
        ),
        "tick": mix((0, 0.3 * knock(784, 0.04)), (0, marimba(pitch("G4"), 0.18))),
        "go": mix((0, tune(horn, "C5 G5", 0, 0.42)), (0, 0.7 * bell(pitch("C6"), 0.45))),
        "run": mix((0, tune(bell, "G5 C6 D6 E6 G6 C7", 0.045, 0.32)), (0, 0.15 * swish(0.3, 2000, 4000))),
    }


def war_sounds() -> dict[str, Signal]:
    return {
        "dice": taps([0, 0.05, 0.13, 0.2, 0.28, 0.34, 0.39, 0.425, 0.45], [820, 1090, 700, 960], 0.87),
        "coin": tune(bell, "C6 G6", 0.055, 0.3),
        "ping": mix((0, bell(pitch("A5"), 0.22)), (0.09, 0.6 * bell(pitch("E6"), 0.26))),
        "buy": mix((0, 0.6 * tune(bell, "G6 E6", 0.05, 0.14)), (0.12, whistle(0.13, 280, 560, 660))),
        "crawl": taps([0, 0.055, 0.12, 0.175, 0.24, 0.295], [620, 790, 690], 0.95),
        "hop": spring(0.19, 330, 720),
        "fly": wings(0.55),
        "fall": mix((0, 0.6 * whistle(0.45, 1050, 800, 520, 260)), (0.44, knock(170, 0.16))),
        "fight": mix(
            (0, 0.5 * swish(0.1, 700, 1800)),
            (0.07, knock(210, 0.12)),
            (0.16, 0.8 * knock(420)),
            (0.25, knock(170, 0.16)),
        ),
        "die": mix((0, whistle(0.24, 620, 430, 230)), (0.13, 0.8 * swish(0.24, 900, 350))),
        "seize": mix(
            (0, knock(190, 0.13)),
            (0.08, horn(pitch("C4"), 0.13)),
            (0.21, 0.7 * tune(horn, "E4 G4", 0, 0.36)),
        ),
    }


def expedition_sounds() -> dict[str, Signal]:
    return {
        "star": mix(
            (0, 0.35 * whistle(0.09, 780, 1320)),
            (0.06, tune(bell, "E6 G6 C7", 0.04, 0.42)),
            (0.06, 0.6 * marimba(pitch("C5"), 0.3)),
        ),
        "gift": mix(
            (0, 0.4 * swish(0.16, 1200, 2800)),
            (0.14, 0.6 * whistle(0.06, 330, 700)),
            (0.2, tune(marimba, "C5 E5 G5 A5", 0.055, 0.2)),
            (0.42, 0.6 * tune(bell, "C6 E6 G6", 0.03, 0.55)),
        ),
        "freed": mix(
            (0, 0.7 * knock(980, 0.06)),
            (0.02, 0.8 * whistle(0.06, 300, 760)),
            (0.1, 0.3 * wings(0.5)),
            (0.26, 0.6 * tune(bell, "G5 C6 E6 G6", 0.07, 0.32)),
        ),
        "step": mix((0, 0.6 * whistle(0.09, 330, 520)), (0.08, knock(392, 0.07))),
    }


# Output


def master(signal: Signal) -> Signal:
    """Remove rumble, soften the treble, and bring a sound to the common loudness."""
    padded = np.pad(signal, (RATE // 200, RATE // 100))
    frequency = np.fft.rfftfreq(len(padded), 1 / RATE)
    response = (1 - np.exp(-((frequency / 70) ** 2))) / np.sqrt(1 + (frequency / 4000) ** 4)
    warm = fade(np.fft.irfft(np.fft.rfft(padded) * response, len(padded)), release=0.01)
    window = RATE // 10
    loudest = np.sqrt(np.convolve(warm**2, np.ones(window) / window).max())
    return warm * float(min(LOUDNESS / loudest, CEILING / np.abs(warm).max()))


def write_wav(path: Path, signal: Signal) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(signal * 32767).astype(np.int16).tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description="Synthesize the game's sound effects.")
    parser.add_argument("folder", nargs="?", type=Path, default=SOUNDS_DIR, help="where to write them")
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    sounds = interface_sounds() | card_sounds() | swarm_sounds() | war_sounds() | expedition_sounds()
    for name, signal in sounds.items():
        write_wav(folder / f"{name}.wav", master(signal))
    print(f"Wrote {len(sounds)} sounds to {folder}")


if __name__ == "__main__":
    main()
