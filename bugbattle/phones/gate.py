"""Who may use the server: whoever has the QR code's secret, or types the short code."""

import contextlib
import ipaddress
import re
import secrets
from collections import deque

from bugbattle.engine.messages import Text, msg

CODE_DIGITS = 6
GUESSES_BY_ONE, GUESSES_BY_ALL = 5, 20  # wrong codes in a minute
_MINUTE = 60
_HOST = re.compile(r"(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?")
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
    found = _HOST.fullmatch(header.lower())
    if found is None or int(found["port"] or 80) != port:
        return False
    with contextlib.suppress(ValueError):
        return bool(ipaddress.ip_address(found["host"].strip("[]")))
    return "." not in found["host"] or found["host"].endswith(_LOCAL_ENDINGS)
