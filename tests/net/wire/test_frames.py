from random import Random

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net import Address, Branched, Joined, Left, LogEntry, Lost, NewLeader, Payload, Returned
from net.wire import messages as m
from net.wire.frames import SMALL_FRAME, FrameReader, ProtocolError, decode, frame, pack

HOME = (Address("10.0.0.1", 4000),)
BODIES = [
    Payload(b"\x00\xff", 7),
    Joined("a", "Zoë 蟻", False, "run", HOME),
    Lost("a"),
    Returned("a", "run", HOME),
    Left("a"),
    NewLeader("a"),
    Branched("branch", ("run",)),
]
POSITION = m.LogPosition(1, 2)
MESSAGES = [
    m.Banner(1, "0.1"),
    m.Greeting(
        "a", "l", (m.Fork(POSITION, "b"),), POSITION, 0, True, True, True, (0,), HOME, False, b"c", ()
    ),
    m.Knock(4000),
    m.Hello(b"token", b"proof", "run", "Ann", False, HOME, 3, POSITION),
    m.Dismiss("refused", b"No."),
    m.RequestVote(2),
    m.Vote(2, 5, b"mark"),
    m.Sync(5),
    m.Append(tuple(LogEntry(index, 1, "a", body) for index, body in enumerate(BODIES))),
    m.Ack(6),
    m.Commit(6),
    m.Digests(5, (b"digest",)),
    m.Desync(5, "a"),
    m.Propose(1, b"move"),
    m.Refusal(1, b"No."),
    m.Status(True, False, ("a",), HOME, (("game", "war"),)),
    m.PlayOn(),
    m.Heartbeat(),
    m.Goodbye(),
]


def decodes_cleanly(body):
    """Bytes are rejected, or else make a message that can be sent on."""
    try:
        message = decode(body)
    except ProtocolError:
        return True
    return decode(pack(message)) == message


def test_every_kind_of_message_survives_being_fed_a_byte_at_a_time():
    assert {type(message) for message in MESSAGES} == set(m.WireMessage.__args__)
    reader, received = FrameReader(), []
    for byte in b"".join(map(frame, MESSAGES)):
        reader.feed(bytes([byte]))
        received += iter(reader.next_message, None)
    assert received == MESSAGES


def test_the_banner_never_changes_and_tolerates_additions():
    assert frame(m.Banner(1, "v")) == b"\x00\x00\x00\x05\x93\x00\x01\xa1v"
    assert decode(msgpack.packb([0, 9, "v", "from the future"])) == m.Banner(9, "v")


def test_an_oversized_frame_is_rejected_from_its_length_alone():
    reader = FrameReader()
    reader.feed((SMALL_FRAME + 1).to_bytes(4))
    with pytest.raises(ProtocolError):
        reader.next_message()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\x91" * 5000 + b"\x00",
        b"\xdd\xff\xff\xff\xff",
        b"\x92\x09\x01\x01",
        b"\x93\x00\x01\xa1\xff",
        msgpack.packb([99]),
        msgpack.packb([9, -1]),
        msgpack.packb([9, 1.0]),
        msgpack.packb([2, 70000]),
        msgpack.packb([13, 1, "bW92ZQ=="]),
        msgpack.packb({"type": 17}),
        msgpack.packb([9, msgpack.Timestamp(0)]),
    ],
    ids=lambda body: body[:8].hex(),
)
def test_malformed_bodies_are_rejected(body):
    with pytest.raises(ProtocolError):
        decode(body)


def test_a_lone_surrogate_does_not_stop_its_sender():
    assert decode(pack(m.Banner(1, "a\ud800b"))) == m.Banner(1, "a?b")


def test_damaged_messages_decode_cleanly():
    random = Random(0)
    for _ in range(20_000):
        body = bytearray(pack(random.choice(MESSAGES)))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(body) + 1)
            body[at : at + random.randint(0, 2)] = random.randbytes(random.randint(0, 2))
        assert decodes_cleanly(body), body


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(MESSAGES)),
    st.lists(st.recursive(st.none() | st.integers(-1, 2**64 - 1) | st.binary() | st.booleans(), st.lists)),
)
@pytest.mark.slow
def test_any_fields_decode_cleanly(tag, fields):
    assert decodes_cleanly(msgpack.packb([tag, *fields]))
