"""Finding wrong notes in a score."""

import itertools
from collections.abc import Iterator

from tools.audio.score import Score, chords_of, notes_of
from tools.audio.synthesis import semitone

_MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "mixolydian": (0, 2, 4, 5, 7, 9, 10),
}
_HARSH = (1, 11)  # semitones, in any octave


def wrong_notes(score: Score) -> Iterator[str]:
    """Notes outside the key, and stressed or long ones that are outside their chord or clash with another."""
    tonic, mode = score.key.split()
    scale = {(semitone(tonic) + interval) % 12 for interval in _MODES[mode]}
    chords = chords_of(score)
    stress = score.bar // 2 if score.beats % 2 == 0 else score.bar
    sounding: list[set[int]] = [set() for _ in chords]
    for player, start, end, pitch, _ in notes_of(score):
        if pitch is None:
            continue
        if pitch % 12 not in scale:
            yield f"bar {start // score.bar + 1}: {player} is outside the key"
        for step in range(start, end):
            sounding[step].add(pitch)
            if (step % stress == 0 or step - start == score.steps) and pitch % 12 not in chords[step]:
                yield f"bar {step // score.bar + 1}: {player} is outside the chord"
    for step in range(0, len(chords), stress):
        if any((one - other) % 12 in _HARSH for one, other in itertools.combinations(sounding[step], 2)):
            yield f"bar {step // score.bar + 1}: two notes are a semitone apart"
