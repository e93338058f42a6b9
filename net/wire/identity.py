"""Who a peer is, and how it shows that it knows a table's code."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Annotated, Self

from msgspec import Meta

PeerId = Annotated[str, Meta(max_length=16)]

MAX_TOKEN = 64


@dataclass(frozen=True)
class Identity:
    """A secret token. Whoever holds it is the peer `id`, from any address, so keep it to come back."""

    token: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.token) <= MAX_TOKEN:
            raise ValueError(f"A token has 1 to {MAX_TOKEN} bytes.")

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(16))

    @property
    def id(self) -> PeerId:
        """The token's hash. The log never holds the token itself."""
        return hashlib.blake2b(self.token, digest_size=8, person=b"peer id").hexdigest()


def prove(code: str, challenge: bytes) -> bytes:
    """Answer one connection's challenge. Codes are read aloud, so case and spaces do not count."""
    key = "".join(code.split()).casefold().encode(errors="replace")
    return hmac.digest(key, challenge, "sha256")
