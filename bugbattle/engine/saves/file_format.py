"""What a save holds, byte by byte: a signature, then checksummed records."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.saves import migrations
from bugbattle.engine.saves.records import (
    Header,
    Played,
    Player,
    SaveRecord,
    Seated,
    Snapshot,
    Undone,
    Versioned,
)
from bugbattle.engine.saves.save_file import open_save

FORMAT = 1
SIGNATURE = b"BUGBATTLE SAVE\n"

_PREFIX = struct.Struct(">II")  # a record's length and CRC-32


class Contents(NamedTuple):
    """What a save's whole records come to, with all that was undone left out."""

    header: Header
    players: tuple[Player, ...]
    played: list[Played]
    snapshots: dict[int, Snapshot]  # by the number of entries before them
    whole: bytes  # the file, up to any damage
    damage: Text | None


def encode(record: Header | SaveRecord) -> bytes:
    body = pack(record)
    return _PREFIX.pack(len(body), zlib.crc32(body)) + body


def read(path: Path) -> Contents:
    """Raises OSError, or UserError for a file of which nothing can be used."""
    with open_save(path) as file:
        start = file.read(len(SIGNATURE))
        if not SIGNATURE.startswith(start):
            raise UserError(msg("this is not a Bug Battle save"))
        data = start + file.read()
    bodies, end, damage = _split(data)
    if not bodies:
        damage = damage or msg("the save is cut short")
        raise UserError(msg("{damage}, before any move", damage=damage) if data else msg("the file is empty"))
    header = _header(bodies[0])
    players, played, snapshots = header.players, list[Played](), dict[int, Snapshot]()
    for body in bodies[1:]:
        match record := migrations.upgrade(unpack(body, SaveRecord)):
            case Played():
                played.append(record)
            case Snapshot():
                snapshots[len(played)] = record
            case Undone(left):
                del played[left:]
                snapshots = {at: snapshot for at, snapshot in snapshots.items() if at <= left}
            case Seated():
                players = record.players
    return Contents(header, players, played, snapshots, data[:end], damage)


def _header(body: bytes) -> Header:
    version = unpack(body, Versioned).format
    if version > FORMAT:
        raise UserError(msg("it has format {version} and needs a newer version of the game", version=version))
    if version < 1:
        raise UserError(msg("it has format {version}, which no version of the game writes", version=version))
    header: Header = unpack(body, Header)
    return header


def _split(data: bytes) -> tuple[list[bytes], int, Text | None]:
    """The whole records, where they end, and what is wrong with the rest."""
    bodies: list[bytes] = []
    at = len(SIGNATURE)
    while at < len(data):
        length, checksum = _PREFIX.unpack(data[at : at + _PREFIX.size].ljust(_PREFIX.size, b"\xff"))
        body = data[at + _PREFIX.size : at + _PREFIX.size + length]
        if len(body) < length:
            return bodies, at, msg("the save is cut short at byte {at}", at=at)
        if not body or zlib.crc32(body) != checksum:  # zeros, as a power cut leaves them, pass the checksum
            return bodies, at, msg("the save is damaged at byte {at}", at=at)
        bodies.append(body)
        at += _PREFIX.size + length
    return bodies, at, None
