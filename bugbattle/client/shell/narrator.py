"""Reads the top screen to a player who cannot: its narration, what is pointed at, and refusals."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from bugbattle.client.kit.audio.voice import Voice
from bugbattle.client.kit.canvas import Writing
from bugbattle.client.kit.input.controls import Control, Controls
from bugbattle.client.shell.layer import Layer
from bugbattle.engine.messages import Text

REST = 0.35  # seconds on a control before it is read, so that those on the pointer's way are not
_NARRATION, _POINTING = "narration", "pointing"  # the voice's topics


class Narrator:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._screen: Layer | None = None
        self._told: WeakKeyDictionary[Layer, Text] = WeakKeyDictionary()  # each screen's latest narration
        self._pointed_at: str | None = None
        self._rested = 0.0  # seconds on it
        self._was_read = False
        self._refusals = 0  # that the screen has had

    def update(self, seconds: float, screen: Layer, writings: Sequence[Writing]) -> None:
        """`screen` is the top one, and `writings` are its text as last drawn."""
        controls = screen.controls
        if screen is not self._screen:
            self._screen, self._pointed_at, self._refusals = screen, None, controls.refusals
            self._voice.hush(_NARRATION)
            self._voice.hush(_POINTING)
        if self._voice.guiding:
            self._narrate(screen)
            self._read_refusal(controls)
            self._read_pointed_at(seconds, controls, writings)

    def _narrate(self, screen: Layer) -> None:
        if (words := screen.narration) != self._told.get(screen, ""):
            self._told[screen] = words
            self._voice.hush(_NARRATION)
            if words:
                self._voice.say(words, queue=True, topic=_NARRATION)

    def _read_refusal(self, controls: Controls) -> None:
        refused = controls.all.get(controls.refused or "")
        if refused and refused.refusal and controls.refusals != self._refusals:
            self._voice.say(refused.refusal)
            self._pointed_at, self._was_read = refused.id, True
        self._refusals = controls.refusals

    def _read_pointed_at(self, seconds: float, controls: Controls, writings: Sequence[Writing]) -> None:
        """It waits for all other speech and gives way to it, or a restless pointer would cut off a lesson."""
        control = controls.gone_to
        if control and control.id == self._pointed_at:
            self._rested += seconds
        elif controls.pointing:
            self._pointed_at, self._rested, self._was_read = control.id if control else None, 0, False
        if self._voice.topics - {_POINTING}:
            self._voice.hush(_POINTING)
        elif control and self._rested >= REST and not (self._was_read or controls.held):
            self._was_read = True
            if words := label_of(control, writings):
                self._voice.say(words, topic=_POINTING)


def label_of(control: Control, writings: Sequence[Writing]) -> Text:
    """What is read for a control. A button without a label is known by the first words on it."""
    if control.label is not None or not control.press:
        return control.label or ""
    return next((each.text for each in writings if control.holds(each.box.center) and not each.floating), "")
