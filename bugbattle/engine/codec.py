"""Typed values to msgpack and back, and their hashes.

Equal values pack to equal bytes: keys are sorted, and game data holds no floats.
"""

import hashlib
from typing import Any

import msgpack
import msgspec

from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg


def plain(value: object) -> Any:
    """`value` as dicts, lists, strings and integers."""
    return msgspec.to_builtins(value, builtin_types=(bytes,), order="sorted")


def typed(data: object, kind: Any) -> Any:
    """Plain data as a validated `kind`."""
    try:
        return msgspec.convert(data, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise UserError(str(error)) from None


def pack(value: object) -> bytes:
    return msgpack.packb(plain(value))


def unpack(data: bytes, kind: Any) -> Any:
    try:
        # msgpack caps every length at that of `data`, so a short lie cannot claim much memory.
        return typed(msgpack.unpackb(data), kind)
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException):
        raise UserError(msg("the data cannot be read")) from None


def digest(value: object) -> str:
    return hashlib.blake2b(pack(value), digest_size=8).hexdigest()
