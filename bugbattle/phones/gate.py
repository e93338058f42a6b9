"""Who may use the server: whoever has the QR code's secret, or types the short code."""

import contextlib
import ipaddress
import secrets
from collections import deque
from urllib.parse import urlsplit

from bugbattle.engine.messages import Text, msg

CODE_DIGITS = 6
GUESSES_BY_ONE, GUESSES_BY_ALL = 5, 20  # wrong codes in a minute
_MINUTE = 60
# No public name ends in one of these, so no web page can have one point at this computer.
_LOCAL_ENDINGS = (".local", ".lan", ".home.arpa", ".internal", ".localhost", ".test")


class Gate:
    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe(16)
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._guesses: deque[tuple[float, str]] = deque()  # when, and from which address

    def knows(self, secret: str) -> bool:
        return is_same(secret, self.secret)

    def code_refusal(self, typed: str, address: str, now: float) -> Text | None:
        """After too many guesses even the right code is refused, or the limit would limit nothing."""
        while self._guesses and self._guesses[0][0] < now - _MINUTE:
            self._guesses.popleft()
        own = sum(guesser == address for _, guesser in self._guesses)
        if own >= GUESSES_BY_ONE or len(self._guesses) >= GUESSES_BY_ALL:
            return msg("Too many wrong codes. Wait a minute, or scan the QR code.")
        if is_same("".join(typed.split()), self.code):
            return None
        self._guesses.append((now, address))
        return msg("That is not the code on the big screen.")


def is_same(given: str, right: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), right.encode())


def is_local_host(header: str, port: int) -> bool:
    """Whether a `Host` header names this server by an IP address or by a name of the local network."""
    try:
        url = urlsplit(f"//{header}")
        host = url.hostname or ""
        if (url.port or 80) != port or url.netloc != header or "@" in header:
            return False
    except ValueError:
        return False
    with contextlib.suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return bool(host) and ("." not in host or host.endswith(_LOCAL_ENDINGS))
