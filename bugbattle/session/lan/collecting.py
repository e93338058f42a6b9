"""One computer collects a file from each of several others. A table brings the search, the code and limits.

Senders come as spectators, so none can lead or stall the table. A file comes in pieces, and each is
*refused*, with an empty reason as its receipt: a log is read by all who join, and the file is for the
collector alone. The log's only payload is what the collector hands to every sender, which may be empty.
"""

import math
import platform
import queue
import secrets
import time
from collections.abc import Callable
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

import net
from bugbattle.engine import codec
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.session.lan import reasons
from bugbattle.session.lan.discovery import COLLECTS, VERSION, Addresses, choose_interface
from bugbattle.session.table.seats import shortened

T = TypeVar("T")

MAX_BYTES = 8 * 2**20
MAX_FILES = 200  # for one collector
CODE_DIGITS = 6
PATIENCE = 20  # seconds that a sender waits for the next sign of life
_PIECE = 8000  # bytes; a spectator's payload has 8 KiB
_MOST_UNFINISHED = 32
_MARK = b"collects\n"

_GONE = msg("That computer does not answer. Check that it is still collecting.")
_WRONG_CODE = msg("That is not the code. It is on the screen of the computer that collects.")
_FAILURES: dict[net.Cause, Text] = {
    "code_needed": _WRONG_CODE,
    "code_wrong": _WRONG_CODE,
    "unreachable": _GONE,
}


class _Piece(Struct, array_like=True):
    index: Annotated[int, Meta(ge=0)]
    count: Annotated[int, Meta(ge=1, le=math.ceil(MAX_BYTES / _PIECE))]
    data: Annotated[bytes, Meta(max_length=_PIECE)]


class Collecting(NamedTuple):
    """A computer that collects, as it describes itself."""

    name: str
    addresses: Addresses


def computer_name() -> str:
    return shortened(platform.node().partition(".")[0]) or "?"


class _Stateless:
    """The parts of a `net.Replica` that neither end needs."""

    def seat_of(self, peer: str, /) -> int:
        return 0

    def reset(self) -> None:
        pass


class Collector(_Stateless, Generic[T]):
    """Listens until it is closed. `read` makes sense of a file or raises UserError, on the net's thread."""

    def __init__(self, read: Callable[[bytes], T], handed_out: bytes = b"") -> None:
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self.arrived: queue.SimpleQueue[tuple[str, T]] = queue.SimpleQueue()  # each with its sender's name
        self._read, self._files = read, 0
        self._names: dict[str, str] = {}
        self._pieces: dict[str, dict[int, bytes]] = {}
        identity, name = net.Identity.generate(), computer_name()
        self._me = identity.id
        try:
            self._node = net.Node.host(
                self, identity, name, interface=choose_interface(None), code=self.code, version=VERSION
            )
        except net.CannotListen as error:
            raise UserError(reasons.of_listening(error)) from None
        self._node.propose(_MARK + handed_out)
        self._node.advertise({COLLECTS: name})

    @property
    def address(self) -> str:
        return str(self._node.addresses[0])

    def close(self) -> None:
        self._node.close()

    def welcome(self, peer: str, name: str, watching: bool, /) -> bytes | None:
        if not watching:
            return reasons.pack(msg("That computer is collecting records, and has no table."))
        if self._files >= MAX_FILES:
            return reasons.pack(msg("That computer has collected enough for now. Start it again there."))
        return None

    def admit(self, peer: str, payload: bytes, /) -> bytes | None:
        if peer == self._me:
            return None
        try:
            self._take(peer, codec.unpack(payload, _Piece))
        except UserError as error:
            self._pieces.pop(peer, None)
            return reasons.pack(error.message)
        return b""

    def apply(self, entry: net.LogEntry, /) -> bytes:
        if isinstance(entry.body, net.Joined):
            self._names[entry.body.peer] = shortened(entry.body.name)
        elif isinstance(entry.body, net.Left):
            self._pieces.pop(entry.body.peer, None)
        return b""

    def _take(self, peer: str, piece: _Piece) -> None:
        if piece.index == 0:
            self._pieces = {**dict(list(self._pieces.items())[1 - _MOST_UNFINISHED :]), peer: {}}
        pieces = self._pieces.get(peer)
        # A piece comes twice if its receipt was lost with a connection.
        if pieces is None or piece.index > min(len(pieces), piece.count - 1) or self._files >= MAX_FILES:
            raise UserError(msg("a part of it went missing; send it again"))
        pieces[piece.index] = piece.data
        if piece.index == piece.count - 1:
            self._files += 1
            self.arrived.put((self._names[peer], self._read(b"".join(self._pieces.pop(peer).values()))))


