"""Lockstep for any turn-based game, on a LAN, with no server.

The application supplies a `Replica`, a deterministic state machine. `Node.host` opens a table and
`Node.join` sits down at one. What any node proposes, the leader checks and numbers, and every replica then
applies the same `LogEntry` in the same order. Whatever else a player should know arrives as a `Notice`.
A `Browser` lists the tables nearby. docs/developers/protocol.md describes how it works.
"""

from net.addresses import DEFAULT_PORT, Address, local_addresses, parse_address
from net.discovery.browser import Browser, FoundTable
from net.drivers.transport import CannotListen, check_interface
from net.node import Node
from net.notices import (
    DiscoveryUnavailable,
    Dismissed,
    JoinFailed,
    MajorityAgain,
    Mismatch,
    NoMajority,
    Notice,
    OnMinorityBranch,
    Refused,
)
from net.protocol.replica import Replica
from net.wire.entries import Body, Branched, Joined, Left, LogEntry, Lost, NewLeader, Payload, Returned
from net.wire.frames import MAX_PAYLOAD
from net.wire.identity import Identity

__all__ = [
    "DEFAULT_PORT",
    "MAX_PAYLOAD",
    "Address",
    "Body",
    "Branched",
    "Browser",
    "CannotListen",
    "DiscoveryUnavailable",
    "Dismissed",
    "FoundTable",
    "Identity",
    "JoinFailed",
    "Joined",
    "Left",
    "LogEntry",
    "Lost",
    "MajorityAgain",
    "Mismatch",
    "NewLeader",
    "NoMajority",
    "Node",
    "Notice",
    "OnMinorityBranch",
    "Payload",
    "Refused",
    "Replica",
    "Returned",
    "check_interface",
    "local_addresses",
    "parse_address",
]
