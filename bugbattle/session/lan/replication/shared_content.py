"""Large parts of a setup, such as a map's photo or a deck, travel once. After that their hash stands in."""

import hashlib
from typing import Any

from bugbattle.engine.codec import pack
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg

LARGE = 256  # bytes
_HASH = "#"  # the only key of a map that stands for a part. No field has this name.


class SharedContent:
    """The large parts of every setup in the log. A part is any value of a setup that is not a map."""

    def __init__(self) -> None:
        self._parts: dict[bytes, Any] = {}

    def shortened(self, setup: Any) -> Any:
        if isinstance(setup, dict):
            return {key: self.shortened(value) for key, value in setup.items()}
        return {_HASH: hash_} if (hash_ := _hash_if_large(setup)) in self._parts else setup

    def completed(self, setup: Any) -> Any:
        """Raises UserError for the hash of a part that the log lacks."""
        if not isinstance(setup, dict):
            return setup
        if _HASH not in setup:
            return {key: self.completed(value) for key, value in setup.items()}
        if not isinstance(setup[_HASH], bytes) or setup[_HASH] not in self._parts:
            raise UserError(msg("a part of the setup is missing"))
        return self._parts[setup[_HASH]]

    def remember(self, setup: Any) -> None:
        if isinstance(setup, dict):
            for value in setup.values():
                self.remember(value)
        elif hash_ := _hash_if_large(setup):
            self._parts[hash_] = setup


def _hash_if_large(part: Any) -> bytes | None:
    data = pack(part)
    return hashlib.blake2b(data, digest_size=16).digest() if len(data) >= LARGE else None
