"""Sound effects. Without a sound device the game is simply silent."""

import contextlib
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import pygame

from bugbattle.engine.system.files import asset

# Windows usually mixes at this rate, whatever is asked for. The music has half of it, because SDL's
# resampling of a stream crackles unless one rate is a multiple of the other.
MIXER_RATE = 48000


class Sounds:
    def __init__(self) -> None:
        self.volume = 1.0
        self.recent: deque[str] = deque(maxlen=64)  # what was asked for, whether or not it could be heard
        self._loaded: dict[str, pygame.Sound | None] = {}
        self._device: bool | None = None

    def open(self) -> bool:
        """Look for the device, once. That can take a while, so the window does it after its first frame."""
        if self._device is None:
            with _no_error_text(), contextlib.suppress(pygame.error):
                pygame.mixer.init(MIXER_RATE, buffer=1024)
            self._device = pygame.mixer.get_init() is not None
        return self._device

    def load_all(self) -> None:
        """So that no frame of a match has to."""
        for path in asset("sounds").glob("*.wav") if self.open() else ():
            self._load(path.stem)

    def play(self, name: str) -> None:
        """Play assets/sounds/NAME.wav."""
        self.recent.append(name)
        if self.volume > 0 and self.open() and (sound := self._load(name)):
            sound.set_volume(self.volume**2)  # nearer to how loud it seems
            sound.play()

    def _load(self, name: str) -> pygame.Sound | None:
        if name not in self._loaded:
            self._loaded[name] = None
            with contextlib.suppress(pygame.error, OSError):
                self._loaded[name] = pygame.Sound(asset("sounds", f"{name}.wav"))
        return self._loaded[name]


@contextlib.contextmanager
def _no_error_text() -> Iterator[None]:
    """ALSA reports a missing device straight to file descriptor 2, behind Python's back."""
    try:
        stderr = os.dup(2)
    except OSError:  # started without a console
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
