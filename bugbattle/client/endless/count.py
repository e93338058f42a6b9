"""Counts a scored chain up, one gain at a time. The run has already gone on, and is saved."""

from typing import NamedTuple

from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.tweens import ease
from bugbattle.endless.model import State
from bugbattle.endless.scoring import Gain, Tally

_STEP_SECONDS = 0.34
_ALL_STEPS_SECONDS = 4.0  # at most, so a chain with many gains counts faster
_BANKING_SECONDS = 1.3  # in which the score goes to the round's meter
_HIGHEST_NOTE = 8


class Step(NamedTuple):
    gain: Gain
    place: int | None  # of its card in the lane; None for a gain of the whole chain

    @property
    def sound(self) -> str:
        if self.gain.helper:
            return "big-chain" if self.gain.effect == "times" else "star"
        return f"link-{min(self.place or 1, _HIGHEST_NOTE)}" if self.gain.effect == "points" else "coin"


class Count:
    def __init__(self, state: State, sounds: Sounds) -> None:
        """`state` still has the chain on the table."""
        self.state, self._sounds = state, sounds
        links = state.links
        self._steps = [Step(gain, place) for place, paid in enumerate(links, 1) for gain in paid.gains]
        self._steps += [Step(gain, None) for gain in state.scorer.closing_gains(links)]
        self._pace = min(_STEP_SECONDS, _ALL_STEPS_SECONDS / len(self._steps))
        self._age = 0.0
        sounds.play(self._steps[0].sound)

    def update(self, seconds: float) -> None:
        before = self.step
        self._age += seconds
        if self.step is not before:
            self._sounds.play(self.step.sound if self.step else "right")

    @property
    def step(self) -> Step | None:
        """None once all are counted."""
        return self._steps[self._index] if self._index < len(self._steps) else None

    @property
    def progress(self) -> float:
        """From 0 to 1 through the step."""
        return self._age / self._pace % 1

    @property
    def tally(self) -> Tally:
        return Tally().after(step.gain for step in self._steps[: self._index + 1])

    @property
    def banked(self) -> int:
        """How much of the score the round's meter shows yet."""
        return round(self.tally.score * ease(1.5 * self._banking))

    @property
    def done(self) -> bool:
        return self._banking >= 1

    @property
    def _index(self) -> int:
        return int(self._age / self._pace)

    @property
    def _banking(self) -> float:
        return (self._age - self._pace * len(self._steps)) / _BANKING_SECONDS
