"""Random numbers that are the same on every machine and every Python.

The generator is SplitMix64. Saves and peers depend on its exact output, so a test pins it.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1


class Rng(Struct):
    """One integer, so it lives inside a game's state and is saved and hashed with it."""

    state: int

    @classmethod
    def of(cls, *seed: int | str) -> "Rng":
        """A stream of its own for each seed and purpose: `Rng.of(seed, "deal")`."""
        text = "/".join(map(str, seed)).encode()
        return cls(int.from_bytes(hashlib.blake2b(text, digest_size=8).digest()))

    def next(self) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & _MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        # The bias is under bound / 2**64: nothing that a table of cards could show.
        return self.next() * bound >> 64

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
