"""Renders lines again and again, until Whisper understands them."""

import functools
import random
from collections.abc import Mapping

from tools.speech.listener import Listener
from tools.speech.matching import agreement
from tools.speech.record import Entry
from tools.speech.speaker import Speaker

# Of each take. A young child needs an unhurried voice.
_SLOWNESS = (1.12, 1.25, 1.12, 1.35, 1.2, 1.45, 1.0, 1.3, 1.15, 1.55)


class Studio:
    def __init__(self, threads: int) -> None:
        self._speaker, self._listener = Speaker(threads), Listener(threads)
        self._phonemes = functools.cache(self._speaker.phonemes)

    def make(self, lines: Mapping[str, str], scripts: Mapping[str, str]) -> dict[str, tuple[bytes, Entry]]:
        """The best take of each line. `scripts` has the same lines as Piper is to get them."""
        best: dict[str, tuple[float, int, bytes]] = {}
        doubtful = list(lines)
        for take, slowness in enumerate(_SLOWNESS, 1):
            random.shuffle(doubtful)  # Whisper would guess a line from neighbors that are like it
            clips = {name: self._speaker.render(scripts[name], slowness) for name in doubtful}
            for names, transcript in self._listener.hear(clips):
                shares = agreement([lines[name] for name in names], transcript, self._phonemes)
                for name, share in zip(names, shares, strict=True):
                    if name not in best or share > best[name][0]:
                        best[name] = share, take, clips[name]
            doubtful = [name for name in doubtful if best[name][0] < 1]
        return {
            name: (clip, Entry(scripts[name], len(_SLOWNESS), self._misheard(lines[name], clip)))
            if name in doubtful
            else (clip, Entry(scripts[name], take))
            for name, (_, take, clip) in best.items()
        }

    def _misheard(self, line: str, clip: bytes) -> str:
        """What Whisper hears in the clip alone, unless that is right."""
        [(_, transcript)] = self._listener.hear({line: clip})
        return "" if agreement([line], transcript, self._phonemes) == [1] else transcript or "(nothing)"
