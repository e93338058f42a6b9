"""Messages to bytes and back. A frame is a four-byte big-endian length, then that much msgpack.

Whatever bytes arrive, reading yields well-typed messages or raises `ProtocolError`, and a frame over the
reader's limit is rejected from its length alone.
"""

import struct

import msgpack
import msgspec

from net.wire.entries import WireStruct
from net.wire.messages import WireMessage

MAX_PAYLOAD = 10 * 2**20
MAX_SPECTATOR_PAYLOAD = 8 * 2**10
LARGE_FRAME = MAX_PAYLOAD + 2**10
SMALL_FRAME = 16 * 2**10
MAX_ITEMS = 512

_LENGTH = struct.Struct(">I")


class ProtocolError(Exception):
    """The other end broke the protocol. The connection must be closed."""


class _Envelope(msgspec.Struct, array_like=True):
    """msgspec caches its analysis of a struct, but would repeat that of a bare union for each message."""

    message: WireMessage


def pack(value: WireStruct) -> bytes:
    # A lone surrogate in a player's name must not stop the peer that sends it.
    return msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)), unicode_errors="replace")


def frame(message: WireMessage) -> bytes:
    body = pack(message)
    return _LENGTH.pack(len(body)) + body


def decode(body: bytes | bytearray) -> WireMessage:
    try:
        fields = msgpack.unpackb(body, max_array_len=MAX_ITEMS, max_map_len=0, max_ext_len=0)
        return msgspec.convert([fields], _Envelope, builtin_types=(bytes,)).message
    except (ValueError, msgpack.UnpackException, msgspec.ValidationError) as error:
        raise ProtocolError("malformed message") from error


class FrameReader:
    """Cuts a stream into messages, however it was cut into packets."""

    def __init__(self) -> None:
        self.limit = SMALL_FRAME
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_message(self) -> WireMessage | None:
        """The next message, or None until more bytes are fed."""
        if len(self._buffer) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(self._buffer)
        if length > self.limit:
            raise ProtocolError(f"a frame of {length} bytes")
        end = _LENGTH.size + length
        if len(self._buffer) < end:
            return None
        body = self._buffer[_LENGTH.size : end]
        del self._buffer[:end]
        return decode(body)
