"""Reading a score, and writing out the notes that each of its players plays.

A score is a TOML file in `scores/`. A bar is its chords, a ``|``, and a word for each step of the melody:
a note such as ``F#5``, ``-`` to hold the last one, or ``.`` to rest. Two chords take half of the bar each.

A player plays ``"melody"``, ``"harmony"`` (a second voice under the melody), or a pattern that repeats and
follows the chords. A pattern has a word for each step too:

- digits count the chord's notes upward from the player's `lowest`, so ``123`` is a whole chord;
- ``R``, ``T`` and ``F`` are the chord's root, third and fifth, but a new chord always starts with its root;
- ``X`` is a drum's stroke, and ``x`` a lighter one.
"""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from tools.audio.synthesis import midi, semitone

SCORES_DIR = Path(__file__).parent / "scores"
_CHORDS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "sus4": (0, 5, 7)}
_STROKES = {"X": 1.0, "x": 0.5}

Chord = tuple[int, ...]  # semitones above C, the root first


class Player(msgspec.Struct, forbid_unknown_fields=True):
    instrument: str
    plays: str
    level: float = 0  # its loudness in the mix, in LU
    pan: float = 0  # from -1 at the left to 1 at the right
    octave: int = 0  # moves the melody or the harmony
    lowest: str = "C4"


class Section(msgspec.Struct, forbid_unknown_fields=True):
    tune: str
    players: list[str]


class Score(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    tempo: int  # beats a minute
    beats: int  # in a bar
    steps: int  # in a beat
    form: list[Section]
    players: dict[str, Player]
    tunes: dict[str, list[str]]
    swing: float = 0  # the share of a step by which every second one is late
    reverb: float = 1.4  # seconds

    @property
    def bar(self) -> int:
        """The steps in a bar."""
        return self.beats * self.steps

    @property
    def seconds(self) -> float:
        return self.time(self.bar * sum(len(self.tunes[section.tune]) for section in self.form))

    def time(self, step: int) -> float:
        return (step + self.swing * (step % 2)) * 60 / self.tempo / self.steps


class Note(NamedTuple):
    player: str
    start: int  # in steps, as is the end
    end: int
    pitch: int | None  # a MIDI number; a drum has none
    strength: float = 1


def read_scores() -> dict[str, Score]:
    paths = sorted(SCORES_DIR.glob("*.toml"))
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Score) for path in paths}


def chords_of(score: Score) -> list[Chord]:
    """The chord at each step of the whole piece."""
    return [chord for section in score.form for chord in _read_tune(score, section.tune)[0]]


def notes_of(score: Score) -> list[Note]:
    notes, offset = [], 0
    for section in score.form:
        chords, melody = _read_tune(score, section.tune)
        for name in section.players:
            for note in _part(name, score.players[name], chords, melody):
                notes.append(note._replace(start=note.start + offset, end=note.end + offset))
        offset += len(melody)
    return notes


def _read_tune(score: Score, tune: str) -> tuple[list[Chord], list[str]]:
    """The chord and the melody's word at each step."""
    chords, melody = [], []
    for bar in score.tunes[tune]:
        names, words = (half.split() for half in bar.split("|"))
        if len(words) != score.bar:
            raise ValueError(f"{bar!r} does not have {score.bar} steps")
        chords += [_chord(names[step * len(names) // score.bar]) for step in range(score.bar)]
        melody += words
    return chords, melody


def _chord(name: str) -> Chord:
    _, root, kind = re.split(r"^([A-G][#b]?)", name)
    return tuple((semitone(root) + interval) % 12 for interval in _CHORDS[kind])


def _part(name: str, player: Player, chords: list[Chord], melody: list[str]) -> Iterator[Note]:
    if player.plays not in ("melody", "harmony"):
        yield from _accompaniment(name, player, chords)
        return
    for start, end, word in _spans(melody):
        pitch = midi(word) + 12 * player.octave
        if player.plays == "melody":
            yield Note(name, start, end, pitch)
        elif end - start > 1 and pitch % 12 in chords[start]:  # the second voice leaves out passing notes
            below = next(low for low in range(pitch - 3, 0, -1) if low % 12 in chords[start])
            yield Note(name, start, end, below)


def _accompaniment(name: str, player: Player, chords: list[Chord]) -> Iterator[Note]:
    pattern = list(itertools.islice(itertools.cycle(player.plays.split()), len(chords)))
    for start, end, word in _spans(pattern):
        if word in _STROKES:
            yield Note(name, start, end, None, _STROKES[word])
            continue
        # A held note is played again where the chord changes under it.
        for chord, run in itertools.groupby(range(start, end), chords.__getitem__):
            steps = list(run)
            changed = steps[0] > 0 and chords[steps[0] - 1] != chord
            for sign in "R" if changed and word in ("T", "F") else word:
                yield Note(name, steps[0], steps[-1] + 1, _chord_note(sign, chord, midi(player.lowest)))


def _chord_note(sign: str, chord: Chord, lowest: int) -> int:
    if sign.isdigit():
        return [pitch for pitch in range(lowest, 128) if pitch % 12 in chord][int(sign) - 1]
    return lowest + (chord["RTF".index(sign)] - lowest) % 12


def _spans(words: list[str]) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the word of everything that sounds."""
    starts = [step for step, word in enumerate(words) if word != "-"]
    for start, end in itertools.pairwise([*starts, len(words)]):
        if words[start] != ".":
            yield start, end, words[start]