class Sender(_Stateless):
    """Sends one file in the background. In the end it is `done`, or has a `failure`. Close it either way."""

    def __init__(self, to: Collecting, code: str, file: bytes) -> None:
        self.handed_out: bytes | None = None  # by the collector
        self._pieces = [file[start : start + _PIECE] for start in range(0, len(file), _PIECE)]
        self._receipts, self._heard, self._begun = 0, time.monotonic(), False
        self._failure: Text | None = None
        try:
            self._node = net.Node.join(
                *(self, net.Identity.generate(), computer_name(), to.addresses),
                port=0,
                watch=True,
                interface=choose_interface(None),
                code=code,
                version=VERSION,
                notify=self._notified,
            )
        except net.CannotListen as error:
            raise UserError(reasons.of_listening(error)) from None

    @property
    def share(self) -> float:
        return self._receipts / len(self._pieces)

    @property
    def done(self) -> bool:
        return self._receipts >= len(self._pieces)

    @property
    def failure(self) -> Text | None:
        is_silent = time.monotonic() - self._heard > PATIENCE
        return None if self.done else self._failure or (_GONE if is_silent else None)

    def update(self) -> None:
        """Nothing is sent until the other end has shown that it is a collector, and not a game."""
        if self.handed_out is not None and not self._begun:
            self._begun = True
            for index, data in enumerate(self._pieces):
                self._node.propose(codec.pack(_Piece(index, len(self._pieces), data)))

    def close(self) -> None:
        self._node.close()

    def welcome(self, peer: str, name: str, watching: bool, /) -> bytes | None:
        return b""

    def admit(self, peer: str, payload: bytes, /) -> bytes | None:
        return b""

    def apply(self, entry: net.LogEntry, /) -> bytes:
        if isinstance(entry.body, net.Payload) and self.handed_out is None:
            if not entry.body.data.startswith(_MARK):
                raise net.Unsupported(reasons.pack(_GONE))
            self.handed_out, self._heard = entry.body.data.removeprefix(_MARK), time.monotonic()
        return b""

    def _notified(self, notice: net.Notice) -> None:
        match notice:
            case net.ProposalRefused(_, "refused", b"") if not self._failure:
                self._receipts, self._heard = self._receipts + 1, time.monotonic()
            case net.ProposalRefused(_, "refused"):
                cause = reasons.of_refusal(notice)
                self._failure = self._failure or msg("That computer refused the file: {cause}.", cause=cause)
            case net.JoinFailed(cause) | net.Dismissed(cause):
                self._failure = _FAILURES.get(cause) or reasons.of_failure(notice, VERSION).message


class NearbyCollectors:
    """Looks for computers that collect, until it is closed."""

    def __init__(self, known: Addresses = ()) -> None:
        self._browser = net.Browser(choose_interface(None), known)

    @property
    def found(self) -> list[Collecting]:
        tables = (table for table in self._browser.tables() if COLLECTS in table.info)
        return [Collecting(shortened(table.info[COLLECTS]) or "?", table.addresses) for table in tables]

    def close(self) -> None:
        self._browser.close()
