"""Lockstep for any turn-based game, on a LAN, with no server.

The application supplies a `Replica`, a deterministic state machine. `Node.host` opens a table and
`Node.join` joins one. What any node proposes, the leader checks and numbers, and every replica then
applies the same `LogEntry` in the same order. Everything else arrives as a `Notice`. A `Browser` lists
the tables nearby.

Nothing here is worded for players: errors and notices carry cause codes, and the application's own reasons
travel as opaque bytes. docs/developers/protocol.md describes the protocol.
"""

from net.addresses import DEFAULT_PORT, Address, BadAddress, local_addresses, parse_address
from net.discovery.browser import BrowseProblem, Browser, FoundTable
from net.drivers.transport import CannotListen, check_interface
from net.node import Node
from net.notices import (
    Cause,
    DiscoveryUnavailable,
    Dismissed,
    JoinFailed,
    MajorityAgain,
    Mismatch,
    NoMajority,
    Notice,
    OnMinorityBranch,
    ProposalRefused,
)
from net.protocol.replica import Replica, Unsupported
from net.wire.entries import Body, Branched, Joined, Left, LogEntry, Lost, NewLeader, Payload, Returned
from net.wire.frames import MAX_PAYLOAD
from net.wire.identity import Identity
from net.wire.messages import MAX_REASON

__all__ = [
    "DEFAULT_PORT",
    "MAX_PAYLOAD",
    "MAX_REASON",
    "Address",
    "BadAddress",
    "Body",
    "Branched",
    "BrowseProblem",
    "Browser",
    "CannotListen",
    "Cause",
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
    "ProposalRefused",
    "Replica",
    "Returned",
    "Unsupported",
    "check_interface",
    "local_addresses",
    "parse_address",
]
