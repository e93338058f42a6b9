"""The voice. It plays shipped clips, and leaves to the system's voice what has none."""

import contextlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import pygame

from bugbattle.client.kit.audio import clips
from bugbattle.client.kit.audio.clips import Piece
from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.audio.system_voice import SystemVoice, with_signs_as_words
from bugbattle.engine.messages import Text, locale

# All in seconds.
_PATIENCE = 20.0
_AFTER_CLAUSE, _AFTER_SENTENCE = 0.12, 0.2  # decoding the next sentence adds an update to the second

_CHANNEL = 0  # of the mixer; reserved, so that no sound effect takes it


@dataclass(eq=False)
class _Line:
    sentences: deque[list[Piece]]  # that have not begun
    topic: str
    patience: float  # seconds for which it will still wait
    fresh: bool = True  # it was asked for since the last update


class Voice:
    def __init__(self, sounds: Sounds) -> None:
        self.volume = 1.0  # 0 is off
        self.guiding = True  # whether the player wants prompts and buttons read
        self.recent: deque[Text] = deque(maxlen=64)  # what was asked for, whether or not it could be heard
        self.system = SystemVoice()
        self._sounds = sounds
        self._line: _Line | None = None  # that is being said
        self._waiting: list[_Line] = []
        self._channel: pygame.Channel | None = None
        self._seconds_left = 0.0  # of the sentence on the channel
        self._decoder = ThreadPoolExecutor(1)  # pygame decodes a clip without the interpreter's lock
        self._decoding: Future[pygame.Sound | None] | None = None  # a sentence, for the next update to play

    @property
    def speaking(self) -> bool:
        return bool(self._line or self._waiting)

    @property
    def topics(self) -> set[str]:
        """Of all that is being said or waiting."""
        return {line.topic for line in (self._line, *self._waiting) if line}

    def say(self, text: Text, *, queue: bool = False, topic: str = "", patience: float = _PATIENCE) -> None:
        """Interrupt all else, or with `queue` wait for it.

        A waiting line is dropped after `patience` seconds, or when another of its `topic` is queued.
        """
        self.recent.append(text)
        if self.volume == 0:
            return
        if not queue:
            self.hush()
        self._waiting = [line for line in self._waiting if not topic or line.topic != topic]
        sentences = (
            clips.pieces(text)
            if locale().startswith("en")
            else [[Piece(with_signs_as_words(str(text)), None)]]
        )
        self._waiting.append(_Line(deque(sentences), topic, patience))

    def guide(self, text: Text, *, queue: bool = False) -> None:
        """Say what a player who reads has no need to hear."""
        if self.guiding:
            self.say(text, queue=queue)

    def hush(self, topic: str | None = None) -> None:
        """Stop all lines, or those of a topic."""
        self._drop(lambda line: topic in (None, line.topic))

    def hush_earlier(self) -> None:
        """For a screen that closes. Its successor may have spoken in this frame already, and goes on."""
        self._drop(lambda line: not line.fresh)

    def update(self, seconds: float) -> None:
        """Let time pass, and begin the next sentence when one has ended."""
        if self.volume == 0:
            self.hush()
        self._seconds_left -= seconds
        if self._decoding:
            self._play(self._decoding.result())
            self._decoding = None
        if self._line and self._channel:  # now, since the mixer is locked while a clip is decoded
            self._channel.set_volume(self.volume**2)  # squared, as for sounds
        while self.speaking and self._seconds_left <= 0 and not (self._decoding or self.system.speaking):
            if self._line and self._line.sentences:
                self._begin(self._line.sentences.popleft())
            else:
                self._line = self._waiting.pop(0) if self._waiting else None
        for line in filter(None, (self._line, *self._waiting)):
            line.patience, line.fresh = line.patience - seconds, False
        self._waiting = [line for line in self._waiting if line.patience > 0]

    def close(self) -> None:
        self.system.close()
        self.hush()
        self._decoder.shutdown()

    def _drop(self, unwanted: Callable[[_Line], bool]) -> None:
        self._waiting = [line for line in self._waiting if not unwanted(line)]
        if self._line and unwanted(self._line):
            self._line, self._decoding, self._seconds_left = None, None, 0
            self.system.stop()
            if self._channel:
                self._channel.stop()

    def _begin(self, pieces: list[Piece]) -> None:
        """One voice says all of a sentence. With no system voice, words that have no clip are left out."""
        if not all(piece.clip for piece in pieces) and self.system.program:
            self.system.say(" ".join(piece.words for piece in pieces), locale())
        elif self._sounds.open():
            self._decoding = self._decoder.submit(_joined, pieces)

    def _play(self, sound: pygame.Sound | None) -> None:
        if sound:
            pygame.mixer.set_reserved(_CHANNEL + 1)
            self._channel = pygame.Channel(_CHANNEL)
            self._channel.play(sound)
            self._seconds_left = sound.get_length() + _AFTER_SENTENCE


def _joined(pieces: list[Piece]) -> pygame.Sound | None:
    """One sound, so that the gaps between its clips do not depend on the frame rate."""
    mixer = pygame.mixer.get_init()
    assert mixer
    rate, bits, channels = mixer
    pause = bytes(round(rate * _AFTER_CLAUSE) * channels * (abs(bits) // 8))
    samples = b""
    for words, clip in pieces:
        with contextlib.suppress(pygame.error, OSError):
            samples += pygame.Sound(clip).get_raw() + pause * words.endswith((",", ":")) if clip else b""
    return pygame.Sound(buffer=samples) if samples else None
