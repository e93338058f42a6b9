"""The music: one looping track at a time, streamed from assets/music."""

import contextlib

import pygame

from bugbattle.engine.system.files import asset

DUCKED = 0.55  # the share of its volume that music keeps under speech, which is 10 dB less
# Seconds for a change over the whole range. Music comes back slowly, so it stays down between two sentences.
_FADE_IN, _FADE_OUT = 1.5, 0.6
_DUCK, _RECOVER = 0.5, 3.0
_QUIETEST = 1 / 128  # the mixer rounds a smaller gain down to silence


class Music:
    """Silent until `Sounds` has opened a device, so it never delays the first frame."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.track: str | None = None  # the one that is playing, or fading out
        self._fade = 0.0
        self._duck = 1.0

    def update(self, seconds: float, wanted: str | None, *, under_speech: bool) -> None:
        """Let time pass. A track that is not the wanted one fades out, and then the wanted one fades in."""
        if not pygame.mixer.get_init():
            return
        if self.volume == 0:
            wanted, self._fade = None, 0
        if wanted == self.track:
            self._fade = min(self._fade + seconds / _FADE_IN, 1)
        elif self._fade > 0:
            self._fade = max(self._fade - seconds / _FADE_OUT, 0)
        else:
            self._switch_to(wanted)
        if under_speech:
            self._duck = max(self._duck - seconds / _DUCK, DUCKED)
        else:
            self._duck = min(self._duck + seconds / _RECOVER, 1)
        level = self.volume * self._fade * self._duck
        pygame.mixer.music.set_volume(max(level**2, _QUIETEST) if level else 0)  # squared, as for sounds

    def close(self) -> None:
        if pygame.mixer.get_init():
            self._switch_to(None)

    def _switch_to(self, track: str | None) -> None:
        self.track = track
        pygame.mixer.music.set_volume(0)
        pygame.mixer.music.stop()
        pygame.mixer.music.unload()
        if track:
            with contextlib.suppress(pygame.error, OSError):
                pygame.mixer.music.load(asset("music", f"{track}.ogg"))
                pygame.mixer.music.play(loops=-1)
