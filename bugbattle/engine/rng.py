"""Random numbers that are the same on every machine and every Python.

The generator is SplitMix64. Saves and peers depend on its exact output, so a test pins it.
"""

import functools
import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1
_STRIDE = 0x9E3779B97F4A7C15
_MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


class Rng(Struct):
    """One integer, so it lives inside a game's state and is saved and hashed with it."""

    state: int

    @classmethod
    def of(cls, *seed: int | str) -> "Rng":
        """A stream of its own for each seed and purpose: `Rng.of(seed, "deal")`."""
        text = "/".join(map(str, seed)).encode()
        return cls(int.from_bytes(hashlib.blake2b(text, digest_size=8).digest()))

    def next(self) -> int:
        self.state = z = (self.state + _STRIDE) & _MASK
        z = (z ^ z >> 30) * _MIXERS[0] & _MASK
        z = (z ^ z >> 27) * _MIXERS[1] & _MASK
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        # The bias is under bound / 2**64: nothing that a table of cards could show.
        return self.next() * bound >> 64

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        """Fisher and Yates's, from the last item down."""
        for i, j in zip(range(len(items) - 1, 0, -1), self._below_each(len(items)), strict=True):
            items[i], items[j] = items[j], items[i]

    def _below_each(self, bound: int) -> list[int]:
        """`below(bound)`, `below(bound - 1)` and so on to `below(2)`, all at once: deals are mostly this."""
        bounds, strides, (by_27, by_30, by_31, half, low, first, second) = _arrays_for(bound)
        z = strides + strides.dtype.type(self.state & _MASK)
        self.state = (self.state + _STRIDE * len(bounds)) & _MASK
        z = (z ^ z >> by_30) * first
        z = (z ^ z >> by_27) * second
        z ^= z >> by_31
        # The upper half of a product of 128 bits, by halves of 32.
        picks: list[int] = ((z >> half) * bounds + ((z & low) * bounds >> half) >> half).tolist()
        return picks


@functools.lru_cache(maxsize=512)
def _arrays_for(bound: int) -> "tuple[NDArray[np.uint64], NDArray[np.uint64], list[NDArray[np.uint64]]]":
    """The constants too, since numpy takes twice as long over a Python integer."""
    import numpy as np  # slow to load

    bounds = np.arange(bound, 1, -1).astype(np.uint64)
    constants = [np.array(number, np.uint64) for number in (27, 30, 31, 32, 0xFFFFFFFF, *_MIXERS)]
    return bounds, np.arange(1, len(bounds) + 1, dtype=np.uint64) * np.uint64(_STRIDE), constants
